package flow

import "math"

// Mode is a flow along one eigenvalue: ẍ + B·ẋ + A·x = σw, with A = λ/L, (3.42c).
// A mode of the gradient flow is ẋ + A·x = σw instead, and has B = 1.
type Mode struct {
	B, A       float64
	FirstOrder bool

	// split is the distance between the roots of z² + Bz + A, negated when they are complex.
	split float64
}

// ModeAt is the second-order mode at the point (b, a).
func ModeAt(b, a float64) Mode {
	scale := max(1, math.Abs(b))
	square := (b/scale)*(b/scale) - 4*a/scale/scale
	return Mode{B: b, A: a, split: math.Copysign(scale*math.Sqrt(math.Abs(square)), square)}
}

// Stable reports whether the mode decays (Lemma 3.5).
func (m Mode) Stable() bool { return m.A > 0 && m.B > 0 }

// Real reports whether the mode moves without swinging.
func (m Mode) Real() bool { return m.split >= 0 }

// Frequency is the angular frequency of the mode's swings, or 0 if it has none.
func (m Mode) Frequency() float64 { return max(-m.split/2, 0) }

// Rho is the rate of the mode's decay, as e^(−ρτ). It is not positive when the mode is unstable.
func (m Mode) Rho() float64 {
	switch {
	case m.FirstOrder:
		return m.A
	case !m.Real():
		return m.B / 2
	case m.B > 0:
		return 2 * m.A / (m.B + m.split)
	}
	return (m.B - m.split) / 2
}

// Variance is Ĵ for σ = 1 (Theorem 3.6), and +Inf when the mode is unstable.
func (m Mode) Variance() float64 {
	if !m.Stable() {
		return math.Inf(1)
	}
	return 1 / (2 * m.A * m.B)
}

// Response is x at the time τ ≥ 0 without noise, from rest at x = 1. It may overflow when the mode
// is unstable.
func (m Mode) Response(tau float64) float64 {
	var shape float64
	switch {
	case m.FirstOrder:
		shape = 1
	case m.split == 0:
		shape = 1 + m.B*tau/2
	case m.split < 0:
		sin, cos := math.Sincos(m.split * tau / 2)
		shape = cos + m.B*sin/m.split
	default:
		shape = 1 - math.Expm1(-m.split*tau)*m.Rho()/m.split
	}
	return shape * math.Exp(-m.Rho()*tau)
}
