package descent

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"rhoscope/dynamics/linalg"
)

// GradientAt returns the gradient at x, valid until f is next used, or nil if x has no finite cost.
func GradientAt(ctx context.Context, f Objective, x *linalg.Matrix) (*linalg.Matrix, error) {
	if cost, err := f.Cost(ctx, x); err != nil || !(cost < math.Inf(1)) {
		return nil, err
	}
	return f.Gradient(ctx)
}

// bend returns the Hessian at x times v, from a central difference of the gradient with the step h.
// It is NaN if a probe has no gradient.
func bend(ctx context.Context, f Objective, x, v *linalg.Matrix, h float64) (*linalg.Matrix, error) {
	change := linalg.New(x.Dims())
	for _, side := range []float64{h, -h} {
		gradient, err := GradientAt(ctx, f, x.Clone().Add(side, v))
		if gradient == nil {
			return change.Scale(math.NaN()), err
		}
		change.Add(0.5/side, gradient)
	}
	return change, nil
}

// probeLength returns the step that suits central differences at x along v, and their relative
// error: it shortens the step until two in turn agree, or round-off parts them again.
func probeLength(ctx context.Context, f Objective, x, v *linalg.Matrix) (h, miss float64, err error) {
	const shortening, agreement = 8, 1e-7
	miss = math.Inf(1)
	var last *linalg.Matrix
	for step := 1e-6 * (1 + x.Norm()); step > max(1e-14*x.Norm(), 1e-100) && miss > agreement; step /= shortening {
		next, err := bend(ctx, f, x, v, step)
		if err != nil {
			return 0, 0, err
		}
		if last != nil {
			apart := last.Add(-1, next).Norm() / (next.Norm() + math.SmallestNonzeroFloat64)
			if apart >= miss && miss < 1e-2 {
				break
			}
			if apart < miss {
				h, miss = step*shortening, apart
			}
		}
		last = next
	}
	return h, miss, nil
}

func randomDirection(x *linalg.Matrix, seed uint64) *linalg.Matrix {
	v := linalg.New(x.Dims()).Fill(rand.New(rand.NewPCG(seed, 1)).NormFloat64)
	return v.Scale(1 / v.Norm())
}

// Curvatures returns the least and the greatest eigenvalue of the Hessian at x, from central
// differences of the gradient, to the digits that those give, or NaN if they give none.
func Curvatures(ctx context.Context, f Objective, x *linalg.Matrix) (least, greatest float64, err error) {
	h, miss, err := probeLength(ctx, f, x, randomDirection(x, 1))
	if err != nil || h == 0 {
		return math.NaN(), math.NaN(), err
	}
	return linalg.OperatorRange(ctx, x.Rows(), x.Cols(), miss, func(v *linalg.Matrix) (*linalg.Matrix, error) { return bend(ctx, f, x, v, h) })
}

// Slopes returns the slope of the cost at x along a random unit direction by two routes: from the
// gradient, and from a central difference of the cost. They are NaN if x does not stabilise.
func Slopes(ctx context.Context, f Objective, x *linalg.Matrix, seed uint64) (byGradient, byDifference float64, err error) {
	gradient, err := GradientAt(ctx, f, x)
	if gradient == nil {
		return math.NaN(), math.NaN(), err
	}
	v := randomDirection(x, seed)
	byGradient = gradient.Dot(v)
	h, _, err := probeLength(ctx, f, x, v)
	if err != nil {
		return math.NaN(), math.NaN(), err
	}
	var (
		slopes   [2]float64
		rounding float64
	)
	for i, step := range []float64{h, h / 2} {
		above, err1 := f.Cost(ctx, x.Clone().Add(step, v))
		below, err2 := f.Cost(ctx, x.Clone().Add(-step, v))
		if err := cmp.Or(err1, err2); err != nil {
			return math.NaN(), math.NaN(), err
		}
		slopes[i], rounding = (above-below)/(2*step), 1e-16*above/step
	}
	return byGradient, linalg.ToDigits(slopes[0], (math.Abs(slopes[0]-slopes[1])+rounding)/2), nil
}
