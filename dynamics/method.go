package dynamics

import (
	"math"
	"math/big"

	"rhoscope/dynamics/spectrum"
)

// Parameters are all that a step of the method needs.
type Parameters struct{ Alpha, Beta, Gamma float64 }

// Ahead is where the gradient is taken, after a step v has led to x.
func (p Parameters) Ahead(x, v float64) float64 { return x + p.Gamma*v }

// Step is the iteration: the step that follows v, given the gradient at Ahead and a kick of noise.
func (p Parameters) Step(v, gradient, kick float64) float64 {
	return p.Beta*v + kick - p.Alpha*gradient
}

// Rate is the factor ρ by which an error shrinks each step, and Gap is 1 − ρ. Each has full relative accuracy.
type Rate struct{ Rho, Gap float64 }

// SettlingTime is Ts = 1/(1−ρ), or +Inf when the error does not shrink.
func (r Rate) SettlingTime() float64 { return 1 / max(r.Gap, 0) }

// LogRho is log ρ, from whichever of ρ and 1−ρ holds more digits.
func (r Rate) LogRho() float64 {
	if math.Abs(r.Gap) < 0.5 {
		return math.Log1p(-r.Gap)
	}
	return math.Log(r.Rho)
}

// Method is a choice of α, β and γ for Hessians whose eigenvalues run from L/Kappa to L. It is
// comparable. Make one with Tuning.Method or Custom.
type Method struct {
	Parameters
	Kappa, L float64
	// AtM and AtL are the modes at the two ends, which decide stability and rate (Lemma 3.3).
	AtM, AtL Mode
	Rate     // without noise; Settle has the last word on stability and rate
}

// Custom is the method with the given finite parameters, α > 0. It takes them as exact, and works
// out the two ends in extended precision, since a double root takes the square root of any rounding.
func Custom(kappa, l, alpha, beta, gamma float64) Method {
	d := extended(alpha)
	d.Mul(d, extended(l))
	atL, rhoL := exactMode(d, beta, gamma)
	atM, rhoM := exactMode(d.Quo(d, extended(kappa)), beta, gamma)
	atM.Lambda, atL.Lambda = l/kappa, l
	return Method{Parameters{alpha, beta, gamma}, kappa, l, atM, atL, Rate{max(rhoM, rhoL), min(atM.Gap(), atL.Gap())}}
}

func extended(x float64) *big.Float { return new(big.Float).SetPrec(256).SetFloat64(x) }

// farthest bounds a mode's coordinates, so that sums of them are finite. A mode so far out is unstable.
const farthest = 1e300

// exactMode is the mode with αλ = d, and its rate, which unlike the mode may overflow.
func exactMode(d *big.Float, beta, gamma float64) (Mode, float64) {
	plus := func(x, y *big.Float) *big.Float { return new(big.Float).Add(x, y) }
	minus := func(x, y *big.Float) *big.Float { return new(big.Float).Sub(x, y) }
	times := func(x, y *big.Float) *big.Float { return new(big.Float).Mul(x, y) }
	round := func(x *big.Float) float64 { f, _ := x.Float64(); return f }
	near := func(x *big.Float) float64 { return min(max(round(x), -farthest), farthest) }

	one := extended(1)
	a := minus(extended(beta), times(extended(gamma), d))
	b := minus(minus(d, one), a)
	square := minus(times(b, b), times(extended(4), a))
	split := new(big.Float).SetPrec(64)
	split.Sqrt(split.Abs(square))
	if square.Sign() < 0 {
		split.Neg(split)
	}
	mode := Mode{B: near(b), A: near(a), D: near(d), H: near(minus(one, a)), L: near(minus(plus(one, a), b)), split: near(split)}
	return mode, Mode{B: round(b), A: round(a), split: round(split)}.Rho()
}

// Through gives the parameters whose segment has its L end at the point (bL, aL) and its m end at
// the height aM. The m end has no other freedom, because its margin d is 1/κ of the L end's. α is
// positive when 1 + aL + bL is. At κ = 1 the ends are one point, and γ is taken as 0.
func Through(kappa, l, aM, bL, aL float64) (alpha, beta, gamma float64) {
	d := 1 + aL + bL
	if kappa > 1 && d != 0 {
		gamma = (aM - aL) * kappa / (d * (kappa - 1))
	}
	return d / l, aL + gamma*d, gamma
}

// M is the smallest eigenvalue.
func (m Method) M() float64 { return m.AtM.Lambda }

// Stable reports whether every mode converges.
func (m Method) Stable() bool { return m.AtM.Stable() && m.AtL.Stable() }

// Ends is a spectrum of n ≥ 2 eigenvalues at m and L, for what depends on no others.
func (m Method) Ends(n int) spectrum.Spectrum { return spectrum.Low(m.Kappa, m.L, n) }

// Slowest is the end with the larger rate, m on a tie. When the method is unstable it is the end
// that diverges faster, and its Crossed says through which edge.
func (m Method) Slowest() Mode {
	if m.AtL.Gap() < m.AtM.Gap() {
		return m.AtL
	}
	return m.AtM
}

// Headroom is the share by which the largest eigenvalue may exceed L before a stable method
// diverges, and the edge that it then crosses.
func (m Method) Headroom() (float64, Edge) {
	byL := m.AtL.L / (max(1+2*m.Gamma, 0) * m.AtL.D)
	if byH := m.AtL.H / (max(-m.Gamma, 0) * m.AtL.D); byH < byL {
		return byH, EdgeH
	}
	return byL, EdgeL
}

// StableAlphas is the open range of α that is stable with this β and γ. It is empty unless Min < Max.
func (m Method) StableAlphas() Range {
	r := Range{0, math.Inf(1)}
	for _, lambda := range []float64{m.M(), m.L} { // the margins h and l are affine in α
		r = r.wherePositive(1-m.Beta, m.Gamma*lambda).wherePositive(1+m.Beta, -(0.5+m.Gamma)*lambda)
	}
	return r
}

// StableBetas is the same for β, with this α and either this γ or, if tied, γ = β.
func (m Method) StableBetas(tied bool) Range {
	r := Range{math.Inf(-1), math.Inf(1)}
	for _, d := range []float64{m.AtM.D, m.AtL.D} {
		if tied {
			r = r.wherePositive(1, d-1).wherePositive(1-d/2, 1-d)
		} else {
			r = r.wherePositive(1+m.Gamma*d, -1).wherePositive(1-(0.5+m.Gamma)*d, 1)
		}
	}
	return r
}

// wherePositive narrows r to the x at which offset + slope·x > 0.
func (r Range) wherePositive(offset, slope float64) Range {
	switch {
	case slope > 0:
		r.Min = max(r.Min, -offset/slope)
	case slope < 0:
		r.Max = min(r.Max, -offset/slope)
	case offset <= 0:
		r.Max = math.Inf(-1)
	}
	return r
}

// At is the mode at an eigenvalue λ in [m, L].
func (m Method) At(lambda float64) Mode { return m.Mode(spectrum.Place(m.M(), m.L, lambda)) }

// Mode is the mode at a level of a spectrum that has the method's κ and L.
func (m Method) Mode(level spectrum.Level) Mode {
	switch {
	case level.W == 0:
		return m.AtM
	case level.V == 0:
		return m.AtL
	}
	d, h, l := m.margins(level.V, level.W)
	if m.AtM.H == m.AtL.H {
		h = m.AtM.H
	}
	mode := NewMode(d, h, l)
	mode.Lambda = level.Lambda
	return mode
}

// margins interpolates between the ends: every margin is affine in λ.
func (m *Method) margins(v, w float64) (d, h, l float64) {
	return v*m.AtM.D + w*m.AtL.D, v*m.AtM.H + w*m.AtL.H, v*m.AtM.L + w*m.AtL.L
}

// RateTriangle gives the corners (b, a) of the triangle of modes with a rate of at most ρ (Lemma 3.2):
// upper left, upper right, bottom. With ρ = 1 it is the triangle of stability.
func RateTriangle(rho float64) [3][2]float64 {
	square := rho * rho
	return [3][2]float64{{-2 * rho, square}, {2 * rho, square}, {0, -square}}
}
