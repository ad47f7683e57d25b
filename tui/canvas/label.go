package canvas

import (
	"image"
	"strings"

	"rhoscope/model/figure"
	"rhoscope/model/figure/layout"
)

// labels writes a figure's labels over its finished curves.
func (r *raster) labels(f figure.Figure) {
	sheet := layout.Sheet{
		Size: image.Pt(r.W, r.H), Step: image.Pt(1, 0), Ink: r.ink, Slight: 1,
		Spot: func(x, y float64) (image.Rectangle, bool) {
			col, row, inside := r.cellOf(x, y)
			return Box(col, row, 1, 1), inside
		},
		Measure: func(text string) (size image.Point) {
			for line := range strings.SplitSeq(text, "\n") {
				size = image.Pt(max(size.X, r.Width(line)), size.Y+1)
			}
			return size
		},
	}
	for _, label := range sheet.Place(f) {
		for i, line := range strings.Split(label.Text, "\n") {
			col, row := label.Box.Min.X+(label.Box.Dx()-r.Width(line))/2, label.Box.Min.Y+i
			if label.Covers {
				r.part(col-1, row)
				r.part(col+r.Width(line), row)
			}
			r.claim(col, row, line, Ink(label.Role))
		}
	}
}

// part clears a cell of its dots, so that a curve stops short of the label beside it.
func (r *raster) part(col, row int) {
	if r.at(col, row) != nil && r.dots[row*r.W+col] != 0 && !r.taken[row*r.W+col] {
		r.Set(col, row, ' ', Style{})
	}
}

// cornerLabel names the vertical axis inside the top of the plot, as far left as nothing is in the way.
func (r *raster) cornerLabel(text string) {
	for col, width := 0, r.Width(text); col <= r.W/4 && col+width <= r.W; col++ {
		if r.ink(Box(col, 0, width, 1)) == 0 {
			r.claim(col, 0, text, Ink(figure.Plain))
			return
		}
	}
}

// ink counts the cells of a rectangle inside the plot that hold a curve, a mark or a label.
func (r *raster) ink(box image.Rectangle) (cells int) {
	for row := box.Min.Y; row < box.Max.Y; row++ {
		for col := box.Min.X; col < box.Max.X; col++ {
			if r.inked[row*r.W+col] || r.taken[row*r.W+col] {
				cells++
			}
		}
	}
	return cells
}

func (r *raster) claim(col, row int, text string, style Style) {
	for end := r.Write(col, row, text, style); col < end; col++ {
		r.taken[row*r.W+col] = true
	}
}
