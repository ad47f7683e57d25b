package certify

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics"
	"rhoscope/dynamics/objective"
)

// Transient is the certificate (C.13) behind Theorem 4.4: an energy that no noiseless step raises.
type Transient struct{ method dynamics.Method }

// NewTransient returns false unless γ = β, 0 < β < 1 and α ≤ 1/L. The printed theorem
// leaves out β > 0, without which its bound is negative.
func NewTransient(m dynamics.Method) (Transient, bool) {
	return Transient{m}, m.Gamma == m.Beta && 0 < m.Beta && m.Beta < 1 && m.Alpha*m.L <= 1+1e-12
}

// Reach bounds every |x_t| of a run that starts at x₀ and x₁, by (4.23a).
func (t Transient) Reach(x0, x1 float64) float64 {
	m := t.method
	c := (1 + m.Beta*m.Beta) / (m.Alpha * m.L * m.Beta)
	return math.Sqrt(m.Kappa * (c*x0*x0 + (1+c)*x1*x1))
}

// Peak bounds J(t) of (4.7), the largest |x_t| over all starts with x₀² + x₁² = 1.
func (t Transient) Peak() float64 { return t.Reach(0, 1) }

// Energy is (ψᵀXψ + 2θ₂·f(x))/(2θ₂) at ψ = (before, x): f plus a kinetic term.
func (t Transient) Energy(f objective.Function, before, x float64) float64 {
	m := t.method
	kinetic := x - m.Beta*before
	return f.Value(x) + kinetic*kinetic/(2*m.Alpha*m.Beta)
}

// Inequality returns the left side of (4.21) at (C.13), on (x_t, x_{t+1}, ∇f(y)), divided by θ₂
// and in units in which L = 1.
func (t Transient) Inequality() *mat.SymDense {
	const l = 1
	alpha, beta, m := t.method.Alpha*t.method.L, t.method.Beta, 1/t.method.Kappa
	y, g := linear{-beta, 1 + beta, 0}, linear{0, 0, 1}
	kinetic, next := linear{-beta, 1, 0}, linear{-beta, 1, -alpha}
	theta2 := (l + m) * beta / (1 - beta)
	minus := negated(append(descentBound(alpha, beta, m, l),
		product{1 / (alpha * beta), next, next}, product{-1 / (alpha * beta), kinetic, kinetic},
		product{-2 / theta2, g.plus(-m, y), g.plus(-l, y)})...)
	w := mat.NewSymDense(3, nil)
	w.ScaleSym(-1, minus.Matrix(3))
	return w
}

// descentBound is M₂ of (4.20b), on (x_t, x_{t+1}, ∇f(y)).
func descentBound(alpha, beta, m, l float64) []product {
	ahead, g := linear{-beta, beta, 0}, linear{0, 0, 1}
	return []product{{-m, ahead, ahead}, {2, ahead, g}, {-alpha * (2 - alpha*l), g, g}}
}
