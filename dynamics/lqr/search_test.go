package lqr

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics/internal/numtest"
	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/parallel"
	"rhoscope/dynamics/plant"
	"rhoscope/dynamics/plant/planttest"
)

// slowCost takes every step in discrete time, and uses Van Loan's block exponential in continuous time.
func slowCost(p *plant.Plant, K, x *linalg.Matrix, horizon float64) (cost float64) {
	var F, M, RK linalg.Matrix
	p.Close(K, &F, &M, &RK)
	n, steps, Z, Phi := p.States(), int(horizon)+1, &M, &F
	if p.Time == linalg.Continuous {
		block := linalg.New(2*n, 2*n).Paste(0, 0, linalg.Transposed(&F).Scale(-1)).Paste(0, n, &M).Paste(n, n, &F)
		var exp mat.Dense
		exp.Exp(block.Scale(horizon / float64(steps)).Dense())
		Phi = linalg.From(exp.Slice(n, 2*n, n, 2*n))
		Z = new(linalg.Matrix).TMul(Phi, linalg.From(exp.Slice(0, n, n, 2*n)))
	}
	for range steps {
		cost += linalg.Product(x, Z).Dot(x)
		x = linalg.Product(x, linalg.Transposed(Phi))
	}
	return cost
}

func TestRollOutsAreExact(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for seed := range uint64(80) {
		n, m := 1+rng.IntN(12), 1+rng.IntN(3)
		p := planttest.Dense(seed, linalg.Time(seed%2), n, m)
		K := linalg.New(m, n).Fill(rng.NormFloat64).Scale(0.15) // some of these do not stabilise
		x, simulator := linalg.New(1, n).Fill(rng.NormFloat64), NewSimulator(p)
		horizon := math.Exp(8*rng.Float64() - 2)
		numtest.Near(t, "a roll-out", simulator.Cost(t.Context(), K, x, horizon).High, slowCost(p, K, x, horizon), 1e-10)

		horizons := Horizons(p.Time, horizon, 5)
		costs := make([]linalg.Wide, len(horizons))
		simulator.Costs(t.Context(), costs, K, x, horizons)
		for j, h := range horizons {
			numtest.Near(t, "a roll-out on the way", costs[j].High, slowCost(p, K, x, h), 1e-10)
		}
	}
}

func study(t *testing.T, p *plant.Plant, s Sampling) *Study {
	st, err := pose(t, p).NewStudy(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	return st
}

func TestTheEstimateTendsToTheGradient(t *testing.T) {
	for _, time := range []linalg.Time{linalg.Continuous, linalg.Discrete} {
		st := study(t, planttest.Dense(2, time, 3, 1), Sampling{Samples: 5000, Horizon: 300})
		got, err := st.Accuracies(t.Context(), st.AtRadii(1e-3, 1e-4), nil)
		if err != nil || !(got[1].Error < 0.1) {
			t.Fatalf("got %+v, %v", got, err)
		}
		numtest.Near(t, "the fall of the bias with a tenth of the radius", got[0].Bias/got[1].Bias, 100, 0.01)
	}
}

func TestSearchRepeatsOnAnyNumberOfCores(t *testing.T) {
	pr := pose(t, plant.MassSpring(3))
	cost := func(cores int, seed uint64) float64 {
		defer parallel.Pretend(cores)()
		sampling := Sampling{Samples: batchSize + 6, Radius: 1e-5, Horizon: 50, Seed: seed}
		last, _ := finish(t, pr, Settings{Algorithm: RandomSearch, Iterations: 10, Sampling: sampling})
		return last.Cost
	}
	if one, many, other := cost(1, 1), cost(8, 1), cost(8, 2); one != many || one == other {
		t.Fatalf("one core %v, many %v, another seed %v", one, many, other)
	}
}

// For A = −I and B = I with four states ζ is 1, but a probe rU has the norm 4r.
func TestProbesStabiliseWithinTheSafeDistance(t *testing.T) {
	p, _ := plant.New(plant.Plant{A: linalg.Identity(4).Scale(-1), B: linalg.Identity(4)})
	for radius, want := range map[float64][2]float64{0.2499: {0, 0}, 0.99: {0.85, 1}} {
		st := study(t, p, Sampling{Samples: 300, Radius: radius})
		numtest.Near(t, "ζ", st.SafeDistance(), 1, 1e-12)
		if _, unstable, err := st.Probes(t.Context()); err != nil || unstable < want[0] || unstable > want[1] {
			t.Errorf("radius %g: %g unstable, %v", radius, unstable, err)
		}
	}
}

func TestPartialAccuraciesAreThoseOfFewerSamples(t *testing.T) {
	pr, _ := NewProblem(t.Context(), plant.MassSpring(2))
	study := func(samples int) *Study {
		st, _ := pr.NewStudy(t.Context(), Sampling{Samples: samples, Radius: 1e-2, Horizon: 10, Seed: 1})
		return st
	}
	probes, first := []Probe{{1e-2, Horizons(pr.Time, 10, 5)}, {1e-2, []float64{10}}}, []Accuracy(nil)
	_, _ = study(3*batchSize).Accuracies(t.Context(), probes, func(_ float64, soFar func() []Accuracy) {
		if first == nil {
			first = soFar()
		}
	})
	want, _ := study(batchSize).Accuracies(t.Context(), probes, nil)
	numtest.Near(t, "the bias", first[2].Bias, want[2].Bias, 1e-9)
	numtest.Near(t, "the error", first[2].Error, want[2].Error, 1e-9)
	numtest.Near(t, "the bias at the end of a curve, and alone", want[4].Bias, want[5].Bias, 1e-6)
}
