package lmi

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// interiorPoint looks for a verified point.
//
// It makes the problem homogeneous, S(y) = diag(y₀F₀ + Σ yᵢFᵢ, y₀) with z = y/y₀, and minimises t
// subject to S(y) + tI ≻ 0 and trace S(y) = 1. That set is bounded and a large t is always
// feasible, so the answer does not depend on the scale of the solution.
func (p *pencil) interiorPoint() Solution {
	result := Solution{Gap: math.Inf(1)}
	if len(p.blocks) == 0 {
		return result
	}
	s := newSlice(p)
	if s == nil {
		return result
	}
	t := len(s.terms) - 1
	cost, start := make([]float64, t+1), make([]float64, t+1)
	cost[t], start[t] = 1, 2*floats.Norm(s.constant, 2)
	path := newBarrier(s.pencil, cost, start)
	for path.linearize() {
		if path.tighten(Tolerance) > 0 {
			result.Status = Infeasible
			break
		}
		if !path.step() {
			break
		}
		result.Steps++
		if path.z[t] >= 0 {
			continue
		}
		// Rounding alone gives t < 0 when the problem is only just infeasible.
		z := s.original(path.z[:t])
		if margin, ok := p.verify(z); ok {
			result.Status, result.Z, result.Margin = Feasible, z, margin
			break
		}
	}
	return result
}

// slice is S(y) + tI on the plane trace S(y) = 1. Its variables are t, last, and every yᵢ but the pivot.
type slice struct {
	*pencil
	pivot         int
	norms, traces []float64 // the norm of each term of S, and its trace once scaled to norm 1
}

// newSlice returns nil if a term is zero or not finite.
func newSlice(p *pencil) *slice {
	orders := make([]int, 0, len(p.blocks)+1)
	for _, b := range p.blocks {
		orders = append(orders, b.order)
	}
	k := len(p.terms) + 1
	s := &slice{pencil: newPencil(append(orders, 1), k), norms: make([]float64, k), traces: make([]float64, k)}
	unit := s.terms
	copy(unit[0], p.constant)
	// Weigh y₀ > 0 like F₀, and so that its trace cannot cancel that of F₀ and leave no pivot.
	weight := 2 * math.Abs(floats.Dot(p.constant, p.identity))
	weight = max(weight, floats.Norm(p.constant, 2))
	if weight == 0 {
		weight = 1
	}
	unit[0][len(p.constant)] = weight
	for i, term := range p.terms {
		copy(unit[i+1], term)
	}
	for i, term := range unit {
		s.norms[i] = floats.Norm(term, 2)
		floats.Scale(1/s.norms[i], term)
		s.traces[i] = floats.Dot(term, s.identity)
		if math.Abs(s.traces[i]) > math.Abs(s.traces[s.pivot]) {
			s.pivot = i
		}
	}
	if !finite(s.traces) {
		return nil
	}
	floats.ScaleTo(s.constant, 1/s.traces[s.pivot], unit[s.pivot])
	s.terms = make([][]float64, 0, k)
	for i, term := range unit {
		if i != s.pivot {
			floats.AddScaled(term, -s.traces[i], s.constant)
			s.terms = append(s.terms, term)
		}
	}
	s.terms = append(s.terms, s.identity)
	return s
}

// original returns the z that the free variables stand for.
func (s *slice) original(free []float64) []float64 {
	y := make([]float64, len(s.norms))
	copy(y, free[:s.pivot])
	copy(y[s.pivot+1:], free[s.pivot:])
	y[s.pivot] = (1 - floats.Dot(y, s.traces)) / s.traces[s.pivot]
	floats.Div(y, s.norms)
	floats.Scale(1/y[0], y[1:])
	return y[1:]
}
