package export

import (
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"rhoscope/model/figure"
	"rhoscope/model/figure/layout"
)

// addLegend sets the entries in as few rows as they fit, in columns.
func (p *page) addLegend(entries []layout.Entry, marks curveMarks) {
	const keyWidth, keyGap, gap = 22, 4, 10
	var widths []vg.Length
	var total vg.Length
	for rows := 1; rows <= len(entries); rows++ {
		widths, total = make([]vg.Length, (len(entries)+rows-1)/rows), -gap
		for i, e := range entries {
			widths[i%len(widths)] = max(widths[i%len(widths)], min(keyWidth+keyGap+p.width(e.Name, tickSize), p.textWidth))
		}
		for _, width := range widths {
			total += width + gap
		}
		if total <= p.textWidth {
			break
		}
	}
	for row := range slices.Chunk(entries, max(len(widths), 1)) {
		lines := func(e layout.Entry) []string { return p.wrap(e.Name, tickSize, p.textWidth-keyWidth-keyGap) }
		p.add(leading*tickSize*vg.Length(len(lines(row[0]))), func(c draw.Canvas) { // only one alone in its row can need more lines
			x, y := c.Center().X-total/2, c.Max.Y-leading*tickSize/2
			for i, e := range row {
				drawKey(draw.Canvas{Canvas: c.Canvas, Rectangle: box(x, y-3.5, x+keyWidth, y+3.5)}, e, marks)
				for k, line := range lines(e) {
					p.draw(c, strings.TrimSpace(line), tickSize, figure.Plain, vg.Point{X: x + keyWidth + keyGap, Y: y - leading*tickSize*vg.Length(k)}, atStart)
				}
				x += widths[i] + gap
			}
		})
	}
}

func drawKey(c draw.Canvas, e layout.Entry, marks curveMarks) {
	if e.Shade != nil {
		fill(c, shadeTint(*e.Shade), c.Path())
		c.SetLineStyle(draw.LineStyle{Color: inks[figure.Faint], Width: gridLine.Width})
		c.Stroke(c.Path())
		return
	}
	s := dotsAsMarks(e.Series)
	if s.Kind == figure.Columns && s.Dashed {
		s.Kind = figure.Line
	}
	switch s.Kind {
	case figure.Line, figure.Trace:
		c.StrokeLine2(lineOf(s), c.Min.X, c.Center().Y, c.Max.X, c.Center().Y)
		marks.draw(c, s, c.Center())
	case figure.Marks:
		drawMark(c, s, c.Center())
	case figure.Dots:
		for _, at := range [][2]float64{{0.3, 0.3}, {0.5, 0.8}, {0.7, 0.4}} {
			fill(c, inks[s.Role], circle(vg.Point{X: c.X(at[0]), Y: c.Y(at[1])}, 1))
		}
	case figure.Columns:
		fill(c, tint(s.Role, columnStrength), c.Path())
	case figure.Area, figure.Band:
		fill(c, regionTint(s.Role), c.Path())
	}
}

func isGrade(e layout.Entry) bool { return e.Shade != nil && e.Shade.Level != "" }

// addScale adds the colours of a field's levels as a strip, with the number at each border.
func (p *page) addScale(field *figure.Field) {
	const thickness, above = 8, 2
	shades := slices.DeleteFunc(slices.Clone(field.Shades), func(s figure.Shade) bool { return s.Level == "" })
	p.add(above+thickness+leading*(tickSize+labelSize), func(c draw.Canvas) {
		inset := max(14, (p.textWidth-280)/2)
		strip := draw.Crop(c, inset, -inset, leading*(tickSize+labelSize), -above)
		border := func(i float64) float64 { return float64(strip.X(i / float64(len(shades)))) }
		var ticks []figure.Tick
		for i, shade := range shades {
			fill(c, shadeTint(shade), box(vg.Length(border(float64(i))), strip.Min.Y, strip.Max.X, strip.Max.Y).Path())
			if i > 0 {
				ticks = append(ticks, figure.Tick{At: float64(i), Text: shade.Level})
			}
		}
		c.SetLineStyle(frameLine)
		c.Stroke(strip.Path())
		for _, tick := range p.ruler(border).Place(figure.Axis{}, func(figure.Axis) []figure.Tick { return ticks }) {
			c.StrokeLine2(frameLine, vg.Length(tick.At), strip.Min.Y-2, vg.Length(tick.At), strip.Min.Y)
			p.draw(c, tick.Text, tickSize, figure.Plain, vg.Point{X: vg.Length(tick.Left), Y: strip.Min.Y - 1 - leading*tickSize/2}, atStart)
		}
		p.drawFitted(c, field.Name, vg.Point{X: c.Center().X, Y: c.Min.Y + leading*labelSize/2}, p.textWidth)
	})
}
