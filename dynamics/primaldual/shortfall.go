package primaldual

import (
	"context"
	"math"

	"rhoscope/dynamics/linalg"
)

// shortfall returns, as a function of a run's length, the share of J under Tx = 0 that its last
// three quarters miss because it starts at rest. That is NaN if it cannot be found.
func (s *System) shortfall(ctx context.Context, f Flow) func(length float64) float64 {
	if s.dense == nil {
		return func(length float64) float64 { return s.graphShortfall(f, length) }
	}
	a, steady, err := s.dense.steady(ctx, f)
	return func(length float64) float64 {
		if err != nil {
			return math.NaN()
		}
		// At the time t the covariance lacks exp(At)·X·exp(A′t). The trapezoid rule takes its mean.
		quarter := linalg.Exp(a.Clone().Round().Scale(length / 4))
		moved := linalg.New(s.n, a.Rows()).AddDiagonal(1) // picks x out of the state
		total, short := linalg.Product(moved, steady).Dot(moved), 0.0
		for _, weight := range []float64{1. / 6, 1. / 3, 1. / 3, 1. / 6} {
			moved = linalg.Product(moved, quarter)
			short += weight * linalg.Product(moved, steady).Dot(moved)
		}
		return short / max(total, 1e-300)
	}
}

// graphShortfall takes each mode as in Theorem 5.1.
func (s *System) graphShortfall(f Flow, length float64) float64 {
	missing := func(decay float64) float64 { // the mean of exp(−2·decay·t)
		x := max(decay*length/2, 1e-300)
		return math.Exp(-x) * -math.Expm1(-3*x) / (3 * x)
	}
	var total, short float64
	free := float64(s.n)
	for _, level := range s.levels {
		slow, _ := f.Poles(s.m, level.Lambda)
		damping := s.m + level.Lambda/f.Mu
		total += level.Count * f.Constrained(s.m, level.Lambda)
		short += level.Count * (f.S1*missing(damping/2) + f.S2*missing(-real(slow))) / (2 * damping)
		free -= level.Count
	}
	free *= f.Free(s.m)
	return (short + free*missing(s.m)) / max(total+free, 1e-300)
}
