package canvas

import (
	"slices"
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
		width += max(7*len(stat.Ratios), 11*len(stat.Ratios)-4)
	}
	return min(most, len(stats), 1+width/max(s.W, 1))
}

// stats flows numbers across the surface. One that does not fit loses its note, its ratios, then its place.
func (s Surface) stats(stats []figure.Stat, pins int) {
	gap := statGap
	if s.W < 44 {
		gap--
	}
	ends := make([]int, s.H) // of what each row holds, and a gap
	first := 0               // rows above it are passed, so that the order is kept where it can be
	for _, stat := range stats {
		spans := statSpans(stat, pins > 1)
		free := func(from int) int {
			return slices.IndexFunc(ends[from:], func(x int) bool { return x+s.SpansWidth(spans...) <= s.W })
		}
		if free(0) < 0 {
			stat.Note = ""
			spans = statSpans(stat, pins > 1)
		}
		if free(0) < 0 {
			stat.Ratios = nil
			spans = statSpans(stat, pins > 1)
		}
		row := free(0)
		if later := free(first); later >= 0 {
			row = first + later
		}
		if row < 0 || s.SpansWidth(spans...) == 0 {
			continue
		}
		s.Repeat(ends[row]-gap, row, min(ends[row], gap), ' ', Style{})
		ends[row], first = s.WriteSpans(ends[row], row, spans...)+gap, max(first, row)
		s.Set(ends[row]-gap, row, ' ', Style{})
	}
}

// statSpans marks each ratio with its pin, if there are several.
func statSpans(stat figure.Stat, several bool) []Span {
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
	for _, ratio := range stat.Ratios {
		if times := figure.Times(ratio.Value); several || !strings.HasPrefix(stat.Note, times) {
			if several {
				times = PinMark(ratio.Pin) + " " + times
			}
			spans = append(spans, Span{" (" + times + ")", Ink(figure.GhostRole(ratio.Pin))})
		}
	}
	return spans
}
