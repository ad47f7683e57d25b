// Package lmi solves small linear matrix inequalities: it minimises cᵀz subject to
// F₀ + Σ zᵢFᵢ ≻ 0, with a primal-dual interior-point method.
//
// It is made for proofs. A point is returned only once its least eigenvalue is known to exceed
// the rounding error of forming the matrix. So the cost is always an upper bound on the optimum,
// even when the method stalls or is cancelled.
//
// The unknowns are eliminated first, so a step costs in proportion to the number of equations that
// they leave among the matrix's entries. A storage function of n states has n(n+1)/2 unknowns,
// and leaves n + 1 equations.
package lmi

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Inequality is the constraint Constant + Σ zᵢ·Terms[i] ≻ 0. The terms past the end of the slice are zero.
type Inequality struct {
	// Sizes has, for each row, a guess at its diagonal entry at the optimum. A poor guess costs steps and digits.
	Sizes    []float64
	Constant Form
	Terms    []Form
}

// Positive returns the constraint zᵢ > 0, for a zᵢ of about that size.
func Positive(i int, size float64) Inequality {
	terms := make([]Form, i+1)
	terms[i] = Form{{0, 0, 1}}
	return Inequality{Sizes: []float64{size}, Terms: terms}
}

// Status says why the solver stopped.
type Status int

const (
	// Undecided means that no point was verified and none was ruled out: the inequalities are within
	// rounding of infeasible, their terms are linearly dependent, an entry is not finite, or the context ended.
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
const Tolerance = 2e-8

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
func Solve(ctx context.Context, constraints ...Inequality) Solution {
	return Minimize(ctx, nil, constraints...)
}

// Minimize finds the point of least cost·z that satisfies the constraints.
// Variables past the end of cost are free of charge.
func Minimize(ctx context.Context, cost []float64, constraints ...Inequality) Solution {
	p := pack(len(cost), constraints)
	return p.minimize(ctx, cost, p.verify)
}

// Verifier decides whether a point certainly satisfies the constraints, and gives its Margin.
type Verifier func(z []float64) (margin float64, ok bool)

// MinimizeWith is Minimize for a caller who can form the matrices without rounding, and pass them to Definite.
// That accepts points much nearer the edge. With no cost it is Solve.
func MinimizeWith(ctx context.Context, verify Verifier, cost []float64, constraints ...Inequality) Solution {
	return pack(len(cost), constraints).minimize(ctx, cost, verify)
}

func (p *pencil) minimize(ctx context.Context, cost []float64, verify Verifier) Solution {
	result := Solution{Gap: math.Inf(1)}
	e := eliminate(p)
	if e == nil {
		return result
	}
	c := make([]float64, len(p.terms))
	copy(c, cost)
	equations := e.equations(c)
	start, steps, infeasible := equations.interior(ctx)
	if infeasible {
		result.Status = Infeasible
	}
	if start == nil {
		return result
	}
	visited, lower := [][]float64{start}, math.Inf(-1)
	if len(cost) > 0 {
		visited, lower = equations.descend(ctx, start)
	}
	result.Steps = steps + len(visited) - 1
	for _, x := range slices.Backward(visited) { // the last may be nearer the edge than can be verified
		z := e.unknowns(x)
		if margin, ok := verify(z); ok {
			result.Status, result.Z, result.Margin, result.Cost = Feasible, z, margin, floats.Dot(c, z)
			result.Gap = math.Abs(result.Cost - lower)
			if result.Gap <= Tolerance*math.Abs(result.Cost) {
				result.Status = Optimal
			}
			break
		}
	}
	return result
}

// Definite reports whether a matrix whose entries are right to within rounding is certainly positive
// definite. The margin is its least eigenvalue once it is scaled to a unit diagonal.
func Definite(s mat.Symmetric) (margin float64, ok bool) { return constant(s).verify(nil) }

// LargestEigenvalue measures by how much a matrix fails to be negative semidefinite.
// It is NaN if an entry is not finite.
func LargestEigenvalue(s mat.Symmetric) float64 {
	p := constant(s)
	value, _ := p.at(nil)
	values := p.eigenvalues(value)
	if values == nil {
		return math.NaN()
	}
	return floats.Max(values)
}

func constant(s mat.Symmetric) *pencil {
	return pack(0, []Inequality{{Sizes: slices.Repeat([]float64{1}, s.SymmetricDim()), Constant: FormOf(s)}})
}
