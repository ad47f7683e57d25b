package export

import (
	"image/color"
	"io"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"rhoscope/model/figure"
	"rhoscope/model/figure/layout"
)

// A page is as wide as the text of a one-column paper, and as tall as its contents need.
const (
	pageWidth = 6 * vg.Inch
	margin    = 8
	textWidth = pageWidth - 2*margin
	leading   = 1.5 // the height of a line, in sizes
)

// page is a stack of blocks, from the top.
type page struct {
	typesetter
	blocks []block
}

type block struct {
	height vg.Length
	draw   func(c draw.Canvas)
}

func newPage(f figure.Figure, caption string) (*page, error) {
	t, err := newTypesetter()
	if err != nil {
		return nil, err
	}
	p := &page{typesetter: t}
	p.addText(f.Title, titleSize, figure.Plain)
	if len(f.Bars) > 0 {
		p.addBars(f.Bars, f.BarScale)
	}
	if len(f.Table) > 0 {
		p.addTable(f.Table)
	}
	if f.HasPlot() {
		p.addPlot(f)
		p.addFlow(legend(f))
	} else {
		p.addText(f.Notice, labelSize, figure.Plain)
	}
	p.addFlow(stats(f))
	if caption != "" {
		p.add(4, func(draw.Canvas) {})
		p.addText(caption, noteSize, figure.Guide)
	}
	return p, nil
}

func (p *page) add(height vg.Length, draw func(c draw.Canvas)) {
	p.blocks = append(p.blocks, block{height, draw})
}

func (p *page) height() vg.Length {
	var height vg.Length = 2 * margin
	for _, b := range p.blocks {
		height += b.height
	}
	return vg.Length(int(height) + 1)
}

func (p *page) write(w io.Writer, c vg.CanvasWriterTo) error {
	fill(c, color.White, box(0, 0, pageWidth, p.height()).Path())
	top := p.height() - margin
	for _, b := range p.blocks {
		b.draw(draw.Canvas{Canvas: c, Rectangle: box(margin, top-b.height, pageWidth-margin, top)})
		top -= b.height
	}
	_, err := c.WriteTo(w)
	return err
}

func (p *page) addText(text string, size vg.Length, role figure.Role) {
	lines := p.wrap(text, size, textWidth)
	if n := len(lines); n > 1 { // lines of equal length, rather than a last one with a word
		if even := p.wrap(text, size, min(textWidth, 1.2*p.width(text, size)/vg.Length(n))); len(even) == n {
			lines = even
		}
	}
	for _, line := range lines {
		p.add(leading*size, func(c draw.Canvas) {
			p.draw(c, strings.TrimSpace(line), size, role, c.Center(), atMiddle)
		})
	}
}

// entry is an item of a legend, with a key, or a number, without one.
type entry struct {
	text string
	role figure.Role
	key  func(c draw.Canvas)
}

// addFlow sets entries side by side in centred lines.
func (p *page) addFlow(entries []entry) {
	const keyWidth, keyGap, gap = 18, 4, 13
	width := func(e entry) vg.Length {
		if e.key == nil {
			return p.width(e.text, tickSize)
		}
		return keyWidth + keyGap + p.width(e.text, tickSize)
	}
	for len(entries) > 0 {
		n, total := 1, width(entries[0])
		for ; n < len(entries) && total+gap+width(entries[n]) <= textWidth; n++ {
			total += gap + width(entries[n])
		}
		line := entries[:n]
		entries = entries[n:]
		if total > textWidth {
			p.addText(line[0].text, tickSize, line[0].role)
			continue
		}
		p.add(leading*tickSize+1, func(c draw.Canvas) {
			at := c.Center().Sub(vg.Point{X: total / 2})
			for _, e := range line {
				if e.key != nil {
					e.key(draw.Canvas{Canvas: c.Canvas, Rectangle: box(at.X, at.Y-3.5, at.X+keyWidth, at.Y+3.5)})
				}
				at.X += width(e)
				p.draw(c, e.text, tickSize, e.role, at, atEnd)
				at.X += gap
			}
		})
	}
}

func legend(f figure.Figure) (entries []entry) {
	for _, e := range layout.Legend(f, true) {
		entries = append(entries, entry{text: e.Name, key: func(c draw.Canvas) { drawKey(c, e) }})
	}
	return entries
}

func drawKey(c draw.Canvas, e layout.Entry) {
	if e.Shade != nil {
		fill(c, shadeTint(*e.Shade), c.Path())
		return
	}
	s := e.Series
	if s.Kind == figure.Columns && s.Dashed {
		s.Kind = figure.Line
	}
	switch s.Kind {
	case figure.Line, figure.Trace:
		c.StrokeLine2(lineOf(s), c.Min.X, c.Center().Y, c.Max.X, c.Center().Y)
	case figure.Marks:
		drawMark(c, s, vg.Point{X: c.X(0.75), Y: c.Center().Y})
	case figure.Dots:
		for _, at := range [][2]float64{{0.45, 0.3}, {0.65, 0.8}, {0.85, 0.4}} {
			fill(c, inks[s.Role], circle(vg.Point{X: c.X(at[0]), Y: c.Y(at[1])}, 1))
		}
	case figure.Columns:
		fill(c, tint(s.Role, columnStrength), c.Path())
	case figure.Area, figure.Band:
		fill(c, regionTint(s.Role), c.Path())
	}
}

func stats(f figure.Figure) (entries []entry) {
	for _, s := range f.Stats {
		text := strings.TrimSpace(s.Label + " " + s.Shown())
		if s.Label != "" && strings.LastIndexAny(s.Label, "0123456789") == len(s.Label)-1 {
			text = s.Label + ": " + s.Shown()
		}
		for _, ratio := range s.Ratios {
			text += " (" + figure.Times(ratio.Value) + " " + f.Pins[ratio.Pin] + ")"
		}
		if text != "" && strings.IndexAny(s.Note, "0123456789") == 0 {
			text += "," // or two numbers run together
		}
		text = strings.TrimSpace(text + "  " + s.Note)
		if text != "" {
			entries = append(entries, entry{text: text, role: legible(s.Role)})
		}
	}
	return entries
}

// legible is the role in which to write the text of a role.
func legible(role figure.Role) figure.Role {
	if role == figure.Faint {
		return figure.Guide
	}
	return role
}
