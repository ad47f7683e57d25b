package tui

import (
	"image"

	"rhoscope/model"
	"rhoscope/tui/canvas"
)

// Window sizes, in cells, at which the layout changes.
var (
	leastSize   = image.Pt(40, 12)  // below it there is only a notice
	gridSize    = image.Pt(80, 24)  // below it, one pane at a time
	slidersSize = image.Pt(116, 24) // from it, the knobs have a column
)

const columnWidth = 28

// layout is where everything goes. What is not shown is empty.
type layout struct {
	header, strip, column, body, sentence, footer image.Rectangle
	panes                                         [model.MaxPanes]image.Rectangle
}

func atLeast(size, least image.Point) bool { return size.X >= least.X && size.Y >= least.Y }

func newLayout(size image.Point, st model.State) layout {
	w, h := size.X, size.Y
	l := layout{header: canvas.Box(1, 0, w-2, 1), sentence: canvas.Box(1, h-3, w-2, 2), footer: canvas.Box(1, h-1, w-2, 1)}
	l.body = canvas.Box(0, 1, w, h-4)
	if atLeast(size, slidersSize) {
		l.column, l.body = splitAcross(l.body, columnWidth+min(max(0, w-150)/6, 8))
	} else {
		l.strip, l.body = splitDown(l.body, min(2, h/8))
	}
	if st.Zoom || !atLeast(size, gridSize) {
		l.panes[st.Pane] = l.body
	} else {
		copy(l.panes[:], grid(l.body, len(st.Lab().Panes)))
	}
	return l
}

// grid shares a rectangle among some panes. The first gets any room to spare.
func grid(area image.Rectangle, panes int) []image.Rectangle {
	left, right := splitAcross(area, (area.Dx()+1)/2)
	upper := (area.Dy()+1)/2 + area.Dy()/32
	topLeft, bottomLeft := splitDown(left, upper)
	topRight, bottomRight := splitDown(right, upper)
	switch panes {
	case 1:
		return []image.Rectangle{area}
	case 2:
		return []image.Rectangle{left, right}
	case 3:
		topRight, bottomRight = splitDown(right, (area.Dy()+1)/2)
		return []image.Rectangle{left, topRight, bottomRight}
	}
	return []image.Rectangle{topLeft, topRight, bottomLeft, bottomRight}
}

func splitAcross(r image.Rectangle, width int) (left, right image.Rectangle) {
	left, right = r, r
	left.Max.X, right.Min.X = r.Min.X+width, r.Min.X+width
	return left, right
}

func splitDown(r image.Rectangle, height int) (top, bottom image.Rectangle) {
	top, bottom = r, r
	top.Max.Y, bottom.Min.Y = r.Min.Y+height, r.Min.Y+height
	return top, bottom
}

// whole is everything between the header and the footer.
func (l layout) whole() image.Rectangle {
	return image.Rect(0, l.header.Max.Y, l.header.Max.X+1, l.footer.Min.Y)
}

// covered is the layout under something that takes the whole screen.
func (l layout) covered() layout { return layout{header: l.header, footer: l.footer} }

// forward gives the focused pane most of an area and, if it is large, the others the rest.
func forward(st model.State, area image.Rectangle) (panes [model.MaxPanes]image.Rectangle) {
	others := len(st.Lab().Panes) - 1
	panes[st.Pane] = area
	if st.Zoom || others == 0 || area.Dx() < 110 || area.Dy() < 9*others {
		return panes
	}
	panes[st.Pane], area = splitAcross(area, area.Dx()-max(42, area.Dx()/3))
	for i := range st.Lab().Panes {
		if i != st.Pane {
			panes[i], area = splitDown(area, area.Dy()/others)
			others--
		}
	}
	return panes
}
