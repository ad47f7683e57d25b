package export

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"rhoscope/model/figure"
)

const (
	plotHeight = 210
	tickLength = 3.5
	axisRoom   = tickLength + leading*tickSize + leading*labelSize + 4 // under a horizontal axis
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

func (p *page) addPlot(f figure.Figure) {
	const left, right, above = 52, 16, 10 // room for ticks and labels, unless the ticks need more
	var width, height vg.Length = textWidth - left - right, plotHeight
	if f.Square && !f.X.Log && !f.Y.Log {
		aspect := (f.Y.Max - f.Y.Min) / (f.X.Max - f.X.Min)
		height = max(0.7*plotHeight, min(width*vg.Length(aspect), 1.3*plotHeight))
		width = max(height, min(width, height/vg.Length(aspect)))
		f.X = widened(f.X, aspect*float64(width/height))
		f.Y = widened(f.Y, float64(height/width)/aspect)
	}
	if slices.ContainsFunc(f.Series, func(s figure.Series) bool { return s.Kind == figure.Columns }) {
		f.X = widened(f.X, 1.06) // or the columns at the ends are cut in half
	}
	yTicks := visibleTicks(f.Y, int(height/26))
	var widest vg.Length
	for _, tick := range yTicks {
		widest = max(widest, p.width(tick.Text, tickSize))
	}
	labelOffset := widest + tickLength + 6 + labelSize/2
	if lacking := labelOffset + labelSize - left - (textWidth-left-right-width)/2; lacking > 0 {
		width -= 2 * lacking
		if f.Square {
			height *= width / (width + 2*lacking)
		}
	}
	p.add(above+height+axisRoom, func(c draw.Canvas) {
		x0 := c.Min.X + left + (textWidth-left-right-width)/2
		fr := frame{draw.Canvas{Canvas: c.Canvas, Rectangle: box(x0, c.Min.Y+axisRoom, x0+width, c.Max.Y-above)}, f.X, f.Y}
		fr.drawMap(f.Map)
		for _, s := range f.Series {
			fr.drawRegion(s)
		}
		p.drawX(fr, f.Map == nil)
		for _, tick := range yTicks {
			y := fr.Y(f.Y.Share(tick.At))
			if f.Map == nil {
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
		p.draw(c, f.Y.Label, labelSize, figure.Plain, vg.Point{}, atMiddle)
		c.Pop()
		for _, s := range f.Series {
			if s.Kind == figure.Columns && !s.Dashed {
				fr.drawColumns(slices.Concat(fr.runs(s.X, s.Y)...), s.Role)
			}
		}
		c.SetLineStyle(frameLine)
		c.Stroke(fr.Path())
		for _, s := range f.Series {
			fr.drawSeries(s)
		}
		p.drawLabels(fr, f)
		p.drawNotice(fr, f.Notice)
	})
}

// widened stretches an axis about its middle, if the factor is above 1.
func widened(a figure.Axis, factor float64) figure.Axis {
	if lo, hi := a.At((1-factor)/2), a.At((1+factor)/2); factor > 1+1e-9 && a.Holds(lo) && a.Holds(hi-lo) {
		a.Min, a.Max = lo, hi
	}
	return a
}

func visibleTicks(a figure.Axis, most int) []figure.Tick {
	ticks := slices.DeleteFunc(slices.Clone(a.RoundTicks(most)), func(t figure.Tick) bool { return !(math.Abs(a.Share(t.At)-0.5) < 0.5+1e-6) })
	if a.Ticks == nil && a.Log && a.Max >= 9*a.Min && (a.Min < 0.001 || a.Max > 1000) {
		for i, tick := range ticks { // all as powers of ten, rather than some
			ticks[i].Text = strconv.FormatFloat(tick.At, 'e', 0, 64)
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

// drawX draws the ticks and the label under the frame. A tick's text gives way to the one before it.
func (p *page) drawX(fr frame, grid bool) {
	var end vg.Length
	for _, tick := range visibleTicks(fr.x, int(fr.Size().X/42)) {
		x, half := fr.X(fr.x.Share(tick.At)), p.width(tick.Text, tickSize)/2
		if grid {
			fr.StrokeLine2(gridLine, x, fr.Min.Y, x, fr.Max.Y)
		}
		fr.StrokeLine2(frameLine, x, fr.Min.Y-tickLength, x, fr.Min.Y)
		if x = min(x, pageWidth-2-half); x-half > end {
			p.draw(fr, tick.Text, tickSize, figure.Plain, vg.Point{X: x, Y: fr.Min.Y - tickLength - leading*tickSize/2}, atMiddle)
			end = x + half + 4
		}
	}
	for _, share := range minorTicks(fr.x) {
		fr.StrokeLine2(frameLine, fr.X(share), fr.Min.Y-tickLength/2, fr.X(share), fr.Min.Y)
	}
	p.draw(fr, fr.x.Label, labelSize, figure.Plain, vg.Point{X: fr.Center().X, Y: fr.Min.Y - tickLength - leading*(tickSize+labelSize/2)}, atMiddle)
}

// drawLabels puts each label on the first side where it is inside the frame and clear of marks and
// earlier labels, preferring one that no line crosses.
func (p *page) drawLabels(fr frame, f figure.Figure) {
	var taken []vg.Rectangle
	var strokes [][]vg.Point
	for _, s := range f.Series {
		switch {
		case s.Kind == figure.Marks && s.Marker != figure.Bullet:
			for _, at := range slices.Concat(fr.runs(s.X, s.Y)...) {
				taken = append(taken, box(at.X-markRadius, at.Y-markRadius, at.X+markRadius, at.Y+markRadius))
			}
		case (s.Kind == figure.Line || s.Kind == figure.Trace) && s.Role != figure.Faint:
			strokes = append(strokes, fr.runs(s.X, s.Y)...)
		}
	}
	for _, label := range f.Labels {
		at, ok := fr.point(label.X, label.Y)
		if !ok || !fr.holds(at) {
			continue
		}
		half := vg.Point{X: p.width(label.Text, tickSize)/2 + 1, Y: tickSize / 2}
		reach := half.Add(vg.Point{X: markRadius + 1.5, Y: markRadius + 1.5})
		offsets := []vg.Point{figure.Right: {X: reach.X}, figure.Left: {X: -reach.X}, figure.Above: {Y: reach.Y}, figure.Below: {Y: -reach.Y}, figure.Centre: {}}
		var best vg.Rectangle
		least := math.MaxInt
		for _, offset := range slices.Concat(offsets[label.Side:label.Side+1], offsets[:figure.Centre]) {
			centre := at.Add(offset)
			centre.X = max(fr.Min.X+half.X+1, min(centre.X, fr.Max.X-half.X-1))
			centre.Y = max(fr.Min.Y+half.Y+1, min(centre.Y, fr.Max.Y-half.Y-1))
			room := vg.Rectangle{Min: centre.Sub(half), Max: centre.Add(half)}
			within := draw.Canvas{Rectangle: room}
			cost := min(3, len(within.ClipLinesXY(strokes...)))
			if slices.ContainsFunc(taken, func(other vg.Rectangle) bool { return overlap(room, other) }) {
				continue
			}
			if cost < least {
				best, least = room, cost
			}
		}
		if least < math.MaxInt {
			taken = append(taken, best)
			p.draw(fr, label.Text, tickSize, legible(label.Role), best.Min.Add(half), atMiddle)
		}
	}
}

func overlap(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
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
