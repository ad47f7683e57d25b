package primaldual_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics/graph"
	"rhoscope/dynamics/internal/numtest"
	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/lmi"
	"rhoscope/dynamics/primaldual"
	"rhoscope/dynamics/spectrum"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func noise(t *testing.T, p *primaldual.Quadratic, f primaldual.Flow) float64 {
	return floats.Sum(must(p.Variances(t.Context(), f)))
}

func TestLyapunovSolveMatchesTheClosedFormAtEveryScaleAndRank(t *testing.T) {
	for _, m := range []float64{1e-6, 1e-3, 1, 1e3, 1e6} {
		for _, mu := range []float64{1e-6, 1e-2, 1, 1e6} {
			for _, k := range []int{1, 6, 9} {
				p, f := must(primaldual.Random(t.Context(), 6, k, m, 1, 1)), primaldual.Flow{Mu: mu, S1: 0.3, S2: 2}
				numtest.Near(t, fmt.Sprint(m, mu, k), noise(t, p, f), p.Isotropic(f), 1e-8)
			}
		}
	}
}

func TestGeneralProblemsMatchThePrintedEquationAndObeyTheBound(t *testing.T) {
	const n, k = 5, 3
	for seed := range uint64(20) {
		p, f := must(primaldual.Random(t.Context(), n, k, 0.5, 30, seed)), primaldual.Flow{Mu: 0.7, S1: 0.4, S2: 1.5}
		a, w := mat.NewDense(n+k, n+k, nil), mat.NewDiagDense(n+k, []float64{0.4, 0.4, 0.4, 0.4, 0.4, 1.5, 1.5, 1.5})
		var h mat.Dense
		h.Mul(p.T.T(), p.T)
		a.Apply(func(i, j int, _ float64) float64 {
			switch {
			case i < n && j < n:
				return -p.Q.At(i, j) - h.At(i, j)/f.Mu
			case i < n:
				return -p.T.At(j-n, i)
			case j < n:
				return p.T.At(i-n, j)
			}
			return 0
		}, a)
		x := must(linalg.Lyapunov(t.Context(), linalg.Continuous, a, w))
		j := noise(t, p, f)
		numtest.Near(t, "J", j, mat.Trace(x.Dense().Slice(0, n, 0, n)), 1e-9)
		if j > f.Bound(p.M, n, k) {
			t.Errorf("J = %g exceeds the bound", j)
		}
	}
}

func TestWeakConstraintsReachTheirLimit(t *testing.T) {
	f := primaldual.Flow{Mu: 1, S1: 1, S2: 3}
	weak := func(a, b float64) float64 {
		q := mat.NewSymDense(3, []float64{400, 1, 20, 1, 3, -1, 20, -1, 5})
		return noise(t, must(primaldual.NewQuadratic(t.Context(), q, mat.NewDense(2, 3, []float64{a, a, 0, 0, b, -2 * b}))), f)
	}
	numtest.Near(t, "J", weak(1e-30, 1e-20), weak(3e-4, 1e-4), 1e-6)
}

func TestGraphWithACycleTwoPartsAndWeights(t *testing.T) {
	g := &graph.Graph{Nodes: 5, Edges: []graph.Edge{
		{From: 0, To: 1, Weight: 1}, {From: 1, To: 2, Weight: 2.5}, {From: 2, To: 0, Weight: 0.3}, {From: 3, To: 4, Weight: 1},
	}}
	f, s := primaldual.Flow{Mu: 2, S1: 0.5, S2: 1.2}, must(g.Spectrum(t.Context(), func(float64) {}))
	average, deviation, err := f.Network(t.Context(), 0.8, s)
	if err != nil {
		t.Fatal(err)
	}
	p := must(primaldual.OnGraph(t.Context(), g, 0.8))
	numtest.Near(t, "J", average+deviation, noise(t, p, f), 1e-10)
	poles := p.Poles(f)
	for level := range s.All() {
		slow, fast := f.Poles(0.8, level.Lambda)
		for _, want := range []complex128{slow, fast} {
			if !slices.ContainsFunc(poles, func(z complex128) bool { return cmplx.Abs(z-want) < 1e-9 }) {
				t.Errorf("%v is not among the poles %v", want, poles)
			}
		}
	}
	run := must(primaldual.GraphSystem(g, 0.8, must(s.Summary(t.Context(), 0))).Simulate(t.Context(), f, primaldual.Penalty{}, 1, func(float64) {}))
	numtest.Near(t, "simulated J", run.J, average+deviation, 0.1)
}

func TestNonSmoothRunsLieBetweenTheirLimitsAndUnderTheBound(t *testing.T) {
	p, f := must(primaldual.Random(t.Context(), 4, 3, 1, 1, 3)), primaldual.Flow{Mu: 0.3, S1: 1, S2: 0.1}
	simulated := func(kind primaldual.PenaltyKind, size float64) float64 {
		return must(p.System().Simulate(t.Context(), f, primaldual.Penalty{Kind: kind, Size: size}, 1, func(float64) {})).J
	}
	free, tied := 4*f.Free(1), p.Isotropic(f)
	numtest.Near(t, "weightless ℓ1", simulated(primaldual.L1, 0), free, 0.08)
	numtest.Near(t, "wide box", simulated(primaldual.Box, 100), free, 0.08)
	numtest.Near(t, "heavy ℓ1", simulated(primaldual.L1, 100), tied, 0.08)
	if j := simulated(primaldual.L1, 0.5); j < tied || j > f.Bound(1, 4, 3) {
		t.Errorf("ℓ1 gives J = %g", j)
	}
}

func TestSimulationStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := must(primaldual.Random(t.Context(), 4, 3, 1, 1, 3)).System().
		Simulate(ctx, primaldual.Flow{Mu: 1, S1: 1}, primaldual.Penalty{}, 1, func(float64) { cancel() })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestCertificateHoldsOnceCorrected(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	positive := func() float64 { return math.Exp(rng.NormFloat64()) }
	for seed := range uint64(100) {
		f, m := primaldual.Flow{Mu: positive()}, positive()
		l := m + positive()
		if top := lmi.LargestEigenvalue(f.Inequality(f.Certificate(m, l), m, l, positive())); top > 1e-11 {
			t.Errorf("(5.19) has the eigenvalue %g", top)
		}
		state := make([]float64, 7)
		for i := range state {
			state[i] = rng.NormFloat64()
		}
		g := primaldual.Penalty{Kind: primaldual.PenaltyKind(seed % 2), Size: positive()}
		got := must(primaldual.Random(t.Context(), 3, 4, m, l/m, seed)).System().Dissipation(f, g, state)
		if want := floats.Dot(state[:3], state[:3]); got < want {
			t.Errorf("the storage falls at %g, under ‖x‖² = %g", got, want)
		}
	}
	printed := primaldual.Certificate{P: 0.5, Lambda1: 1, Lambda2: 1}
	numtest.Near(t, "the printed point", lmi.LargestEigenvalue(primaldual.Flow{Mu: 1}.Inequality(printed, 1, 2, 1)), 0.390, 2e-3)
}

func TestBadProblemsAreRefused(t *testing.T) {
	for _, test := range []struct {
		q, t []float64
		want string
	}{
		{[]float64{1, 2, 2, 1}, []float64{1, 1}, "positive definite"},
		{[]float64{1, 1, 1, 1}, []float64{1, 1}, "positive definite"},
		{[]float64{0, 0, 0, 0}, []float64{1, 1}, "positive definite"},
		{[]float64{1, 0, 0, 1}, []float64{1, 2, 3}, "column"},
		{[]float64{1, 0, 0, 1}, []float64{1, -1e200}, "at most"},
		{[]float64{1, 0, 0, 1}, []float64{1, math.NaN()}, "at most"},
	} {
		_, err := primaldual.NewQuadratic(t.Context(), mat.NewSymDense(2, test.q), mat.NewDense(1, len(test.t), test.t))
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("Q = %v, T = %v: got %v, want %q", test.q, test.t, err, test.want)
		}
	}
}

func ExampleFlow_Network() {
	f := primaldual.Flow{Mu: 1, S1: 1, S2: 1}
	average, deviation, _ := f.Network(context.Background(), 1, spectrum.Path(5))
	fmt.Printf("J = %.3f + %.3f, bound %.1f\n", average, deviation, f.Bound(1, 5, 4))
	// Output: J = 0.500 + 1.636, bound 4.5
}

func BenchmarkVariances(b *testing.B) {
	p := must(primaldual.Random(b.Context(), 400, 400, 1, 100, 1))
	for b.Loop() {
		must(p.Variances(b.Context(), primaldual.Flow{Mu: 1, S1: 1, S2: 1}))
	}
}

func TestATallProblemKeepsItsSingularValuesAndCanBeStopped(t *testing.T) {
	p := must(primaldual.Random(t.Context(), 7, 600, 1, 10, 1))
	var svd mat.SVD
	svd.Factorize(p.T, mat.SVDNone)
	for i, want := range svd.Values(nil) {
		numtest.Near(t, "a singular value", p.Singular[i], want, 1e-13)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := primaldual.NewQuadratic(ended, p.Q, p.T); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
