// Package lqg learns the linear quadratic Gaussian controller by descent on its two gains at once,
// as in chapter 8 of the thesis.
//
// The controller is dx̂/dt = Ax̂ + Bu + L(y − Cx̂) with u = −Kx̂. Its gains travel as one matrix, K
// on top of L′: see Join and Split.
package lqg

import (
	"cmp"
	"context"
	"math"

	"rhoscope/dynamics/descent"
	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/lqr"
	"rhoscope/dynamics/parallel"
	"rhoscope/dynamics/plant"
)

// Join returns the gains as one matrix: K on top of L′.
func Join(K, L *linalg.Matrix) *linalg.Matrix {
	return linalg.New(K.Rows()+L.Cols(), K.Cols()).Paste(0, 0, K).Paste(K.Rows(), 0, linalg.Transposed(L))
}

// Split undoes Join.
func Split(p *plant.Plant, gains *linalg.Matrix) (K, L *linalg.Matrix) {
	m, n := p.Inputs(), p.States()
	return new(linalg.Matrix).Block(gains, 0, 0, m, n), linalg.Transposed(new(linalg.Matrix).Block(gains, m, 0, p.Outputs(), n))
}

// Loop evaluates the cost of joined gains on one plant. It implements descent.Objective.
//
// The closed loop is block triangular, so the equations (8.13) of size 2n fall into two chains
// of three of size n, in Fc = A − BK and Fo = A − LC. X is the covariance of the estimate and its
// error, and P is the cost to go of the state and the error. Written this way, the gradient at
// the origin is exactly zero.
type Loop struct {
	plant *plant.Plant

	k, lt, rk, vl, m     linalg.Matrix // K, L′, RK, VL′ and Q + K′RK
	f                    [2]linalg.Matrix
	systems              [2]linalg.System // Fc and Fo
	x1, x2, x3, x2t      linalg.Matrix
	p1, p2, p3           linalg.Matrix
	innovation, mismatch linalg.Matrix // CX₃ − VL′ and B′P₁ − RK
	chains               [2]chain
	part, sum, gradient  linalg.Matrix

	shift       float64
	evaluations int
	hasP        bool
	descending  bool // a gradient has been asked for, so the next will be too
}

// chain is the scratch space of one chain of equations.
type chain struct {
	solver       linalg.Solver
	rhs, product linalg.Matrix
}

// NewLoop returns a Loop for p, which must have outputs and be in continuous time.
func NewLoop(p *plant.Plant) *Loop { return &Loop{plant: p} }

// both calls do(0) and do(1), at once if the plant is large enough for that to pay.
func (l *Loop) both(ctx context.Context, do func(i int) error) error {
	if !l.large() {
		if err := do(0); err != nil {
			return err
		}
		return do(1)
	}
	var errs [2]error
	return cmp.Or(parallel.For(ctx, 2, func(_, i int) { errs[i] = do(i) }), errs[0], errs[1])
}

func (l *Loop) large() bool { return l.plant.States() >= lqr.ParallelStates && parallel.Workers() > 1 }

// retune picks one shift for both systems, as their Sylvester equations need.
func (l *Loop) retune() {
	l.shift = math.Sqrt(l.systems[0].BestShift(&l.f[0]) * l.systems[1].BestShift(&l.f[1]))
}

// Cost implements descent.Objective. It is f(K, L), the steady mean of x′Qx + u′Ru, which is
// finite if both gains stabilise.
func (l *Loop) Cost(ctx context.Context, gains *linalg.Matrix) (float64, error) {
	return descent.CheckedCost(ctx, gains, l.evaluate)
}

func (l *Loop) evaluate(ctx context.Context, gains *linalg.Matrix) (float64, error) {
	p := l.plant
	l.k.Block(gains, 0, 0, p.Inputs(), p.States())
	l.lt.Block(gains, p.Inputs(), 0, p.Outputs(), p.States())
	p.Close(&l.k, &l.f[0], &l.m, &l.rk)
	l.f[1].Copy(p.A).AddTMul(-1, &l.lt, p.C)
	l.vl.Mul(p.V, &l.lt)
	if l.evaluations%lqr.RetuneEvery == 0 || gains.IsExtended() {
		l.retune()
	}
	if l.shift == 0 {
		return 0, linalg.ErrMarginal
	}
	err := l.both(ctx, func(i int) error {
		l.systems[i].Shift = l.shift
		return l.systems[i].FactorAsIs(ctx, &l.f[i])
	})
	if err != nil {
		return 0, err
	}
	l.evaluations++

	l.hasP = l.descending && l.large() || gains.IsExtended()
	if l.hasP {
		err = l.both(ctx, func(i int) error { return [2]func(context.Context) error{l.covariances, l.values}[i](ctx) })
	} else {
		err = l.covariances(ctx)
	}
	if err != nil {
		return 0, err
	}
	state := l.sum.Copy(&l.x1).Add(2, &l.x2).Add(1, &l.x3) // its symmetric part is the covariance of x
	effort := l.part.Mul(&l.k, &l.x1)
	cost := p.Q.Dot(state) + effort.Dot(&l.rk)
	if !gains.IsExtended() {
		return descent.Clear(cost, [2]*linalg.Matrix{&l.m, &l.x1}, [2]*linalg.Matrix{p.Q, &l.x3})
	}
	byValues := l.sum.Copy(&l.p1).Add(2, &l.p2).Add(1, &l.p3).Dot(p.W) + l.part.Mul(&l.lt, &l.p3).Dot(&l.vl)
	return descent.Confirm(cost, byValues)
}

func (l *Loop) covariances(ctx context.Context) error {
	p, c, fc, fo := l.plant, &l.chains[0], &l.systems[0], &l.systems[1]
	if err := c.solver.Covariance(ctx, &l.x3, fo, c.rhs.Copy(p.W).AddSymTMul(1, &l.lt, &l.vl)); err != nil {
		return err
	}
	l.innovation.Mul(p.C, &l.x3).Add(-1, &l.vl)
	if err := c.solver.CrossCovariance(ctx, &l.x2, fc, fo, c.rhs.TMul(&l.lt, &l.innovation)); err != nil {
		return err
	}
	c.product.Mul(p.C, l.x2t.Transpose(&l.x2)).Add(0.5, &l.vl)
	return c.solver.Covariance(ctx, &l.x1, fc, c.rhs.TMul(&l.lt, &c.product).AddTranspose())
}

func (l *Loop) values(ctx context.Context) error {
	p, c, fc, fo := l.plant, &l.chains[1], &l.systems[0], &l.systems[1]
	if err := c.solver.Value(ctx, &l.p1, fc, &l.m); err != nil {
		return err
	}
	l.mismatch.TMul(p.B, &l.p1).Add(-1, &l.rk)
	if err := c.solver.CrossValue(ctx, &l.p2, fc, fo, c.rhs.TMul(&l.mismatch, &l.k)); err != nil {
		return err
	}
	c.product.TMul(p.B, &l.p2).Add(0.5, &l.rk)
	return c.solver.Value(ctx, &l.p3, fo, c.rhs.TMul(&c.product, &l.k).AddTranspose())
}

// Gradient returns the joined gradient of Lemma 8.1 at the stabilising gains that Cost last took:
//
//	∇_K f = 2(RK − B′P₁)X₁ − 2B′(P₁ + P₂)X₂′
//	∇_L f = 2P₃(LV − X₃C′) − 2P₂′(X₂ + X₃)C′
func (l *Loop) Gradient(ctx context.Context) (*linalg.Matrix, error) {
	l.descending = true
	if !l.hasP {
		if err := l.values(ctx); err != nil {
			return nil, err
		}
		l.hasP = true
	}
	p, factor := l.plant, &l.chains[0].product
	l.gradient.Zero(p.Inputs()+p.Outputs(), p.States())
	factor.TMul(p.B, l.sum.Copy(&l.p1).Add(1, &l.p2))
	l.gradient.Paste(0, 0, l.part.Mul(&l.mismatch, &l.x1).AddMul(1, factor, &l.x2t))
	factor.Mul(p.C, l.sum.Copy(&l.x2t).Add(1, &l.x3))
	l.gradient.Paste(p.Inputs(), 0, l.part.Mul(&l.innovation, &l.p3).AddMul(1, factor, &l.p2))
	return l.gradient.Scale(-2), nil
}
