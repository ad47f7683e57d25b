package descent

import (
	"context"
	"math"

	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/parallel"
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

// Surface is a cost on a grid: Costs[j][i] belongs to (X[i], Y[j]).
type Surface struct {
	X, Y  []float64
	Costs [][]float64
}

// Survey evaluates a cost on a grid in the plane, on all cores. Each row of the grid gets an
// objective of its own, and rowDone is called after each, perhaps from several goroutines.
func (p Plane) Survey(ctx context.Context, objective func() Objective, xs, ys []float64, rowDone func()) (Surface, error) {
	s := Surface{xs, ys, make([][]float64, len(ys))}
	return s, parallel.For(ctx, len(ys), func(_, j int) {
		f := objective()
		s.Costs[j] = make([]float64, len(xs))
		for i := 0; i < len(xs) && ctx.Err() == nil; i++ {
			s.Costs[j][i], _ = f.Cost(ctx, p.At(xs[i], ys[j]))
		}
		rowDone()
	})
}

// LevelSet returns the curve on which the cost equals a positive level, by marching squares, as
// short segments with a NaN after each. It interpolates 1/cost, which falls smoothly to 0 at the
// edge of the stabilising set.
func (s Surface) LevelSet(level float64) (xs, ys []float64) {
	around := [5][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}
	for j := range len(s.Y) - 1 {
		for i := range len(s.X) - 1 {
			crossings := 0
			for k, from := range around[:4] {
				i0, j0, i1, j1 := i+from[0], j+from[1], i+around[k+1][0], j+around[k+1][1]
				a, b := s.Costs[j0][i0], s.Costs[j1][i1]
				if (a < level) == (b < level) {
					continue
				}
				t := (1/level - 1/a) / (1/b - 1/a)
				xs, ys = append(xs, s.X[i0]+t*(s.X[i1]-s.X[i0])), append(ys, s.Y[j0]+t*(s.Y[j1]-s.Y[j0]))
				if crossings++; crossings%2 == 0 {
					xs, ys = append(xs, math.NaN()), append(ys, math.NaN())
				}
			}
		}
	}
	return xs, ys
}
