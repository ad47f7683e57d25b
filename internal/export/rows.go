package export

import (
	"math"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"rhoscope/model/figure"
)

// addBars adds a bar chart, with the labels on its left and the values on its right.
func (p *page) addBars(bars []figure.Bar, scale figure.Axis) {
	const pitch, thickness, gap = 22, 13, 6
	var labels, values, notes vg.Length
	for _, bar := range bars {
		labels, values = max(labels, p.width(bar.Label, labelSize)), max(values, p.width(bar.Shown(), labelSize))
		notes = max(notes, p.width(bar.Note, tickSize))
	}
	// Text shrinks before the bars get less than two fifths of the page.
	shrink := min(1, 0.6*textWidth/(labels+values+notes+3*gap))
	p.add(gap+pitch*vg.Length(len(bars))+axisRoom, func(c draw.Canvas) {
		fr := frame{Canvas: draw.Crop(c, shrink*(labels+gap), -shrink*(values+notes+2*gap), axisRoom, -gap), x: scale}
		p.drawX(fr, true)
		for i, bar := range bars {
			y := fr.Max.Y - pitch*(vg.Length(i)+0.5)
			share := scale.Share(bar.Value)
			if math.IsInf(bar.Value, 1) {
				share = 1
			}
			if share > 0 {
				fill(c, tint(bar.Role, barStrength), box(fr.Min.X, y-thickness/2.0, fr.X(min(share, 1)), y+thickness/2.0).Path())
			}
			p.draw(c, bar.Label, shrink*labelSize, figure.Plain, vg.Point{X: fr.Min.X - shrink*gap, Y: y}, atEnd)
			p.draw(c, bar.Shown(), shrink*labelSize, figure.Plain, vg.Point{X: fr.Max.X + shrink*(gap+values), Y: y}, atEnd)
			p.draw(c, bar.Note, shrink*tickSize, figure.Guide, vg.Point{X: fr.Max.X + shrink*(2*gap+values), Y: y}, atStart)
		}
		c.StrokeLines(frameLine, []vg.Point{{X: fr.Min.X, Y: fr.Max.Y}, fr.Min, {X: fr.Max.X, Y: fr.Min.Y}})
	})
}

// addTable adds a table with rules above, below and under its heading. Its text shrinks to fit.
func (p *page) addTable(rows []figure.Row) {
	const gap = 14
	var table [][]string
	for _, row := range rows {
		table = append(table, row.Cells)
	}
	widths := make([]vg.Length, columnsOf(rows))
	numeric := make([]int, len(widths)) // how many more cells are numbers than not
	var spanning vg.Length
	for i, row := range table {
		for j, text := range row {
			if len(row) == 1 {
				spanning = max(spanning, p.width(text, labelSize))
				continue
			}
			widths[j] = max(widths[j], p.width(text, labelSize)+gap)
			if i > 0 && strings.IndexAny(text, "0123456789-−∞") == 0 {
				numeric[j]++
			} else if i > 0 && text != "" {
				numeric[j]--
			}
		}
	}
	var total vg.Length
	for _, width := range widths {
		total += width
	}
	total = max(total, min(spanning+gap, textWidth), 1)
	shrink := min(1, textWidth/total)
	rule := func() {
		p.add(7, func(c draw.Canvas) {
			at := c.Center()
			c.StrokeLine2(frameLine, at.X-shrink*total/2, at.Y, at.X+shrink*total/2, at.Y)
		})
	}
	rule()
	for i, row := range table {
		if len(row) == 1 {
			for _, line := range p.wrap(row[0], shrink*labelSize, textWidth-gap) {
				p.add(shrink*leading*labelSize, func(c draw.Canvas) {
					p.draw(c, line, shrink*labelSize, figure.Plain, c.Center().Sub(vg.Point{X: shrink * (total - gap) / 2}), atStart)
				})
			}
		} else {
			p.add(shrink*leading*labelSize, func(c draw.Canvas) {
				at := c.Center().Sub(vg.Point{X: shrink * (total - gap) / 2})
				for j, text := range row {
					if numeric[j] > 0 {
						p.draw(c, text, shrink*labelSize, figure.Plain, at.Add(vg.Point{X: shrink * (widths[j] - gap)}), atEnd)
					} else {
						p.draw(c, text, shrink*labelSize, figure.Plain, at, atStart)
					}
					at.X += shrink * widths[j]
				}
			})
		}
		if i == 0 && len(row) > 1 || i == len(table)-1 {
			rule()
		}
	}
}
