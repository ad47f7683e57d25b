// Package certify proves bounds on a momentum method that hold for every m-strongly convex
// function with an L-Lipschitz gradient: on its noise, its transient and its rate.
//
// Equation numbers are those of H. Mohammadi, "Robustness of gradient methods for data-driven
// decision making" (USC, 2022), sections 2.4 and 4.3. Everything is stated for one coordinate,
// with the minimum at f(0) = 0; in n dimensions a noise bound is n times as large.
//
// The tests are sufficient, not necessary. A method without a certificate may still converge.
// What takes a context finds nothing, or less than it could, once that has ended.
package certify

import (
	"context"
	"math"

	"rhoscope/dynamics"
	"rhoscope/dynamics/lmi"
)

// Test is a linear matrix inequality that bounds the noise.
type Test int

const (
	// Sector is (2.23), Lemma 2.1: a quadratic storage function, and the fact that ∇f(y)/y lies in [m, L].
	Sector Test = iota
	// Objective is (2.24), Lemma 2.2, which adds f itself to the storage function. It needs γ = β.
	Objective
)

// Multipliers are the unknowns of (2.24): the storage function is
// V = X1·x_t² + 2·X0·x_t·x_{t+1} + X2·x_{t+1}² + 2·Lambda2·f(x_{t+1}), and Lambda1 weighs the sector.
type Multipliers struct{ X1, X0, X2, Lambda1, Lambda2 float64 }

// Certificate is a point that satisfies (2.24) in exact arithmetic.
type Certificate struct {
	Test Test
	// Multipliers are rounded for display, which can cost feasibility at large κ. Lambda1 is 0 at κ = 1.
	Multipliers
	Bound  float64 // on the steady-state mean of x² when σw = 1
	Gap    float64 // no certificate of this test is smaller than Bound − Gap; +Inf if unknown
	Margin float64 // least eigenvalue of the constraints scaled to a unit diagonal; 0 for a closed form
	Steps  int     // Newton steps; 0 for a closed form
}

// Noise returns the least bound that the test proves, or false if it proves none.
func Noise(ctx context.Context, m dynamics.Method, test Test) (Certificate, bool) {
	switch {
	case !m.Stable(), test == Objective && m.Gamma != m.Beta:
		return Certificate{}, false
	case m.Beta == 0 && m.Gamma == 0:
		return contraction(m)
	case test == Sector && !SectorHolds(m):
		return Certificate{}, false
	}
	cost, constraints := noiseProgram(m, test)
	solution := lmi.Minimize(ctx, cost, constraints...)
	if solution.Z == nil {
		return Certificate{}, false
	}
	c, ok := fromVelocity(solution.Z).certify(m)
	c.Test, c.Gap, c.Margin, c.Steps = test, solution.Gap, solution.Margin, solution.Steps
	return c, ok
}

// Lemmas are a method's certificates by the two tests. Each is nil if its test proves nothing.
type Lemmas struct{ Sector, Objective *Certificate }

// SolveLemmas runs both tests.
func SolveLemmas(ctx context.Context, m dynamics.Method) (l Lemmas) {
	if c, ok := Noise(ctx, m, Sector); ok {
		l.Sector = &c
	}
	if c, ok := Noise(ctx, m, Objective); ok {
		l.Objective = &c
	}
	return l
}

// Best is the one with the smaller bound, or nil: the optimum of (2.26) if γ = β.
func (l Lemmas) Best() *Certificate {
	if l.Objective != nil && (l.Sector == nil || l.Objective.Bound < l.Sector.Bound) {
		return l.Objective
	}
	return l.Sector
}

// Feasible asks the solver alone whether the test has a strictly feasible point.
func Feasible(ctx context.Context, m dynamics.Method, test Test) bool {
	_, constraints := noiseProgram(m, test)
	return m.Stable() && lmi.Solve(ctx, constraints...).Z != nil
}

// linear is a linear form in the position x = x_{t+1}, the velocity v = x_{t+1} − x_t and the
// gradient's excess w = (∇f(y) − my)/(L − m).
type linear [3]float64

func (p linear) plus(c float64, q linear) linear {
	return linear{p[0] + c*q[0], p[1] + c*q[1], p[2] + c*q[2]}
}

// product is the quadratic form weight·p·q.
type product struct {
	weight float64
	p, q   linear
}

// negated returns minus the sum of the products.
func negated(sum ...product) lmi.Form {
	f := make(lmi.Form, 0, 6*len(sum))
	for _, t := range sum {
		f = f.Plus(-t.weight, t.p[:], t.q[:])
	}
	return f
}

// sizes guesses how large a certificate is: its bound, and what a step takes from it for each unit
// of the squared velocity and of the gradient's squared excess.
func sizes(m dynamics.Method) (bound, velocity, excess float64) {
	bound = m.AtM.Variance()
	return bound, bound * m.AtM.H, bound * min(1, m.AtL.D)
}

// noiseProgram poses (2.26) with L = 1, in z = (Y11, Y12, Y22, l1, l2), where Y is X in position
// and velocity. Writing the change in V through the change in the state, rather than as a
// difference of two large forms, is what keeps it solvable up to κ = 1e12.
func noiseProgram(method dynamics.Method, test Test) (cost []float64, constraints []lmi.Inequality) {
	a, m, beta, gamma := method.Alpha*method.L, 1/method.Kappa, method.Beta, method.Gamma
	var zero linear
	x, v, w := linear{1, 0, 0}, linear{0, 1, 0}, linear{0, 0, 1}
	y := x.plus(gamma, v)
	g := zero.plus(m, y).plus(1-m, w)
	descent := zero.plus(-a, g)
	dx, dv, before := descent.plus(beta, v), descent.plus(beta-1, v), x.plus(-1, v)

	bound, velocity, excess := sizes(method)
	decrease := lmi.Inequality{Sizes: []float64{1, velocity, excess}, Constant: negated(product{1, before, before}), Terms: []lmi.Form{
		negated(product{2, dx, x}, product{1, dx, dx}),
		negated(product{2, dx, v}, product{2, dv, x}, product{2, dx, dv}),
		negated(product{2, dv, v}, product{1, dv, dv}),
		negated(product{2, w, y.plus(-1, w)}),
	}}
	storage := lmi.Inequality{Sizes: []float64{1 / method.AtM.Gap(), bound}, Terms: []lmi.Form{
		negated(product{-1, x, x}), negated(product{-2, x, v}), negated(product{-1, v, v}),
	}}
	if test == Sector {
		return []float64{1, 2, 1, 0}, []lmi.Inequality{decrease, storage, lmi.Positive(3, excess)}
	}
	decrease.Terms = append(decrease.Terms,
		negated(product{1, descent, descent}, product{2, dx, g}, product{-m * gamma * gamma, v, v}))
	return []float64{1, 2, 1, 0, 1}, []lmi.Inequality{decrease, storage, lmi.Positive(3, excess), lmi.Positive(4, bound)}
}

// StandardMultipliers is the point with which the proof of Theorem 2.5 satisfies (2.24) for
// Nesterov's standard tuning. Its Lambda2 is −X0/L; the printed proof divides once more by divisor.
func StandardMultipliers(kappa, l float64) (point Multipliers, divisor float64) {
	r := math.Sqrt(kappa)
	cube, s := kappa*r, (2*kappa-1)*(4*kappa-3*r+1)
	x0 := -2 * cube * (r - 1) * (r - 1) * (r - 1) * (r + 1) / s
	return Multipliers{
		X1:      r * (r*(r*(r*(r*(r*(2*r-8)+11)+5)-14)+8) - 2) / s,
		X0:      x0,
		X2:      cube * (2*kappa*kappa - 3*kappa + 5*r - 2) / s,
		Lambda1: kappa * kappa / (l * l * (2*kappa - 1)),
		Lambda2: -x0 / l,
	}, s
}
