package plant

import (
	"math"

	"rhoscope/dynamics/linalg"
)

// Motion returns the states of the closed loop F at the times 0, h, 2h… from the start x, a row.
// In discrete time h is a power of two.
func (p *Plant) Motion(F, x *linalg.Matrix, h float64, count int) [][]float64 {
	step := linalg.Transposed(F)
	if p.Time == linalg.Continuous {
		step = linalg.Exp(step.Scale(h))
	} else {
		for ; h > 1; h /= 2 {
			step = linalg.Product(step, step)
		}
	}
	states := make([][]float64, count)
	x, next := x.Clone(), new(linalg.Matrix)
	for t := range states {
		states[t] = append(states[t], x.Row(0)...)
		x, next = next.Mul(x, step), x
	}
	return states
}

// Times returns about count evenly spaced times from 0 to a duration, as Motion takes them.
func (p *Plant) Times(duration float64, count int) (times []float64) {
	h := duration / float64(count)
	if p.Time == linalg.Discrete {
		duration, h = max(duration, 10), math.Exp2(max(0, math.Ceil(math.Log2(h))))
	}
	for i := range int(duration/h+1e-9) + 1 {
		times = append(times, float64(i)*h)
	}
	return times
}
