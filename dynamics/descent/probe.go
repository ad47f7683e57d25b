package descent

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"rhoscope/dynamics/linalg"
)

// GradientAt returns the gradient at x, valid until f is next used, or nil if x does not stabilise.
func GradientAt(ctx context.Context, f Objective, x *linalg.Matrix) (*linalg.Matrix, error) {
	if cost, err := f.Cost(ctx, x); err != nil || math.IsInf(cost, 1) {
		return nil, err
	}
	return f.Gradient(ctx)
}

// probeLength is the step of a central difference at x.
func probeLength(x *linalg.Matrix) float64 { return 1e-6 * (1 + x.Norm()) }

// Curvatures returns the least and the greatest eigenvalue of the Hessian at x, from central
// differences of the gradient, or NaN if x is too near the edge of the stabilising set.
func Curvatures(ctx context.Context, f Objective, x *linalg.Matrix) (least, greatest float64, err error) {
	h := probeLength(x)
	return linalg.OperatorRange(ctx, x.Rows(), x.Cols(), func(v *linalg.Matrix) (*linalg.Matrix, error) {
		change := linalg.New(x.Dims())
		for _, side := range []float64{h, -h} {
			gradient, err := GradientAt(ctx, f, x.Clone().Add(side, v))
			if gradient == nil {
				return change.Scale(math.NaN()), err
			}
			change.Add(0.5/side, gradient)
		}
		return change, nil
	})
}

// Slopes returns the slope of the cost at x along a random unit direction by two routes: from the
// gradient, and from a central difference of the cost. They are NaN if x does not stabilise.
func Slopes(ctx context.Context, f Objective, x *linalg.Matrix, seed uint64) (byGradient, byDifference float64, err error) {
	gradient, err := GradientAt(ctx, f, x)
	if gradient == nil {
		return math.NaN(), math.NaN(), err
	}
	v := linalg.New(x.Dims()).Fill(rand.New(rand.NewPCG(seed, 1)).NormFloat64)
	byGradient = gradient.Dot(v.Scale(1 / v.Norm()))
	h := probeLength(x)
	above, err1 := f.Cost(ctx, x.Clone().Add(h, v))
	below, err2 := f.Cost(ctx, x.Clone().Add(-h, v))
	return byGradient, (above - below) / (2 * h), cmp.Or(err1, err2)
}
