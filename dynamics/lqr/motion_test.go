package lqr

import (
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate"

	"rhoscope/dynamics/internal/numtest"
	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/plant"
	"rhoscope/dynamics/plant/planttest"
)

func TestAMotionCostsWhatTheLyapunovEquationSays(t *testing.T) {
	for name, p := range map[string]*plant.Plant{
		"masses": plant.MassSpring(3), "pendula": plant.Pendula(2), "far from normal": unstableModes(9),
		"dense": planttest.Dense(1, linalg.Continuous, 7, 2), "dense and discrete": planttest.Dense(2, linalg.Discrete, 7, 2),
	} {
		pr, err := NewProblem(t.Context(), p)
		if err != nil {
			t.Fatal(name, err)
		}
		for _, K := range []*linalg.Matrix{pr.Start, pr.Optimum} {
			loop, _ := pr.At(t.Context(), K)
			x, _ := loop.CostliestStart(1)
			F := p.Closed(t.Context(), K)
			times := p.Times(20/p.Time.SlowestDecay(linalg.Poles(F)), 20000)
			var running []float64
			for _, state := range p.Motion(F, x, times[1], len(times)) {
				row := linalg.FromRows([][]float64{state})
				u := linalg.Product(row, linalg.Transposed(K))
				running = append(running, linalg.Product(row, p.Q).Dot(row)+linalg.Product(u, p.R).Dot(u))
			}
			total := floats.Sum(running)
			if p.Time == linalg.Continuous {
				total = integrate.Simpsons(times, running)
			}
			numtest.Near(t, name, total, linalg.Product(x, &loop.P).Dot(x), 1e-6)
			if x.At(0, 1) != 0 {
				t.Errorf("%s: the entry that is held is %v", name, x.At(0, 1))
			}
		}
	}
}
