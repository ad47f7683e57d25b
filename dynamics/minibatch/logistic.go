package minibatch

import (
	"context"
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics/linalg"
)

// newton minimises the logistic loss, and leaves the predictions in z.
func (f *features) newton(ctx context.Context, z []float64, progress func(float64)) ([]float64, error) {
	const mostSteps, settled = 200, 1e-7
	x, change := make([]float64, f.width), make([]float64, len(z))
	for count := range mostSteps {
		progress(1 - math.Pow(0.8, float64(count)))
		h, _, err := f.curvature(ctx, z)
		if err != nil {
			return nil, err
		}
		g := f.gradient(x, z)
		step, err := solveDamped(h.AddDiagonal(f.Ridge), g)
		if err != nil {
			return nil, ErrInexact
		}
		floats.Scale(-1, step)
		size := floats.Norm(f.predict(change, step), math.Inf(1))
		if f.Ridge == 0 && (f.separates(z, 0) || size > 0.1 && f.separates(change, 1e-7*size)) {
			return nil, ErrSeparable
		}
		before, slope := f.logisticLoss(x, z), floats.Dot(g, step)
		floats.Add(x, step)
		floats.Add(z, change)
		for length := 0.5; length > 1e-9 && f.logisticLoss(x, z) > before*(1+1e-12)+length*slope/8; length /= 2 {
			floats.AddScaled(x, -length, step)
			floats.AddScaled(z, -length, change)
		}
		if size < settled {
			return x, nil
		}
	}
	return nil, ErrInexact
}

// separates reports whether predictions put no row on the wrong side by as much as some slack. The loss then
// falls for ever along their direction.
func (f *features) separates(z []float64, slack float64) bool {
	for i, y := range f.Target {
		if (1-2*y)*z[i] >= slack {
			return false
		}
	}
	return true
}

// solveDamped solves hx = g for a semidefinite h, which it changes, with g in its range.
func solveDamped(h *linalg.Matrix, g []float64) ([]float64, error) {
	scale := make([]float64, len(g))
	for j := range scale {
		scale[j] = 1 / math.Sqrt(max(h.At(j, j), 1e-200))
	}
	for j := range scale {
		floats.Mul(h.Row(j), scale)
		floats.Scale(scale[j], h.Row(j))
	}
	u, err := linalg.Cholesky(h.AddDiagonal(1e-12))
	if err != nil {
		return nil, err
	}
	x := floats.MulTo(make([]float64, len(g)), g, scale)
	root := u.Dense().RawMatrix()
	gonum.Implementation{}.Dtrsv(blas.Upper, blas.Trans, blas.NonUnit, len(x), root.Data, root.Stride, x, 1)
	gonum.Implementation{}.Dtrsv(blas.Upper, blas.NoTrans, blas.NonUnit, len(x), root.Data, root.Stride, x, 1)
	floats.Mul(x, scale)
	return x, nil
}
