package descent

import (
	"context"
	"errors"
	"math"

	"rhoscope/dynamics/linalg"
)

// CheckedCost is Objective.Cost for an evaluation that works in the precision of the gains it is
// given, and fails with linalg's errors. Where doubles do not suffice it evaluates again, extended.
func CheckedCost(ctx context.Context, gains *linalg.Matrix, evaluate func(context.Context, *linalg.Matrix) (float64, error)) (float64, error) {
	cost, err := evaluate(ctx, gains)
	if errors.Is(err, linalg.ErrInexact) && !gains.IsExtended() && gains.Finite() {
		cost, err = evaluate(ctx, gains.Clone().Extend())
	}
	switch {
	case errors.Is(err, linalg.ErrInexact):
		return math.NaN(), ctx.Err()
	case errors.Is(err, linalg.ErrUnstable):
		return math.Inf(1), ctx.Err()
	}
	return cost, err
}

// Confirm returns a cost that agrees with a second route to it, or linalg.ErrInexact.
func Confirm(cost, second float64) (float64, error) {
	if !(math.Abs(cost-second) <= linalg.Accuracy*cost && cost <= math.MaxFloat64) {
		return 0, linalg.ErrInexact
	}
	return cost, nil
}

// Clear returns a cost in doubles, or linalg.ErrInexact if the terms of one of its inner products
// of a weight and a covariance are so much larger that they cancelled.
func Clear(cost float64, products ...[2]*linalg.Matrix) (float64, error) {
	const mostCancellation = 1e4
	for _, pair := range products {
		if !pair[0].DotTermsWithin(pair[1], mostCancellation*cost) || math.IsInf(cost, 1) {
			return 0, linalg.ErrInexact
		}
	}
	return cost, nil
}
