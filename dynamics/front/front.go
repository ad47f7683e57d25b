// Package front finds the two-step method with the least noise J on a given spectrum, among all
// that settle in a given time. Over all settling times those methods form the front that the
// bounds of Theorems 3.1 to 3.4 enclose.
package front

import (
	"context"
	"math"

	"rhoscope/dynamics"
	"rhoscope/dynamics/parallel"
	"rhoscope/dynamics/spectrum"
)

// Restriction says which methods compete. All but Any keep to what optimiser libraries offer.
type Restriction string

// The restrictions.
const (
	Any       Restriction = "any"
	HeavyBall Restriction = "heavy-ball" // γ = 0 and 0 ≤ β < 1
	Nesterov  Restriction = "nesterov"   // γ = β and 0 ≤ β ≤ 1
	Gradient  Restriction = "gradient"   // β = γ = 0
)

// Quickest is the tuning with the least settling time under the restriction.
func (r Restriction) Quickest() dynamics.Tuning {
	switch r {
	case Nesterov:
		return dynamics.Nesterov
	case Gradient:
		return dynamics.Gradient
	default:
		return dynamics.HeavyBall
	}
}

// Problem is what a design is for. It is comparable.
type Problem struct {
	Spectrum spectrum.Spectrum
	Noise    dynamics.NoiseModel // with σ = 1: the size of the noise scales J and changes no design
	Restrict Restriction
	// Margin ≥ 0 asks that the rate hold for eigenvalues up to (1 + Margin)·L. J is still that of Spectrum.
	Margin float64
}

// Design is a method for the problem's spectrum, and its J.
type Design struct {
	Method dynamics.Method
	J      float64
}

// Settle is a method's steady state on the problem's spectrum.
func (p *Problem) Settle(m dynamics.Method) *dynamics.Steady {
	return dynamics.Settle(m, p.Spectrum, dynamics.Noise{Model: p.Noise, Sigma: 1})
}

// wide is κ and L with the margin.
func (p Problem) wide() (kappa, l float64) {
	return p.Spectrum.Kappa() * (1 + p.Margin), p.Spectrum.L() * (1 + p.Margin)
}

// Fastest is the least settling time that can be asked for.
func (p Problem) Fastest() float64 {
	kappa, _ := p.wide()
	switch p.Restrict {
	case Nesterov:
		return math.Sqrt(3*kappa+1) / 2
	case Gradient:
		return (kappa + 1) / 2
	default:
		return dynamics.LeastSettlingTime(kappa)
	}
}

// The steps of each search along a line.
const exactSteps, drawingSteps = 22, 12

// Best is the design with the least J among those that settle in at most ts, which is taken to be at
// least Fastest. Its parameters have that rate as they stand, rounded, except within rounding of
// Fastest. J is good to about six digits and, the optimum being flat, the parameters to about three.
// The only error is the context's.
func (p Problem) Best(ctx context.Context, ts float64) (Design, error) {
	levels, err := p.Spectrum.Condensed(ctx, 3)
	if err != nil {
		return Design{}, err
	}
	method := p.design(ctx, levels, ts, exactSteps)
	if err := ctx.Err(); err != nil {
		return Design{}, err
	}
	j, err := p.Settle(method).J(ctx)
	return Design{method, j}, err
}

// Curve is Best at each of some settling times, for drawing. It searches more coarsely, so each J
// may be a few parts in a thousand high.
func (p Problem) Curve(ctx context.Context, times []float64) ([]Design, error) {
	coarse, err := p.Spectrum.Condensed(ctx, 0)
	if err != nil {
		return nil, err
	}
	fine, err := p.Spectrum.Condensed(ctx, 4)
	if err != nil {
		return nil, err
	}
	designs := make([]Design, len(times))
	err = parallel.For(ctx, len(times), func(_, i int) {
		method := p.design(ctx, coarse, times[i], drawingSteps)
		designs[i] = Design{method, p.Settle(method).Sum(fine)}
	})
	return designs, err
}

func (p Problem) design(ctx context.Context, levels []spectrum.Level, ts float64, steps int) dynamics.Method {
	kappa, l := p.wide()
	if ts <= p.Fastest()*(1+1e-12) { // only one method is this fast
		only := p.Restrict.Quickest().Method(kappa, l, 0)
		if p.Margin == 0 {
			return only
		}
		return p.method(parameters{only.Alpha, only.Beta, only.Gamma})
	}
	// The optimum is usually on the edge of what is allowed, and rounding may put it outside. So the search
	// keeps a hair's breadth inside, and a result that is still too slow, as one in a corner can be,
	// is drawn towards a faster method by the least share that brings it back.
	inside := newSearch(p, levels, max(ts/2, (ts+p.Fastest())/2), steps).shortestStep()
	var best parameters
	for _, spare := range []float64{1e-13, 1e-9} {
		best = newSearch(p, levels, max(ts*(1-spare), (ts+p.Fastest())/2), steps).run(ctx)
		for share := 0.0; share < 1e-2; share = max(4*share, 1e-16) {
			if x := best.towards(inside, share); dynamics.Custom(kappa, l, x.alpha, x.beta, x.gamma).SettlingTime() <= ts {
				return p.method(x)
			}
		}
	}
	return p.method(best)
}

func (p Problem) method(x parameters) dynamics.Method {
	return dynamics.Custom(p.Spectrum.Kappa(), p.Spectrum.L(), x.alpha, x.beta, x.gamma)
}

type parameters struct{ alpha, beta, gamma float64 }

// towards moves a share of the way to other in α, β and αγ, in which every mode moves in a straight
// line. Where both have γ = β, so has the result.
func (x parameters) towards(other parameters, share float64) parameters {
	mixed := parameters{alpha: x.alpha + share*(other.alpha-x.alpha), beta: x.beta + share*(other.beta-x.beta)}
	mixed.gamma = x.gamma + share*other.alpha/mixed.alpha*(other.gamma-x.gamma)
	if x.gamma == x.beta && other.gamma == other.beta {
		mixed.gamma = mixed.beta
	}
	return mixed
}
