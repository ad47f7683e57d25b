package lqg

import (
	"testing"

	"gonum.org/v1/gonum/integrate"

	"rhoscope/dynamics/internal/numtest"
	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/plant"
	"rhoscope/dynamics/plant/planttest"
)

// A start x that the observer does not know costs as much as the noise W = xx′ does each unit of time.
func TestAMotionCostsWhatNoiseInItsDirectionDoes(t *testing.T) {
	for _, p := range []*plant.Plant{plant.MassSpring(2), planttest.Dense(3, linalg.Continuous, 5, 2)} {
		n, entry := p.States(), 0.0
		x := linalg.New(1, n).Fill(func() float64 { entry++; return entry - 2.5 })
		gains := pose(t, p, 1e-5).Optimum.Clone().Scale(0.7)
		K, _ := Split(p, gains)
		F := Closed(t.Context(), p, gains)
		times := p.Times(20/p.Time.SlowestDecay(linalg.Poles(F)), 20000)
		var running []float64
		for _, both := range p.Motion(F, linalg.New(1, 2*n).Paste(0, 0, x).Paste(0, n, x), times[1], len(times)) {
			state, miss := linalg.FromRows([][]float64{both[:n]}), linalg.FromRows([][]float64{both[n:]})
			u := linalg.Product(state.Clone().Add(-1, miss), linalg.Transposed(K))
			running = append(running, linalg.Product(state, p.Q).Dot(state)+linalg.Product(u, p.R).Dot(u))
		}
		shaken := *p
		shaken.W, shaken.V = linalg.Product(linalg.Transposed(x), x), linalg.New(p.V.Dims())
		numtest.Near(t, "the motion's cost", integrate.Simpsons(times, running), exactCost(&shaken, gains), 1e-6)
	}
}
