// Package lmi solves small linear matrix inequalities: it minimises cᵀz subject to
// F₀ + Σ zᵢFᵢ ≻ 0, with a primal barrier method.
//
// It is made for proofs. Every iterate is strictly feasible, and a point is returned only
// once its least eigenvalue is known to exceed the rounding error of forming the matrix.
// So the cost is always an upper bound on the optimum, even when the method stalls.
package lmi

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Inequality is the constraint Constant + Σ zᵢ·Terms[i] ≻ 0. Its matrices have one order.
// A nil matrix is zero, and so are the terms past the end of the slice.
type Inequality struct {
	Constant mat.Symmetric
	Terms    []mat.Symmetric
}

// Positive returns the constraint zᵢ > 0.
func Positive(i int) Inequality {
	terms := make([]mat.Symmetric, i+1)
	terms[i] = mat.NewSymDense(1, []float64{1})
	return Inequality{Terms: terms}
}

// Status says why the solver stopped.
type Status int

const (
	// Undecided means that no point was verified and none was ruled out: the inequalities are
	// within rounding of infeasible, their terms are linearly dependent, or an entry is not finite.
	Undecided Status = iota
	// Infeasible means that a dual point rules out every z.
	Infeasible
	// Feasible means that the point is verified, but not known to be optimal.
	Feasible
	// Optimal means that the point is verified and its cost is within Tolerance of the optimum.
	Optimal
)

// String names the status.
func (s Status) String() string {
	return [...]string{"undecided", "infeasible", "feasible", "optimal"}[s]
}

// Tolerance is the relative duality gap at which Minimize stops.
const Tolerance = 1e-7

// Solution is the solver's answer. Z is nil unless the status is Feasible or Optimal.
type Solution struct {
	Status Status
	Z      []float64
	Cost   float64 // cᵀZ
	Gap    float64 // Cost exceeds the optimum by at most this; +Inf if unknown
	Margin float64 // least eigenvalue of the constraints at Z, each scaled to a unit diagonal
	Steps  int     // Newton steps
}

// Solve finds any point that satisfies the constraints.
func Solve(constraints ...Inequality) Solution {
	return pack(0, constraints).interiorPoint()
}

// Minimize finds the point of least cost·z that satisfies the constraints.
// Variables past the end of cost are free of charge.
func Minimize(cost []float64, constraints ...Inequality) Solution {
	p := pack(len(cost), constraints)
	best := p.interiorPoint()
	if best.Z == nil {
		return best
	}
	c := make([]float64, len(best.Z))
	copy(c, cost)
	best.Cost = floats.Dot(c, best.Z)
	lower := math.Inf(-1)
	path := newBarrier(p, c, best.Z)
	for path.linearize() {
		lower = max(lower, path.tighten(Tolerance))
		if best.Cost-lower <= Tolerance*math.Abs(best.Cost) {
			best.Status = Optimal
			break
		}
		if !path.step() {
			break
		}
		best.Steps++
		margin, ok := p.verify(path.z)
		if !ok {
			break
		}
		if cost := floats.Dot(c, path.z); cost < best.Cost {
			best.Cost, best.Margin = cost, margin
			copy(best.Z, path.z)
		}
	}
	best.Gap = max(best.Cost-lower, 0)
	return best
}

// LargestEigenvalue measures by how much a matrix fails to be negative semidefinite.
// It is NaN if an entry is not finite.
func LargestEigenvalue(s mat.Symmetric) float64 {
	p := pack(0, []Inequality{{Constant: s}})
	values := p.eigenvalues(p.constant)
	if values == nil {
		return math.NaN()
	}
	return floats.Max(values)
}
