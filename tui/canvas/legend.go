package canvas

import (
	"cmp"

	"rhoscope/model/figure"
	"rhoscope/model/figure/layout"
)

// legend writes a figure's legend on the pane's bottom edge, and on the row above if it is long. It
// reports whether it used the edge, and the rows that it took. Or else it returns the entries, for
// the plot's free corner.
func (s Surface) legend(f figure.Figure) (cornered [][]Span, listed bool, rows int) {
	height, edge := Inside(s.W, s.H).Dy(), NewSurface(s.Theme, s.W-2, 1)
	entries := s.entries(f, false)
	if edge.legendRow(entries) > 0 {
		entries = s.entries(f, true)
	}
	spill := edge.legendRow(entries)
	switch {
	case f.FreeCorner && (height < lowPane || spill > 0) && len(entries) <= height/2:
		return entries, false, 0
	case spill > 0 && height >= lowPane:
		s.Sub(Box(1, s.H-2, s.W-2, 1)).legendRow(entries)
		entries, rows = entries[len(entries)-spill:], 1
	}
	s.Sub(Box(1, s.H-1, s.W-2, 1)).legendRow(entries)
	return nil, len(entries) > 0, rows
}

// entries is a swatch and a name for each item of the legend. A lone pin is named outside the pane.
func (s Surface) entries(f figure.Figure, short bool) (entries [][]Span) {
	for _, e := range layout.Legend(f, len(f.Pins) > 1) {
		key := Span{swatch(e.Series, s.Theme.Glyphs), Ink(e.Series.Role)}
		if e.Shade != nil {
			glyph, style := s.Theme.Glyphs.shade(*e.Shade)
			key = Span{string(glyph), style}
			if short {
				e.Name = cmp.Or(e.Shade.Short, e.Name)
			}
		}
		entries = append(entries, []Span{key, {" " + e.Name, Ink(figure.Guide)}})
	}
	return entries
}

// ghostSwatches follow layout.Dashes.
var ghostSwatches = [figure.Ghosts]string{"⠂⠂⠂⠂", "⠒⠒ ⠒", "⠂ ⠂ ", "⠒⠒ ⠂", "⠒⠒⠒⠒"}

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
	case s.Role >= figure.Ghost && glyphs == Braille:
		return ghostSwatches[s.Role-figure.Ghost]
	case s.Dashed && glyphs == ASCII:
		return ".."
	case s.Dashed:
		return "╌"
	}
	return "━"
}

// legendRow writes the entries that fit on one row and returns how many are left.
func (s Surface) legendRow(entries [][]Span) int {
	x := 0
	for i, entry := range entries {
		if x+2+s.SpansWidth(entry...) > s.W {
			return len(entries) - i
		}
		x = s.Write(s.WriteSpans(s.Write(x, 0, " ", Style{}), 0, entry...), 0, " ", Style{})
	}
	return 0
}

func (s Surface) cornerLegend(entries [][]Span) {
	width := 0
	for _, entry := range entries {
		width = max(width, s.SpansWidth(entry...))
	}
	for y, entry := range entries {
		s.WriteSpans(s.W-width, y, entry...)
	}
}
