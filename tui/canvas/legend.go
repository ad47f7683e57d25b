package canvas

import (
	"cmp"
	"slices"

	"rhoscope/model/figure"
	"rhoscope/model/figure/layout"
)

// legendPlace is where a legend goes.
type legendPlace uint8

const (
	nowhere  legendPlace = iota
	onEdge               // the pane's bottom one
	twoRows              // that, and the row above it
	inCorner             // of the plot
)

// placeLegend finds room for a figure's legend, and says whether its names must be the short ones.
func (s Surface) placeLegend(f figure.Figure) (place legendPlace, short bool) {
	height, edge := Inside(s.W, s.H).Dy(), NewSurface(s.Theme, s.W-2, 1)
	entries := s.entries(f, false)
	short = edge.legendRow(entries) > 0
	if short {
		entries = s.entries(f, true)
	}
	switch spills := edge.legendRow(entries) > 0; {
	case len(entries) == 0:
		return nowhere, short
	case f.FreeCorner && (height < lowPane || spills) && len(entries) <= height/2:
		return inCorner, short
	case spills && height >= lowPane:
		return twoRows, short
	}
	return onEdge, short
}

// legend writes it at the foot of a pane, or in the corner of its plot.
func (s Surface) legend(f figure.Figure, place legendPlace, short bool, plot Surface) {
	entries := s.entries(f, short)
	if place == inCorner {
		plot.cornerLegend(entries)
		return
	}
	if place == twoRows {
		entries = entries[len(entries)-s.Sub(Box(1, s.H-2, s.W-2, 1)).legendRow(entries):]
	}
	if at := slices.IndexFunc(f.Series, func(s figure.Series) bool { return s.GhostOf != "" }); at >= 0 && !s.namesPins(f) {
		ghost := f.Series[at]
		entries = append(entries, []Span{{swatch(ghost, s.Theme.Glyphs), Ink(ghost.Role)}, {" " + ghost.GhostOf, Ink(figure.Guide)}})
	}
	s.Sub(Box(1, s.H-1, s.W-2, 1)).legendRow(entries)
}

// namesPins is false for a lone pin in a narrow pane, which is left for any room to spare.
func (s Surface) namesPins(f figure.Figure) bool { return len(f.Pins) > 1 || s.W >= widePane }

const widePane = 76

// entries is a swatch and a name for each item of the legend.
func (s Surface) entries(f figure.Figure, short bool) (entries [][]Span) {
	for _, e := range layout.Legend(f, s.namesPins(f)) {
		key := Span{swatch(e.Series, s.Theme.Glyphs), Ink(e.Series.Role)}
		if e.Series.GhostOf != "" && len(f.Pins) > 1 {
			key.Text = PinMark(slices.Index(f.Pins, e.Series.GhostOf))
		} else if e.Series.Tag != "" {
			e.Name = e.Series.Tag + " " + e.Name
		}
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

func swatch(s figure.Series, glyphs Glyphs) string {
	switch {
	case s.Kind == figure.Marks:
		return string(markerGlyphs[s.Marker])
	case s.Kind == figure.Columns && !s.Dashed:
		return "▆"
	case s.Kind == figure.Area || s.Kind == figure.Band:
		return "░"
	case s.Kind == figure.Dots:
		return string(glyphs.dotGlyph(0x8c))
	case s.Role >= figure.Ghost && s.Dashed && glyphs == Braille:
		return "⠒⠂⠒⠂"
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
