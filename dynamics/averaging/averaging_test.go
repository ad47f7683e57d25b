package averaging_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics"
	"rhoscope/dynamics/averaging"
	"rhoscope/dynamics/graph"
)

type example struct {
	averaging.Scene
	graph *graph.Graph
}

func examples() (all []example) {
	for _, n := range []int{2, 3, 4, 5, 13, 60} {
		all = append(all, example{averaging.Path(n), graph.Path(n)}, example{averaging.Star(n), graph.Star(n)}, example{averaging.Complete(n), graph.Complete(n)})
	}
	for _, size := range [][2]int{{1, 3}, {1, 4}, {1, 13}, {1, 300}, {2, 3}, {2, 4}, {2, 6}, {2, 19}, {3, 5}, {4, 3}} {
		all = append(all, example{averaging.Torus(size[0], size[1]), graph.Torus(size[0], size[1])})
	}
	return all
}

func TestWavesAreOrthogonalEigenvectors(t *testing.T) {
	for k, e := range examples() {
		laplacian, earlier := e.graph.Laplacian(), [][]float64{}
		for i, wave := range e.Waves {
			x, residual := make([]float64, e.Nodes), mat.NewVecDense(e.Nodes, nil)
			for node := range x {
				x[node] = wave.At(node)
			}
			residual.MulVec(laplacian, mat.NewVecDense(e.Nodes, x))
			residual.AddScaledVec(residual, -wave.Lambda, mat.NewVecDense(e.Nodes, x))
			worst := max(residual.Norm(2), math.Abs(floats.Dot(x, x)-wave.Square))
			for _, other := range earlier {
				worst = max(worst, math.Abs(floats.Dot(x, other)))
			}
			if !(worst < 1e-9 && wave.Lambda > 0) {
				t.Errorf("example %d: wave %d, with λ = %v, is off by %v", k, i, wave.Lambda, worst)
			}
			earlier = append(earlier, x)
		}
	}
}

func TestWithoutNoiseTheWavesAddUpToTheIteration(t *testing.T) {
	for k, e := range examples() {
		s, err := e.graph.Spectrum(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, tuning := range []dynamics.Tuning{dynamics.Gradient, dynamics.HeavyBall, dynamics.Nesterov} {
			run := averaging.Run{Scene: e.Scene, Method: tuning.Method(s.Kappa(), s.L(), 0), Height: 2, Steps: []int{0, 1, 2, 7, 100, 201}}
			stepped, _ := run.Iterate(t.Context(), e.graph, func(float64) {})
			added, _ := run.Superpose(t.Context(), 0)
			for i, step := range run.Steps {
				if !floats.EqualApprox(stepped[i], added[i], 1e-6) {
					t.Errorf("example %d, %s: the frames of step %d differ by %v", k, tuning, step, floats.Distance(stepped[i], added[i], 2))
				}
			}
		}
	}
}

func TestEachPartOfAnyGraphIsPutInOrderAndFindsItsOwnAverage(t *testing.T) {
	g := &graph.Graph{Nodes: 7} // the path 3, 0, 5, 1, the pair 2, 6, and 4 alone
	for _, ends := range [][2]int{{0, 5}, {0, 3}, {1, 5}, {2, 6}} {
		g.Edges = append(g.Edges, graph.Edge{From: ends[0], To: ends[1], Weight: 2})
	}
	s, _ := g.Spectrum(t.Context(), nil)
	run := averaging.Run{Scene: averaging.Of(g), Method: dynamics.Nesterov.Method(s.Kappa(), s.L(), 0), Height: 1, Steps: []int{0, 200}}
	frames, _ := run.Iterate(t.Context(), g, func(float64) {})
	if got := [7]int(run.Watched); got != [7]int{1, 5, 0, 3, 6, 2, 4} {
		t.Errorf("the nodes are in the order %v", got)
	}
	if before, after := floats.Norm(frames[0], 2), floats.Norm(frames[1], 2); before < 0.5 || after > 1e-12 {
		t.Errorf("the disagreement goes from %v to %v", before, after)
	}
}
