package linalg

import (
	"errors"
	"math"
	"math/big"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"testing"
)

func exactly(w Wide) *big.Rat {
	sum := new(big.Rat).SetFloat64(w.High)
	return sum.Add(sum, new(big.Rat).SetFloat64(w.Low))
}

func TestExtendedArithmeticHasThirtyDigits(t *testing.T) { onEveryKernel(t, checkExtendedArithmetic) }

func checkExtendedArithmetic(t *testing.T) {
	rng := rand.New(rand.NewPCG(12, 12))
	for trial := range 20 {
		n, inner := 1+rng.IntN(7), 1+rng.IntN(7)
		a, b := random(rng, inner, n).Extend().Scale(1./3), random(rng, inner, n).Extend().Scale(0.7)
		got := Identity(n).AddTMul(-0.1, a, b).AddDiagonal(0.3).AddTranspose()
		for i := range n {
			for j := range n {
				want := new(big.Rat)
				if i == j {
					want.Add(exactly(Wide{2, 0}), exactly(Wide{0.3, 0.3}))
				}
				for k := range inner {
					for _, at := range [][2]int{{i, j}, {j, i}} {
						term := new(big.Rat).Mul(exactly(a.wide(k*a.stride+at[0])), exactly(b.wide(k*b.stride+at[1])))
						want.Add(want, term.Mul(term, exactly(Wide{High: -0.1})))
					}
				}
				if miss, _ := want.Sub(want, exactly(got.wide(i*got.stride+j))).Float64(); math.Abs(miss) > 1e-30 {
					t.Fatalf("trial %d: entry (%d, %d) is off by %g", trial, i, j, miss)
				}
			}
		}
	}
}

// sheared returns S·diag(poles)·S⁻¹ for an S of whole numbers, without any rounding.
func sheared(rng *rand.Rand, poles []float64, largest float64) *Matrix {
	n := len(poles)
	F := New(n, n)
	for i, pole := range poles {
		F.Set(i, i, pole)
	}
	for F.Norm() < largest {
		i, j, shear, back := rng.IntN(n), rng.IntN(n), Identity(n), Identity(n)
		if i != j {
			shear.Set(i, j, 1)
			back.Set(i, j, -1)
		}
		F = Product(shear, F, back)
	}
	return F
}

func TestPolesOfAMatrixFarFromNormal(t *testing.T) {
	rng, want := rand.New(rand.NewPCG(13, 13)), []float64{-5, -4, -3, -2, -1}
	for trial := range 20 {
		var s System
		if err := s.Factor(t.Context(), sheared(rng, want, 1e7)); err != nil {
			t.Fatalf("trial %d: %v", trial, err)
		}
		got := Poles(s.F())
		for _, pole := range want {
			if !slices.ContainsFunc(got, func(z complex128) bool { return cmplx.Abs(z-complex(pole, 0)) < 1e-9 }) {
				t.Fatalf("trial %d: %v", trial, got)
			}
		}
	}
}

func TestStabilityIsRightOrUndecided(t *testing.T) {
	rng, decided := rand.New(rand.NewPCG(14, 14)), 0
	for trial := range 200 {
		time, unstable := Time(trial%2), trial/2%2 == 1
		poles := []float64{-0.75, -0.5, -0.25, []float64{-1. / 64, 63. / 64}[time]}
		if unstable {
			poles[3] += 1. / 32
		}
		_, err := Lyapunov(t.Context(), time, sheared(rng, poles, math.Pow(10, float64(trial/20+1))), Identity(4))
		if !errors.Is(err, ErrInexact) {
			decided++
			if (err != nil) != unstable {
				t.Errorf("trial %d: got %v for the poles %v", trial, err, poles)
			}
		}
	}
	if decided < 120 {
		t.Errorf("only %d were decided", decided)
	}
}

// Gonum's blocked Householder routines lose orthogonality on such matrices.
func TestSchurFormOfLargeSparseMatrices(t *testing.T) {
	rng := rand.New(rand.NewPCG(15, 15))
	for trial := range 4 {
		const n = 140
		F := Identity(n).Scale(-3)
		for i := 1; i < n; i++ {
			F.Set(i, i-1, rng.NormFloat64())
			F.Set(i-1, i, rng.NormFloat64())
		}
		F.Set(n-1, 0, 1)
		for j := range trial + 1 {
			F.Set(j+2, n-1, 1)
		}
		form := schur(F)
		if form == nil || len(Poles(F)) != n {
			t.Fatalf("trial %d failed its check", trial)
		}
		wantClose(t, "V′V", gram(form.V), Identity(n), 1e-13)
	}
}

func TestEigenvaluesOfTinyAndGradedMatrices(t *testing.T) {
	S := FromRows([][]float64{{1, 0, 0, 0}, {0, 2e-130, 1e-130, 0}, {0, 1e-130, 2e-130, 0}, {0, 0, 0, 0.5}})
	if least, greatest := DefiniteRange(S); !(math.Abs(least/1e-130-1)+math.Abs(greatest-1) < 1e-14) {
		t.Errorf("got [%g, %g]", least, greatest)
	}
	if least, _ := DefiniteRange(FromRows([][]float64{{1, 2}, {2, 1}})); !math.IsNaN(least) {
		t.Errorf("an indefinite matrix has the least eigenvalue %g", least)
	}
}

func TestOperatorRangeKeepsOnlyCertainDigits(t *testing.T) {
	weights := New(3000, 1)
	for i := range weights.rows {
		weights.Set(i, 0, 1e-7+math.Pow(float64(i)/3000, 2))
	}
	weights.Set(0, 0, 2)
	least, greatest, err := OperatorRange(t.Context(), weights.rows, 1, 0, func(v *Matrix) (*Matrix, error) {
		i := -1
		return New(v.Dims()).Fill(func() float64 { i++; return weights.At(i, 0) * v.At(i, 0) }), nil
	})
	if err != nil || !math.IsNaN(least) || !(math.Abs(greatest-2) < 1e-12) {
		t.Errorf("got [%g, %g], %v", least, greatest, err)
	}
}

func BenchmarkExtendedProduct(b *testing.B) {
	a, c := random(rand.New(rand.NewPCG(1, 1)), 400, 400).Extend(), new(Matrix)
	defer func(best kernel) { chosen = best }(chosen)
	for _, chosen = range slices.Compact([]kernel{chosen, portable}) {
		b.Run(map[bool]string{true: "go", false: "kernel"}[chosen == portable], func(b *testing.B) {
			for b.Loop() {
				c.Mul(a, a)
			}
		})
	}
}
