package graph_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"rhoscope/dynamics/graph"
	"rhoscope/dynamics/internal/numtest"
)

// The eigenvalues of a product of graphs are the sums of theirs. Here strong rings lie along a weak path.
func ringsAlongAPath(rng *rand.Rand, ring, path int, weak float64) (g graph.Graph, want []float64) {
	g.Nodes = ring * path
	name := rng.Perm(g.Nodes)
	for i := range path {
		for j := range ring {
			g.Edges = append(g.Edges, graph.Edge{name[i*ring+j], name[i*ring+(j+1)%ring], 0.7})
			if i > 0 {
				g.Edges = append(g.Edges, graph.Edge{name[i*ring+j], name[(i-1)*ring+j], weak})
			}
			along, around := 2*math.Sin(math.Pi*float64(i)/float64(2*path)), 2*math.Sin(math.Pi*float64(j)/float64(ring))
			want = append(want, weak*along*along+0.7*around*around)
		}
	}
	slices.Sort(want)
	return g, want[1:]
}

func TestEveryEigenvalueKeepsItsDigitsBesideWeakEdges(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 60 {
		g, want := ringsAlongAPath(rng, 3+rng.IntN(6), 2+rng.IntN(10), math.Pow(10, -10*rng.Float64()))
		s, err := g.Spectrum(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		for i, lambda := range want {
			numtest.Near(t, fmt.Sprint("eigenvalue ", i, " at κ = ", s.Kappa()), s.At(i).Lambda, lambda, 5e-9)
		}
	}
}

func BenchmarkWeakEdges(b *testing.B) {
	for _, weak := range []float64{1, 1e-7} {
		g, _ := ringsAlongAPath(rand.New(rand.NewPCG(1, 1)), 100, 40, weak)
		b.Run(fmt.Sprint(weak), func(b *testing.B) {
			for b.Loop() {
				if _, err := g.Spectrum(b.Context(), nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
