package canvas

import (
	"math"

	"rhoscope/model/figure"
)

var eighthsAcross = []rune("▏▎▍▌▋▊▉█")

// bars draws a bar chart and returns the rows that it took.
func (s Surface) bars(f figure.Figure, cursor *Cursor) int {
	labels, values := 0, 5
	for _, bar := range f.Bars {
		labels, values = max(labels, s.Width(bar.Label)), max(values, s.Width(bar.Shown()))
	}
	labels = min(labels, s.W/2)
	length := s.W - labels - values - 2
	top, pitch := 0, 1
	if s.H >= 2*len(f.Bars) && len(f.Series) == 0 {
		pitch = 2
		top = min((s.H-2*len(f.Bars)+1)/2, 2)
	}
	for i, bar := range f.Bars {
		row := top + i*pitch
		text := Style{Bold: bar.Role == figure.Main, Reverse: cursor != nil && i == cursor.Bar}
		s.Write(0, row, s.Shorten(bar.Label, labels), text)
		s.Write(labels+1+values-s.Width(bar.Shown()), row, bar.Shown(), text)
		track := s.Sub(Box(labels+values+2, row, length, 1))
		if end := track.bar(bar, f.BarScale) + 1; end+s.Width(bar.Note) <= length {
			track.Write(end, 0, bar.Note, Ink(figure.Guide))
		}
	}
	return top + len(f.Bars)*pitch
}

// bar draws one bar and returns the cells that it took.
func (s Surface) bar(bar figure.Bar, axis figure.Axis) int {
	share := axis.Share(bar.Value)
	if math.IsInf(bar.Value, 1) {
		share = 2
	}
	if math.IsNaN(share) {
		return 0
	}
	col := 0
	for eighths := max(1, int(math.Round(8*float64(s.W)*max(0, min(share, 1))))); eighths > 0; col, eighths = col+1, eighths-8 {
		glyph := eighthsAcross[min(eighths, 8)-1]
		if bar.Role == figure.Ghost {
			glyph = '░'
		}
		s.Set(col, 0, glyph, Ink(bar.Role))
	}
	if share > 1+1e-9 {
		s.Set(s.W-1, 0, '▶', Ink(bar.Role))
	}
	return col
}

// table draws rows of text in columns and returns the rows that it took.
func (s Surface) table(rows [][]string) int {
	var widths []int
	for _, row := range rows {
		for i, text := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			if len(row) > 1 {
				widths[i] = max(widths[i], s.Width(text))
			}
		}
	}
	spare := s.W
	for _, width := range widths {
		spare -= width
	}
	gap := max(1, min(spare/max(1, len(widths)-1), 3))
	for y, row := range rows {
		col, style := 0, Ink(figure.Plain)
		if y == 0 {
			style = Ink(figure.Guide)
		}
		for i, text := range row {
			s.Write(col, y, s.Shorten(text, s.W-col), style)
			col += widths[i] + gap
		}
	}
	if len(rows) > s.H {
		s.Write(s.W-s.Width(" …"), s.H-1, " …", Ink(figure.Guide))
	}
	return len(rows)
}
