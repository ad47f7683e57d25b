package export

import (
	"cmp"
	"image/color"
	"io"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/figure/layout"
)

const leading = 1.5 // the height of a line, in sizes

// page is a stack of blocks, from the top. They are measured in points before the zoom.
type page struct {
	typesetter
	paper             vg.Point
	zoom              vg.Length
	margin, textWidth vg.Length
	blocks            []block
}

type block struct {
	height vg.Length
	draw   func(c draw.Canvas)
}

func newPage(size Size, f figure.Figure, caption string) (*page, error) {
	t, err := newTypesetter()
	if err != nil {
		return nil, err
	}
	size.Width = cmp.Or(size.Width, usualWidth)
	p := &page{typesetter: t, zoom: size.zoom(), margin: 8}
	if size.Width < usualWidth { // a column has no room to spare
		p.margin = 2
	}
	p.textWidth = size.Width/p.zoom - 2*p.margin
	p.addText(f.Title, titleSize, figure.Plain)
	if len(f.Bars) > 0 {
		p.addBars(f.Bars, f.BarScale)
	}
	if len(f.Table) > 0 {
		p.addTable(f.Table)
	}
	plotAt, legend := len(p.blocks), layout.Legend(f, true)
	if len(legend) == 1 && legend[0].Name == f.Y.Label { // the axis says it
		legend = nil
	}
	marks := marksFor(legend)
	if slices.ContainsFunc(legend, isGrade) {
		p.addScale(f.Field)
		legend = slices.DeleteFunc(legend, isGrade)
	}
	if f.HasPlot() {
		p.addLegend(legend, marks)
	} else {
		p.addText(f.Notice, labelSize, figure.Plain)
	}
	p.addStats(f)
	if caption != "" {
		p.add(4, func(draw.Canvas) {})
		p.addText(caption, tickSize, figure.Guide)
	}
	least, room := p.height(), vg.Length(0)
	if f.HasPlot() {
		least += leastPlot
	}
	if size.Height > 0 {
		room = size.Height/p.zoom - p.height()
	}
	if size.Height > 0 && size.Height < least*p.zoom {
		return nil, model.BadInput("height", "is too small: at this width the figure needs %sin", figure.Up(float64(least*p.zoom/vg.Inch), 2))
	}
	if f.HasPlot() {
		p.blocks = slices.Insert(p.blocks, plotAt, p.plot(f, room, marks))
	}
	p.paper = vg.Point{X: size.Width, Y: cmp.Or(size.Height, vg.Length(int(p.height()*p.zoom)+1))}
	return p, nil
}

func (p *page) add(height vg.Length, draw func(c draw.Canvas)) {
	p.blocks = append(p.blocks, block{height, draw})
}

func (p *page) height() vg.Length {
	height := 2 * p.margin
	for _, b := range p.blocks {
		height += b.height
	}
	return height
}

func (p *page) write(w io.Writer, c vg.CanvasWriterTo) error {
	fill(c, color.White, vg.Rectangle{Max: p.paper}.Path())
	c.Push()
	c.Scale(float64(p.zoom), float64(p.zoom))
	top := (p.paper.Y/p.zoom+p.height())/2 - p.margin
	for _, b := range p.blocks {
		b.draw(draw.Canvas{Canvas: c, Rectangle: box(p.margin, top-b.height, p.margin+p.textWidth, top)})
		top -= b.height
	}
	c.Pop()
	_, err := c.WriteTo(w)
	return err
}

func (p *page) addText(text string, size vg.Length, role figure.Role) {
	lines := p.wrap(text, size, p.textWidth)
	if n := len(lines); n > 1 { // lines of equal length, rather than a last one with a word
		if even := p.wrap(text, size, min(p.textWidth, 1.2*p.width(text, size)/vg.Length(n))); len(even) == n {
			lines = even
		}
	}
	for _, line := range lines {
		p.add(leading*size, func(c draw.Canvas) {
			p.draw(c, strings.TrimSpace(line), size, role, c.Center(), atMiddle)
		})
	}
}

// addStats sets the numbers side by side in centred lines.
func (p *page) addStats(f figure.Figure) {
	const gap = 13
	stats := slices.DeleteFunc(slices.Clone(f.Stats), func(s figure.Stat) bool { return s.Hint || statText(s, f.Pins) == "" })
	width := func(s figure.Stat) vg.Length { return p.width(statText(s, f.Pins), tickSize) }
	for len(stats) > 0 {
		n, total := 1, width(stats[0])
		for ; n < len(stats) && total+gap+width(stats[n]) <= p.textWidth; n++ {
			total += gap + width(stats[n])
		}
		line := stats[:n]
		stats = stats[n:]
		if total > p.textWidth {
			p.addText(statText(line[0], f.Pins), tickSize, legible(line[0].Role))
			continue
		}
		p.add(leading*tickSize+1, func(c draw.Canvas) {
			at := c.Center().Sub(vg.Point{X: total / 2})
			for _, s := range line {
				p.draw(c, statText(s, f.Pins), tickSize, legible(s.Role), at, atStart)
				at.X += width(s) + gap
			}
		})
	}
}

func statText(s figure.Stat, pins []string) string {
	text := strings.TrimSpace(s.Label + " " + s.Shown())
	if s.Label != "" && strings.LastIndexAny(s.Label, "0123456789") == len(s.Label)-1 {
		text = s.Label + ": " + s.Shown()
	}
	for _, ratio := range s.Ratios {
		text += " (" + figure.Times(ratio.Value) + " " + pins[ratio.Pin] + ")"
	}
	if text != "" && strings.IndexAny(s.Note, "0123456789") == 0 {
		text += "," // or two numbers run together
	}
	return strings.TrimSpace(text + "  " + s.Note)
}

// legible is the role in which to write the text of a role.
func legible(role figure.Role) figure.Role {
	if role == figure.Faint {
		return figure.Guide
	}
	return role
}
