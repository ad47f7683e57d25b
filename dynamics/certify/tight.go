package certify

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics"
	"rhoscope/dynamics/lmi"
)

// The number of past steps that a tight bound may look back on.
const DefaultMemory, MostMemory = 6, 12

// Tight is a bound on the noise that uses what convexity and smoothness say of every pair of points up to
// some steps apart, after Van Scoy and Lessard (arXiv:2109.05059). It is beyond the thesis, and takes any γ.
type Tight struct {
	Bound  float64 // on the steady-state mean of x² when σw = 1
	Gap    float64 // no bound with this memory is smaller than Bound − Gap; +Inf if unknown
	Margin float64 // least eigenvalue of the constraints scaled to a unit diagonal; 0 for a closed form
	Steps  int     // Newton steps; 0 for a closed form
}

// TightNoise returns the least such bound, or false if there is none. Having one proves convergence.
func TightNoise(ctx context.Context, m dynamics.Method, memory int) (Tight, bool) {
	if m.Stable() && m.Beta == 0 && m.Gamma == 0 {
		c, ok := contraction(m)
		return Tight{Bound: c.Bound, Gap: c.Gap}, ok
	}
	return lifted{m, memory, 0}.solve(ctx, true)
}

// lifted is a method with a memory of ℓ steps. Write ∇f(y) = my + (L − m)u and v = y − u, so that u is the
// gradient of a convex function with curvature at most 1. The state s holds x, the velocity, the velocity's
// last ℓ changes without u's part in them, and the last ℓ of u. Rows are linear forms in (s, u). These
// coordinates part what is slow from what is fast, so that little cancels at large κ.
type lifted struct {
	dynamics.Method
	memory int
	ahead  float64 // the bound is on the square of x + ahead·velocity
}

// The places in a row.
const position, velocity = 0, 1

func (l lifted) states() int { return 2 + 2*l.memory }

// change is the place of the change in velocity that came k ≥ 1 steps ago.
func (l lifted) change(k int) int { return velocity + k }

// excess is the place of u as it was k steps ago.
func (l lifted) excess(k int) int {
	if k == 0 {
		return l.states()
	}
	return l.change(l.memory) + k
}

// kicked is the number of states, from the first, to which a step's noise is added.
func (l lifted) kicked() int { return 2 + min(1, l.memory) }

func (l lifted) solve(ctx context.Context, least bool) (Tight, bool) {
	if !l.Stable() {
		return Tight{}, false
	}
	cost, constraints := l.program()
	if !least {
		cost = nil
	}
	solution := lmi.MinimizeWith(ctx, l.check, cost, constraints...)
	if solution.Z == nil {
		return Tight{}, false
	}
	bound := lift(0)
	for i, price := range cost {
		if price != 0 {
			bound = bound.plus(lift(solution.Z[i]))
		}
	}
	return Tight{bound.roundedUp(), solution.Gap, solution.Margin, solution.Steps}, true
}

// program asks for a symmetric P and h ≥ 0 with s₊ᵀPs₊ − sᵀPs + x² + Σ hₖqₖ < 0, where no qₖ has a negative
// mean along a run. The unknowns are P's lower triangle, from its end backwards, and then h.
func (l lifted) program() (cost []float64, constraints []lmi.Inequality) {
	n := l.states()
	unit := make([][]float64, n+1)
	for i := range unit {
		unit[i] = make([]float64, n+1)
		unit[i][i] = 1
	}
	plus := func(p []float64, c float64, q []float64) []float64 {
		return floats.AddScaledTo(make([]float64, n+1), p, c, q)
	}
	zero, x, d, u := make([]float64, n+1), unit[position], unit[velocity], unit[l.excess(0)]
	y := plus(x, l.Gamma, d)
	drift, push := plus(zero, -l.Alpha*l.M(), y), -l.Alpha*(l.L-l.M())
	descent := plus(drift, push, u)

	bound, slowing, pull := sizes(l.Method)
	decrease := lmi.Inequality{Sizes: make([]float64, n+1)}
	decrease.Sizes[position], decrease.Sizes[velocity], decrease.Sizes[l.excess(0)] = 1, slowing, pull
	// The next state is kept + added, so that the storage's change is never a difference of large forms.
	kept, added := make([][]float64, n), make([][]float64, n)
	kept[position], added[position] = x, plus(descent, l.Beta, d)
	kept[velocity], added[velocity] = d, plus(descent, l.Beta-1, d)
	for k := 1; k <= l.memory; k++ {
		added[l.change(k)], added[l.excess(k)] = unit[l.change(k-1)], unit[l.excess(k-1)]
		if k == 1 {
			added[l.change(k)] = plus(drift, l.Beta-1, d)
		}
		decrease.Sizes[l.change(k)], decrease.Sizes[l.excess(k)] = bound, pull
	}
	output := plus(x, l.ahead, d)
	decrease.Constant = lmi.Form{}.Plus(-1, output, output)
	for i := n - 1; i >= 0; i-- {
		for j := i; j >= 0; j-- {
			term := make(lmi.Form, 0, 2).Plus(-1, added[i], added[j]).Plus(-1, kept[i], added[j]).Plus(-1, added[i], kept[j])
			if kept[i] == nil {
				term = term.Plus(1, unit[i], unit[j])
			}
			decrease.Terms, cost = append(decrease.Terms, term), append(cost, 0)
			if i < l.kicked() {
				cost[len(cost)-1] = 1
			}
		}
	}

	weigh := func(p, q []float64, size float64) {
		constraints = append(constraints, lmi.Positive(len(decrease.Terms), size))
		decrease.Terms = append(decrease.Terms, lmi.Form{}.Plus(-1, p, q))
	}
	weigh(u, plus(y, -1, u), pull*l.AtM.H)
	moved, then := zero, d // y's move over the last k steps, and the velocity k steps ago
	for k := 1; k <= l.memory; k++ {
		old := unit[l.excess(k)]
		change := plus(unit[l.change(k)], push, old)
		moved, then = plus(plus(moved, 1, then), l.Gamma, change), plus(then, -1, change)
		rise := plus(plus(moved, -1, u), 1, old) // of v
		weigh(u, rise, pull)
		weigh(plus(zero, -1, old), rise, pull)
	}
	return cost, append(constraints, decrease)
}
