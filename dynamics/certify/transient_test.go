package certify

import (
	"math"
	"math/rand/v2"
	"testing"

	"rhoscope/dynamics"
	"rhoscope/dynamics/lmi"
	"rhoscope/dynamics/objective"
)

func TestEnergyFallsAndBoundsEveryRun(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for i := range 200 {
		beta, l := rng.Float64(), math.Exp(rng.NormFloat64())
		m := dynamics.Custom(math.Pow(10, 4*rng.Float64()), l, rng.Float64()/l, beta, beta)
		transient, ok := NewTransient(m)
		if top := lmi.LargestEigenvalue(transient.Inequality()); !ok || top > 1e-9 {
			t.Fatalf("%+v: (4.21) has the eigenvalue %g", m, top)
		}
		trial := Trial{m, objective.Shapes()[i%3]}
		before, x := 3*rng.NormFloat64(), 3*rng.NormFloat64()
		reach := transient.Reach(before, x)
		for range 100 {
			next := trial.Step(before, x)
			was := transient.Energy(trial.Function(), before, x)
			change, bound := trial.Descent(before, x)
			if is := transient.Energy(trial.Function(), x, next); is > was+1e-12 || math.Abs(next) > reach || change > bound+1e-12 {
				t.Fatalf("%+v at (%g, %g): energy %g → %g, f changes by %g against %g", trial, before, x, was, is, change, bound)
			}
			before, x = x, next
		}
	}
}

func TestTransientNeedsItsConditions(t *testing.T) {
	for _, p := range [][3]float64{{1, -0.2, -0.2}, {1, 0, 0}, {1, 1, 1}, {1.01, 0.5, 0.5}, {1, 0.5, 0}} {
		if _, ok := NewTransient(dynamics.Custom(10, 1, p[0], p[1], p[2])); ok {
			t.Errorf("(α, β, γ) = %v was accepted", p)
		}
	}
}

func TestHeavyBallFallsIntoTheKnownCycle(t *testing.T) {
	trial := Trial{dynamics.HeavyBall.Method(25, 25, 0), objective.Cycle}
	before, x, largest := 3.3, 3.3, 0.0
	for step := range 300 {
		before, x = x, trial.Step(before, x)
		if step >= 297 {
			largest = max(largest, x)
		}
	}
	if want := 2592.0 / 1225; math.Abs(largest-want) > 1e-9 {
		t.Errorf("the cycle's top is %g, want %g", largest, want)
	}
}
