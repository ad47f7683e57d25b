package lqr

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"strings"
	"testing"

	"rhoscope/dynamics/descent"
	"rhoscope/dynamics/internal/numtest"
	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/plant"
	"rhoscope/dynamics/plant/planttest"
)

var plants = flag.Uint64("plants", 6, "how many awkward plants of each kind to try")

func eachAwkward(t *testing.T, test func(*testing.T, *Problem)) {
	for _, kind := range planttest.Kinds {
		for seed := range numtest.Trials(*plants) {
			t.Run(fmt.Sprint(kind, " ", seed), func(t *testing.T) { test(t, pose(t, planttest.Awkward(kind, seed))) })
		}
	}
}

func wantNear(t *testing.T, what string, got, want *linalg.Matrix, share float64) {
	t.Helper()
	if miss := got.Clone().Add(-1, want).Norm(); !(miss <= share*want.Norm()) {
		t.Errorf("%s is off by %.2g of its size", what, miss/want.Norm())
	}
}

func TestAwkwardPlantsKeepNineDigits(t *testing.T) {
	eachAwkward(t, func(t *testing.T, pr *Problem) {
		cost, _, better := planttest.Regulate(pr.Plant, pr.Optimum)
		numtest.Near(t, "the optimal cost", pr.OptimalCost, cost, descent.Tolerance)
		wantNear(t, "the optimal gain", pr.Optimum, better, descent.Tolerance)
		cost, gradient, _ := planttest.Regulate(pr.Plant, pr.Start)
		numtest.Near(t, "the first cost", pr.InitialCost, cost, descent.Tolerance)
		wantNear(t, "the first gradient", pr.InitialGradient, gradient, 1e-7)
		for _, K := range []*linalg.Matrix{pr.Start, pr.Optimum} {
			if decay := pr.Time.SlowestDecay(linalg.Poles(pr.Closed(t.Context(), K))); !(decay > 0) {
				t.Errorf("a stable loop has a pole that decays at %g", decay)
			}
		}
	})
}

func TestRunsOnAwkwardPlantsReportTheirTrueCost(t *testing.T) {
	eachAwkward(t, func(t *testing.T, pr *Problem) {
		for _, s := range []Settings{{Algorithm: Kleinman, Iterations: 200}, {Algorithm: Natural, Iterations: 10}, {Algorithm: Convex, Iterations: 5}} {
			if s.Algorithm == Convex && pr.Time == linalg.Discrete {
				continue
			}
			last, stop := finish(t, pr, s)
			cost, _, _ := planttest.Regulate(pr.Plant, last.X)
			numtest.Near(t, "the last cost", last.Cost, cost, descent.Tolerance)
			if s.Algorithm == Kleinman && (stop != descent.Converged || !pr.Reached(cost)) {
				t.Errorf("Kleinman's method is %v after %d iterations, at %g against %g", stop, last.Index, cost, pr.OptimalCost)
			}
		}
	})
}

// An endless roll-out from x costs x′Px, which is the cost for Ω = xx′.
func TestRollOutsOnAwkwardPlantsGiveTheTrueDifference(t *testing.T) {
	eachAwkward(t, func(t *testing.T, pr *Problem) {
		const radius = 1e-9
		e, U := pr.NewEstimator(Sampling{}), new(linalg.Matrix)
		w := e.workers[0]
		e.draw(w, U, 1, 0)
		single := *pr.Plant
		single.Omega = new(linalg.Matrix).TMul(w.x.Zero(1, pr.States()).Fill(func() float64 { return 1 }), &w.x)
		cost, gradient, _ := planttest.Regulate(&single, pr.Start)
		K := e.centre(t.Context(), pr.Start)
		horizon := math.Ceil(60 / pr.Time.SlowestDecay(linalg.Poles(pr.Closed(t.Context(), pr.Start))))
		numtest.Near(t, "a roll-out", w.simulator.Cost(t.Context(), K, &w.x, horizon).High, cost, descent.Tolerance)
		if K.IsExtended() && gradient.Norm()*radius < 1e-5*cost {
			if got := w.difference(t.Context(), K, U, radius, horizon); !(math.Abs(got-gradient.Dot(U)) <= 1e-5*gradient.Norm()+1e-17*cost/radius) {
				t.Errorf("the slope is %g, want %g", got, gradient.Dot(U))
			}
		}
	})
}

func unstableModes(n int) *plant.Plant {
	A := linalg.New(n, n)
	for i := range n {
		A.Set(i, i, float64(i+1))
	}
	p, _ := plant.New(plant.Plant{A: A, B: linalg.New(n, 1).Fill(func() float64 { return 1 })})
	return p
}

func TestBiasOnALoopFarFromNormal(t *testing.T) {
	st := study(t, unstableModes(6), Sampling{Samples: 6, Horizon: 200})
	got, err := st.Accuracies(t.Context(), st.AtRadii(1e-5, 1e-6), nil)
	if err != nil || !(got[0].Bias < 1e-6) {
		t.Fatalf("got %+v, %v", got, err)
	}
	numtest.Near(t, "the fall of the bias with a tenth of the radius", got[0].Bias/got[1].Bias, 100, 0.01)
}

func TestABiasThatIsRoundOffIsWithheld(t *testing.T) {
	st := study(t, unstableModes(10), Sampling{Samples: 4, Horizon: 200})
	if got, err := st.Accuracies(t.Context(), st.AtRadii(1e-5), nil); err != nil || !got[0].Drowned || !math.IsNaN(got[0].Bias) {
		t.Fatalf("got %+v, %v", got, err)
	}
}

func TestAPlantBeyondReachIsRefusedWithItsCause(t *testing.T) {
	for n := 2; n <= 14; n += 2 {
		pr, err := NewProblem(t.Context(), unstableModes(n))
		if fault, is := errors.AsType[*linalg.ModeError](err); err != nil {
			if n <= 8 || is && fault.Defect != linalg.BarelyReachable {
				t.Errorf("%d modes: %v", n, err)
			}
			continue
		}
		cost, _, _ := planttest.Regulate(pr.Plant, pr.Optimum)
		numtest.Near(t, "the optimal cost", pr.OptimalCost, cost, descent.Tolerance)
	}
	p := unstableModes(3)
	p.R.Scale(1e-29)
	p.Q.Scale(1e29)
	if _, err := NewProblem(t.Context(), p); err == nil || !strings.Contains(err.Error(), "R is too small") {
		t.Errorf("with cheap control: %v", err)
	}
}
