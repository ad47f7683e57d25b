package dynamics

import (
	"fmt"
	"math"
)

// Tuning is a rule that picks α, β and γ from κ and L and, for a family, a settling time.
type Tuning string

// The named tunings.
const (
	Gradient         Tuning = "gradient"          // the fastest on quadratics (Table 2.2)
	HeavyBall        Tuning = "heavy-ball"        // likewise
	Nesterov         Tuning = "nesterov"          // likewise
	GradientStandard Tuning = "gradient-standard" // α = 1/L (Table 2.1)
	NesterovStandard Tuning = "nesterov-standard" // likewise
	TripleMomentum   Tuning = "triple-momentum"

	HeavyBallFamily  Tuning = "heavy-ball-family"  // (3.32)
	NesterovFamily   Tuning = "nesterov-family"    // (3.38)
	GradientReduced  Tuning = "gradient-reduced"   // (3.39)
	HeavyBallReduced Tuning = "heavy-ball-reduced" // (3.40)
	RobustMomentum   Tuning = "robust-momentum"
	// RobustAccelerated is Van Scoy and Lessard's (arXiv:2109.05059). Its rate holds beyond quadratics.
	RobustAccelerated Tuning = "robust-accelerated"
)

// Tunings lists every named tuning, the families last.
func Tunings() []Tuning {
	return []Tuning{
		Gradient, HeavyBall, Nesterov, GradientStandard, NesterovStandard, TripleMomentum,
		HeavyBallFamily, NesterovFamily, GradientReduced, HeavyBallReduced, RobustMomentum, RobustAccelerated,
	}
}

// IsFamily reports whether the tuning takes a settling time.
func (t Tuning) IsFamily() bool {
	switch t {
	case HeavyBallFamily, NesterovFamily, GradientReduced, HeavyBallReduced, RobustMomentum, RobustAccelerated:
		return true
	default:
		return false
	}
}

// LooksAhead reports whether the tuning is one of Nesterov's, with γ = β.
func (t Tuning) LooksAhead() bool {
	return t == Nesterov || t == NesterovStandard || t == NesterovFamily
}

// SettlingRange is the closed range of settling times that the tuning reaches at κ. The upper end
// may be +Inf, and the ends are equal for a tuning that is not a family.
func (t Tuning) SettlingRange(kappa float64) (least, most float64) {
	s, q := math.Sqrt(kappa), math.Sqrt(3*kappa+1)
	switch t {
	case HeavyBallFamily, HeavyBallReduced:
		return (s + 1) / 2, math.Inf(1)
	case NesterovFamily:
		return q / 2, (kappa + 1) / 2
	case GradientReduced:
		return (kappa + 1) / 2, math.Inf(1)
	case RobustMomentum:
		return s, kappa
	case RobustAccelerated:
		return s, math.Inf(1)
	default:
		ts := t.Method(kappa, 1, 0).SettlingTime()
		return ts, ts
	}
}

// rate is ρ with g = 1−ρ and p = 1+ρ.
type rate struct{ rho, g, p float64 }

func newRate(rho, g float64) rate { return rate{rho, g, 1 + rho} }

// double is the mode with a double root at ρ.
func (r rate) double() Mode {
	return Mode{B: -2 * r.rho, A: r.rho * r.rho, D: r.g * r.g, H: r.g * r.p, L: r.p * r.p}
}

// single is the mode with roots ρ and 0.
func (r rate) single() Mode { return Mode{B: -r.rho, D: r.g, H: 1, L: r.p, split: r.rho} }

// withSquare is the mode with roots ρ and ρ².
func (r rate) withSquare() Mode {
	rho, square := r.rho, r.rho*r.rho
	return Mode{
		B: -rho * r.p, A: rho * square, split: rho * r.g,
		D: r.g * r.g * r.p, H: r.g * (r.p + square), L: r.p * (1 + square),
	}
}

// mirrored is the mode with the opposite roots.
func (m Mode) mirrored() Mode {
	m.B, m.D, m.L = -m.B, m.L, m.D
	return m
}

// Method is the tuning's method for κ ≥ 1 and L > 0. A family brings the finite ts into its
// SettlingRange; the other tunings ignore it. It panics if t is not one of Tunings.
func (t Tuning) Method(kappa, l, ts float64) Method {
	var m Method
	if t.IsFamily() {
		least, most := t.SettlingRange(kappa)
		m = t.member(kappa, min(max(ts, least), most))
	} else {
		m = t.fixed(kappa)
	}
	m.Alpha, m.Kappa, m.L = m.AtL.D/l, kappa, l
	m.AtM.Lambda, m.AtL.Lambda = l/kappa, l
	return m
}

func (r rate) method(beta, gamma float64, atM, atL Mode) Method {
	return Method{Parameters: Parameters{Beta: beta, Gamma: gamma}, AtM: atM, AtL: atL, Rate: Rate{r.rho, r.g}}
}

func (t Tuning) fixed(kappa float64) Method {
	s, q := math.Sqrt(kappa), math.Sqrt(3*kappa+1)
	standard := newRate((kappa-1)/(s*(s+1)), 1/s)
	switch t {
	case Gradient:
		r := newRate((kappa-1)/(kappa+1), 2/(kappa+1))
		return r.method(0, 0, r.single(), r.single().mirrored())
	case HeavyBall:
		r := newRate((kappa-1)/((s+1)*(s+1)), 2/(s+1))
		return r.method(r.rho*r.rho, 0, r.double(), r.double().mirrored())
	case Nesterov:
		r := newRate(3*(kappa-1)/(q*(q+2)), 2/q)
		beta, third := r.rho/(1+r.g), r.rho/3
		return r.method(beta, beta, r.double(), NewMode(r.p*(1-third), 1+r.rho*third, r.g*(1+third)))
	case GradientStandard:
		r := newRate((kappa-1)/kappa, 1/kappa)
		return r.method(0, 0, r.single(), NewMode(1, 1, 1))
	case NesterovStandard:
		r := standard
		beta := r.rho / (1 + r.g)
		return r.method(beta, beta, r.double(), NewMode(1, 1, 1))
	case TripleMomentum:
		r := standard
		beta := r.rho * r.rho / (1 + r.g)
		return r.method(beta, beta/r.p, r.withSquare(), r.single().mirrored())
	default:
		panic(fmt.Sprintf("dynamics: unknown tuning %q", string(t)))
	}
}

func (t Tuning) member(kappa, ts float64) Method {
	r := newRate((ts-1)/ts, 1/ts)
	rho, g, p := r.rho, r.g, r.p
	ratio := 2*ts - 1 // p/g
	switch t {
	case GradientReduced:
		return r.method(0, 0, r.single(), NewMode(kappa*g, 1, g*(2*ts-kappa)))
	case HeavyBallReduced:
		atL := NewMode(kappa*g*g, g*p, g*g*(math.FMA(ratio, ratio, -kappa)+1))
		return r.method(rho*rho, 0, r.double(), atL)
	case HeavyBallFamily:
		y := 2 * ratio / (kappa + ratio)
		atM := NewMode(g*y, g+rho*y, 2*kappa*p/(kappa+ratio))
		return r.method(rho*(kappa-ratio)/(kappa+ratio), 0, atM, atM.mirrored())
	case NesterovFamily:
		var c float64
		if e := (kappa - ratio) / ratio; e > 0 {
			c = 2 * e / (rho*e + math.Sqrt(rho*rho*e*e+4*e*g*(kappa-1)))
		}
		beta, y, z := c*rho/(1-c*rho), (1+c*g)*ratio/(kappa*(1+c)), c*rho/(1+c)
		return r.method(beta, beta, NewMode(g*y, g+rho*y, p*(2-y)), NewMode(p*(1-z), 1+rho*z, g*(1+z)))
	case RobustAccelerated:
		if kappa == 1 { // the formula is singular, and the two ends are one
			return r.method(rho*rho*rho, 0, r.withSquare(), r.withSquare())
		}
		spare := math.FMA(ts, ts, -kappa) * g * g // 1 − κg², which is 0 for triple momentum
		atL := NewMode(kappa*g*g*p, g*(3+rho+rho*kappa*g*p)/(2+g), g+p*spare*(3+rho)/(2+g))
		gamma := rho * (kappa*g*p + g*g - 2) / ((kappa - 1) * (2 + g) * g * p)
		return r.method(rho*rho*rho+gamma*g*g*p, gamma, r.withSquare(), atL)
	default:
		var share float64 // ρ³/(κ−1), which tends to 0 with κ−1
		if kappa > 1 {
			share = rho * rho * rho / (kappa - 1)
		}
		atL := NewMode(kappa*g*g*p, 1, g*g*(2*math.FMA(ts, ts, -kappa)+kappa*g))
		return r.method(kappa*share, share/(g*g*p), r.withSquare(), atL)
	}
}
