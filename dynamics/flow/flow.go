// Package flow is the continuous-time limit of the momentum method (section 3.6 of the thesis):
// the accelerated flow
//
//	ẍ + (1−β)ẋ + ∇f(x + γẋ)/L = σ·w
//
// and the gradient flow ẋ + ∇f(x)/L = σ·w, on a quadratic f and with white noise w. The factor 1/L
// fixes the unit of time, so a flow depends on the Hessian only through λ/L.
package flow

import (
	"context"
	"math"
	"math/big"

	"rhoscope/dynamics"
	"rhoscope/dynamics/spectrum"
)

// NesterovKappa is the least κ at which Nesterov's flow exists.
const NesterovKappa = 4

// Flow is a flow for Hessians with the condition number Kappa. It is comparable.
type Flow struct {
	Beta, Gamma, Kappa float64
	// AtM and AtL are the modes at the ends of the spectrum, which decide stability and rate.
	AtM, AtL Mode
}

// Gradient is the first-order flow (3.41a). It is not the accelerated flow with β = γ = 0.
func Gradient(kappa float64) Flow {
	return Flow{Kappa: kappa, AtM: Mode{B: 1, A: 1 / kappa, FirstOrder: true}, AtL: Mode{B: 1, A: 1, FirstOrder: true}}
}

// Fastest is the flow (3.45) with the rate 1/√κ, which no flow beats, for v in [0, 1]. Its m end is
// critically damped, and v moves the damping of its L end from the least allowed to the most.
func Fastest(kappa, v float64) Flow {
	s := math.Sqrt(kappa)
	return Flow{1 + (v-2)/s, v * s, kappa, Mode{B: 2 / s, A: 1 / kappa}, ModeAt((2+v*(kappa-1))/s, 1)}
}

// HeavyBall is the fastest flow with γ = 0.
func HeavyBall(kappa float64) Flow { return Fastest(kappa, 0) }

// Nesterov is the fastest flow with γ = β, for κ ≥ NesterovKappa.
func Nesterov(kappa float64) Flow {
	f := Fastest(kappa, (math.Sqrt(kappa)-2)/(kappa-1))
	f.Beta, f.AtL = f.Gamma, ModeAt(1, 1)
	return f
}

// Custom is the accelerated flow with any finite β and γ, which it takes as exact.
func Custom(kappa, beta, gamma float64) Flow {
	return Flow{beta, gamma, kappa, exactMode(kappa, beta, gamma), exactMode(1, beta, gamma)}
}

// exactMode is the mode at a = 1/κ in rational arithmetic, since a double root takes the square
// root of any rounding.
func exactMode(kappa, beta, gamma float64) Mode {
	const huge = 1e150 // its square is still finite
	exact := func(x float64) *big.Rat { return new(big.Rat).SetFloat64(x) }
	a := exact(kappa)
	a.Inv(a)
	b := exact(1)
	b.Sub(b, exact(beta)).Add(b, new(big.Rat).Mul(a, exact(gamma)))
	damping, _ := b.Float64()
	if math.Abs(damping) > huge {
		return ModeAt(min(max(damping, -math.MaxFloat64/4), math.MaxFloat64/4), 1/kappa)
	}
	square, _ := b.Mul(b, b).Sub(b, a.Mul(a, exact(4))).Float64()
	return Mode{B: damping, A: 1 / kappa, split: math.Copysign(math.Sqrt(math.Abs(square)), square)}
}

// Damped is the accelerated flow with this one's γ, and the β that gives its m end the damping b.
func (f Flow) Damped(b float64) Flow {
	a := f.AtM.A
	return Flow{1 - b + f.Gamma*a, f.Gamma, f.Kappa, ModeAt(b, a), ModeAt(b+f.Gamma*(1-a), 1)}
}

// Through gives the β and γ whose ends have the dampings bM and bL. At κ = 1, γ is taken as 0.
func Through(kappa, bM, bL float64) (beta, gamma float64) {
	if kappa > 1 {
		gamma = (bL - bM) * kappa / (kappa - 1)
	}
	return 1 - bM + gamma/kappa, gamma
}

// FirstOrder reports whether f is the gradient flow.
func (f Flow) FirstOrder() bool { return f.AtM.FirstOrder }

// Stable reports whether every mode decays.
func (f Flow) Stable() bool { return f.AtM.Stable() && f.AtL.Stable() }

// Slowest is the end with the smaller rate, m on a tie.
func (f Flow) Slowest() Mode {
	// The fastest flows tie exactly, which rounding must not undo.
	if rho := f.AtM.Rho(); f.AtL.Rho() < rho-1e-12*math.Abs(rho) {
		return f.AtL
	}
	return f.AtM
}

// Rho is the rate of the slowest mode. It is not positive when the flow is unstable.
func (f Flow) Rho() float64 { return f.Slowest().Rho() }

// SettlingTime is 1/ρ, or +Inf when the flow is unstable.
func (f Flow) SettlingTime() float64 { return 1 / max(f.Rho(), 0) }

// At is the mode at a = λ/L in [1/κ, 1].
func (f Flow) At(a float64) Mode { return f.Mode(spectrum.Place(f.AtM.A, 1, a)) }

// Mode is the mode at a level of a spectrum that has the flow's κ.
func (f Flow) Mode(level spectrum.Level) Mode {
	switch b, a := f.point(level); {
	case level.W == 0:
		return f.AtM
	case level.V == 0:
		return f.AtL
	case f.FirstOrder():
		return Mode{B: 1, A: a, FirstOrder: true}
	default:
		return ModeAt(b, a)
	}
}

func (f *Flow) point(level spectrum.Level) (b, a float64) {
	return level.V*f.AtM.B + level.W*f.AtL.B, level.V*f.AtM.A + level.W
}

// Variances is the J of a stable flow on some levels, for σ = 1.
func (f Flow) Variances(levels []spectrum.Level) (sum float64) {
	for _, level := range levels {
		b, a := f.point(level)
		sum += level.Count / (2 * a * b)
	}
	return sum
}

// J is the steady-state mean of ‖x − x*‖² for σ = 1 on a spectrum with the flow's κ, or +Inf for an
// unstable flow. It grows as σ². The only error is the context's.
func (f Flow) J(ctx context.Context, s spectrum.Spectrum) (float64, error) {
	if !f.Stable() {
		return math.Inf(1), nil
	}
	return s.SumSmooth(ctx, f.Variances)
}

// JRange is the least and the most J, for σ = 1, over all spectra of n eigenvalues from m to L.
func (f Flow) JRange(n int) dynamics.Range {
	if !f.Stable() {
		return dynamics.Range{Min: math.Inf(1), Max: math.Inf(1)}
	}
	atM, atL := f.AtM.Variance(), f.AtL.Variance()
	least := min(atM, atL)
	// With γ < 0 the product ab is a parabola in a, whose top may lie between the ends.
	if top := (f.Beta - 1) / (2 * f.Gamma); f.Gamma < 0 && f.AtM.A < top && top < 1 {
		least = f.At(top).Variance()
	}
	return dynamics.Extremes(n, atM, atL, least)
}

// Lower bounds J_min and J_max from below, for σ = 1 and every accelerated flow that has the
// settling time ts (Theorem 3.7).
func Lower(kappa float64, n int, ts float64) dynamics.Range {
	atM, anywhere := kappa*kappa/(4*ts), 1/(2*(ts+1/ts))
	return dynamics.Range{Min: atM + float64(n-1)*anywhere, Max: float64(n-1)*atM + anywhere}
}
