package linalg

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func random(rng *rand.Rand, rows, cols int) *Matrix {
	return New(rows, cols).Fill(rng.NormFloat64)
}

// onEveryKernel runs a test with each kernel that this processor has.
func onEveryKernel(t *testing.T, test func(*testing.T)) {
	best := chosen
	defer func() { chosen = best }()
	for chosen = portable; chosen <= best; chosen++ {
		t.Run([]string{"gonum", "vector", "wide"}[chosen], test)
	}
}

// wantClose compares the padding too, since it takes part in Dot.
func wantClose(t *testing.T, what string, got *Matrix, want mat.Matrix, tolerance float64) {
	t.Helper()
	w := From(want)
	if miss := got.Clone().Add(-1, w).Norm(); !(miss <= tolerance*w.Norm()) {
		t.Fatalf("%s (%d×%d) is off by %g of %g", what, got.rows, got.cols, miss, w.Norm())
	}
}

func TestProductsAgreeWithGonum(t *testing.T) {
	onEveryKernel(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(1, 1))
		reused := new(Matrix)
		for trial := range 150 {
			rows, inner, cols := 1+rng.IntN(30), 1+rng.IntN(30), 1+trial%50
			if trial%50 == 49 {
				rows, inner, cols = 40+trial, 50+trial, 100+trial
			}
			a, b, c := random(rng, rows, inner), random(rng, inner, cols), random(rng, rows, cols)
			var ab, sum, gram mat.Dense
			ab.Mul(a.Dense(), b.Dense())
			sum.Scale(-0.5, &ab)
			sum.Add(&sum, c)
			gram.Mul(b.Dense().T(), b.Dense())

			wantClose(t, "a′", reused.Transpose(a), a.T(), 0)
			wantClose(t, "ab", reused.Mul(a, b), &ab, 1e-14)
			wantClose(t, "(a′)′b", reused.TMul(Transposed(a), b), &ab, 1e-14)
			wantClose(t, "c − ab/2", c.Clone().AddMul(-0.5, a, b), &sum, 1e-14)
			wantClose(t, "c − (a′)′b/2", c.Clone().AddTMul(-0.5, Transposed(a), b), &sum, 1e-14)
			wantClose(t, "b′b", New(cols, cols).AddSymTMul(1, b, b), &gram, 1e-14)
			wantClose(t, "⟨c, c⟩", FromRows([][]float64{{c.Dot(c)}}), mat.NewDense(1, 1, []float64{math.Pow(mat.Norm(c.Dense(), 2), 2)}), 1e-13)
			wantClose(t, "c + (−ab/2)", c.Clone().Add(-0.5, From(&ab)), &sum, 1e-14)
			reused.Scale(math.NaN()) // what a receiver held must not matter
		}
	})
}

func TestInverseUndoesTheProduct(t *testing.T) {
	onEveryKernel(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(2, 2))
		for n := 1; n < 80; n += 1 + n/16 {
			a := random(rng, n, n)
			if n > 1 {
				a.Set(0, 0, 0)
			}
			inverse, err := Inverse(a)
			if err != nil {
				t.Fatal(err)
			}
			wantClose(t, "a⁻¹a", Product(inverse, a), Identity(n), 1e-10)
		}
		if _, err := Inverse(FromRows([][]float64{{1, 2}, {2, 4}})); !errors.Is(err, ErrSingular) {
			t.Fatalf("a singular matrix gave %v", err)
		}
	})
}
