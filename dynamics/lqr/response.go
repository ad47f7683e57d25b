package lqr

import (
	"math"

	"rhoscope/dynamics/linalg"
)

// CostliestStart returns, as a row, the state of length 1 with the greatest cost to go under the
// loop's gain, and its largest entry, which is positive. It uses the power iteration on P.
func (l *Loop) CostliestStart() (x *linalg.Matrix, largest int) {
	n, entry := l.P.Rows(), 1.0
	x = linalg.New(1, n).Fill(func() float64 { entry += 1 / float64(n); return entry })
	for range 100 {
		if next := linalg.Product(x.Scale(1/x.Norm()), &l.P); next.Norm() > 0 {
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

// Response returns one state at the times 0, h, 2h… from the start x, a row, in the closed loop F.
// In discrete time h is a power of two.
func (pr *Problem) Response(F, x *linalg.Matrix, state int, h float64, count int) []float64 {
	back := linalg.Transposed(F)
	if pr.Time == linalg.Continuous {
		back = linalg.Exp(back.Scale(h))
	} else {
		for ; h > 1; h /= 2 {
			back = linalg.Product(back, back)
		}
	}
	values := make([]float64, count)
	x, next := x.Clone(), new(linalg.Matrix)
	for t := range values {
		values[t] = x.At(0, state)
		x, next = next.Mul(x, back), x
	}
	return values
}
