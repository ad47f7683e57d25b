package lqg

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"

	"rhoscope/dynamics/descent"
	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/lqr"
	"rhoscope/dynamics/plant"
	"rhoscope/dynamics/plant/planttest"
)

func pose(t testing.TB, p *plant.Plant, entry float64) *Problem {
	t.Helper()
	pr, err := NewProblem(t.Context(), p, entry)
	if err != nil {
		t.Fatal(err)
	}
	return pr
}

// wholeLoopCost solves one Lyapunov equation for the state and the estimate together.
func wholeLoopCost(t *testing.T, p *plant.Plant, gains *linalg.Matrix) float64 {
	K, L := Split(p, gains)
	n, LC := p.States(), linalg.Product(L, p.C)
	F := linalg.New(2*n, 2*n).Paste(0, 0, p.A).Paste(0, n, linalg.Product(p.B, K).Scale(-1)).
		Paste(n, 0, LC).Paste(n, n, p.Closed(context.Background(), K).Add(-1, LC))
	noise := linalg.New(2*n, 2*n).Paste(0, 0, p.W).Paste(n, n, linalg.Product(L, p.V, linalg.Transposed(L)))
	X, err := linalg.Lyapunov(t.Context(), p.Time, F, noise)
	if err != nil {
		t.Fatal(err)
	}
	return X.Dot(linalg.New(2*n, 2*n).Paste(0, 0, p.Q).Paste(n, n, linalg.Product(linalg.Transposed(K), p.R, K)))
}

func TestCostAndGradientAgreeWithTheWholeLoop(t *testing.T) {
	for seed, n := range []int{1, 2, 3, 5, 8, 13, lqr.ParallelStates} {
		pr := pose(t, planttest.Dense(uint64(seed), linalg.Continuous, n, 1+seed%3), 1e-5)
		gains, loop := pr.Optimum.Clone().Scale(0.7), NewLoop(pr.Plant)
		cost, err := loop.Cost(t.Context(), gains)
		if want := wholeLoopCost(t, pr.Plant, gains); err != nil || !(math.Abs(cost-want) < 1e-11*want) {
			t.Errorf("%d states: cost %v, want %v, %v", n, cost, want, err)
		}
		got, want, err := descent.Slopes(t.Context(), loop, gains, 1)
		if err != nil || !(math.Abs(got-want) < 1e-5*math.Abs(want)) {
			t.Errorf("%d states: slope %v, want %v, %v", n, got, want, err)
		}
		if gradient, _ := descent.GradientAt(t.Context(), loop, pr.Optimum); !(gradient.Norm() < 1e-10*cost) {
			t.Errorf("%d states: the gradient at the optimum has the norm %g", n, gradient.Norm())
		}
	}
}

func TestTheOriginIsAStrictSaddle(t *testing.T) {
	pr := pose(t, planttest.Dense(1, linalg.Continuous, 4, 2), 0)
	stop, err := pr.Run(t.Context(), 10, 0, func(descent.Iterate) {})
	if err != nil || stop != descent.Critical {
		t.Errorf("the run ended %v, %v", stop, err)
	}
	least, greatest, err := descent.Curvatures(t.Context(), NewLoop(pr.Plant), pr.Start)
	if err != nil || !(least < 0 && math.Abs(least+greatest) < 1e-6*greatest) {
		t.Errorf("the curvatures are %g and %g, %v", least, greatest, err)
	}
}

func TestNewProblemSaysWhatIsWrongWithTheObserver(t *testing.T) {
	type rows = [][]float64
	A, B := linalg.FromRows(rows{{1, 0}, {0, -1}}), linalg.FromRows(rows{{1}, {1}})
	for want, p := range map[string]plant.Plant{
		"needs the matrix C": {A: A, B: B},
		"continuous time":    {A: A, B: B, C: A, Time: linalg.Discrete},
		"not detectable: C does not show the mode at 1": {A: A, B: B, C: linalg.FromRows(rows{{0, 1}})},
		"L0 does not stabilise":                         {A: A, B: B, C: A, L0: linalg.New(2, 2)},
	} {
		checked, _ := plant.New(p)
		if _, err := NewProblem(t.Context(), checked, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func Example() {
	ctx := context.Background()
	pr, _ := NewProblem(ctx, plant.MassSpring(2), 1e-5)
	var cost float64
	_, _ = pr.Run(ctx, 1000, 0, func(it descent.Iterate) { cost = it.Cost })
	fmt.Printf("from %.3f to %.3f; the separation principle gives %.3f\n", pr.InitialCost, cost, pr.OptimalCost)
	// Output: from 3.889 to 3.811; the separation principle gives 3.811
}

// BenchmarkIteration times one iteration with a fixed step.
func BenchmarkIteration(b *testing.B) {
	for name, p := range map[string]*plant.Plant{
		"springs-100": plant.MassSpring(50),
		"dense-100":   planttest.Dense(1, linalg.Continuous, 100, 50),
	} {
		b.Run(name, func(b *testing.B) {
			pr := pose(b, p, 1e-5)
			b.ResetTimer()
			if stop, err := pr.Run(b.Context(), b.N, 1e-12, func(descent.Iterate) {}); stop != descent.Finished {
				b.Fatal(stop, err)
			}
		})
	}
}
