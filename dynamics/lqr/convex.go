package lqr

import (
	"context"
	"math"

	"rhoscope/dynamics/descent"
	"rhoscope/dynamics/linalg"
)

// convexForm is descent on h(Y) = f(K), where Y = DX and D = K − K0 (section 6.4 and appendix
// D.2). With F₀ = A − BK0, X is affine in Y: F₀X + XF₀′ + Ω = BY + Y′B′. Since F₀ is stable, one
// factorisation serves the whole run.
type convexForm struct {
	problem *Problem
	loop    *Loop
	base    linalg.System
	solver  linalg.Solver
	start   linalg.Matrix // K0, in the precision of base
	weight  linalg.Matrix // Q + K0′RK0

	gradient       linalg.Matrix // ∇h
	x, xRate, push linalg.Matrix // a step α gives X = x + α·xRate and K ← K + α·push·X⁻¹
	d, rd, w, rhs  linalg.Matrix
	inverter       linalg.Inverter
}

func (pr *Problem) newConvexForm(ctx context.Context, loop *Loop) (*convexForm, error) {
	if pr.Time == linalg.Discrete {
		return nil, ErrDiscreteConvex
	}
	c := &convexForm{problem: pr, loop: loop}
	if err := c.base.FactorLoop(ctx, pr.A, pr.B, pr.Start); err != nil {
		return nil, err
	}
	c.start.Copy(pr.Start)
	if c.base.F().IsExtended() {
		c.start.Extend()
	}
	pr.Close(&c.start, new(linalg.Matrix), &c.weight, &c.rd)
	return c, nil
}

// response sets dst to the change in X when Y changes by −change.
func (c *convexForm) response(ctx context.Context, dst, change *linalg.Matrix) error {
	return c.solver.Covariance(ctx, dst, &c.base, c.rhs.Mul(c.problem.B, change).AddTranspose())
}

// Aim implements descent.Method, with ∇h from (6.11).
func (c *convexForm) Aim(ctx context.Context, K, _ *linalg.Matrix) (float64, error) {
	pr := c.problem
	c.d.Copy(K).Add(-1, &c.start)
	c.rhs.Copy(&c.weight).AddSymTMul(-1, &c.d, c.rd.Mul(pr.R, &c.d))
	if err := c.solver.Value(ctx, &c.w, &c.base, &c.rhs); err != nil {
		return 0, err
	}
	c.gradient.Mul(pr.R, K).AddTMul(-1, pr.B, &c.w).Scale(2)
	if err := c.response(ctx, &c.xRate, &c.gradient); err != nil {
		return 0, err
	}
	c.x.Copy(&c.loop.X)
	c.push.Copy(&c.gradient).AddMul(1, &c.d, &c.xRate).Scale(-1)
	return c.gradient.Dot(&c.gradient), nil
}

// Move implements descent.Method. The new gain stabilises exactly when the new X is definite.
func (c *convexForm) Move(_ context.Context, dst, K *linalg.Matrix, step float64) (float64, error) {
	inverse := c.rhs.Copy(&c.x).Add(step, &c.xRate)
	if c.inverter.Invert(inverse) != nil {
		inverse.Scale(math.NaN())
	}
	dst.Copy(K).AddMul(step, &c.push, inverse)
	return step, nil
}

// ConvexView is the convex form h at one gain.
type ConvexView struct {
	GradientNorm                      float64 // ‖∇h‖
	LeastCurvature, GreatestCurvature float64
	DistanceSquared                   float64 // ‖Y − Y*‖²
}

// ConvexAt measures h at K. The error is ErrDiscreteConvex, linalg.ErrUnstable, linalg.ErrInexact or the context's.
func (pr *Problem) ConvexAt(ctx context.Context, K *linalg.Matrix) (view ConvexView, err error) {
	loop, err := pr.At(ctx, K)
	if err != nil {
		return view, err
	}
	best, err := pr.At(ctx, pr.Optimum)
	if err != nil {
		return view, err
	}
	c, err := pr.newConvexForm(ctx, loop)
	if err != nil {
		return view, err
	}
	squared, err := c.Aim(ctx, K, nil)
	if err != nil {
		return view, err
	}
	miss := linalg.Product(&c.d, &loop.X).AddMul(-1, pr.Optimum.Clone().Add(-1, pr.Start), &best.X)
	view.GradientNorm, view.DistanceSquared = math.Sqrt(squared), miss.Dot(miss)

	// The curvature along V is 2‖R^½·T(V)·X^−½‖², where T(V) = V + D·response(V), as in (D.2).
	inverse, err := linalg.Inverse(&loop.X)
	if err != nil {
		return view, linalg.ErrInexact
	}
	view.LeastCurvature, view.GreatestCurvature, err = linalg.OperatorRange(ctx, K.Rows(), K.Cols(), descent.RoundOff,
		func(V *linalg.Matrix) (*linalg.Matrix, error) {
			if err := c.response(ctx, &c.xRate, V); err != nil {
				return nil, err
			}
			Z := linalg.Product(pr.R, V.Clone().AddMul(1, &c.d, &c.xRate), inverse).Scale(2)
			return Z, c.addAdjointResponse(ctx, Z, new(linalg.Matrix).TMul(&c.d, Z))
		})
	return view, err
}

// addAdjointResponse adds to dst the image of Z under the adjoint of response.
func (c *convexForm) addAdjointResponse(ctx context.Context, dst, Z *linalg.Matrix) error {
	if err := c.solver.Value(ctx, &c.w, &c.base, c.rhs.Copy(Z).AddTranspose()); err != nil {
		return err
	}
	dst.AddTMul(1, c.problem.B, &c.w)
	return nil
}
