// Package lqr learns the linear quadratic regulator by descent on the feedback gain, with a model
// or from roll-outs alone, as in chapters 6 and 7 of the thesis.
//
// Under u = −Kx the loop is F = A − BK and the running cost is M = Q + K′RK. The cost is
// f(K) = ⟨M, X⟩ = ⟨P, Ω⟩, where X is the state's covariance summed over time and x′Px is the cost
// to go, and its gradient is EX.
package lqr

import (
	"cmp"
	"context"

	"rhoscope/dynamics/descent"
	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/parallel"
	"rhoscope/dynamics/plant"
)

const (
	// ParallelStates is the size from which the two Lyapunov equations get a core each.
	ParallelStates = 48
	// RetuneEvery is how many evaluations share one shift of the Lyapunov solver.
	RetuneEvery = 16
)

// Loop evaluates the cost of gains on one plant. It implements descent.Objective.
type Loop struct {
	plant *plant.Plant

	// F, M and X belong to the gain that Cost last took; P, E and S too, after Gradient.
	// S is R or, in discrete time, R + B′PB. E is 2(RK − B′P) or 2(RK − B′PF).
	F, M, X, P, E, S linalg.Matrix

	rk, bp, gradient linalg.Matrix
	system           linalg.System
	solvers          [2]linalg.Solver
	shift, cost      float64
	evaluations      int
	hasP             bool
	descending       bool // a gradient has been asked for, so the next will be too
}

// NewLoop returns a Loop for p.
func NewLoop(p *plant.Plant) *Loop { return &Loop{plant: p, system: linalg.System{Time: p.Time}} }

// Cost implements descent.Objective.
func (l *Loop) Cost(ctx context.Context, K *linalg.Matrix) (cost float64, err error) {
	l.cost, err = descent.CheckedCost(ctx, K, l.evaluate)
	return l.cost, err
}

func (l *Loop) evaluate(ctx context.Context, K *linalg.Matrix) (float64, error) {
	l.plant.Close(K, &l.F, &l.M, &l.rk)
	l.system.Shift = l.shift
	if K.IsExtended() {
		l.system.Shift = 0
	}
	if err := l.system.FactorAsIs(ctx, &l.F); err != nil {
		return 0, err
	}
	l.evaluations++
	if l.system.Shift != l.shift {
		l.shift = l.system.Shift
	} else if l.evaluations%RetuneEvery == 2 {
		l.shift = l.system.BestShift(&l.F)
	}

	var errs [2]error
	shared := l.descending && l.F.Rows() >= ParallelStates && parallel.Workers() > 1
	l.hasP = shared || K.IsExtended()
	switch {
	case shared:
		if err := parallel.For(ctx, 2, func(_, i int) { errs[i] = l.solve(ctx, i) }); err != nil {
			return 0, err
		}
	case l.hasP:
		errs = [2]error{l.solve(ctx, 0), l.solve(ctx, 1)}
	default:
		errs[0] = l.solve(ctx, 0)
	}
	if err := cmp.Or(errs[0], errs[1]); err != nil {
		return 0, err
	}
	if K.IsExtended() {
		return descent.Confirm(l.P.Dot(l.plant.Omega), l.M.Dot(&l.X))
	}
	return descent.Clear(l.M.Dot(&l.X), [2]*linalg.Matrix{&l.M, &l.X})
}

// solve solves for X (0) or for P (1).
func (l *Loop) solve(ctx context.Context, which int) error {
	if which == 0 {
		return l.solvers[0].Covariance(ctx, &l.X, &l.system, l.plant.Omega)
	}
	return l.solvers[1].Value(ctx, &l.P, &l.system, &l.M)
}

// Gradient returns ∇f = EX, by (6.5) or (7.8), at the stabilising gain that Cost last took.
func (l *Loop) Gradient(ctx context.Context) (*linalg.Matrix, error) {
	l.descending = true
	if !l.hasP {
		if err := l.solve(ctx, 1); err != nil {
			return nil, err
		}
		l.hasP = true
	}
	l.bp.TMul(l.plant.B, &l.P)
	l.S.Copy(l.plant.R)
	l.E.Copy(&l.rk)
	if l.plant.Time == linalg.Discrete {
		l.S.AddMul(1, &l.bp, l.plant.B)
		l.E.AddMul(-1, &l.bp, &l.F)
	} else {
		l.E.Add(-1, &l.bp)
	}
	return l.gradient.Mul(l.E.Scale(2), &l.X), nil
}
