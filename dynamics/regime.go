package dynamics

import "math"

// Rough is Custom in double precision, for maps of many methods. Beside a double root its rate keeps
// only half its digits.
func Rough(kappa, l float64, p Parameters) Method {
	at := func(lambda float64) Mode {
		d := p.Alpha * lambda
		mode := NewMode(d, 1-p.Beta+p.Gamma*d, 2*(1+p.Beta)-(1+2*p.Gamma)*d)
		mode.Lambda = lambda
		return mode
	}
	atM, atL := at(l/kappa), at(l)
	return Method{p, kappa, l, atM, atL, Rate{max(atM.Rho(), atL.Rho()), min(atM.Gap(), atL.Gap())}}
}

// Regime is what a method's error is seen to do.
type Regime string

// The regimes. A method is in the first that describes it.
const (
	Diverges Regime = "diverges" // or never settles
	Zigzags  Regime = "zigzags"  // the larger root at L is negative, so that mode flips sign each step
	Swings   Regime = "swings"   // the roots at m are complex, so that mode passes the minimum and comes back
	Creeps   Regime = "creeps"   // the mode at m is overdamped
)

// Regime sorts the method.
func (m Method) Regime() Regime {
	switch {
	case !m.Stable():
		return Diverges
	case m.AtL.Real() && m.AtL.B > 0:
		return Zigzags
	case !m.AtM.Real():
		return Swings
	}
	return Creeps
}

// Onsets gives the αλ from which a mode with this β and γ > −1 swings, NaN if it never does, and that
// from which it zigzags. The roots meet where (1+γ)·αλ − 2√(αλ) + 1 − β = 0.
func Onsets(beta, gamma float64) (swings, zigzags float64) {
	zigzags = (1 + beta) / (1 + gamma) // where b = 0
	square := beta - gamma*(1-beta)
	if square <= 0 {
		return math.NaN(), zigzags
	}
	sum := 1 + math.Sqrt(square)
	first, second := (1-beta)/sum, sum/(1+gamma)
	return first * first, max(zigzags, second*second)
}
