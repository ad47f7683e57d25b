package figure

import "math"

// Map is the older form of a Field of classes.
type Map struct {
	Cols, Rows int
	Cells      []uint8
	Classes    []Class
}

// Class is one kind of cell in a Map.
type Class struct {
	Name string
	Role Role
}

// Modernise turns a Table into Rows and a Map into a Field.
func (f *Figure) Modernise() {
	for _, cells := range f.Table {
		f.Rows = append(f.Rows, Row{Cells: cells})
	}
	if m := f.Map; m != nil {
		f.Field = &Field{X: f.X, Y: f.Y, Cols: m.Cols, Rows: m.Rows}
		for i, class := range m.Classes {
			f.Field.Shades = append(f.Field.Shades, Shade{From: float64(i), Name: class.Name, Role: class.Role, Depth: 0.75 - float64(i)/4})
		}
		for _, cell := range m.Cells {
			value := float64(cell)
			if int(cell) >= len(m.Classes) {
				value = math.NaN()
			}
			f.Field.Values = append(f.Field.Values, value)
		}
	}
}
