package figure

import (
	"math"
	"slices"
)

// Border is where the shade changes on the way from a cell's centre to that of the next cell to the right or above.
type Border struct {
	From, To int
	Share    float64 // of that way
}

// Neighbours returns a border halfway between each two cells that differ in shade.
func (f *Field) Neighbours() (borders []Border) {
	for cell := range f.Values {
		if right := cell + 1; right%f.Cols != 0 && f.ShadeOf(right) != f.ShadeOf(cell) {
			borders = append(borders, Border{cell, right, 0.5})
		}
		if above := cell + f.Cols; above < len(f.Values) && f.ShadeOf(above) != f.ShadeOf(cell) {
			borders = append(borders, Border{cell, above, 0.5})
		}
	}
	return borders
}

// Locate moves a border to within a thirtieth of a cell of where the number stops being that of its first cell.
func (f *Field) Locate(b *Border, number func(x, y float64) float64) {
	for move := 0.25; move > 0.03; move /= 2 {
		if number(f.crossing(*b)) == f.Values[b.From] {
			b.Share += move
		} else {
			b.Share -= move
		}
	}
}

func (f *Field) crossing(b Border) (x, y float64) {
	col, row := float64(b.From%f.Cols), float64(b.From/f.Cols)
	if b.To == b.From+1 {
		return f.at(col+b.Share, row)
	}
	return f.at(col, row+b.Share)
}

// Patches returns, for each shade, polygons that turn the steps between its cells into the line through the Borders.
// They tile each square of four centres that a border crosses, with a gap after each.
func (f *Field) Patches() []Series {
	patches, between := make([]Series, len(f.Shades)), map[[2]int]Border{}
	for _, b := range f.Borders {
		between[[2]int{b.From, b.To}] = b
	}
	for cell := 0; len(between) > 0 && cell+f.Cols+1 < len(f.Values); cell++ {
		corners := []int{cell, cell + 1, cell + f.Cols + 1, cell + f.Cols}
		shades := []int{f.ShadeOf(corners[0]), f.ShadeOf(corners[1]), f.ShadeOf(corners[2]), f.ShadeOf(corners[3])}
		present := slices.Compact(slices.Sorted(slices.Values(shades)))
		if corners[1]%f.Cols == 0 || len(present) == 1 || present[0] < 0 {
			continue
		}
		for _, shade := range present {
			for k, from := range corners {
				to, leaving := corners[(k+1)%4], shades[k] == shade
				if leaving {
					patches[shade].Append(f.Centre(from))
				}
				if leaving != (shades[(k+1)%4] == shade) {
					patches[shade].Append(f.crossing(between[[2]int{min(from, to), max(from, to)}]))
					if leaving && len(present) > 2 {
						patches[shade].Append(f.at(float64(cell%f.Cols)+0.5, float64(cell/f.Cols)+0.5))
					}
				}
			}
			patches[shade].Append(math.NaN(), math.NaN())
		}
	}
	return patches
}
