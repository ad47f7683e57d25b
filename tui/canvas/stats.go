package canvas

import "rhoscope/model/figure"

const statGap = 3

// statRows is how many rows a figure gives to its numbers. It allows for their getting longer, so
// that the plot above does not jump with each nudge.
func (s Surface) statRows(stats []figure.Stat) int {
	most, width := 3, 0
	switch {
	case s.H < 4:
		most = 0
	case s.H < 8:
		most = 1
	case s.H < 20:
		most = 2
	}
	for _, stat := range stats {
		width += s.Width(stat.Label) + 9 + s.Width(stat.Note)
	}
	return min(most, len(stats), 1+width/max(s.W, 1))
}

// stats flows numbers across the surface. One that does not fit loses its note, then its place.
func (s Surface) stats(stats []figure.Stat) {
	x, y := 0, 0
	for _, stat := range stats {
		whole := statSpans(stat)
		stat.Note = ""
		for _, try := range []struct {
			spans   []Span
			newLine bool
		}{{whole, false}, {whole, true}, {statSpans(stat), false}, {statSpans(stat), true}} {
			col, row := x, y
			if try.newLine && x > 0 {
				col, row = 0, y+1
			}
			if width := s.SpansWidth(try.spans...); width > 0 && col+width <= s.W && row < s.H {
				x, y = s.WriteSpans(col, row, try.spans...)+statGap-min(1, 44/max(s.W, 1)), row
				break
			}
		}
	}
}

func statSpans(stat figure.Stat) []Span {
	if stat.Label == "" {
		if stat.Role == figure.Plain {
			stat.Role = figure.Guide
		}
		return []Span{{stat.Note, Ink(stat.Role)}}
	}
	spans := []Span{{stat.Label + " ", Ink(figure.Guide)}, {stat.Shown(), Bold(stat.Role)}}
	if stat.Ratio != 0 {
		spans = append(spans, Span{" " + figure.Times(stat.Ratio), Ink(figure.Ghost)})
	}
	if stat.Note != "" {
		spans = append(spans, Span{" " + stat.Note, Ink(figure.Guide)})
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
			for i, class := range f.Map.Classes[:min(len(f.Map.Classes), len(classGlyphs))] {
				add(string(classGlyphs[i]), classStyle(class), class.Name)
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
