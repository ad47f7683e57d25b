package primaldual

import (
	"math"
	"testing"

	"rhoscope/dynamics/linalg"
)

// The second route steps the covariance forward from rest.
func TestShortfallOnProblemsWithSlowMultipliers(t *testing.T) {
	const n, length, steps = 8, 40., 400
	flow := Flow{Mu: 1, S1: 1, S2: 1}
	for seed := range uint64(10) {
		p, err := Random(t.Context(), n, 4, 1, 1000, seed)
		if err != nil {
			t.Fatal(err)
		}
		a, steady, err := p.steady(t.Context(), flow)
		if err != nil {
			t.Fatal(err)
		}
		h := length / steps / (1 << 20)
		move, kick := linalg.Identity(a.Rows()).Add(h, a), linalg.Identity(a.Rows()).Scale(h)
		for range 20 {
			kick.Add(1, linalg.Product(move, kick, linalg.Transposed(move)))
			move = linalg.Product(move, move)
		}
		ofX := func(x *linalg.Matrix) float64 { return new(linalg.Matrix).Block(x, 0, 0, n, n).Trace() }
		x, mean := kick.Clone(), 0.0
		for step := 1; step <= steps; step++ {
			if step > steps/4 {
				mean += ofX(x) / (0.75 * steps)
			}
			x = linalg.Product(move, x, linalg.Transposed(move)).Add(1, kick)
		}
		want := 1 - mean/ofX(steady)
		if got := p.System().shortfall(t.Context(), flow)(length); !(math.Abs(got-want) <= 0.1*want+1e-3) {
			t.Errorf("seed %d: the run lacks %g of J, not %g", seed, want, got)
		}
	}
}
