// Package graph holds weighted undirected graphs and finds the spectra of their Laplacians.
package graph

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics/eigen"
	"rhoscope/dynamics/spectrum"
)

// MaxNodes is the size of the largest graph whose spectrum is computed.
const MaxNodes = 4000

// maxKappa is the condition number past which rounding swamps the smallest non-zero eigenvalue.
const maxKappa = 1e12

// Edge joins two nodes with a finite weight that is not negative.
type Edge struct {
	From, To int
	Weight   float64
}

// Graph has the nodes 0…Nodes−1. Repeated edges add up; loops and edges of weight zero have no effect.
type Graph struct {
	Nodes int
	Edges []Edge
}

func (e Edge) joins() bool { return e.From != e.To && e.Weight > 0 }

// Components lists the nodes of each connected part, all in ascending order.
func (g *Graph) Components() [][]int {
	parent := make([]int, g.Nodes)
	for i := range parent {
		parent[i] = i
	}
	root := func(i int) int {
		for parent[i] != i {
			parent[i] = parent[parent[i]]
			i = parent[i]
		}
		return i
	}
	for _, e := range g.Edges {
		if e.joins() {
			from, to := root(e.From), root(e.To)
			parent[max(from, to)] = min(from, to)
		}
	}
	var parts [][]int
	partOf := make([]int, g.Nodes)
	for i := range parent {
		if root(i) == i {
			partOf[i], parts = len(parts), append(parts, nil)
		}
		part := partOf[root(i)]
		parts[part] = append(parts[part], i)
	}
	return parts
}

// Laplacian is the matrix of weighted degrees less the matrix of weights. Nodes must be positive.
func (g *Graph) Laplacian() *mat.SymDense {
	laplacian := mat.NewSymDense(g.Nodes, nil)
	add := func(i, j int, x float64) { laplacian.SetSym(i, j, laplacian.At(i, j)+x) }
	for _, e := range g.Edges {
		if e.joins() {
			add(e.From, e.From, e.Weight)
			add(e.To, e.To, e.Weight)
			add(e.From, e.To, -e.Weight)
		}
	}
	return laplacian
}

// split makes each component a graph of its own.
func (g *Graph) split() []Graph {
	components := g.Components()
	parts := make([]Graph, len(components))
	partOf, index := make([]int, g.Nodes), make([]int, g.Nodes)
	for part, nodes := range components {
		parts[part].Nodes = len(nodes)
		for i, node := range nodes {
			partOf[node], index[node] = part, i
		}
	}
	for _, e := range g.Edges {
		if part := &parts[partOf[e.From]]; e.joins() {
			part.Edges = append(part.Edges, Edge{index[e.From], index[e.To], e.Weight})
		}
	}
	return parts
}

// ErrNoEdges says that a graph has no non-zero eigenvalue.
var ErrNoEdges = errors.New("no edge joins two different nodes, so there is nothing to average")

// Spectrum is the non-zero eigenvalues of the Laplacian. Each component has exactly one zero
// eigenvalue, so no threshold is needed to find them, and the result's Flat counts the components.
// progress, which may be nil, is told the share of the work that is done.
func (g *Graph) Spectrum(ctx context.Context, progress func(done float64)) (spectrum.Spectrum, error) {
	if g.Nodes > MaxNodes {
		return spectrum.Spectrum{}, fmt.Errorf("the graph has %d nodes, and at most %d are accepted", g.Nodes, MaxNodes)
	}
	if !slices.ContainsFunc(g.Edges, Edge.joins) {
		return spectrum.Spectrum{}, ErrNoEdges
	}
	all := make([]float64, 0, g.Nodes)
	least, most := math.Inf(1), 0.0
	for _, part := range g.split() {
		all = append(all, 0)
		if part.Nodes == 1 {
			continue
		}
		values, err := part.eigenvalues(ctx, func(done float64) {
			if progress != nil {
				progress((float64(len(all)-1) + done*float64(part.Nodes)) / float64(g.Nodes))
			}
		})
		if err != nil {
			return spectrum.Spectrum{}, err
		}
		least, most = min(least, values[1]), max(most, values[len(values)-1])
		all = append(all, values[1:]...)
	}
	if least <= most/maxKappa {
		return spectrum.Spectrum{}, fmt.Errorf("the weights differ so much that κ is above %g; drop or strengthen the weakest edges", maxKappa)
	}
	return spectrum.NewList(all).Spectrum(0, 0)
}

func (g *Graph) eigenvalues(ctx context.Context, progress func(done float64)) ([]float64, error) {
	const heaviest = 1e300 // no eigenvalue is above the trace
	laplacian := g.Laplacian()
	if laplacian.Trace() > heaviest {
		return nil, fmt.Errorf("the weights add up to more than %g; scale them down", heaviest/2)
	}
	values, err := eigen.Symmetric(ctx, g.Nodes, laplacian.RawSymmetric().Data, progress)
	if err != nil {
		return nil, err
	}
	return values, g.refineLeast(ctx, values)
}
