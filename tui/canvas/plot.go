package canvas

import (
	"image"
	"math"

	"rhoscope/model/figure"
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

func (s Surface) plot(f figure.Figure) Geometry {
	top, foot := 0, 1
	if s.H >= roomyPlot {
		top, foot = min(len(f.Y.Label), 1), 2
	}
	rows := s.H - top - foot
	if f.Square && !f.X.Log && !f.Y.Log {
		f.X, f.Y = squared(f.X, f.Y, s.W-6, rows)
	}
	ticks := f.Y.RoundTicks(max(2, (rows+1)/3+min(rows/4, 1)))
	margin := 2
	for _, tick := range ticks {
		margin = max(margin, s.Width(tick.Text))
	}
	name := 0 // in a plot with no row to spare, a short name goes before the top row's tick
	if width := s.Width(f.Y.Label); top == 0 && width > 0 {
		need := width
		if last := len(ticks) - 1; last >= 0 && (1-f.Y.Share(ticks[last].At))*float64(rows-1) <= 0.5 {
			need += 1 + s.Width(ticks[last].Text)
		}
		if need <= max(margin, 7+s.W/20) {
			name, margin = width, max(margin, need)
		}
	}
	g := Geometry{Box(margin+1, top, s.W-margin-1, rows), f.X, f.Y}
	if g.Area.Dx() < 4 || rows < 1 {
		return Geometry{}
	}
	s.yAxis(g, ticks)
	s.xAxis(g, foot == 2)

	r := newRaster(s.Sub(g.Area), f.X, f.Y)
	if f.Map != nil {
		r.classMap(f.Map)
	}
	for _, series := range f.Series {
		r.series(series)
	}
	for _, label := range f.Labels {
		r.label(label)
	}
	if top > 0 {
		s.Write(max(0, margin-s.Width(f.Y.Label)/2), 0, f.Y.Label, Ink(figure.Guide))
	} else if name > 0 {
		s.Write(0, 0, f.Y.Label, Ink(figure.Plain))
	} else {
		r.cornerLabel(f.Y.Label)
	}
	return g
}

// squared widens one axis so that a unit spans as many dots across as up. Dots are about square.
func squared(x, y figure.Axis, cols, rows int) (figure.Axis, figure.Axis) {
	across, up := float64(max(cols, 1)*dotsAcross), float64(max(rows-1, 1)*dotsDown)
	unit := max((x.Max-x.Min)/across, (y.Max-y.Min)/up)
	widened := func(a figure.Axis, dots float64) figure.Axis {
		centre := a.Min/2 + a.Max/2
		a.Min, a.Max = centre-unit*dots/2, centre+unit*dots/2
		return a
	}
	return widened(x, across), widened(y, up)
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
	type placed struct {
		text     string
		col, end int
	}
	var texts []placed
	free := 0
	for _, tick := range g.X.RoundTicks(min(g.Area.Dx()/8, 3+g.Area.Dx()/20)) {
		at, inside := g.Cell(tick.At, g.Y.Min)
		width := s.Width(tick.Text)
		if col := max(0, min(at.X-width/2, s.W-width)); inside && col >= free {
			texts, free = append(texts, placed{tick.Text, col, col + width}), col+width+1
			s.Set(at.X, line, '┬', Ink(figure.Faint))
		}
	}

	// The name goes at the right end, in place of a tick if two others remain; else between the last two.
	label := " " + s.Shorten(g.X.Label, g.Area.Dx()/2+4) + " "
	width := s.Width(label)
	for !below && len(texts) > 2 && texts[len(texts)-1].end > s.W-width && g.X.Ticks == nil {
		dropped := texts[len(texts)-1]
		s.Repeat(dropped.col, line, dropped.end-dropped.col, '─', Ink(figure.Faint))
		texts = texts[:len(texts)-1]
	}
	switch last := len(texts) - 1; {
	case g.X.Label == "":
	case below:
		s.Write(s.W-width, line, label, Ink(figure.Guide))
	case last < 0 || texts[last].end <= s.W-width:
		s.Write(s.W-width, line, label, Ink(figure.Plain))
	case last > 0 && texts[last].col-texts[last-1].end >= width:
		s.Write((texts[last].col+texts[last-1].end-width)/2, line, label, Ink(figure.Plain))
	}
	for _, text := range texts {
		s.Write(text.col, row, text.text, Ink(figure.Guide))
	}
}
