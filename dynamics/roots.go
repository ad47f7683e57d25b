package dynamics

import "math"

// Roots are those of z² + Bz + A: the larger of two real ones first, and the upper of a complex pair.
func (m Mode) Roots() [2]complex128 {
	if !m.Real() {
		return [2]complex128{complex(-m.B/2, -m.split/2), complex(-m.B/2, m.split/2)}
	}
	larger := math.Copysign(m.Rho(), -m.B)
	if larger == 0 {
		return [2]complex128{}
	}
	return [2]complex128{complex(larger, 0), complex(m.A/larger, 0)}
}
