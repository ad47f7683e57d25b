package flow_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"rhoscope/dynamics/flow"
	"rhoscope/dynamics/normal"
)

var rolling = []flow.Mode{
	flow.ModeAt(0.3, 1), flow.ModeAt(0.4, 0.04), flow.HeavyBall(25).AtM, flow.ModeAt(3, 0.2), flow.ModeAt(0, 1), flow.ModeAt(-0.2, 0.5),
}

// exponential is how a mode moves in some time, and the variance that unit noise adds to x, by Van Loan's matrix exponential.
func exponential(m flow.Mode, tau float64) (released, variance float64) {
	blocks := mat.NewDense(4, 4, []float64{0, -1, 0, 0, m.A, m.B, 0, 1, 0, 0, 0, -m.A, 0, 0, 1, -m.B})
	blocks.Scale(tau, blocks)
	var e mat.Dense
	e.Exp(blocks)
	return e.At(2, 2), e.At(2, 2)*e.At(0, 2) + e.At(3, 2)*e.At(1, 2)
}

func TestARollHasTheLawOfTheFlow(t *testing.T) {
	const runs, sigma = 3000, 0.7
	times := []float64{0, 0.25, 0.5, 2, 2.25, 6}
	for _, mode := range rolling {
		quiet, looks := flow.Roll{Mode: mode, Start: 3}.At(times), make([][]float64, len(times))
		for run := range uint64(runs) {
			for i, x := range (flow.Roll{Mode: mode, Sigma: sigma, Noise: normal.New(run, 0)}).At(times) {
				looks[i] = append(looks[i], x)
			}
		}
		for i, tau := range times {
			released, variance := exponential(mode, tau)
			if got := stat.Variance(looks[i], nil) / (sigma * sigma); !(math.Abs(quiet[i]-3*released) < 1e-9 && math.Abs(got-variance) <= 0.1*variance) {
				t.Errorf("%+v at τ = %v: x = %v with variance %v, not %v and %v", mode, tau, quiet[i], got, 3*released, variance)
			}
		}
	}
}

func TestALongRollHoldsTheModesNoiseAtAnyScale(t *testing.T) {
	for _, kappa := range []float64{4, 1e4, 1e12} {
		for _, f := range []flow.Flow{flow.Gradient(kappa), flow.HeavyBall(kappa), flow.Nesterov(kappa), flow.Custom(kappa, -1e6, 3)} {
			times := make([]float64, 8000)
			for i := range times {
				times[i] = float64(i) * math.Ceil(f.SettlingTime())
			}
			for _, mode := range []flow.Mode{f.AtM, f.AtL} {
				places := flow.Roll{Mode: mode, Sigma: 1, Noise: normal.New(1, 0)}.At(times)
				if ratio := stat.Variance(places, nil) / mode.Variance(); !(math.Abs(ratio-1) < 0.1) {
					t.Errorf("%+v holds %v times its Ĵ", mode, ratio)
				}
			}
		}
	}
}
