package lqg

import (
	"flag"
	"fmt"
	"testing"

	"rhoscope/dynamics/descent"
	"rhoscope/dynamics/internal/numtest"
	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/plant"
	"rhoscope/dynamics/plant/planttest"
)

var plants = flag.Uint64("plants", 2, "how many awkward plants of each kind to try")

// exactCost solves one Lyapunov equation for the state and the estimate together, in 400 bits.
func exactCost(p *plant.Plant, gains *linalg.Matrix) float64 {
	gain, observer := Split(p, gains)
	from, zero := planttest.From, planttest.From(linalg.New(p.States(), p.States()))
	A, K, L := from(p.A), from(gain), from(observer)
	BK, LC := from(p.B).Times(K), L.Times(from(p.C))
	diagonal := func(a, b planttest.Exact) planttest.Exact { return append(a.Beside(zero), zero.Beside(b)...) }
	F := append(A.Beside(zero.Plus(-1, BK)), LC.Beside(A.Plus(-1, BK).Plus(-1, LC))...)
	X := planttest.Lyapunov(p.Time, F, diagonal(from(p.W), L.Times(from(p.V)).Times(L.T())))
	return X.Times(diagonal(from(p.Q), K.T().Times(from(p.R)).Times(K))).Trace()
}

func TestAwkwardPlantsKeepNineDigits(t *testing.T) {
	numtest.Long(t)
	for _, kind := range planttest.Kinds {
		for seed := range *plants {
			t.Run(fmt.Sprint(kind, " ", seed), func(t *testing.T) {
				pr := pose(t, planttest.Awkward(kind, 2*seed), 1e-12) // even seeds are in continuous time
				numtest.Near(t, "the optimal cost", pr.OptimalCost, exactCost(pr.Plant, pr.Optimum), descent.Tolerance)
				var last descent.Iterate
				if _, err := pr.Run(t.Context(), 10, 0, func(it descent.Iterate) { last = it }); err != nil {
					t.Fatal(err)
				}
				numtest.Near(t, "the last cost", last.Cost, exactCost(pr.Plant, last.X), descent.Tolerance)
			})
		}
	}
}
