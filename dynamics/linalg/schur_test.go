package linalg

import (
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// With Q = 0 and one input, the best gain mirrors the unstable poles a, and P is the inverse of the
// Cauchy matrix 1/(aᵢ + aⱼ) or 1/(aᵢaⱼ − 1), whose diagonal is a product. The gains are large.
func TestRiccatiWithManyUnstableModesAndOneInput(t *testing.T) {
	rng := rand.New(rand.NewPCG(10, 10))
	for trial := range 12 {
		time, n := Time(trial%2), 4+trial/4
		pole := func(i int) float64 { return 1.5 + 0.5*float64(i) }
		pair := func(i, j int) float64 {
			if time == Discrete {
				return pole(i)*pole(j) - 1
			}
			return pole(i) + pole(j)
		}
		A, B, want := New(n, n), New(n, 1).Fill(func() float64 { return 1 }), 0.0
		for i := range n {
			A.Set(i, i, pole(i))
			entry := pair(i, i)
			for j := range n {
				if j != i {
					entry *= pair(i, j) * pair(i, j) / ((pole(i) - pole(j)) * (pole(i) - pole(j)))
				}
			}
			want += entry
		}
		U := randomRotation(rng, n)
		P, _, err := Riccati(t.Context(), time, Product(U, A, Transposed(U)), Product(U, B), New(n, n), Identity(1))
		if err != nil {
			t.Errorf("trial %d: %v", trial, err)
		} else if ratio := P.Trace() / want; !(ratio > 1-1e-5 && ratio < 1+1e-5) {
			t.Errorf("trial %d: the trace of P is %g, want %g", trial, P.Trace(), want)
		}
	}
}

func TestEquationsInALoopFarFromNormal(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 11))
	for trial := range 20 {
		const n = 6
		time, T, U := Time(trial%2), New(n, n), randomRotation(rng, n)
		for i := range n {
			T.Set(i, i, -0.1*float64(i+3))
			T.Set(0, i, T.At(0, i)+1e4*float64(i%2))
		}
		F, G, W := Product(U, T, Transposed(U)), randomStable(rng, time, n, 0.3), random(rng, n, n)
		var skewed, triangular, plain System
		for s, F := range map[*System]*Matrix{&skewed: F, &triangular: T, &plain: G} {
			s.Time, s.Shift = time, 1
			if err := s.Factor(t.Context(), F); err != nil {
				t.Fatalf("trial %d: %v", trial, err)
			}
		}
		var v Solver
		var got, want Matrix
		for name, solve := range map[string]func(X *Matrix, s *System, W *Matrix) error{
			"covariance": func(X *Matrix, s *System, W *Matrix) error { return v.CrossCovariance(t.Context(), X, s, &plain, W) },
			"value":      func(X *Matrix, s *System, W *Matrix) error { return v.CrossValue(t.Context(), X, s, &plain, W) },
		} {
			if solve(&got, &skewed, Product(U, W)) != nil || solve(&want, &triangular, W) != nil {
				t.Fatal("no solution")
			}
			wantClose(t, name, &got, Product(U, &want), 1e-5)
		}
	}
}

func randomRotation(rng *rand.Rand, n int) *Matrix {
	var qr mat.QR
	var U mat.Dense
	qr.Factorize(random(rng, n, n).Dense())
	qr.QTo(&U)
	return From(&U)
}
