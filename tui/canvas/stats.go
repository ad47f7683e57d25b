package canvas

import (
	"strings"

	"rhoscope/model/figure"
)

const statGap = 3

// statRows is how many rows a figure's numbers take, of at most some. It allows for their getting
// longer, so that the plot above does not jump with each nudge.
func (s Surface) statRows(stats []figure.Stat, most int) int {
	width := -statGap
	for _, stat := range stats {
		width += s.Width(stat.Label) + max(5, s.Width(stat.Shown())) + s.Width(stat.Note) + statGap
		if stat.Ratio != 0 {
			width += 7
		}
	}
	return min(most, len(stats), 1+width/max(s.W, 1))
}

// stats flows numbers across the surface. One that does not fit loses its note, then its place.
func (s Surface) stats(stats []figure.Stat) {
	gap := statGap
	if s.W < 44 {
		gap--
	}
	ends := make([]int, s.H) // of what each row holds, and a gap
	first := 0               // rows above it are passed, so that the order is kept where it can be
	place := func(spans []Span, from int) bool {
		width := s.SpansWidth(spans...)
		for row := from; row < s.H && width > 0; row++ {
			if x := ends[row]; x+width <= s.W {
				s.Repeat(x-gap, row, min(x, gap), ' ', Style{})
				ends[row], first = s.WriteSpans(x, row, spans...)+gap, max(first, row)
				s.Set(ends[row]-gap, row, ' ', Style{})
				return true
			}
		}
		return false
	}
	for _, stat := range stats {
		whole := statSpans(stat)
		stat.Note = ""
		_ = place(whole, first) || place(whole, 0) || place(statSpans(stat), 0)
	}
}

func statSpans(stat figure.Stat) []Span {
	if stat.Label == "" {
		if stat.Role == figure.Plain {
			stat.Role = figure.Guide
		}
		return []Span{{strings.TrimSpace(stat.Text + " " + stat.Note), Ink(stat.Role)}}
	}
	spans := []Span{{stat.Label + " ", Ink(figure.Guide)}, {stat.Shown(), Bold(stat.Role)}}
	if stat.Note != "" {
		spans = append(spans, Span{" " + stat.Note, Ink(figure.Guide)})
	}
	if stat.Ratio != 0 && !strings.HasPrefix(stat.Note, figure.Times(stat.Ratio)) {
		spans = append(spans, Span{" (" + figure.Times(stat.Ratio) + ")", Ink(figure.Ghost)})
	}
	return spans
}

// legend lists a swatch and a name for each thing that the figure names.
func legend(f figure.Figure, glyphs Glyphs) [][]Span {
	var entries [][]Span
	seen := map[string]bool{"": true}
	add := func(swatch string, style Style, name string) {
		if !seen[name] {
			entries = append(entries, []Span{{swatch, style}, {" " + name, Ink(figure.Guide)}})
		}
		seen[name] = true
	}
	// The user's own scenario comes first, since a narrow pane drops the last entries.
	for _, mine := range []bool{true, false} {
		for _, s := range f.Series {
			if !s.Unlisted && (s.Role == figure.Main) == mine {
				add(swatch(s, glyphs), Ink(s.Role), s.Name)
			}
		}
		if f.Map != nil {
			for i, class := range f.Map.Classes[:min(len(f.Map.Classes), mostClasses)] {
				add(string(classGlyphs[glyphs == ASCII][i]), classStyle(class), class.Name)
			}
		}
	}
	return entries
}

func swatch(s figure.Series, glyphs Glyphs) string {
	switch {
	case s.Kind == figure.Marks:
		return string(markerGlyphs[s.Marker])
	case s.Kind == figure.Columns:
		return "▆"
	case s.Kind == figure.Area || s.Kind == figure.Band:
		return "░"
	case s.Kind == figure.Dots:
		return string(glyphs.dotGlyph(0x8c))
	case s.Dashed && glyphs == ASCII:
		return ".."
	case s.Dashed:
		return "╌"
	}
	return "━"
}
