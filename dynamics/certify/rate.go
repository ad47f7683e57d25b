package certify

import (
	"math"

	"rhoscope/dynamics"
)

// Rate returns the least ρ for which ‖x_t‖ ≤ const·ρᵗ can be proved on the whole class with the
// sector and the weighted off-by-one constraint of Lessard, Recht and Packard (2016), or false
// if no ρ < 1 can. It errs upwards, by about 1e-13.
func Rate(m dynamics.Method) (rho float64, ok bool) {
	if !Converges(m) {
		return 0, false
	}
	if m.Kappa == 1 { // the class is one quadratic
		return m.Rho, true
	}
	low, high := 0.0, 1.0
	for range 53 {
		if mid := (low + high) / 2; onCircle(m, mid).passes() {
			high = mid
		} else {
			low = mid
		}
	}
	return max(high, m.Rho), high < 1
}

// Converges reports whether Rate proves any rate.
func Converges(m dynamics.Method) bool { return HasRate(m, 1) }

// HasRate reports whether Rate's test proves this ρ.
func HasRate(m dynamics.Method, rho float64) bool { return m.Stable() && onCircle(m, rho).passes() }

// SectorHolds reports whether the sector alone proves convergence (the circle criterion), which is
// when the Sector test is feasible.
func SectorHolds(m dynamics.Method) bool {
	c := onCircle(m, 1)
	_, failed := c.violation(1)
	return c.inside && !failed
}

// circle is the frequency-domain form of the rate's matrix inequality, by the KYP lemma.
// With χ_λ the characteristic polynomial at λ, it asks that Re[(1 − h/z)·χ_L(z)/χ_m(z)] > 0 on
// |z| = ρ for some h in [0, ρ²]. Putting z = ρ(1 + iω)/(1 − iω), s = ω² and k = (ρ − h)/(ρ + h)
// makes that k·(R + s·I) + s·(R − I) > 0 for all s ≥ 0: a cubic in s.
type circle struct {
	rho    float64
	inside bool       // χ_m and χ_L have their roots inside the circle
	r      [3]float64 // R(s), lowest power first
	i      [2]float64 // I(s)
}

func onCircle(m dynamics.Method, rho float64) circle {
	jury := func(lambda float64) (atRho, middle, atMinusRho float64) {
		step := m.Alpha * lambda
		chi := func(z float64) float64 { return (z-1)*(z-m.Beta) + step*(z+m.Gamma*(z-1)) }
		return chi(rho), 2 * (math.FMA(rho, rho, -m.Beta) + m.Gamma*step), chi(-rho)
	}
	m0, m1, m2 := jury(m.M())
	l0, l1, l2 := jury(m.L)
	return circle{
		rho: rho, inside: min(m0, m1, m2, l0, l1, l2) > 0,
		r: [3]float64{l0 * m0, l1*m1 - l0*m2 - l2*m0, l2 * m2},
		i: [2]float64{l1*m0 - m1*l0, m1*l2 - l1*m2},
	}
}

// passes bisects for a k that works. Each failing s says which way to go, since the cubic is linear in k.
func (c circle) passes() bool {
	if !c.inside {
		return false
	}
	low, high := (1-c.rho)/(1+c.rho), 1.0
	for k, tries := low, 0; tries < 60; k, tries = (low+high)/2, tries+1 {
		s, failed := c.violation(k)
		switch {
		case !failed:
			return true
		case c.r[0]+s*(c.r[1]+c.i[0]+s*(c.r[2]+c.i[1])) > 0:
			low = k
		case tries == 0:
			return false
		default:
			high = k
		}
	}
	return false
}

// violation looks for an s ≥ 0 at which the cubic is negative. It is not at 0 or at infinity,
// which leaves its one local minimum.
func (c circle) violation(k float64) (s float64, found bool) {
	c0 := k * c.r[0]
	c1 := k*(c.r[1]+c.i[0]) + c.r[0] - c.i[0]
	c2 := k*(c.r[2]+c.i[1]) + c.r[1] - c.i[1]
	c3 := c.r[2]
	discriminant := c2*c2 - 3*c3*c1
	if discriminant < 0 || (c1 >= 0 && c2 >= 0) {
		return 0, false
	}
	if root := math.Sqrt(discriminant); c2 > 0 {
		s = -c1 / (c2 + root)
	} else {
		s = (root - c2) / (3 * c3)
	}
	return s, !(c0+s*(c1+s*(c2+s*c3)) > 0)
}
