package canvas

import (
	"math"
	"slices"

	"rhoscope/model/figure"
	"rhoscope/model/figure/layout"
)

var markerGlyphs = [...]rune{
	figure.Disc: '●', figure.Ring: '○', figure.Diamond: '◆', figure.Triangle: '▲',
	figure.Box: '■', figure.Cross: '×', figure.Bullet: '•',
}

// PinMark is the glyph that stands for the pin with this index.
func PinMark(pin int) string { return string(markerGlyphs[figure.GhostMarker(pin)]) }

// stipple marks an area where there are no tints.
const stipple = '·'

func (r *raster) series(s figure.Series) {
	count := min(len(s.X), len(s.Y))
	s.X, s.Y = s.X[:count], s.Y[:count]
	switch s.Kind {
	case figure.Line:
		if len(s.X) == 2 && s.Y[0] == s.Y[1] && s.Role == figure.Main && !s.Dashed {
			r.rule(s)
			return
		}
		r.line(s.X, s.Y, s.Role, layout.Dashes(s))
	case figure.Trace:
		r.trace(s)
	case figure.Dots:
		for i := range s.X {
			if p, exists := r.place(s.X[i], s.Y[i]); exists {
				r.dot(p, s.Role)
			}
		}
	case figure.Marks:
		r.marks(s)
	case figure.Columns:
		if s.Dashed {
			r.line(s.X, s.Y, s.Role, nil)
			return
		}
		r.columns(s)
	case figure.Area:
		r.area(s, s.X, s.Y)
	case figure.Band:
		r.band(s)
	}
}

// rule draws a level segment as a solid line, in line with the marks on it.
func (r *raster) rule(s figure.Series) {
	p, exists := r.place(s.X[0], s.Y[0])
	q, existsToo := r.place(s.X[1], s.Y[1])
	if from, to, visible := r.clip(p, q); exists && existsToo && visible {
		first, row := from.cell()
		last, _ := to.cell()
		for col := min(first, last); col <= max(first, last); col++ {
			r.put(col, row, '─', Ink(s.Role))
		}
	}
}

// marks draws a glyph at each point. Bullets on a slope would make a staircase, so they are drawn in dots.
func (r *raster) marks(s figure.Series) {
	inDots := s.Marker == figure.Bullet && r.Theme.Glyphs == Braille && len(s.Y) > 1 && math.Abs(r.yAxis.Share(s.Y[0])-r.yAxis.Share(s.Y[len(s.Y)-1])) > 1e-9
	for i := range s.X {
		col, row, inside := r.cellOf(s.X[i], s.Y[i])
		if p, _ := r.place(s.X[i], s.Y[i]); inside && inDots {
			for _, offset := range []point{{0, 0}, {1, 0}, {0, -1}, {1, -1}} {
				r.dot(point{p.x + offset.x, p.y + offset.y}, s.Role)
			}
		} else if inside {
			r.paint(col, row, markerGlyphs[s.Marker], Ink(s.Role))
			r.taken[row*r.W+col] = true
		}
	}
}

var eighthsUp = []rune("▁▂▃▄▅▆▇█")

// columns draws each point as a column as wide as the spacing allows, up to three cells.
func (r *raster) columns(s figure.Series) {
	spacing := float64(r.W)
	for i := 1; i < len(s.X); i++ {
		if gap := (r.xAxis.Share(s.X[i]) - r.xAxis.Share(s.X[i-1])) * float64(r.W-1); gap >= 0 {
			spacing = min(spacing, gap)
		}
	}
	width := 3
	for width > 1 && spacing*float64(r.W-width) < float64((width+1)*(r.W-1))-0.01 { // wide columns have less room to spread over
		width--
	}
	heights := make([]int, r.W) // in eighths of a cell
	for i := range s.X {
		p, exists := r.place(s.X[i], s.Y[i])
		centre, _ := p.cell()
		if !exists || s.Y[i] <= r.yAxis.Min && !r.yAxis.Log || centre < 0 || centre >= r.W {
			continue
		}
		left := centre
		if width > 1 {
			left = max(0, int(math.Round(p.x/r.corner().x*float64(r.W-width))))
		}
		for col := left; col < min(left+width, r.W); col++ {
			heights[col] = max(heights[col], 1, int(math.Round(2*(r.corner().y-max(p.y, 0))+1)))
		}
	}
	for col, height := range heights {
		if height == 0 && spacing < 1.99 && col > 0 && col < r.W-1 { // gaps would come and go by rounding
			height = min(heights[col-1], heights[col+1])
		}
		foot := r.H - 1
		if height > 0 && !r.yAxis.Log && r.yAxis.Min == 0 { // 0 is in the middle of the last row
			r.put(col, foot, footGlyph(height), Style{Role: s.Role, Pale: r.paleColumns})
			foot, height = foot-1, height-8
		}
		for row := foot; height > 0 && row >= 0; row, height = row-1, height-8 {
			r.put(col, row, eighthsUp[min(height, 8)-1], Style{Role: s.Role, Pale: r.paleColumns})
			if height >= 4 {
				r.columnAt[row*r.W+col] = s.Role
			}
		}
	}
}

// footGlyph is the part above the middle of a cell, of a column that reaches so many eighths from its bottom.
func footGlyph(eighths int) rune {
	switch {
	case eighths <= 4:
		return '─'
	case eighths <= 6:
		return '━'
	}
	return '▀'
}

// area tints the cells whose centres are inside a polygon. Without tints a named one is stippled.
func (r *raster) area(s figure.Series, xs, ys []float64) {
	var corners []point
	for i := range xs {
		if p, exists := r.place(xs[i], ys[i]); exists {
			corners = append(corners, p)
		}
	}
	var crossings []float64
	for row := range r.H {
		y := float64(row*dotsDown) + 1.5
		crossings = crossings[:0]
		for i, p := range corners {
			if q := corners[(i+1)%len(corners)]; (p.y < y) != (q.y < y) {
				crossings = append(crossings, p.towards(q, (y-p.y)/(q.y-p.y)).x)
			}
		}
		slices.Sort(crossings)
		for i := 1; i < len(crossings); i += 2 {
			first, last := max(0, math.Ceil((crossings[i-1]-0.5)/2)), min(float64(r.W-1), (crossings[i]-0.5)/2)
			for col := int(first); float64(col) <= last; col++ {
				r.Tint(col, row, s.Role)
				if s.Role == figure.Bad { // a forbidden region must not be missed
					glyph, style := r.Theme.Glyphs.shade(figure.Shade{Role: s.Role, Depth: 0.5})
					r.Set(col, row, glyph, style)
				} else if !r.Theme.Tints() && s.Name != "" && s.Kind == figure.Area && (col+row)%2 == 0 {
					r.put(col, row, stipple, Ink(s.Role))
				}
			}
		}
	}
}

func (r *raster) band(s figure.Series) {
	if len(s.Y2) < len(s.X) {
		return
	}
	xs, ys := slices.Clone(s.X), slices.Clone(s.Y2[:len(s.X)])
	slices.Reverse(xs)
	slices.Reverse(ys)
	r.area(s, slices.Concat(s.X, xs), slices.Concat(s.Y, ys))
	r.line(s.X, s.Y, figure.Faint, layout.Dashes(s.Dash()))
	r.line(s.X, s.Y2, figure.Faint, layout.Dashes(s.Dash()))
}

// field shades each cell as the field is at its centre. The outer rows overhang the figure's own
// vertical axis, and take the shades at its ends.
func (r *raster) field(f *figure.Field, own figure.Axis) {
	for row := range r.H {
		y := max(own.Min, min(r.yAxis.At(1-float64(row)/float64(max(r.H-1, 1))), own.Max))
		for col := range r.W {
			cell, inside := f.Cell(r.xAxis.At((float64(col)+0.5)/float64(r.W)), y)
			if inside && f.ShadeOf(cell) >= 0 {
				glyph, style := r.Theme.Glyphs.shade(f.Shades[f.ShadeOf(cell)])
				r.Set(col, row, glyph, style)
			}
		}
	}
}

var depthGlyphs, plainDepthGlyphs = []rune(" ·░▒▓"), []rune(" .:=%")

// shade is the look of a shade's cells.
func (g Glyphs) shade(shade figure.Shade) (rune, Style) {
	glyphs := depthGlyphs
	if g == ASCII {
		glyphs = plainDepthGlyphs
	}
	return glyphs[int(math.Round(shade.Depth*float64(len(glyphs)-1)))], Style{Role: shade.Role, Tint: shade.Role}
}
