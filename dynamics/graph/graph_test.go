package graph_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"rhoscope/dynamics/graph"
	"rhoscope/dynamics/spectrum"
)

// A triangle, a heavy pair and a lone node.
func Example() {
	g := graph.Graph{Nodes: 6, Edges: []graph.Edge{{0, 2, 1}, {2, 4, 1}, {4, 0, 1}, {1, 3, 4.5}}}
	s, _ := g.Spectrum(context.Background(), nil)
	fmt.Printf("%v: %d eigenvalues from %.0f to %.0f\n", g.Components(), s.N(), s.M(), s.L())
	// Output: [[0 2 4] [1 3] [5]]: 3 eigenvalues from 3 to 9
}

func TestDenseSpectraMatchTheNamedOnes(t *testing.T) {
	for want, g := range map[spectrum.Spectrum]*graph.Graph{
		spectrum.Path(40): graph.Path(40), spectrum.Ring(41): graph.Torus(1, 41), spectrum.Star(9): graph.Star(9),
		spectrum.Complete(7): graph.Complete(7), spectrum.Torus(2, 6): graph.Torus(2, 6), spectrum.Torus(4, 3): graph.Torus(4, 3),
	} {
		got, err := g.Spectrum(t.Context(), nil)
		if err != nil || got.N() != want.N() || got.Flat() != 1 {
			t.Fatalf("%+v, error %v; want %+v", got, err, want)
		}
		for _, power := range []float64{-2, -1, 1, 3} {
			moment := func(s spectrum.Spectrum) (sum float64) {
				for level := range s.All() {
					sum += level.Count * math.Pow(level.Lambda, power)
				}
				return sum
			}
			if math.Abs(moment(got)/moment(want)-1) > 1e-11 {
				t.Errorf("%+v: the sum of λ^%v is %v, want %v", want, power, moment(got), moment(want))
			}
		}
	}
}

func TestAWeakEdgeStillJoins(t *testing.T) {
	g := graph.Graph{Nodes: 4, Edges: []graph.Edge{{0, 1, 1}, {2, 3, 1}, {1, 2, 1e-10}}}
	if s, err := g.Spectrum(t.Context(), nil); err != nil || s.Flat() != 1 || math.Abs(s.M()/1e-10-1) > 1e-4 {
		t.Errorf("%+v, error %v", s, err)
	}
	g.Edges[2].Weight = 1e-20
	if _, err := g.Spectrum(t.Context(), nil); err == nil || !strings.Contains(err.Error(), "weakest edges") {
		t.Errorf("an edge lost in rounding gives the error %v", err)
	}
}

func TestRefusals(t *testing.T) {
	loops := graph.Graph{Nodes: 2, Edges: []graph.Edge{{0, 0, 1}, {0, 1, 0}}}
	if _, err := loops.Spectrum(t.Context(), nil); !errors.Is(err, graph.ErrNoEdges) {
		t.Errorf("no edges give the error %v", err)
	}
	for _, g := range []graph.Graph{
		{Nodes: graph.MaxNodes + 1, Edges: []graph.Edge{{0, 1, 1}}},
		{Nodes: 3, Edges: []graph.Edge{{0, 1, 1e308}, {1, 2, 1e308}}},
	} {
		if s, err := g.Spectrum(t.Context(), nil); err == nil {
			t.Errorf("%+v has the spectrum %+v", g, s)
		}
	}
}
