package plant

import (
	"math"
	"math/rand/v2"
	"testing"

	"rhoscope/dynamics/linalg"
)

func TestTypedWeightsReachTheSolversSemidefinite(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		n, scale := 2+rng.IntN(6), math.Pow10(3+rng.IntN(4))
		C := linalg.New(1+rng.IntN(n-1), n).Fill(rng.NormFloat64)
		typed := new(linalg.Matrix).TMul(C, C)
		for i := range n {
			for j := range n {
				typed.Set(i, j, math.Round(typed.At(i, j)*scale)/scale)
			}
		}
		p, err := New(Plant{A: linalg.Identity(n), B: linalg.Identity(n), Q: typed, W: typed})
		if err != nil {
			t.Fatalf("%v: %v", typed.ToRows(), err)
		}
		for _, weight := range []*linalg.Matrix{p.Q, p.W} {
			least, greatest := linalg.EigenRange(weight)
			if moved := weight.Clone().Add(-1, typed).Norm(); least < -1e-13*greatest || moved > float64(n)/2/scale {
				t.Errorf("%v: the least eigenvalue is %g after a move of %g", typed.ToRows(), least, moved)
			}
		}
		if _, err := New(Plant{A: linalg.Identity(n), B: linalg.Identity(n), Q: typed.AddDiagonal(-max(1e-3, float64(n)/scale))}); err == nil {
			t.Errorf("%v passed", typed.ToRows())
		}
	}
}

func TestOnlyASmallShareOfAWeightIsRepaired(t *testing.T) {
	for _, other := range []float64{0, 1, 1e6} {
		Q := linalg.FromRows([][]float64{{1.5, 1.5, 0}, {1.5, 1.4, 0}, {0, 0, other}})
		if _, err := New(Plant{A: linalg.Identity(3), B: linalg.Identity(3), Q: Q}); err == nil {
			t.Errorf("beside %g, the eigenvalue −0.051 passed", other)
		}
	}
}
