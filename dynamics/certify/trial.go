package certify

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate/quad"

	"rhoscope/dynamics"
	"rhoscope/dynamics/objective"
)

// Trial is a method on one function of its class, on which a certificate's claims can be tried.
type Trial struct {
	Method dynamics.Method
	Shape  objective.Shape
}

// Function is the trial's objective.
func (t Trial) Function() objective.Function {
	return objective.Function{Shape: t.Shape, M: t.Method.M(), L: t.Method.L}
}

func (t Trial) gradient(before, x float64) float64 {
	return t.Function().Gradient(t.Method.Ahead(x, x-before))
}

// Step returns the iterate that follows before and x when there is no noise.
func (t Trial) Step(before, x float64) float64 {
	return x + t.Method.Step(x-before, t.gradient(before, x), 0)
}

// Descent returns both sides of Lemma 4.3 at a state: the change of f in the next step, and
// ηᵀM₂η/2, which is at least that when γ = β.
func (t Trial) Descent(before, x float64) (change, bound float64) {
	m, eta := t.Method, []float64{before, x, t.gradient(before, x)}
	for _, term := range descentBound(m.Alpha, m.Beta, m.M(), m.L) {
		bound += term.weight * floats.Dot(term.p[:], eta) * floats.Dot(term.q[:], eta) / 2
	}
	f := t.Function()
	return f.Value(t.Step(before, x)) - f.Value(x), bound
}

// Storage is V of (2.24) at the state ψ = (before, x).
func (t Trial) Storage(c Multipliers, before, x float64) float64 {
	return c.X1*before*before + 2*c.X0*before*x + c.X2*x*x + 2*c.Lambda2*t.Function().Value(x)
}

// Supply returns E V(ψ⁺) − V(ψ) + x_t² at the state ψ = (before, x) under Gaussian noise with
// σw = 1, by Gauss–Hermite quadrature. A certificate claims that this never exceeds its Bound.
func (t Trial) Supply(c Multipliers, before, x float64) float64 {
	next := t.Step(before, x)
	mean := quad.Fixed(func(u float64) float64 { return t.Storage(c, x, next+math.Sqrt2*u) },
		math.Inf(-1), math.Inf(1), 12, quad.Hermite{}, 0) / math.SqrtPi
	return mean - t.Storage(c, before, x) + before*before
}
