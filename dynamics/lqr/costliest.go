package lqr

import (
	"math"

	"rhoscope/dynamics/linalg"
)

// CostliestStart returns, as a row, the state of length 1 with the greatest cost to go under the
// loop's gain, and its largest entry, which is positive. The entries held stay at zero.
// It uses the power iteration on P.
func (l *Loop) CostliestStart(held ...int) (x *linalg.Matrix, largest int) {
	hold := func(x *linalg.Matrix) *linalg.Matrix {
		for _, i := range held {
			x.Set(0, i, 0)
		}
		return x
	}
	n, entry := l.P.Rows(), 1.0
	x = hold(linalg.New(1, n).Fill(func() float64 { entry += 1 / float64(n); return entry }))
	for range 100 {
		if next := hold(linalg.Product(x.Scale(1/x.Norm()), &l.P).Round()); next.Norm() > 0 {
			x = next
		}
	}
	for i, v := range x.Row(0) {
		if math.Abs(v) > math.Abs(x.At(0, largest))*(1+1e-9) {
			largest = i
		}
	}
	return x.Scale(math.Copysign(1/x.Norm(), x.At(0, largest))), largest
}
