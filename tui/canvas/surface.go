// Package canvas draws figures and text in terminal cells.
package canvas

import (
	"image"
	"strings"

	"rhoscope/model/figure"
)

// Style is the look of a cell.
type Style struct {
	Role    figure.Role
	Tint    figure.Role // a faint background in that role's colour; Plain is none
	Over    figure.Role // a background in that role's pale colour, in place of a tint
	Pale    bool
	Bold    bool
	Reverse bool
}

// Ink is the plain style of a role.
func Ink(role figure.Role) Style { return Style{Role: role} }

// Bold is the bold style of a role.
func Bold(role figure.Role) Style { return Style{Role: role, Bold: true} }

type cell struct {
	glyph  rune // 0 is blank
	accent rune // a combining mark on the glyph
	style  Style
}

// covered is the glyph of a cell that the wide glyph to its left spills into.
const covered = -1

// Surface is a rectangle of cells. Drawing outside it is ignored.
type Surface struct {
	Theme  *Theme
	W, H   int
	cells  []cell
	stride int
}

// NewSurface returns a blank surface.
func NewSurface(theme *Theme, w, h int) Surface {
	w, h = max(w, 0), max(h, 0)
	return Surface{theme, w, h, make([]cell, w*h), w}
}

// Blank returns a blank surface in this one's memory, if that is large enough.
func (s Surface) Blank(theme *Theme, w, h int) Surface {
	if w < 0 || h < 0 || w*h > cap(s.cells) {
		return NewSurface(theme, w, h)
	}
	cells := s.cells[:w*h]
	clear(cells)
	return Surface{theme, w, h, cells, w}
}

// Sub returns the part of the surface inside r, which shares its cells.
func (s Surface) Sub(r image.Rectangle) Surface {
	r = r.Intersect(image.Rect(0, 0, s.W, s.H))
	if r.Empty() {
		return Surface{Theme: s.Theme}
	}
	return Surface{s.Theme, r.Dx(), r.Dy(), s.cells[r.Min.Y*s.stride+r.Min.X:], s.stride}
}

// Box is the rectangle with this corner and size; it is empty if a size is negative.
func Box(x, y, w, h int) image.Rectangle { return image.Rect(x, y, x+max(w, 0), y+max(h, 0)) }

func (s Surface) row(y int) []cell { return s.cells[y*s.stride:][:s.W] }

func (s Surface) at(x, y int) *cell {
	if x < 0 || y < 0 || x >= s.W || y >= s.H {
		return nil
	}
	return &s.cells[y*s.stride+x]
}

// Set draws one narrow glyph, over the cell's tint unless the style has its own.
func (s Surface) Set(x, y int, glyph rune, style Style) {
	c := s.at(x, y)
	if c == nil {
		return
	}
	if style.Tint == figure.Plain {
		style.Tint = c.style.Tint
	}
	if left := s.at(x-1, y); c.glyph == covered && left != nil {
		left.glyph = 0
	}
	if right := s.at(x+1, y); right != nil && right.glyph == covered {
		right.glyph = 0
	}
	*c = cell{glyph: s.Theme.Glyphs.shape(glyph), style: style}
}

// Repeat draws a glyph count times, rightwards.
func (s Surface) Repeat(x, y, count int, glyph rune, style Style) {
	for i := range count {
		s.Set(x+i, y, glyph, style)
	}
}

// Tint gives a cell a faint background.
func (s Surface) Tint(x, y int, role figure.Role) {
	if c := s.at(x, y); c != nil {
		c.style.Tint = role
	}
}

// Paste copies another surface over this one's top left corner.
func (s Surface) Paste(other Surface) {
	for y := range min(s.H, other.H) {
		copy(s.row(y), other.row(y))
	}
}

// String is the surface as lines of text, with the theme's colours.
func (s Surface) String() string {
	var out strings.Builder
	out.Grow(s.W * s.H * 3)
	for y := range s.H {
		if y > 0 {
			out.WriteByte('\n')
		}
		s.writeRow(&out, s.row(y))
	}
	return out.String()
}

func (s Surface) writeRow(out *strings.Builder, row []cell) {
	for len(row) > 0 && row[len(row)-1] == (cell{}) {
		row = row[:len(row)-1]
	}
	var pen Style
	for i, c := range row {
		if c.glyph == covered {
			continue
		}
		if c == (cell{}) && pen == (Style{}) {
			out.WriteByte(' ')
			continue
		}
		if c.glyph == 0 || c.glyph == ' ' && !c.style.Reverse {
			c.glyph, c.style = ' ', Style{Tint: c.style.Tint}
			if pen.Tint == c.style.Tint && !pen.Reverse && resumes(row[i+1:], pen) {
				c.style = pen // a gap between words or columns is not worth two changes of colour
			}
		}
		if c.style != pen {
			pen = c.style
			out.WriteString(s.Theme.sequence(pen))
		}
		out.WriteRune(c.glyph)
		if c.accent != 0 {
			out.WriteRune(c.accent)
		}
	}
	if pen != (Style{}) {
		out.WriteString(s.Theme.sequence(Style{}))
	}
}

// resumes reports whether a style comes again within the next few cells, with only blanks between.
func resumes(rest []cell, style Style) bool {
	for _, c := range rest[:min(len(rest), 3)] {
		if c.glyph > ' ' {
			return c.style == style
		}
	}
	return false
}
