// Package dynamics is the mathematics of the noisy two-step momentum method
//
//	x₊ = x + β(x − x₋) − α∇f(x + γ(x − x₋)) + σw·w
//
// on a quadratic f whose Hessian has its eigenvalues in [m, L], after H. Mohammadi, "Robustness of
// gradient methods for data-driven decision making" (USC, 2022). Numbers such as (3.18) are that
// thesis's equations.
//
// Along each eigenvector the method is a Mode: a point in a triangle of stability. A Method is the
// segment that those points fill. Everything is computed from a mode's distances to the triangle's
// edges rather than from α, β and γ, which keeps nine digits and more up to κ = L/m = 1e12.
package dynamics

import "math"

// Mode is the method along one eigenvalue: the recurrence x₊ + B·x + A·x₋ = noise, (3.18).
type Mode struct {
	Lambda float64
	B, A   float64 // its point in the plane of the triangle
	// The margins (3.29) to the triangle's edges: D = 1+A+B = αλ, H = 1−A and L = 1+A−B.
	D, H, L float64

	// split is the distance between the two roots, negated when they are complex.
	split float64
}

// NewMode is the mode with the margins d, h and l, which satisfy d + 2h + l = 4.
func NewMode(d, h, l float64) Mode {
	e, a := min(d, l), 1-h
	// b² − 4a, in a form that is exact when a = 0 and keeps its digits in the triangle's corners.
	scale := max(1, math.Abs(e), math.Abs(h))
	lean := (e - h) / scale
	square := lean*lean - 4*(e/scale)*(a/scale)
	return Mode{B: (d - l) / 2, A: a, D: d, H: h, L: l, split: math.Copysign(scale*math.Sqrt(math.Abs(square)), square)}
}

// ModeAt is the mode at the point (b, a).
func ModeAt(b, a float64) Mode { return NewMode(1+a+b, 1-a, 1+a-b) }

// Stable reports whether the mode lies strictly inside the triangle (Lemma 3.1).
func (m Mode) Stable() bool { return m.D > 0 && m.H > 0 && m.L > 0 }

// Real reports whether the roots of z² + Bz + A are real.
func (m Mode) Real() bool { return m.split >= 0 }

// Rho is the mode's rate: the size of its larger root.
func (m Mode) Rho() float64 {
	if m.Real() {
		return (math.Abs(m.B) + m.split) / 2
	}
	return math.Sqrt(m.A)
}

// Gap is 1 − Rho, without cancellation. It is not positive when the mode is unstable.
func (m Mode) Gap() float64 {
	switch e := min(m.D, m.L); {
	case !m.Real():
		return m.H / (1 + m.Rho())
	case e+m.H > 0:
		return 2 * e / (e + m.H + m.split)
	}
	return 1 - m.Rho()
}

// SettlingTime is 1/(1 − Rho), or +Inf when the mode is unstable.
func (m Mode) SettlingTime() float64 { return 1 / max(m.Gap(), 0) }

// Variance is Ĵ for σw = 1: the mode's mean square in steady state (Theorem 3.5). It is at least 1,
// and +Inf when the mode is unstable.
func (m Mode) Variance() float64 {
	if !m.Stable() {
		return math.Inf(1)
	}
	return variance(m.D, m.H, m.L)
}

func variance(d, h, l float64) float64 { return (d + l) / (2 * d * h * l) }

// Edge is a side of the triangle of stability.
type Edge int

// The edges, by what happens to a mode beyond them.
const (
	NoEdge Edge = iota
	EdgeD       // d ≤ 0, lower left: a root reaches +1 and the error never shrinks
	EdgeH       // h ≤ 0, top: the roots' product reaches 1 and swings stop dying out
	EdgeL       // l ≤ 0, lower right: a root reaches −1 and each step overshoots by more
)

// Crossed is the edge that an unstable mode lies farthest beyond, and NoEdge for a stable one.
func (m Mode) Crossed() Edge {
	switch {
	case m.Stable():
		return NoEdge
	case m.L <= min(m.D, m.H):
		return EdgeL
	case m.H <= m.D:
		return EdgeH
	}
	return EdgeD
}
