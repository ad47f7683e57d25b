package linalg

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// randomStable returns a dense matrix whose slowest pole is margin inside the boundary.
func randomStable(rng *rand.Rand, time Time, n int, margin float64) *Matrix {
	F := random(rng, n, n).Scale(1 / math.Sqrt(float64(n)))
	var eigen mat.Eigen
	eigen.Factorize(F, mat.EigenNone)
	abscissa, radius := math.Inf(-1), 0.0
	for _, z := range eigen.Values(nil) {
		abscissa, radius = max(abscissa, real(z)), max(radius, math.Hypot(real(z), imag(z)))
	}
	if time == Discrete {
		return F.Scale((1 - margin) / radius)
	}
	return F.AddDiagonal(-abscissa - margin)
}

func gram(a *Matrix) *Matrix { return new(Matrix).TMul(a, a) }

// sylvesterResidual is the size of UX + XV + W, or UXV − X + W, relative to that of its terms.
func sylvesterResidual(time Time, U, X, V, W *Matrix) float64 {
	if time == Discrete {
		return Product(U, X, V).Add(-1, X).Add(1, W).Norm() / ((U.Norm()*V.Norm()+1)*X.Norm() + W.Norm())
	}
	return Product(U, X).AddMul(1, X, V).Add(1, W).Norm() / ((U.Norm()+V.Norm())*X.Norm() + W.Norm())
}

func TestEveryEquationLeavesASmallResidual(t *testing.T) {
	onEveryKernel(t, func(t *testing.T) {
		rng, ctx := rand.New(rand.NewPCG(3, 3)), t.Context()
		var solver Solver
		X := new(Matrix)
		for trial := range 80 {
			time, margin := Time(trial%2), []float64{0.5, 1e-2, 1e-5, 1e-9}[trial/2%4]
			n1, n2 := 1+rng.IntN(14), 1+rng.IntN(14)
			F1, F2 := randomStable(rng, time, n1, margin), randomStable(rng, time, n2, 0.3)
			if time == Continuous {
				scale := math.Pow(10, float64(rng.IntN(17)-8))
				F1.Scale(scale)
				F2.Scale(scale)
			}
			s1 := System{Time: time}
			err := s1.Factor(ctx, F1)
			s2 := System{Time: time, Shift: s1.Shift}
			if err = errors.Join(err, s2.Factor(ctx, F2)); err != nil {
				t.Fatalf("trial %d: %v", trial, err)
			}
			W, C := gram(random(rng, 1, n1)), random(rng, n1, n2)
			check := func(name string, err error, U, V, W *Matrix) {
				if r := sylvesterResidual(time, U, X, V, W); err != nil || !(r < 1e-12) {
					t.Errorf("trial %d, %s: residual %g, error %v", trial, name, r, err)
				}
			}
			check("Covariance", solver.Covariance(ctx, X, &s1, W), F1, Transposed(F1), W)
			check("Value", solver.Value(ctx, X, &s1, W), Transposed(F1), F1, W)
			check("CrossCovariance", solver.CrossCovariance(ctx, X, &s1, &s2, C), F1, Transposed(F2), C)
			check("CrossValue", solver.CrossValue(ctx, X, &s1, &s2, C), Transposed(F1), F2, C)
		}
	})
}

// rescaled returns the matrix with entries aᵢⱼ·unitᵢ^left·unitⱼ^right, where unitᵢ = 1000^i.
func rescaled(a *Matrix, left, right float64) *Matrix {
	scaled := a.Clone()
	for i := range a.rows {
		for j := range a.cols {
			scaled.Set(i, j, a.At(i, j)*math.Pow(1000, left*float64(i)+right*float64(j)))
		}
	}
	return scaled
}

func TestLyapunovDoesNotDependOnTheUnitsOfTheStates(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for trial := range 20 {
		time := Time(trial % 2)
		F, W := randomStable(rng, time, 5, 0.1), gram(random(rng, 5, 5))
		X, err1 := Lyapunov(t.Context(), time, F, W)
		Y, err2 := Lyapunov(t.Context(), time, rescaled(F, 1, -1), rescaled(W, 1, 1))
		if err := errors.Join(err1, err2); err != nil {
			t.Fatal(err)
		}
		wantClose(t, "the covariance in other units", rescaled(Y, -1, -1), X, 1e-11)
	}
}

func TestLyapunovKeepsTheDigitsOfASlowMode(t *testing.T) {
	X, err := Lyapunov(t.Context(), Continuous, mat.NewDiagDense(4, []float64{-1e-10, -1, -2, -3}), Identity(4))
	if err != nil || math.Abs(X.At(0, 0)/5e9-1) > 1e-13 {
		t.Fatalf("got %v, %v", X, err)
	}
}

func TestLyapunovRefusesSystemsThatAreNotStable(t *testing.T) {
	for name, c := range map[string]struct {
		time Time
		F    [][]float64
	}{
		"growing":           {Continuous, [][]float64{{1e-6, 0}, {0, -1}}},
		"pole at the shift": {Continuous, [][]float64{{1}}},
		"integrator":        {Continuous, [][]float64{{0, 1}, {0, -1}}},
		"oscillator":        {Continuous, [][]float64{{0, 1}, {-3, 0}}},
		"rotation":          {Discrete, [][]float64{{0.6, 0.8}, {-0.8, 0.6}}},
		"alternating":       {Discrete, [][]float64{{-1.0001, 0}, {0, 0}}},
		"NaN":               {Continuous, [][]float64{{math.NaN(), 0}, {0, -1}}},
		"infinite":          {Discrete, [][]float64{{0, math.Inf(1)}, {0, 0}}},
	} {
		if _, err := Lyapunov(t.Context(), c.time, FromRows(c.F), Identity(len(c.F))); !errors.Is(err, ErrUnstable) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestLyapunovStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Lyapunov(ctx, Discrete, Identity(2).Scale(0.5), Identity(2)); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
}

func ExampleLyapunov() {
	// x(t+1) = x(t)/2 + w(t) settles at the variance 1/(1 − 1/4).
	X, err := Lyapunov(context.Background(), Discrete, mat.NewDense(1, 1, []float64{0.5}), Identity(1))
	fmt.Printf("%.6f %v\n", X.Trace(), err)
	// Output: 1.333333 <nil>
}

func BenchmarkLyapunovPair(b *testing.B) {
	for _, n := range []int{20, 100, 400} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			F, W, X := randomStable(rand.New(rand.NewPCG(1, 1)), Continuous, n, 0.05), Identity(n), new(Matrix)
			var s System
			var solver Solver
			for b.Loop() {
				err := errors.Join(s.Factor(b.Context(), F),
					solver.Covariance(b.Context(), X, &s, W), solver.Value(b.Context(), X, &s, W))
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
