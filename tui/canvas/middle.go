package canvas

import "image"

// Middle is the point of the figure at the middle of a cell, or of the plot's cell that is nearest to it.
func (g Geometry) Middle(cell image.Point) (x, y float64) {
	cell = cell.Sub(g.Area.Min)
	col, row := max(0, min(cell.X, g.Area.Dx()-1)), max(0, min(cell.Y, g.Area.Dy()-1))
	return g.X.At((float64(col) + 0.5) / float64(g.Area.Dx())), g.Y.At(1 - float64(row)/float64(max(g.Area.Dy()-1, 1)))
}
