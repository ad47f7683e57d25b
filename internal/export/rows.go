package export

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"rhoscope/model/figure"
)

// addBars adds a bar chart, with the labels on its left and the values on its right. Where that would leave
// the bars under two fifths of the page, each has its text above it.
func (p *page) addBars(bars []figure.Bar, scale figure.Axis) {
	const gap = 6
	var labels, values, notes vg.Length
	for _, bar := range bars {
		labels, values = max(labels, p.width(bar.Label, labelSize)), max(values, p.width(bar.Shown(), labelSize))
		notes = max(notes, p.width(bar.Note, tickSize))
	}
	left, right, thickness, lines := labels+gap, values+notes+2*gap, vg.Length(13), 0
	above := func(bar figure.Bar) []string {
		return p.wrap(strings.TrimSpace(bar.Label+": "+bar.Shown()+"  "+bar.Note), tickSize, p.textWidth-4*gap)
	}
	if left+right > 0.6*p.textWidth {
		left, right, thickness = gap, 2*gap, 7
		for _, bar := range bars {
			lines = max(lines, len(above(bar)))
		}
	}
	pitch := 1.6*thickness + labelLine*vg.Length(lines)
	p.add(gap+pitch*vg.Length(len(bars))+axisRoom, func(c draw.Canvas) {
		fr := frame{Canvas: draw.Crop(c, left, -right, axisRoom, -gap), x: scale}
		p.drawX(fr, lines == 0)
		for i, bar := range bars {
			y := fr.Max.Y - pitch*vg.Length(i+1) + 0.8*thickness
			share := scale.Share(bar.Value)
			if math.IsInf(bar.Value, 1) {
				share = 1
			}
			if share > 0 {
				fill(c, tint(bar.Role, barStrength), box(fr.Min.X, y-thickness/2, fr.X(min(share, 1)), y+thickness/2).Path())
			}
			if lines > 0 {
				for k, line := range above(bar) {
					p.draw(c, line, tickSize, figure.Plain, vg.Point{X: fr.Min.X + 3, Y: y + labelLine*vg.Length(len(above(bar))-k) - 1}, atStart)
				}
				continue
			}
			p.draw(c, bar.Label, labelSize, figure.Plain, vg.Point{X: fr.Min.X - gap, Y: y}, atEnd)
			p.draw(c, bar.Shown(), labelSize, figure.Plain, vg.Point{X: fr.Max.X + gap + values, Y: y}, atEnd)
			p.draw(c, bar.Note, tickSize, figure.Guide, vg.Point{X: fr.Max.X + 2*gap + values, Y: y}, atStart)
		}
		c.StrokeLines(frameLine, []vg.Point{{X: fr.Min.X, Y: fr.Max.Y}, fr.Min, {X: fr.Max.X, Y: fr.Min.Y}})
	})
}

// addTable adds a table with rules above, below and under its heading. Its text shrinks to fit, but a
// table that would be too small to read is cut in two, each with the first column.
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
	total = max(total, min(spanning+gap, p.textWidth), 1)
	shrink := min(1, p.textWidth/total)
	if shrink < tickSize/labelSize && len(widths) > 2 {
		first, second := halves(rows, (len(widths)+2)/2)
		p.addTable(first)
		p.addTable(second)
		return
	}
	rule := func() {
		p.add(7, func(c draw.Canvas) {
			at := c.Center()
			c.StrokeLine2(frameLine, at.X-shrink*total/2, at.Y, at.X+shrink*total/2, at.Y)
		})
	}
	rule()
	for i, row := range table {
		if len(row) == 1 {
			for _, line := range p.wrap(row[0], shrink*labelSize, p.textWidth-gap) {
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

// halves cuts a table before a column. Rows that span the columns go with the second half.
func halves(rows []figure.Row, column int) (first, second []figure.Row) {
	for _, row := range rows {
		if cut := min(column, len(row.Cells)); cut > 1 {
			first = append(first, figure.Row{Cells: row.Cells[:cut]})
			row.Cells = slices.Concat(row.Cells[:1], row.Cells[cut:])
		}
		second = append(second, row)
	}
	return first, second
}
