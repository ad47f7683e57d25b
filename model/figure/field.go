package figure

import "math"

// Field is a number at the centre of each of Cols × Rows equal cells of a rectangle. It is seen
// through its Shades, and through the Contours that the figure has among its series.
type Field struct {
	Name       string // of the number; a field without one only sorts its cells into the Shades
	X, Y       Axis   // the rectangle, which the figure's axes may exceed
	Cols, Rows int
	Values     []float64 // row by row from the bottom left; NaN is not known
	Extra      []Column  // further numbers of each cell, for the CSV
	Shades     []Shade   // ascending
	Borders    []Border  // if given, all the Neighbours, so that a page can draw smooth edges
	Steep      bool      // the numbers are positive and rise to +Inf, so contours interpolate their reciprocals
}

// Shade colours the cells whose numbers reach From, and not the next shade's.
type Shade struct {
	From  float64
	Name  string // a named shade is in the legend
	Short string // for a legend that has no room for Name
	Level string // From as text, if the shade is a step of a scale, which a page shows as a strip of colours
	Role  Role
	Depth float64 // from 0, the palest, to 1; it tells shades apart without colour
}

// ShadeOf is the index of a cell's shade, or -1 if it has none.
func (f *Field) ShadeOf(cell int) int {
	shade := len(f.Shades) - 1
	for shade >= 0 && !(f.Values[cell] >= f.Shades[shade].From) {
		shade--
	}
	return shade
}

// Centre is the point that a cell's number belongs to.
func (f *Field) Centre(cell int) (x, y float64) {
	return f.at(float64(cell%f.Cols), float64(cell/f.Cols))
}

func (f *Field) at(col, row float64) (x, y float64) {
	return f.X.At((col + 0.5) / float64(f.Cols)), f.Y.At((row + 0.5) / float64(f.Rows))
}

// Cell is the cell that holds a point, and whether there is one.
func (f *Field) Cell(x, y float64) (cell int, inside bool) {
	across, up := f.X.Share(x), f.Y.Share(y)
	col, row := min(int(across*float64(f.Cols)), f.Cols-1), min(int(up*float64(f.Rows)), f.Rows-1)
	return row*f.Cols + col, across >= 0 && across <= 1 && up >= 0 && up <= 1
}

// Contour is the line on which the field equals a level, by marching squares: short segments with
// a gap after each.
func (f *Field) Contour(name string, role Role, level float64) Series {
	line := Series{Name: name, Role: role}
	around := [5][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}
	for row := range f.Rows - 1 {
		for col := range f.Cols - 1 {
			crossings := 0
			for k, from := range around[:4] {
				to := around[k+1]
				a, b := f.Values[(row+from[1])*f.Cols+col+from[0]], f.Values[(row+to[1])*f.Cols+col+to[0]]
				if (a < level) == (b < level) {
					continue
				}
				share := (level - a) / (b - a)
				if f.Steep {
					share = (1/level - 1/a) / (1/b - 1/a)
				}
				line.Append(f.at(float64(col+from[0])+share*float64(to[0]-from[0]), float64(row+from[1])+share*float64(to[1]-from[1])))
				crossings++
				if crossings%2 == 0 {
					line.Append(math.NaN(), math.NaN())
				}
			}
		}
	}
	return line
}
