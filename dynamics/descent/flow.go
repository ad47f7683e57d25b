package descent

import (
	"context"
	"math"

	"rhoscope/dynamics/linalg"
)

// Flow is the Method that follows dx/dt = −∇f for a time equal to the step, by the Runge–Kutta
// pair of Dormand and Prince with error control. It is for fixed steps only.
type Flow struct {
	F Objective
	// OneStride makes each iteration a single stride of the integrator, as long as the error
	// allows, whatever step is asked for.
	OneStride bool

	stride       float64
	slopes       [7]linalg.Matrix
	probe, error linalg.Matrix
}

const (
	flowTolerance = 1e-6 // of the distance that a stride covers
	maxStrides    = 20000
)

var (
	stageWeights = [6][]float64{
		{1. / 5},
		{3. / 40, 9. / 40},
		{44. / 45, -56. / 15, 32. / 9},
		{19372. / 6561, -25360. / 2187, 64448. / 6561, -212. / 729},
		{9017. / 3168, -355. / 33, 46732. / 5247, 49. / 176, -5103. / 18656},
		{35. / 384, 0, 500. / 1113, 125. / 192, -2187. / 6784, 11. / 84},
	}
	errorWeights = [7]float64{71. / 57600, 0, -71. / 16695, 71. / 1920, -17253. / 339200, 22. / 525, -1. / 40}
)

// Aim implements Method.
func (f *Flow) Aim(_ context.Context, _, gradient *linalg.Matrix) (float64, error) {
	if f.stride == 0 {
		f.stride = 1e-3 / gradient.Norm()
	}
	return f.slopes[0].Copy(gradient).Dot(gradient), nil
}

// Move implements Method.
func (f *Flow) Move(ctx context.Context, dst, x *linalg.Matrix, step float64) (float64, error) {
	if f.OneStride {
		step = math.Inf(1)
	}
	dst.Copy(x)
	var elapsed float64
	for range maxStrides {
		h := min(f.stride, step-elapsed)
		last := h < f.stride
		excess, err := f.attempt(ctx, dst, h)
		if err != nil {
			return 0, err
		}
		if !last || excess > 1 {
			f.stride = h * min(5, max(0.1, 0.85*math.Pow(excess, -0.2)))
		}
		if excess > 1 {
			continue
		}
		dst.Copy(&f.probe)
		f.slopes[0], f.slopes[6] = f.slopes[6], f.slopes[0]
		if last {
			return step, nil
		}
		elapsed += h
		if f.OneStride || f.slopes[0].Norm() == 0 {
			return elapsed, nil
		}
	}
	return 0, TooStiff
}

// attempt leaves the end of a stride from x in probe, and returns its error over the error allowed.
func (f *Flow) attempt(ctx context.Context, x *linalg.Matrix, h float64) (float64, error) {
	for stage, weights := range stageWeights {
		f.probe.Copy(x)
		for j, weight := range weights {
			f.probe.Add(-h*weight, &f.slopes[j])
		}
		gradient, err := GradientAt(ctx, f.F, f.probe.Round())
		if gradient == nil {
			return math.Inf(1), err
		}
		f.slopes[stage+1].Copy(gradient)
	}
	f.error.Zero(x.Dims())
	for j, weight := range errorWeights {
		f.error.Add(h*weight, &f.slopes[j])
	}
	if !f.error.Finite() {
		return math.Inf(1), nil
	}
	return f.error.Norm() / (flowTolerance*h*f.slopes[0].Norm() + RoundOff*x.Norm() + math.SmallestNonzeroFloat64), nil
}
