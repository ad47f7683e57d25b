package simulate_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"rhoscope/dynamics"
	"rhoscope/dynamics/normal"
	"rhoscope/dynamics/simulate"
)

var trailMethods = []dynamics.Method{
	dynamics.Gradient.Method(400, 2, 0), dynamics.HeavyBall.Method(1e4, 2, 0), dynamics.Nesterov.Method(1e4, 2, 0),
	dynamics.Custom(30, 2, 0.7, 0.98, 0), dynamics.Custom(30, 2, 0.2, -0.5, 0.3), dynamics.Custom(30, 2, 1.01, 0, 0),
}

// iterate takes the steps one by one, from α, β and γ.
func iterate(m dynamics.Method, trail simulate.Trail, steps int) (x float64) {
	x, v := trail.Start, 0.0
	for range steps {
		v = m.Step(v, trail.Mode.Lambda*m.Ahead(x, v), trail.Kick*trail.Noise.Float64())
		x += v
	}
	return x
}

func TestATrailIsTheIteration(t *testing.T) {
	walk, leaps := []int{0, 1, 2, 3, 10, 10 + simulate.LongestWalk, 100}, []int{1, 100, 201, 302, 303, 500}
	for _, m := range trailMethods {
		for _, mode := range []dynamics.Mode{m.AtM, m.AtL} {
			for kick, steps := range map[float64][]int{0.7: walk, 0: leaps} {
				trail := simulate.Trail{Mode: mode, Start: -3, Kick: kick, Noise: normal.New(5, 1)}
				for i, got := range trail.After(steps) {
					if want := iterate(m, trail, steps[i]); !(math.Abs(got-want) <= 1e-9*(1+math.Abs(want))) {
						t.Errorf("%+v, λ = %v, kicks of %v: %v after %d steps, not %v", m.Parameters, mode.Lambda, kick, got, steps[i], want)
					}
				}
			}
		}
	}
}

// The step after a leap and the leap after that show whether the velocity has the right law too.
func TestALeapScattersAsItsStepsDo(t *testing.T) {
	const runs = 3000
	steps := []int{65, 66, 136}
	for _, m := range trailMethods {
		for _, mode := range []dynamics.Mode{m.AtM, m.AtL} {
			var leapt, walked [4][]float64
			for run := range uint64(runs) {
				trail := simulate.Trail{Mode: mode, Kick: 0.7, Noise: normal.New(run, 0)}
				x, y := trail.After(steps), []float64{iterate(m, trail, steps[0]), iterate(m, trail, steps[1]), iterate(m, trail, steps[2])}
				for i, weights := range [4][3]float64{{1, 0, 0}, {1, -1, 0}, {1, 1, 0}, {0, 0, 1}} {
					leapt[i] = append(leapt[i], weights[0]*x[0]+weights[1]*x[1]+weights[2]*x[2])
					walked[i] = append(walked[i], weights[0]*y[0]+weights[1]*y[1]+weights[2]*y[2])
				}
			}
			for i := range leapt {
				if ratio := stat.Variance(leapt[i], nil) / stat.Variance(walked[i], nil); !(math.Abs(ratio-1) < 0.15) {
					t.Errorf("%+v, λ = %v: sum %d varies %v times as much by leaps", m.Parameters, mode.Lambda, i, ratio)
				}
			}
		}
	}
}
