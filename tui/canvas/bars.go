package canvas

import (
	"math"

	"rhoscope/model/figure"
)

var eighthsAcross = []rune("▏▎▍▌▋▊▉█")

// noteRoom is what bars leave for a note that would not fit after its bar.
const noteRoom = 10

// bars draws the bars that have these indexes, a pitch of rows apart.
func (s Surface) bars(f figure.Figure, shown []int, pitch int, cursor *Cursor) {
	labels, values := 0, 5
	for _, i := range shown {
		labels, values = max(labels, s.Width(f.Bars[i].Label)), max(values, s.Width(f.Bars[i].Shown()))
	}
	labels = min(labels, s.W/2)
	room := s.W - labels - values - 2
	length := room
	for _, i := range shown {
		if bar := f.Bars[i]; bar.Note != "" && f.BarScale.Share(bar.Value)*float64(room)+float64(s.Width(bar.Note)+1) > float64(room) {
			length = max(room/2, room-noteRoom)
		}
	}
	for k, i := range shown {
		bar, row := f.Bars[i], k*pitch
		text := Style{Bold: bar.Role == figure.Main, Reverse: cursor != nil && i == cursor.Bar}
		s.Write(0, row, s.Shorten(bar.Label, labels), text)
		s.Write(labels+1+values-s.Width(bar.Shown()), row, bar.Shown(), text)
		end := 1 + s.Sub(Box(s.W-room, row, length, 1)).bar(bar, f.BarScale)
		if end+s.Width(bar.Note) <= room {
			s.Write(s.W-room+end, row, bar.Note, Ink(figure.Guide))
		}
	}
	if len(shown) > 0 {
		s.Sub(Box(s.W-room, (len(shown)-1)*pitch+1, length, 1)).ruler(f.BarScale)
	}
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
		if bar.Role >= figure.Ghost {
			glyph = '░'
		}
		s.Set(col, 0, glyph, Ink(bar.Role))
	}
	if share > 1+1e-9 {
		s.Set(s.W-1, 0, '▶', Ink(bar.Role))
	}
	return col
}
