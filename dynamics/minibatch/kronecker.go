package minibatch

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics"
	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/parallel"
)

// maxKronecker is the most features, the intercept included, for Kronecker.
const maxKronecker = 8

// Kronecker is a second route to the rate and the steady loss: the matrix that carries all second moments of
// (e, e₋) one step on, built from each row's own iteration in the table's coordinates and then squared repeatedly.
// Both are NaN if there are flat modes or too many features, and without noise, where a double root would cost most digits.
func (f *Fit) Kronecker(ctx context.Context, p dynamics.Parameters, batch int) (rho, excess float64, err error) {
	n, rows := f.width, len(f.Target)
	if n > maxKronecker || f.flat > 0 || batch == rows {
		return math.NaN(), math.NaN(), nil
	}
	iteration := func(h mat.Matrix) *mat.Dense {
		a := mat.NewDense(2*n, 2*n, nil)
		for j := range n {
			for k := range n {
				a.Set(j, k, -p.Alpha*(1+p.Gamma)*h.At(j, k))
				a.Set(j, n+k, p.Alpha*p.Gamma*h.At(j, k))
			}
			a.Set(j, j, a.At(j, j)+1+p.Beta)
			a.Set(j, n+j, a.At(j, n+j)-p.Beta)
			a.Set(n+j, j, 1)
		}
		return a
	}
	c, size := Sampling{f, batch}.share(), 4*n*n
	hessian, forcing := linalg.New(n, n), linalg.New(size, 1)
	var square mat.Dense
	step := linalg.New(size, size)
	add := func(weight float64, h *linalg.Matrix) {
		a := iteration(h)
		square.Kronecker(a, a)
		for i := range size {
			floats.AddScaled(step.Row(i), weight, square.RawRowView(i))
		}
	}
	for i := range rows {
		if err := parallel.Checkpoint(ctx); err != nil {
			return 0, 0, err
		}
		row := linalg.New(1, n)
		z := floats.Dot(f.row(row.Row(0), i), f.best)
		own := new(linalg.Matrix).TMul(row, row).Scale(f.root(z) * f.root(z)).AddDiagonal(f.Ridge)
		hessian.Add(1/float64(rows), own)
		add(c/float64(rows), own)
		g := floats.AddScaledTo(make([]float64, n), floats.ScaleTo(slices.Clone(f.best), f.Ridge, f.best), f.slope(z, i), row.Row(0))
		for at := range n * n {
			forcing.Row(at/n*2*n + at%n)[0] += c * p.Alpha * p.Alpha * g[at/n] * g[at%n] / float64(rows)
		}
	}
	add(1-c, hessian)

	const squarings = 50
	logSize := 0.0 // step is the power of the matrix over e to this
	for range squarings {
		forcing.Add(math.Exp(logSize), linalg.Product(step, forcing))
		step = linalg.Product(step, step)
		norm := max(step.Norm(), 1e-300)
		step.Scale(1 / norm)
		logSize = 2*logSize + math.Log(norm)
	}
	rho = math.Exp(math.Ldexp(logSize, -squarings-1))
	if rho >= 1 {
		return rho, math.Inf(1), nil
	}
	for at := range n * n {
		excess += hessian.At(at/n, at%n) * forcing.At(at/n*2*n+at%n, 0) / 2
	}
	return rho, excess, nil
}
