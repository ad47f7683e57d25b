package canvas

import (
	"math"

	"rhoscope/model/figure"
)

// raster is the inside of a plot, addressed in dots from its top left corner.
type raster struct {
	Surface
	xAxis, yAxis figure.Axis
	dots         []uint8 // for each cell
	inked        []bool  // cells that hold a part of a curve, which labels avoid
	taken        []bool  // cells that hold a mark or a label

	layer       int           // the series that is being drawn, counted from 1
	reached     []int         // the cells that it has painted
	owners      []int         // the layer that each cell shows
	columnAt    []figure.Role // of the column that fills most of each cell, or Plain
	paleColumns bool          // lines may run over them
}

type point struct{ x, y float64 }

func newRaster(s Surface, x, y figure.Axis) *raster {
	cells := s.W * s.H
	return &raster{Surface: s, xAxis: x, yAxis: y, dots: make([]uint8, cells), inked: make([]bool, cells), taken: make([]bool, cells),
		owners: make([]int, cells), columnAt: make([]figure.Role, cells)}
}

func (r *raster) corner() point { return point{float64(r.W*dotsAcross - 1), float64(r.H*dotsDown - 1)} }

// place returns the dot of a point of the figure, which may lie outside the plot. The ends of the
// vertical axis are at the middles of the first and last rows, where their ticks are.
func (r *raster) place(x, y float64) (p point, exists bool) {
	const far = 1e9      // keeps clipping exact enough
	const middle = 1.501 // of a row; just off it, so that round-off does not part points on the line between two rows
	across, up := r.xAxis.Share(x), r.yAxis.Share(y)
	if size := max(math.Abs(across), math.Abs(up)); size > far {
		across, up = across/size*far, up/size*far
	}
	p = point{across * r.corner().x, middle + (1-up)*float64(max(r.H-1, 0)*dotsDown)}
	return p, !math.IsNaN(p.x + p.y)
}

func (p point) cell() (col, row int) {
	return int(math.Floor((p.x + 0.5) / dotsAcross)), int(math.Floor((p.y + 0.5) / dotsDown))
}

// cellOf returns the cell of a point of the figure, and whether it is inside the plot.
func (r *raster) cellOf(x, y float64) (col, row int, inside bool) {
	p, exists := r.place(x, y)
	col, row = p.cell()
	return col, row, exists && r.at(col, row) != nil
}

func (r *raster) dot(p point, role figure.Role) {
	col, row := p.cell()
	c := r.at(col, row)
	if c == nil || r.taken[row*r.W+col] {
		return
	}
	dots := &r.dots[row*r.W+col]
	if c.style.Role != role && (c.style.Role == figure.Faint || r.Theme.Glyphs == ASCII) {
		*dots = 0
	}
	*dots |= dotBits[int(p.y+0.5)%dotsDown][int(p.x+0.5)%dotsAcross]
	r.inked[row*r.W+col] = r.inked[row*r.W+col] || role != figure.Faint
	r.paint(col, row, r.Theme.Glyphs.dotGlyph(*dots), Ink(role))
}

// put draws a whole-cell glyph, which replaces the cell's dots.
func (r *raster) put(col, row int, glyph rune, style Style) {
	if r.at(col, row) != nil && !r.taken[row*r.W+col] {
		r.dots[row*r.W+col], r.inked[row*r.W+col] = 0, glyph != stipple
		r.paint(col, row, glyph, style)
	}
}

// line joins the points in order, leaving gaps where one has no place.
func (r *raster) line(xs, ys []float64, role figure.Role, dashes []int) {
	var last point
	joined, drawn, lastDot := false, 0, point{-1, -1}
	for i := range min(len(xs), len(ys)) {
		next, exists := r.place(xs[i], ys[i])
		if !joined {
			last = next
		}
		if from, to, visible := r.clip(last, next); exists && visible {
			from, to = from.rounded(), to.rounded()
			steps := max(math.Abs(to.x-from.x), math.Abs(to.y-from.y))
			for step := 0.0; step <= steps; step++ {
				p := from.towards(to, step/max(steps, 1)).rounded()
				if p == lastDot {
					continue
				}
				if r.dashOn(dashes, drawn) {
					r.dot(p, role)
				}
				drawn, lastDot = drawn+1, p
			}
		}
		last, joined = next, exists
	}
}

// dashOn reports whether the dot with this number along a line is drawn.
func (r *raster) dashOn(dashes []int, dot int) bool {
	period := 0
	for _, length := range dashes {
		period += length
	}
	if period == 0 {
		return true
	}
	if r.Theme.Glyphs != Braille { // two dots share a part of a glyph
		if dot%2 == 1 {
			return false
		}
		dot /= 2
	}
	piece := 0
	for dot %= period; dot >= dashes[piece]; piece++ {
		dot -= dashes[piece]
	}
	return piece%2 == 0
}

func (p point) rounded() point { return point{math.Floor(p.x + 0.5), math.Floor(p.y + 0.5)} }

func (p point) towards(q point, share float64) point {
	return point{p.x + share*(q.x-p.x), p.y + share*(q.y-p.y)}
}

// clip cuts a segment to the plot (Liang and Barsky).
func (r *raster) clip(p, q point) (from, to point, visible bool) {
	const brim = 0.49
	enter, leave := 0.0, 1.0
	for _, side := range [...]struct{ start, change, most float64 }{{p.x, q.x - p.x, r.corner().x}, {p.y, q.y - p.y, r.corner().y}} {
		if side.change == 0 {
			if side.start < -brim || side.start > side.most+brim {
				return p, q, false
			}
			continue
		}
		a, b := (-brim-side.start)/side.change, (side.most+brim-side.start)/side.change
		enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
	}
	return p.towards(q, enter), p.towards(q, leave), enter <= leave
}
