package lmi_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics/internal/numtest"
	"rhoscope/dynamics/lmi"
)

var ctx = context.Background()

func sym(n int, entries ...float64) mat.Symmetric { return mat.NewSymDense(n, entries) }

// positive is the inequality constant + Σ zᵢ·terms[i] ≻ 0, with no better guess at its sizes than 1.
func positive(constant mat.Symmetric, terms ...mat.Symmetric) lmi.Inequality {
	c := lmi.Inequality{Sizes: slices.Repeat([]float64{1}, constant.SymmetricDim()), Constant: lmi.FormOf(constant)}
	for _, term := range terms {
		c.Terms = append(c.Terms, lmi.FormOf(term))
	}
	return c
}

func randomSymmetric(rng *rand.Rand, n int, scale float64) *mat.SymDense {
	s := mat.NewSymDense(n, nil)
	for i := range n {
		for j := i; j < n; j++ {
			s.SetSym(i, j, scale*rng.NormFloat64())
		}
	}
	return s
}

func identity(n int) mat.Symmetric {
	d := mat.NewDiagDense(n, nil)
	for i := range n {
		d.SetDiag(i, 1)
	}
	return d
}

func wantOptimum(t *testing.T, got lmi.Solution, want float64) {
	t.Helper()
	excess := got.Cost - want
	if got.Status != lmi.Optimal || excess < -1e-13*math.Abs(want) || excess > got.Gap+1e-13*math.Abs(want) ||
		got.Gap > lmi.Tolerance*math.Abs(got.Cost) || got.Margin <= 0 {
		t.Errorf("got %+v, want the optimum %.12g from above", got, want)
	}
}

func TestLargestEigenvalueAtEveryScale(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for n := 1; n <= 8; n++ {
		for _, scale := range []float64{1e-9, 1, 1e9} {
			minusA := randomSymmetric(rng, n, scale)
			var eigen mat.EigenSym
			eigen.Factorize(minusA, false)
			got := lmi.Minimize(ctx, []float64{1}, positive(minusA, identity(n)))
			wantOptimum(t, got, -eigen.Values(nil)[0])
		}
	}
}

// lyapunov returns P − AᵀPA − I ≻ 0 and P ≻ 0 in the entries of P, and the cost trace P.
func lyapunov(a *mat.Dense) (cost []float64, decrease, storage lmi.Inequality) {
	n, _ := a.Dims()
	minusI := mat.NewSymDense(n, nil)
	minusI.ScaleSym(-1, identity(n))
	decrease, storage = positive(minusI), positive(mat.NewSymDense(n, nil))
	for i := range n {
		for j := i; j < n; j++ {
			unit := mat.NewSymDense(n, nil)
			unit.SetSym(i, j, 1)
			var term mat.Dense
			term.Product(a.T(), unit, a)
			term.Sub(unit, &term)
			cost = append(cost, mat.Trace(unit))
			decrease.Terms = append(decrease.Terms, lmi.FormOf(sym(n, term.RawMatrix().Data...)))
			storage.Terms = append(storage.Terms, lmi.FormOf(unit))
		}
	}
	return cost, decrease, storage
}

func TestLyapunovInequalityMatchesItsSeriesAndNeedsStability(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for trial := range 40 {
		n := 1 + trial%4
		a := mat.NewDense(n, n, nil)
		a.Apply(func(int, int, float64) float64 { return rng.NormFloat64() }, a)
		var eigen mat.Eigen
		eigen.Factorize(a, mat.EigenNone)
		radius := 0.0
		for _, v := range eigen.Values(nil) {
			radius = max(radius, math.Hypot(real(v), imag(v)))
		}
		a.Scale(0.9/radius, a)
		series, power := 0.0, mat.DenseCopyOf(identity(n))
		for range 400 {
			series += math.Pow(mat.Norm(power, 2), 2)
			power.Mul(power, a)
		}
		cost, decrease, storage := lyapunov(a)
		wantOptimum(t, lmi.Minimize(ctx, cost, decrease, storage), series)

		a.Scale(1.01/0.9, a)
		cost, decrease, storage = lyapunov(a)
		if got := lmi.Minimize(ctx, cost, decrease, storage); got.Z != nil {
			t.Errorf("an unstable matrix got the certificate %+v", got)
		}
	}
}

func TestLovaszThetaOfThePentagonIsRootFive(t *testing.T) {
	minusOnes := mat.NewSymDense(5, nil)
	minusOnes.SymRankOne(minusOnes, -1, mat.NewVecDense(5, []float64{1, 1, 1, 1, 1}))
	bound := positive(minusOnes, identity(5))
	for i := range 5 {
		edge := mat.NewSymDense(5, nil)
		edge.SetSym(i, (i+1)%5, 1)
		bound.Terms = append(bound.Terms, lmi.FormOf(edge))
	}
	wantOptimum(t, lmi.Minimize(ctx, []float64{1}, bound), math.Sqrt(5))
}

func TestLinearProgram(t *testing.T) {
	atMost := func(limit, a, b float64) lmi.Inequality {
		return positive(sym(1, limit), sym(1, -a), sym(1, -b))
	}
	got := lmi.Minimize(ctx, []float64{-3, -5}, atMost(4, 1, 0), atMost(12, 0, 2), atMost(18, 3, 2), lmi.Positive(0, 1), lmi.Positive(1, 1))
	wantOptimum(t, got, -36)
}

func TestProblemsWithoutAnOptimum(t *testing.T) {
	below := func(limit float64) lmi.Inequality {
		return positive(sym(1, limit), sym(1, -1))
	}
	for name, test := range map[string]struct {
		got  lmi.Solution
		want lmi.Status
	}{
		"contradiction": {lmi.Solve(ctx, lmi.Positive(0, 1), below(-1), below(-2)), lmi.Infeasible},
		"no interior":   {lmi.Solve(ctx, lmi.Positive(0, 1), below(0)), lmi.Undecided},
		"thin":          {lmi.Solve(ctx, lmi.Positive(0, 1), below(1e-12)), lmi.Feasible},
		"unbounded":     {lmi.Minimize(ctx, []float64{-1}, lmi.Positive(0, 1)), lmi.Feasible},
		"not finite":    {lmi.Solve(ctx, lmi.Positive(0, 1), below(math.NaN())), lmi.Undecided},
		"idle variable": {lmi.Solve(ctx, lmi.Positive(1, 1)), lmi.Undecided},
		"empty":         {lmi.Solve(ctx), lmi.Undecided},
	} {
		if test.got.Status != test.want {
			t.Errorf("%s: got %+v, want %v", name, test.got, test.want)
		}
	}
}

// The least x + y with xy ≥ 1 and x, y ≥ 0 is 2.
func ExampleMinimize() {
	solution := lmi.Minimize(ctx, []float64{1, 1}, lmi.Inequality{
		Sizes:    []float64{1, 1},
		Constant: lmi.Form{{I: 0, J: 1, Weight: 2}},
		Terms:    []lmi.Form{{{I: 0, J: 0, Weight: 1}}, {{I: 1, J: 1, Weight: 1}}},
	})
	fmt.Printf("%v %.4f at %.3f\n", solution.Status, solution.Cost, solution.Z)
	// Output: optimal 2.0000 at [1.000 1.000]
}

func TestLargestEigenvalueOfBadlyScaledBlocks(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 9))
	for range 1000 {
		a, b := math.Pow10(rng.IntN(600)-300), math.Pow10(rng.IntN(600)-300)
		s := mat.NewSymDense(4, []float64{2 * a, a, 0, 0, a, 2 * a, 0, 0, 0, 0, b, -b, 0, 0, -b, b})
		numtest.Near(t, "the largest eigenvalue", lmi.LargestEigenvalue(s), max(3*a, 2*b), 1e-14)
	}
}

func TestCancelledSolverTakesNoStep(t *testing.T) {
	ended, cancel := context.WithCancel(ctx)
	cancel()
	if got := lmi.Minimize(ended, []float64{1}, positive(sym(1, -5), sym(1, 1))); got.Status != lmi.Undecided || got.Steps != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestDefiniteWantsMoreThanRounding(t *testing.T) {
	definite := func(s mat.Symmetric) bool { _, ok := lmi.Definite(s); return ok }
	if !definite(sym(2, 1e-30, 0.999, 0.999, 1e30)) || definite(sym(2, 1, 1, 1, 1+4e-16)) || definite(sym(1, math.NaN())) {
		t.Error("a definite matrix is refused, or a doubtful one accepted")
	}
}
