package linalg

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// riccatiResidual is the size of the equation's residual, relative to that of its terms.
func riccatiResidual(t *testing.T, time Time, A, B, Q, R, P *Matrix) float64 {
	At, Bt := Transposed(A), Transposed(B)
	S, cross, linear := R, Product(P, B), Product(At, P).AddTranspose()
	size := 2 * A.Norm() * P.Norm()
	if time == Discrete {
		S, cross, linear = Product(Bt, P, B).Add(1, R), Product(At, P, B), Product(At, P, A).Add(-1, P)
		size = (A.Dot(A) + 1) * P.Norm()
	}
	inverse, err := Inverse(S)
	if err != nil {
		t.Fatal(err)
	}
	quadratic := Product(cross, inverse, Transposed(cross))
	return linear.Add(1, Q).Add(-1, quadratic).Norm() / (size + Q.Norm() + quadratic.Norm() + 1e-300)
}

func TestRiccatiOnAwkwardPlants(t *testing.T) {
	type plant struct{ A, B, Q, R *Matrix }
	kinds := map[string]func(*rand.Rand, Time, *plant){
		"dense":          func(*rand.Rand, Time, *plant) {},
		"semidefinite Q": func(rng *rand.Rand, _ Time, p *plant) { p.Q = gram(random(rng, 1, p.A.rows)) },
		"zero Q":         func(_ *rand.Rand, _ Time, p *plant) { p.Q.Scale(0) },
		"cheap control":  func(_ *rand.Rand, _ Time, p *plant) { p.R.Scale(1e-8) },
		"dear control":   func(_ *rand.Rand, _ Time, p *plant) { p.R.Scale(1e8) },
		"singular A":     func(_ *rand.Rand, _ Time, p *plant) { p.A.scaleColumn(0, 0) },
		"nilpotent A": func(_ *rand.Rand, _ Time, p *plant) {
			for i := range p.A.rows {
				clear(p.A.Row(i)[:i+1])
			}
		},
		"poles near the boundary": func(rng *rand.Rand, time Time, p *plant) {
			p.A = randomStable(rng, time, p.A.rows, 1e-7)
			p.Q.Scale(1e-10)
		},
	}
	for name, spoil := range kinds {
		t.Run(name, func(t *testing.T) {
			rng := rand.New(rand.NewPCG(5, 5))
			for trial := range 40 {
				time, n, m := Time(trial%2), 2+rng.IntN(5), 1+rng.IntN(3)
				p := plant{random(rng, n, n).Scale(0.7), random(rng, n, m), gram(random(rng, n, n)), gram(random(rng, m, m)).AddDiagonal(0.1)}
				spoil(rng, time, &p)
				P, K, err := Riccati(t.Context(), time, p.A, p.B, p.Q, p.R)
				if err != nil {
					t.Fatalf("trial %d: %v", trial, err)
				}
				residual := riccatiResidual(t, time, p.A, p.B, p.Q, p.R, P)
				decay := time.SlowestDecay(Poles(p.A.Clone().AddMul(-1, p.B, K)))
				if !(residual < 1e-8 && decay > 0) {
					t.Errorf("trial %d: residual %g, decay %g", trial, residual, decay)
				}
			}
		})
	}
}

func TestRiccatiDoesNotDependOnTheUnitsOfTheStates(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	for trial := range 30 {
		time, A, B, Q, R := Time(trial%2), random(rng, 5, 5).Scale(0.6), random(rng, 5, 2), gram(random(rng, 5, 5)), Identity(2)
		_, K, err1 := Riccati(t.Context(), time, A, B, Q, R)
		_, scaled, err2 := Riccati(t.Context(), time, rescaled(A, 1, -1), rescaled(B, 1, 0), rescaled(Q, -1, -1), R)
		if err := errors.Join(err1, err2); err != nil {
			t.Fatal(err)
		}
		wantClose(t, "the gain in other units", rescaled(scaled, 0, 1), K, 1e-9)
	}
}

func TestRiccatiNamesTheModeAtFault(t *testing.T) {
	type rows = [][]float64
	identity := rows{{1, 0}, {0, 1}}
	for _, c := range []struct {
		time    Time
		A, B, Q rows
		want    string
	}{
		{Continuous, rows{{1, 0}, {0, -1}}, rows{{0}, {1}}, identity, "B does not reach the mode at 1,"},
		{Continuous, rows{{2, 0}, {0, 2}}, rows{{1}, {1}}, identity, "B does not reach the mode at 2,"},
		{Continuous, rows{{0, 1}, {0, 0}}, rows{{1}, {0}}, identity, "B does not reach the mode at 0,"},
		{Continuous, rows{{0, 2}, {-2, 0}}, rows{{0}, {0}}, identity, "B does not reach the mode at 0 ± 2i"},
		{Discrete, rows{{-1, 0}, {0, 3}}, rows{{0}, {1}}, identity, "B does not reach the mode at -1,"},
		{Continuous, rows{{0, 1}, {0, 0}}, rows{{0}, {1}}, rows{{0, 0}, {0, 1}}, "no weight to the mode at 0,"},
		{Continuous, rows{{0}}, rows{{1}}, rows{{0}}, "no weight to the mode at 0,"},
		{Discrete, rows{{1, 0}, {0, 0.5}}, rows{{1}, {1}}, rows{{0, 0}, {0, 1}}, "no weight to the mode at 1,"},
	} {
		_, _, err := Riccati(t.Context(), c.time, FromRows(c.A), FromRows(c.B), FromRows(c.Q), Identity(1))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("A = %v, B = %v: got %v, want %q", c.A, c.B, err, c.want)
		}
	}
}

func TestRiccatiFindsAModeHiddenByAChangeOfBasis(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	for trial := range 30 {
		n := 3 + trial
		A, B, T := random(rng, n, n).Scale(1/math.Sqrt(float64(n))), random(rng, n, 1+n/4).scaleRow(0, 0), random(rng, n, n)
		A.scaleRow(0, 0).Set(0, 0, 1.25)
		inverse, _ := Inverse(T)
		_, _, err := Riccati(t.Context(), Time(trial%2), Product(T, A, inverse), Product(T, B), Identity(n), Identity(B.cols))
		if err == nil || !strings.Contains(err.Error(), "the mode at 1.25") {
			t.Errorf("%d states: got %v", n, err)
		}
	}
}

func TestExpAgreesWithGonum(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	for trial := range 30 {
		F := random(rng, 1+trial%9, 1+trial%9).Scale(math.Pow(10, float64(trial%5-3)))
		var want mat.Dense
		want.Exp(F.Dense())
		wantClose(t, "exp", Exp(F), &want, 1e-11)
	}
}

func TestOperatorRangeAgreesWithEigenRange(t *testing.T) {
	S := random(rand.New(rand.NewPCG(9, 9)), 30, 30).AddTranspose()
	least, greatest, err := OperatorRange(t.Context(), 30, 2, 0, func(v *Matrix) (*Matrix, error) { return Product(S, v), nil })
	wantLeast, wantGreatest := EigenRange(S)
	if err != nil || !(math.Abs(least-wantLeast)+math.Abs(greatest-wantGreatest) < 1e-10) {
		t.Fatalf("got [%g, %g], %v; want [%g, %g]", least, greatest, err, wantLeast, wantGreatest)
	}
}

func ExampleRiccati() {
	// The double integrator: the best gain is (1, √3).
	A, B := FromRows([][]float64{{0, 1}, {0, 0}}), FromRows([][]float64{{0}, {1}})
	_, K, err := Riccati(context.Background(), Continuous, A, B, Identity(2), Identity(1))
	fmt.Printf("%.6f %v\n", K.Row(0), err)
	// Output: [1.000000 1.732051] <nil>
}

// The second input has an unweighted mode at 1 to itself, so its gain is 2 whatever the first does.
func TestALargeGainDoesNotHideASmallOne(t *testing.T) {
	rng := rand.New(rand.NewPCG(16, 16))
	for _, weights := range [][2]float64{{1e8, 1e-12}, {1e4, 1e-16}, {1, 1e-20}, {1e8, 1e-20}} {
		for _, U := range []*Matrix{Identity(3), FromRows([][]float64{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}})} {
			A, B, Q, R := Identity(3), New(3, 2).AddDiagonal(1), New(3, 3), Identity(2)
			A.Set(2, 2, -1-rng.Float64()) // a state with no gain at all
			Q.Set(0, 0, weights[0])
			R.Set(0, 0, weights[1])
			back := Transposed(U)
			_, K, err := Riccati(t.Context(), Continuous, Product(U, A, back), Product(U, B), Product(U, Q, back), R)
			if err != nil || !(math.Abs(Product(K, U).At(1, 1)-2) < 1e-9) {
				t.Errorf("weights %g: got %v, %v", weights, K, err)
			}
		}
	}
}
