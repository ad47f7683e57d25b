package primaldual_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics/internal/numtest"
	"rhoscope/dynamics/primaldual"
)

// sparse ties each variable to the next, as a schedule does, and a few early ones to the last.
func sparse(rng *rand.Rand, k, n int) *mat.Dense {
	t := mat.NewDense(k, n, nil)
	for i := range k {
		other := i + 1
		if i == 0 || i < 6 && rng.IntN(3) == 0 {
			other = n - 1
		}
		t.Set(i, i, 1)
		t.Set(i, other, -1)
	}
	return t
}

func reordered(rng *rand.Rand, t *mat.Dense) *mat.Dense {
	shuffled := mat.DenseCopyOf(t)
	shuffled.PermuteRows(rng.Perm(t.RawMatrix().Rows), false)
	return shuffled
}

// Past 128 rows gonum's SVD is blocked, and wrong on some sparse matrices.
func TestSparseConstraintsGiveOneJInAnyOrder(t *testing.T) {
	numtest.Long(t)
	const n, k = 280, 140
	rng, f := rand.New(rand.NewPCG(1, 1)), primaldual.Flow{Mu: 1, S1: 1, S2: 1}
	q := mat.NewSymDense(n, nil)
	for i := range n {
		q.SetSym(i, i, 1+9*rng.Float64())
	}
	for range 3 {
		constraints := sparse(rng, k, n)
		want := noise(t, must(primaldual.NewQuadratic(t.Context(), q, constraints)), f)
		numtest.Near(t, "J", noise(t, must(primaldual.NewQuadratic(t.Context(), q, reordered(rng, constraints))), f), want, 1e-9)
	}
}

// Where Q is diagonal and each row of T holds one variable, each variable is a mode of Theorem 5.1.
func TestBadlyScaledProblemsAreRightOrRefused(t *testing.T) {
	rng, solved := rand.New(rand.NewPCG(2, 2)), 0
	for range 300 {
		n := 2 + rng.IntN(6)
		k, f := 1+rng.IntN(n), primaldual.Flow{Mu: math.Pow10(rng.IntN(9) - 4), S1: rng.Float64(), S2: 1}
		q, constraints, want := mat.NewSymDense(n, nil), mat.NewDense(k, n, nil), 0.0
		for i := range n {
			curvature, strength := math.Pow(10, 10*rng.Float64()*rng.Float64()), math.Pow(10, 2-200*math.Pow(rng.Float64(), 4))
			q.SetSym(i, i, curvature)
			if i < k {
				constraints.Set(i, i, strength)
				want += f.Constrained(curvature, strength*strength)
			} else {
				want += f.Free(curvature)
			}
		}
		variances, err := must(primaldual.NewQuadratic(t.Context(), q, reordered(rng, constraints))).Variances(t.Context(), f)
		if !errors.Is(err, primaldual.ErrStiff) {
			solved++
			numtest.Near(t, fmt.Sprint("J of ", q, constraints, f), floats.Sum(variances), want, 1e-8)
		}
	}
	if solved < 240 {
		t.Errorf("only %d were solved", solved)
	}
}

func TestANearlySingularQKeepsItsDigits(t *testing.T) {
	// The eigenvalues are 1 along (1, −1) and 2e12 + 1 along (1, 1).
	q, f := mat.NewSymDense(2, []float64{1e12 + 1, 1e12, 1e12, 1e12 + 1}), primaldual.Flow{Mu: 1, S1: 1, S2: 1}
	p := must(primaldual.NewQuadratic(t.Context(), q, mat.NewDense(1, 2, []float64{3, -3})))
	numtest.Near(t, "m", p.M, 1, 1e-12)
	numtest.Near(t, "J", noise(t, p, f), f.Constrained(1, 18)+f.Free(2e12+1), 1e-9)
}

func TestTinyBlocksOfQAreFactorised(t *testing.T) {
	q := mat.NewSymDense(3, []float64{1, 0, 0, 0, 2e-130, 1e-130, 0, 1e-130, 2e-130})
	if _, err := primaldual.NewQuadratic(t.Context(), q, mat.NewDense(1, 3, nil)); err == nil || !strings.Contains(err.Error(), "positive definite") {
		t.Errorf("got %v", err)
	}
}

func TestRowsThatAreAlmostRedundantAreRefused(t *testing.T) {
	q := mat.NewSymDense(3, []float64{1, 0, 0, 0, 2, 0, 0, 0, 3})
	_, err := primaldual.NewQuadratic(t.Context(), q, mat.NewDense(2, 3, []float64{1, 1, 3, 0.333333333333, 0.333333333333, 1}))
	if err == nil || !strings.Contains(err.Error(), "dependent") {
		t.Errorf("got %v", err)
	}
}

func TestARunHasTheSteadyJOrNone(t *testing.T) {
	numtest.Long(t)
	rng, withheld := rand.New(rand.NewPCG(3, 3)), 0
	const trials = 10
	for seed := range uint64(trials) {
		p := must(primaldual.Random(t.Context(), 3, 3, math.Pow(10, 5*rng.Float64()-3), 1+3*rng.Float64(), seed))
		f := primaldual.Flow{Mu: math.Pow(10, 2*rng.Float64()-1), S1: 0.1, S2: 1}
		run := must(p.System().Simulate(t.Context(), f, primaldual.Penalty{}, seed, func(float64) {}))
		if want := noise(t, p, f); math.IsNaN(run.J) {
			withheld++
		} else if math.Abs(run.J-want) > 0.03*want+4*run.Stderr {
			t.Errorf("m = %v, %+v: the run has %v ± %v, and J is %v", p.M, f, run.J, run.Stderr, want)
		}
	}
	if withheld == 0 || withheld > trials/2 {
		t.Errorf("%d of %d runs had no J", withheld, trials)
	}
}
