package canvas

import (
	"image"
	"math"

	"rhoscope/model/figure"
	"rhoscope/model/figure/layout"
)

// roomyPlot is the height from which a plot spends rows on its axis labels.
const roomyPlot = 12

// Geometry says where a plot was drawn, for the mouse.
type Geometry struct {
	Area image.Rectangle // the inside of the axes; empty if the figure is not a plot
	X, Y figure.Axis
}

// Shift moves a point of the figure by some cells.
func (g Geometry) Shift(x, y float64, by image.Point) (float64, float64) {
	if by.X != 0 {
		x = g.X.At(g.X.Share(x) + float64(by.X*dotsAcross)/float64(g.Area.Dx()*dotsAcross-1))
	}
	if by.Y != 0 {
		y = g.Y.At(g.Y.Share(y) - float64(by.Y)/float64(max(g.Area.Dy()-1, 1)))
	}
	return x, y
}

// Cell is the cell that holds a point of the figure, and whether it is inside the plot.
func (g Geometry) Cell(x, y float64) (image.Point, bool) {
	r := raster{Surface: Surface{W: g.Area.Dx(), H: g.Area.Dy()}, xAxis: g.X, yAxis: g.Y}
	p, exists := r.place(x, y)
	at := image.Pt(p.cell()).Add(g.Area.Min)
	return at, exists && at.In(g.Area)
}

// plot draws axes, series and labels, and returns the series that can be seen.
func (s Surface) plot(f figure.Figure) (Geometry, []figure.Series) {
	top, foot := 0, 1
	if s.H >= roomyPlot {
		top, foot = min(len(f.Y.Label), 1), 2
	}
	if s.H-top-foot < 1 {
		return Geometry{}, nil
	}
	_, square := layout.Aspect(f)
	if square { // dots are about square
		f.X, f.Y = layout.Squared(f, float64(max(s.W-6, 1)*dotsAcross), float64((s.H-top-foot)*dotsDown))
	}
	laid := layout.OnRows(f.Y, s.H-top-foot)
	rows, ticks := laid.Count, laid.Ticks
	top = s.H - foot - rows
	margin := 2
	for _, tick := range ticks {
		margin = max(margin, s.Width(tick.Text))
	}
	name := 0 // in a plot with no row to spare, a short name goes before the top row's tick
	if width := s.Width(f.Y.Label); top == 0 && width > 0 {
		need := width
		if last := len(ticks) - 1; last >= 0 && (1-laid.Axis.Share(ticks[last].At))*float64(rows-1) <= 0.5 {
			need += 1 + s.Width(ticks[last].Text)
		}
		if need <= max(margin, 7+s.W/20) {
			name, margin = width, max(margin, need)
		}
	}
	g := Geometry{Box(margin+1, top, s.W-margin-1, rows), f.X, laid.Axis}
	if g.Area.Dx() < 4 {
		return Geometry{}, nil
	}
	if square {
		aspect, _ := layout.Aspect(figure.Figure{X: g.X, Y: g.Y})
		g.X = layout.Widened(g.X, aspect*float64(g.Area.Dx()*dotsAcross)/float64(max(rows-1, 1)*dotsDown))
	}
	s.yAxis(g, ticks)
	s.xAxis(g, foot == 2)

	r := newRaster(s.Sub(g.Area), g.X, g.Y)
	if f.Field != nil {
		r.field(f.Field, f.Y)
	}
	seen := r.layers(f.Series)
	r.labels(f)
	if top > 0 {
		s.Write(max(0, margin-s.Width(f.Y.Label)/2), top-1, f.Y.Label, Ink(figure.Guide))
	} else if name > 0 {
		s.Write(0, 0, f.Y.Label, Ink(figure.Plain))
	} else {
		r.cornerLabel(f.Y.Label)
	}
	return g, seen
}

func (s Surface) yAxis(g Geometry, ticks []figure.Tick) {
	col := g.Area.Min.X - 1
	for row := g.Area.Min.Y; row < g.Area.Max.Y; row++ {
		s.Set(col, row, '│', Ink(figure.Faint))
	}
	lastRow := math.MinInt
	for _, tick := range ticks {
		if at, inside := g.Cell(g.X.Min, tick.At); inside && at.Y != lastRow {
			s.Write(col-s.Width(tick.Text), at.Y, tick.Text, Ink(figure.Guide))
			s.Set(col, at.Y, '┤', Ink(figure.Faint))
			lastRow = at.Y
		}
	}
}

// xAxis writes the ticks under the axis line or, to save a row, on it.
func (s Surface) xAxis(g Geometry, below bool) {
	line, row := g.Area.Max.Y, g.Area.Max.Y
	s.Set(g.Area.Min.X-1, line, '└', Ink(figure.Faint))
	s.Repeat(g.Area.Min.X, line, g.Area.Dx(), '─', Ink(figure.Faint))
	if below {
		row++
	}
	g.X.Between = g.X.Between && (below || g.Area.Dx() > 44) // or they would crowd the name out
	ruler := layout.Ruler{Length: float64(s.W), Gap: 1.5, Width: func(text string) float64 { return float64(s.Width(text)) },
		At: func(x float64) float64 {
			at, _ := g.Cell(x, g.Y.Min)
			return float64(at.X) + 0.5
		}}
	ticks := ruler.Place(g.X, func(a figure.Axis) []figure.Tick { return layout.Ticks(a, min(g.Area.Dx()/8, 3+g.Area.Dx()/20)) })

	// The name goes at the right end, in place of a tick if two others remain; else between the last two.
	label := " " + s.Shorten(g.X.Label, g.Area.Dx()/2+4) + " "
	start := float64(s.W - s.Width(label))
	for !below && len(ticks) > 2 && ticks[len(ticks)-1].Right > start+0.5 && g.X.Ticks == nil {
		ticks = ticks[:len(ticks)-1]
	}
	for _, tick := range ticks {
		s.Set(int(tick.At), line, '┬', Ink(figure.Faint))
	}
	switch last := len(ticks) - 1; {
	case g.X.Label == "":
	case below:
		s.Write(int(start), line, label, Ink(figure.Guide))
	case last < 0 || ticks[last].Right <= start+0.5:
		s.Write(int(start), line, label, Ink(figure.Plain))
	case last > 0 && int(ticks[last].Left)-int(ticks[last-1].Right) >= s.Width(label):
		s.Write((int(ticks[last].Left)+int(ticks[last-1].Right)-s.Width(label))/2, line, label, Ink(figure.Plain))
	}
	for _, tick := range ticks {
		s.Write(int(tick.Left), row, tick.Text, Ink(figure.Guide))
	}
}
