// Package graph holds weighted undirected graphs and finds the spectra of their Laplacians.
package graph

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics/sparse"
	"rhoscope/dynamics/spectrum"
)

// MaxNodes is the size of the largest graph whose spectrum is computed.
const MaxNodes = 1_000_000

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

// ErrNoEdges says that a graph has no non-zero eigenvalue.
var ErrNoEdges = errors.New("no edge joins two different nodes, so there is nothing to average")

var errWeakEdges = fmt.Errorf("κ is above %g, which is the limit; drop or strengthen the weakest edges", maxKappa)

// Spectrum is the non-zero eigenvalues of the Laplacian, or the first estimate of them. Each component has exactly
// one zero eigenvalue, so no threshold is needed to find them, and the result's Flat counts the components.
// progress, which may be nil, is told the share of the work that is done.
func (g *Graph) Spectrum(ctx context.Context, progress func(done float64)) (spectrum.Spectrum, error) {
	all, err := g.Reduce(ctx, progress)
	if err != nil {
		return spectrum.Spectrum{}, err
	}
	return all.List.Spectrum(0, 0)
}

// Reduce is Spectrum with the zeros, and with the means to refine an estimate.
func (g *Graph) Reduce(ctx context.Context, progress func(done float64)) (*sparse.Spectrum, error) {
	if g.Nodes > MaxNodes {
		return nil, fmt.Errorf("the graph has %d nodes, and at most %d are accepted", g.Nodes, MaxNodes)
	}
	if !slices.ContainsFunc(g.Edges, Edge.joins) {
		return nil, ErrNoEdges
	}
	laplacian := sparse.NewLaplacian(g.Nodes, func(yield func(sparse.Entry) bool) {
		for _, e := range g.Edges {
			if e.joins() && !yield(sparse.Entry{Row: e.From, Column: e.To, Value: -e.Weight}) {
				return
			}
		}
	})
	all, err := laplacian.Reduce(ctx, eigenvalues, progress)
	if err != nil {
		return nil, err
	}
	s, err := all.List.Spectrum(0, 0)
	if _, unsure := errors.AsType[spectrum.UnsureError](err); unsure {
		return nil, fmt.Errorf("%w: κ is too high for a graph this large; drop or strengthen the weakest edges", err)
	} else if err != nil || s.Kappa() >= maxKappa || s.Flat() != laplacian.Parts() {
		return nil, errWeakEdges
	}
	return all, nil
}

// eigenvalues are those of one component.
func eigenvalues(ctx context.Context, part sparse.Part, progress func(done float64)) ([]float64, error) {
	values, err := sparse.Densely(ctx, part, progress)
	if err != nil {
		return nil, err
	}
	values[0] = 0
	return values, refineLeast(ctx, part, values)
}
