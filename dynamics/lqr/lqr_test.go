package lqr

import (
	"context"
	"errors"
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

func pose(t testing.TB, p *plant.Plant) *Problem {
	t.Helper()
	pr, err := NewProblem(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return pr
}

// finish returns the last iterate of a run.
func finish(t testing.TB, pr *Problem, s Settings) (last descent.Iterate, stop descent.Stop) {
	t.Helper()
	stop, err := pr.Run(t.Context(), s, func(it descent.Iterate) { last = it })
	if err != nil {
		t.Fatal(err)
	}
	return last, stop
}

func TestGradientAndExcessAgreeWithTheCost(t *testing.T) {
	for seed := range uint64(12) {
		n := 2 + int(seed)
		if seed >= 10 {
			n = ParallelStates
		}
		pr := pose(t, planttest.Dense(seed, linalg.Time(seed%2), n, 1+int(seed%3)))
		at, _ := finish(t, pr, Settings{Iterations: 1})
		byGradient, byDifference, err1 := descent.Slopes(t.Context(), NewLoop(pr.Plant), at.X, seed)
		excess, err2 := pr.Excess(t.Context(), at.X)
		if err := errors.Join(err1, err2); err != nil {
			t.Fatal(err)
		}
		numtest.Near(t, "the slope", byGradient, byDifference, 1e-5)
		numtest.Near(t, "the excess", excess, at.Cost-pr.OptimalCost, 1e-9)
	}
}

func TestEveryAlgorithmReachesTheRiccatiOptimum(t *testing.T) {
	for _, time := range []linalg.Time{linalg.Continuous, linalg.Discrete} {
		p := planttest.Dense(3, time, 3, 2)
		p.A.Scale(1.3).AddDiagonal(0.3)
		pr := pose(t, p)
		for algorithm := Gradient; algorithm <= RandomSearch; algorithm++ {
			s := Settings{Algorithm: algorithm, Iterations: 5000, Sampling: Sampling{Samples: 6, Radius: 1e-6, Horizon: 2000}}
			if algorithm == Convex && time == linalg.Discrete {
				if _, err := pr.Run(t.Context(), s, nil); !errors.Is(err, ErrDiscreteConvex) {
					t.Errorf("the convex form in discrete time gave %v", err)
				}
				continue
			}
			if algorithm == Convex {
				s.Iterations = 30000 // h is badly conditioned here
			}
			last, stop := finish(t, pr, s)
			if miss := last.X.Add(-1, pr.Optimum).Norm(); stop != descent.Converged || miss > 1e-5*pr.Optimum.Norm() {
				t.Errorf("time %d, algorithm %d: %v at %d, %g from the optimum", time, algorithm, stop, last.Index, miss)
			}
		}
	}
}

func TestAnUnstablePlantGetsAStartOrAReason(t *testing.T) {
	p := plant.Pendula(2)
	p.K0 = nil
	if pr := pose(t, p); !pr.StartFound || !(pr.InitialCost > 1.01*pr.OptimalCost) {
		t.Errorf("found %v, costs %g and %g", pr.StartFound, pr.InitialCost, pr.OptimalCost)
	}
	p.K0 = linalg.New(2, 8)
	if _, err := NewProblem(t.Context(), p); err == nil || !strings.Contains(err.Error(), "K0 does not stabilise the plant: A − B·K0 has the mode at 1.5") {
		t.Errorf("got %v", err)
	}
}

func TestBoundsHoldOnRandomPlants(t *testing.T) {
	for seed := range uint64(30) {
		pr := pose(t, planttest.Dense(seed, linalg.Continuous, 1+int(seed%4), 1+int(seed%2)))
		at, _ := finish(t, pr, Settings{Iterations: int(seed % 3)})
		b, err1 := pr.Bounds(t.Context())
		h, err2 := pr.ConvexAt(t.Context(), at.X)
		_, curvature, err3 := descent.Curvatures(t.Context(), NewLoop(pr.Plant), at.X)
		if err := errors.Join(err1, err2, err3); err != nil {
			t.Fatal(err)
		}
		if !(b.ConvexModulus <= h.LeastCurvature && h.GreatestCurvature <= b.ConvexSmoothness && curvature <= b.Smoothness &&
			math.Sqrt(at.GradientSquared) >= b.GradientRatio*h.GradientNorm &&
			at.GradientSquared >= 2*b.Dominance*(at.Cost-pr.OptimalCost)) {
			t.Errorf("seed %d: %+v against %+v and %g", seed, b, h, curvature)
		}
	}
}

// For dx/dt = −x + u with unit weights, X = (1 − 2Y)/2 and h(Y) = X + Y²/X, whose second
// derivative is 4/(1 − 2Y)³.
func TestConvexFormOfAScalarPlant(t *testing.T) {
	p, _ := plant.New(plant.Plant{A: linalg.Identity(1).Scale(-1), B: linalg.Identity(1)})
	h, err := pose(t, p).ConvexAt(t.Context(), linalg.Identity(1)) // Y = 1/4
	if err != nil {
		t.Fatal(err)
	}
	numtest.Near(t, "the curvature", h.GreatestCurvature, 32, 1e-12)
	numtest.Near(t, "the slope", h.GradientNorm, 2, 1e-12)
}

func Example() {
	ctx := context.Background()
	pr, _ := NewProblem(ctx, plant.MassSpring(10))
	var last descent.Iterate
	stop, _ := pr.Run(ctx, Settings{Algorithm: Natural, Iterations: 100}, func(it descent.Iterate) { last = it })
	fmt.Printf("%v: from %.0f to %.6f; the Riccati equation gives %.6f\n", stop, pr.InitialCost, last.Cost, pr.OptimalCost)
	// Output: converged: from 113 to 18.927948; the Riccati equation gives 18.927948
}

// BenchmarkIteration times one iteration with a fixed step.
func BenchmarkIteration(b *testing.B) {
	search := func(samples int, horizon, step float64) Settings {
		return Settings{Algorithm: RandomSearch, Step: step, Sampling: Sampling{Samples: samples, Radius: 1e-5, Horizon: horizon}}
	}
	for _, c := range []struct {
		name     string
		plant    *plant.Plant
		settings Settings
	}{
		{"gradient/springs-20", plant.MassSpring(10), Settings{Step: 1e-3}},
		{"gradient/springs-100", plant.MassSpring(50), Settings{Step: 1e-6}},
		{"gradient/dense-20", planttest.Dense(1, linalg.Continuous, 20, 10), Settings{Step: 1e-5}},
		{"gradient/dense-100", planttest.Dense(1, linalg.Continuous, 100, 50), Settings{Step: 1e-5}},
		{"search/springs-20", plant.MassSpring(10), search(20, 200, 3e-5)},
		{"search/pendula-40", plant.Pendula(10), search(40, 1000, 3e-6)},
		{"search/dense-20", planttest.Dense(1, linalg.Continuous, 20, 10), search(20, 200, 1e-6)},
	} {
		b.Run(c.name, func(b *testing.B) {
			pr := pose(b, c.plant)
			c.settings.Iterations = b.N
			b.ResetTimer()
			if _, stop := finish(b, pr, c.settings); stop != descent.Finished {
				b.Fatal(stop)
			}
		})
	}
}

func TestResponseOfLeakyIntegrators(t *testing.T) {
	p := plant.Leaky(3)
	p.Q.Set(1, 1, 5)
	pr := pose(t, p)
	at, _ := pr.At(t.Context(), pr.Start)
	x, state := at.CostliestStart()
	if state != 1 {
		t.Fatalf("the costliest start is %v", x.Row(0))
	}
	numtest.Near(t, "x(2) under K = 2I", pr.Motion(p.Closed(t.Context(), linalg.Identity(3).Scale(2)), x, 0.5, 5)[4][state], math.Exp(-6), 1e-12)
	p.Time = linalg.Discrete
	numtest.Near(t, "x(8) under K = -I/2", pr.Motion(p.Closed(t.Context(), linalg.Identity(3).Scale(-0.5)), x, 4, 3)[2][state], 1./256, 1e-12)
}
