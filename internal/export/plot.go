package export

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"rhoscope/model/figure"
	"rhoscope/model/figure/layout"
)

const (
	tickLength = 3.5
	axisRoom   = tickLength + leading*tickSize + leading*labelSize + 4 // under a horizontal axis
	abovePlot  = 6
	leastPlot  = abovePlot + 50 + axisRoom
)

// frame is the rectangle of a plot with its scales.
type frame struct {
	draw.Canvas
	x, y figure.Axis
}

// point places a data point, and reports whether it has a place. It may lie outside the frame.
func (fr frame) point(x, y float64) (vg.Point, bool) {
	const far = 1e6 // beyond this, clipping would lose the digits of the near end of a line
	u, v := fr.x.Share(x), fr.y.Share(y)
	return vg.Point{X: fr.X(max(-far, min(u, far))), Y: fr.Y(max(-far, min(v, far)))}, !math.IsNaN(u) && !math.IsNaN(v)
}

func (fr frame) holds(p vg.Point) bool {
	const slack = 0.01
	return fr.Min.X-slack <= p.X && p.X <= fr.Max.X+slack && fr.Min.Y-slack <= p.Y && p.Y <= fr.Max.Y+slack
}

// plot returns the block with the axes. It fills the room, or has a height that suits its width if that is 0.
func (p *page) plot(f figure.Figure, room vg.Length, marks curveMarks) block {
	const right = 13
	width := p.textWidth - right - 45 // until the ticks are known
	height := 35 + width/2
	aspect, square := layout.Aspect(f)
	if square {
		height = max(0.7*height, min(width*vg.Length(aspect), 1.3*height))
	}
	if room > 0 {
		height = room - abovePlot - axisRoom
	}
	if slices.ContainsFunc(f.Series, func(s figure.Series) bool { return s.Kind == figure.Columns }) {
		f.X = layout.Widened(f.X, 1.06) // or the columns at the ends are cut in half
		if f.Y.Log {
			f.Y.Min = layout.Widened(f.Y, 1.16).Min // or the least has no height
		}
	}
	if square {
		_, f.Y = layout.Squared(f, float64(width), float64(height))
	}
	yTicks := printedTicks(f.Y, int(height/20))
	var widest vg.Length
	for _, tick := range yTicks {
		widest = max(widest, p.width(tick.Text, tickSize))
	}
	labelOffset := widest + tickLength + 6 + labelSize/2
	left := labelOffset + 0.7*labelSize
	width = p.textWidth - left - right
	if square {
		aspect, _ = layout.Aspect(f)
		width = min(width, max(height, height/vg.Length(aspect)))
		f.X = layout.Widened(f.X, aspect*float64(width/height))
	}
	shaded := f.Field != nil
	return block{abovePlot + height + axisRoom, func(c draw.Canvas) {
		x0 := c.Min.X + left + (p.textWidth-left-right-width)/2
		fr := frame{draw.Canvas{Canvas: c.Canvas, Rectangle: box(x0, c.Min.Y+axisRoom, x0+width, c.Max.Y-abovePlot)}, f.X, f.Y}
		if shaded {
			fr.drawField(f.Field)
		}
		for _, s := range f.Series {
			fr.drawRegion(s)
		}
		p.drawX(fr, !shaded)
		for _, tick := range yTicks {
			y := fr.Y(f.Y.Share(tick.At))
			if !shaded {
				fr.StrokeLine2(gridLine, fr.Min.X, y, fr.Max.X, y)
			}
			fr.StrokeLine2(frameLine, fr.Min.X-tickLength, y, fr.Min.X, y)
			p.draw(c, tick.Text, tickSize, figure.Plain, vg.Point{X: fr.Min.X - tickLength - 2, Y: y}, atEnd)
		}
		for _, share := range minorTicks(f.Y) {
			fr.StrokeLine2(frameLine, fr.Min.X-tickLength/2, fr.Y(share), fr.Min.X, fr.Y(share))
		}
		c.Push()
		c.Translate(vg.Point{X: fr.Min.X - labelOffset, Y: fr.Center().Y})
		c.Rotate(math.Pi / 2)
		p.drawFitted(c, f.Y.Label, vg.Point{}, height+2*abovePlot)
		c.Pop()
		for _, s := range f.Series {
			if s.Kind == figure.Columns && !s.Dashed {
				fr.drawColumns(slices.Concat(fr.runs(s.X, s.Y)...), s.Role)
			}
		}
		c.SetLineStyle(frameLine)
		c.Stroke(fr.Path())
		for _, s := range f.Series {
			fr.drawSeries(dotsAsMarks(s))
		}
		fr.drawHidden(f.Series)
		fr.drawCurveMarks(f.Series, marks)
		p.drawLabels(fr, f)
		p.drawNotice(fr, f.Notice)
	}}
}

func printedTicks(a figure.Axis, most int) []figure.Tick {
	ticks := layout.Ticks(a, most)
	if a.Ticks == nil && a.Log && a.Max >= 9*a.Min && (a.Min < 0.001 || a.Max > 1000) {
		for i, tick := range ticks { // all as powers of ten, rather than some
			ticks[i].Text = strconv.FormatFloat(tick.At, 'e', 0, 64)
		}
		powers := slices.DeleteFunc(slices.Clone(ticks), func(t figure.Tick) bool { return t.Text[0] != '1' })
		if len(powers) > 1 { // the small ticks show the rest
			return powers
		}
	}
	return ticks
}

// minorTicks are the shares of 1 to 9 times each power of ten, on a log axis of a few decades.
func minorTicks(a figure.Axis) (shares []float64) {
	if !a.Log || a.Max > 2e8*a.Min {
		return nil
	}
	for power := math.Pow10(int(math.Floor(math.Log10(a.Min)))); power > 0 && power <= a.Max; power *= 10 {
		for k := 1.0; k < 10; k++ {
			if share := a.Share(k * power); 0 <= share && share <= 1 {
				shares = append(shares, share)
			}
		}
	}
	return shares
}

// drawX draws the ticks and the label under the frame.
func (p *page) drawX(fr frame, grid bool) {
	ruler := p.ruler(func(x float64) float64 { return float64(fr.X(fr.x.Share(x))) })
	for _, tick := range ruler.Place(fr.x, func(a figure.Axis) []figure.Tick { return printedTicks(a, int(fr.Size().X/32)) }) {
		x := vg.Length(tick.At)
		if grid {
			fr.StrokeLine2(gridLine, x, fr.Min.Y, x, fr.Max.Y)
		}
		fr.StrokeLine2(frameLine, x, fr.Min.Y-tickLength, x, fr.Min.Y)
		p.draw(fr, tick.Text, tickSize, figure.Plain, vg.Point{X: vg.Length(tick.Left), Y: fr.Min.Y - tickLength - leading*tickSize/2}, atStart)
	}
	for _, share := range minorTicks(fr.x) {
		fr.StrokeLine2(frameLine, fr.X(share), fr.Min.Y-tickLength/2, fr.X(share), fr.Min.Y)
	}
	p.drawFitted(fr, fr.x.Label, vg.Point{X: fr.Center().X, Y: fr.Min.Y - tickLength - leading*(tickSize+labelSize/2)}, fr.Size().X+20)
}

func (p *page) ruler(at func(value float64) float64) layout.Ruler {
	return layout.Ruler{Length: float64(p.textWidth + 2*p.margin - 1), Gap: 4, At: at,
		Width: func(text string) float64 { return float64(p.width(text, tickSize)) }}
}

// drawFitted centres the name of an axis on a point, in smaller type if it is longer than the room.
func (p *page) drawFitted(c vg.Canvas, name string, at vg.Point, room vg.Length) {
	p.draw(c, name, min(labelSize, room/p.width(name, 1)), figure.Plain, at, atMiddle)
}

func (p *page) drawNotice(fr frame, notice string) {
	lines := p.wrap(notice, labelSize, fr.Size().X-20)
	for i, line := range lines {
		at := fr.Center().Add(vg.Point{Y: leading * labelSize * (vg.Length(len(lines)-1)/2 - vg.Length(i))})
		half := vg.Point{X: p.width(line, labelSize)/2 + 4, Y: leading * labelSize / 2}
		fill(fr, color.White, vg.Rectangle{Min: at.Sub(half), Max: at.Add(half)}.Path())
		p.draw(fr, line, labelSize, figure.Plain, at, atMiddle)
	}
}
