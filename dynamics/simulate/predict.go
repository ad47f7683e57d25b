package simulate

import (
	"context"
	"math"
	"math/bits"

	"rhoscope/dynamics"
	"rhoscope/dynamics/spectrum"
)

// Radius95 is the number of standard deviations that hold 95% of a normal cloud in a plane.
var Radius95 = math.Sqrt(-2 * math.Log(0.05))

// Outlook is the law of one coordinate of a quadratic at a step t: it is normal.
type Outlook struct {
	Mean, Variance float64
	Average        float64 // the expected mean of its square over the steps 1…t
}

// Square is the expected square of the coordinate.
func (o Outlook) Square() float64 { return o.Mean*o.Mean + o.Variance }

// Outlook predicts the coordinate along one eigenvalue at step t ≥ 1, in time that grows as log t.
// For an unstable method it may overflow.
func (e Experiment) Outlook(level spectrum.Level, t int) Outlook {
	return outlook(e.Method.Mode(level), e.Steady().Power, e.X0, t)
}

func outlook(mode dynamics.Mode, power, x0 float64, t int) Outlook {
	s := stretchOf(uprightOf(mode), t)
	lean, sign := (mode.D+mode.H)/2, 1.0
	if mode.D > mode.L {
		lean, sign = -lean, float64(1-2*(t%2))
	}
	o := Outlook{Variance: power * s.sum.uu, Average: power * s.ramp.uu / s.n}
	if x0 != 0 { // from rest, x_k = x₀·(p_k + lean·u_k)
		o.Mean = x0 * sign * (s.p + lean*s.u)
		o.Average += (x0*x0*(s.sum.pp+2*lean*s.sum.pu+lean*lean*s.sum.uu-1) + o.Mean*o.Mean) / s.n
	}
	return o
}

// Predicted is the expected value of Result.J on the quadratic, for a stable method: the sum of
// Outlook.Average over the spectrum. The only error is the context's.
func (e Experiment) Predicted(ctx context.Context) (float64, error) {
	const forgotten = 60 // settling times after which what is left of the start is below rounding
	sum := e.Spectrum.Sum
	if float64(e.Steps)*e.Method.Gap > forgotten {
		sum = e.Spectrum.SumSmooth // the term is now Ĵ(λ) less a rational function over Steps
	}
	return sum(ctx, func(levels []spectrum.Level) float64 { return e.Average(levels, e.Steps) })
}

// Average is the sum of Outlook.Average over some levels, such as a spectrum's Summary.
func (e Experiment) Average(levels []spectrum.Level, t int) (sum float64) {
	power := e.Steady().Power
	for _, level := range levels {
		sum += level.Count * outlook(e.Method.Mode(level), power, e.X0, t).Average
	}
	return sum
}

// stretch sums up a mode's motion over the steps k < n. With the roots μ₁ and μ₂, the motion is
// p_k = (μ₁ᵏ + μ₂ᵏ)/2 and the impulse response u_k = (μ₁ᵏ − μ₂ᵏ)/(μ₁ − μ₂), which add like a
// cosine and a sine. So two stretches join in constant time.
type stretch struct {
	n, p, u   float64  // p and u are those at k = n
	sum, ramp products // ramp weighs step k by n − k
}

type products struct{ pp, pu, uu float64 }

func (a products) plus(weight float64, b products) products {
	return products{a.pp + weight*b.pp, a.pu + weight*b.pu, a.uu + weight*b.uu}
}

// after is the products of the same steps once they follow a stretch that ends at p and u; w is delta·u.
func (a products) after(p, u, w float64) products {
	return products{p*p*a.pp + 2*p*w*a.pu + w*w*a.uu, p*u*a.pp + (p*p+u*w)*a.pu + p*w*a.uu, u*u*a.pp + 2*p*u*a.pu + p*p*a.uu}
}

// extend appends next, which may be s itself. delta is (μ₁ − μ₂)²/4.
func (s *stretch) extend(next *stretch, delta float64) {
	p, u, w := s.p, s.u, delta*s.u
	s.ramp = s.ramp.plus(next.n, s.sum).plus(1, next.ramp.after(p, u, w))
	s.sum = s.sum.plus(1, next.sum.after(p, u, w))
	s.n, s.p, s.u = s.n+next.n, p*next.p+w*next.u, u*next.p+p*next.u
}

// uprightOf flips the sign of both roots if D > L. That changes no square, and leaves sums that do not cancel.
func uprightOf(mode dynamics.Mode) dynamics.Mode {
	return dynamics.NewMode(min(mode.D, mode.L), mode.H, max(mode.D, mode.L))
}

// deltaOf is (μ₁ − μ₂)²/4 for a mode with D ≤ L.
func deltaOf(mode dynamics.Mode) float64 {
	return math.FMA(mode.D-mode.H, (mode.D-mode.H)/4, -mode.D*mode.A)
}

// stretchOf builds the first t steps of a mode with D ≤ L by repeated doubling.
func stretchOf(mode dynamics.Mode, t int) stretch {
	const drifts = 1 << 12 // the error of doubling grows as n, so longer stretches end on the closed form
	delta := deltaOf(mode)
	one := stretch{n: 1, p: -mode.B / 2, u: 1, sum: products{pp: 1}, ramp: products{pp: 1}}
	s := one
	for bit := bits.Len(uint(t)) - 2; bit >= 0; bit-- {
		s.extend(&s, delta)
		if t>>bit&1 == 1 {
			s.extend(&one, delta)
		}
		if s.n > drifts {
			response := mode.Response()
			s.u = response.Impulse(s.n)
			s.p = response.Balanced(s.n) - (mode.D+mode.H)/2*s.u
		}
	}
	return s
}
