package descent

import (
	"context"

	"rhoscope/dynamics/linalg"
)

// Plane is the gains Origin + xU + yV, where U and V are orthogonal.
type Plane struct{ Origin, U, V *linalg.Matrix }

// At returns the gains at (x, y).
func (p Plane) At(x, y float64) *linalg.Matrix { return p.Origin.Clone().Add(x, p.U).Add(y, p.V) }

// Project returns the point of the plane that is nearest to the gains.
func (p Plane) Project(gains *linalg.Matrix) (x, y float64) {
	along := func(axis *linalg.Matrix) float64 {
		if squared := axis.Dot(axis); squared > 0 {
			return (gains.Dot(axis) - p.Origin.Dot(axis)) / squared
		}
		return 0
	}
	return along(p.U), along(p.V)
}

// Survey evaluates a cost on a grid in the plane, on all cores, and returns it row by row. Each row
// gets an objective of its own, and rowDone is called after each, perhaps from several goroutines.
func (p Plane) Survey(ctx context.Context, objective func() Objective, xs, ys []float64, rowDone func()) ([]float64, error) {
	costs := make([]float64, len(xs)*len(ys))
	return costs, linalg.Apart(ctx, p.Origin.Cols(), len(ys), func(_, j int) {
		f := objective()
		for i := 0; i < len(xs) && ctx.Err() == nil; i++ {
			costs[j*len(xs)+i], _ = f.Cost(ctx, p.At(xs[i], ys[j]))
		}
		rowDone()
	})
}
