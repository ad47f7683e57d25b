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
	pictureSize = image.Pt(116, 34) // from it, a lab's picture is in sight above its other panes
)

const columnWidth = 28

// layout is where everything goes. What is not shown is empty.
type layout struct {
	header, strip, column, body, sentence, footer image.Rectangle
	panes                                         [model.MaxPanes]image.Rectangle
}

func atLeast(size, least image.Point) bool { return size.X >= least.X && size.Y >= least.Y }

func newLayout(size image.Point, st model.State, knobsHidden bool) layout {
	w, h := size.X, size.Y
	l := layout{header: canvas.Box(1, 0, w-2, 1), sentence: canvas.Box(1, h-3, w-2, 2), footer: canvas.Box(1, h-1, w-2, 1)}
	l.body = canvas.Box(0, 1, w, h-4)
	switch {
	case knobsHidden:
	case atLeast(size, slidersSize):
		l.column, l.body = splitAcross(l.body, columnWidth+min(max(0, w-150)/6, 8))
	case st.Walkthrough != "" && h < gridSize.Y:
		l.strip, l.body = splitDown(l.body, 1)
	default:
		l.strip, l.body = splitDown(l.body, min(2, h/8))
	}
	switch roomy := atLeast(size, pictureSize); {
	case st.Zoom || !atLeast(size, gridSize) || st.Pane == model.PicturePane && !roomy:
		l.panes[st.Pane] = l.body
	case st.Lab().HasPicture() && roomy:
		copy(l.panes[:], underPicture(l.body))
	default:
		copy(l.panes[:], grid(l.body, min(len(st.Lab().Panes), model.PicturePane)))
	}
	return l
}

// underPicture gives a lab's picture the whole width at the top, and its four other panes the rest:
// side by side if the area is wide and low.
func underPicture(area image.Rectangle) []image.Rectangle {
	const leastWidth, ampleHeight = 40, 44
	if area.Dx() < 4*leastWidth || area.Dy() >= ampleHeight {
		picture, rest := splitDown(area, (2*area.Dy()+1)/5)
		left, right := splitAcross(rest, (rest.Dx()+1)/2)
		topLeft, bottomLeft := splitDown(left, rest.Dy()*5/9)
		topRight, bottomRight := splitDown(right, rest.Dy()*5/9)
		return []image.Rectangle{topLeft, topRight, bottomLeft, bottomRight, picture}
	}
	panes := make([]image.Rectangle, model.MaxPanes)
	panes[model.PicturePane], area = splitDown(area, area.Dy()/2)
	for i := range model.PicturePane {
		panes[i], area = splitAcross(area, area.Dx()/(model.PicturePane-i))
	}
	return panes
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

// forward gives the focused pane most of an area and, if it is large, up to three others the rest.
// The lab's picture is always one of those.
func forward(st model.State, area image.Rectangle) (panes [model.MaxPanes]image.Rectangle) {
	var others []int
	if st.Lab().HasPicture() && st.Pane != model.PicturePane {
		others = append(others, model.PicturePane)
	}
	for i := range min(len(st.Lab().Panes), model.PicturePane) {
		if i != st.Pane && len(others) < 3 {
			others = append(others, i)
		}
	}
	panes[st.Pane] = area
	if st.Zoom || len(others) == 0 || area.Dx() < 110 || area.Dy() < 9*len(others) {
		return panes
	}
	panes[st.Pane], area = splitAcross(area, area.Dx()-max(42, area.Dx()/3))
	for placed, i := range others {
		panes[i], area = splitDown(area, area.Dy()/(len(others)-placed))
	}
	return panes
}

// shown counts the panes in sight.
func (l layout) shown() (count int) {
	for _, area := range l.panes {
		if !area.Empty() {
			count++
		}
	}
	return count
}
