package front

import (
	"context"
	"math"

	"rhoscope/dynamics"
	"rhoscope/dynamics/certify"
	"rhoscope/dynamics/parallel"
)

// Smooth is a design problem for every function with curvature from L/Kappa to L. A method's rate is what
// certify.Rate proves, and its J is certify.TightNoise's bound, for one coordinate at σ = 1. It is comparable.
type Smooth struct {
	Kappa, L float64
	Noise    dynamics.NoiseModel
}

// Fastest is the least settling time that can be asked for, that of triple momentum.
func (p Smooth) Fastest() float64 { return math.Sqrt(p.Kappa) }

// Priced returns the method with its J, which is +Inf if nothing is proved.
func (p Smooth) Priced(ctx context.Context, m dynamics.Method) Design {
	return p.priced(ctx, m, certify.DefaultMemory)
}

func (p Smooth) priced(ctx context.Context, m dynamics.Method, memory int) Design {
	tight, ok := certify.TightNoise(ctx, m, memory)
	if !ok {
		return Design{m, math.Inf(1)}
	}
	return Design{m, dynamics.Settle(m, m.Ends(2), dynamics.Noise{Model: p.Noise, Sigma: 1}).Scale(tight.Bound)}
}

// stage is a search with so much memory, from a simplex of this size.
type stage struct {
	memory, tries int
	size          float64
}

// A short memory is quick, and finds the valley.
var rough, again, polish = stage{3, 70, 0.5}, stage{3, 40, 0.1}, stage{certify.DefaultMemory, 70, 0.1}

// Best is the quietest design that a local search finds among those proved to settle in at most ts, which is taken
// to be at least Fastest. It is never louder than the robust accelerated method. The only error is the context's.
func (p Smooth) Best(ctx context.Context, ts float64) (Design, error) {
	return p.design(ctx, ts, true), ctx.Err()
}

// Curve is Best at each of some rising settling times, for drawing. Its search is shorter, so a J may be 1% or so higher.
func (p Smooth) Curve(ctx context.Context, times []float64) ([]Design, error) {
	designs := make([]Design, len(times))
	err := parallel.For(ctx, len(times), func(_, i int) { designs[i] = p.design(ctx, times[i], false) })
	for i := 1; i < len(designs); i++ {
		designs[i] = quieter(designs[i], designs[i-1])
	}
	return designs, err
}

func quieter(a, b Design) Design {
	if b.J < a.J {
		return b
	}
	return a
}

func (p Smooth) design(ctx context.Context, ts float64, polished bool) Design {
	published := p.Priced(ctx, dynamics.RobustAccelerated.Method(p.Kappa, p.L, ts))
	if ts <= p.Fastest()*(1+1e-8) {
		return published
	}
	s := p.newDescent(ctx, ts)
	best := quieter(s.from(ctx, s.inside, rough), s.from(ctx, p.secondValley(ts), stage{rough.memory, rough.tries, 0.15}))
	if !math.IsInf(best.J, 1) {
		best = p.Priced(ctx, s.settled(ctx, best, again).Method)
	}
	if polished && !math.IsInf(best.J, 1) {
		best = s.settled(ctx, best, polish)
	}
	if least, _ := dynamics.GradientReduced.SettlingRange(p.Kappa); least <= ts { // its closed form outlasts the solver
		published = quieter(published, p.Priced(ctx, dynamics.GradientReduced.Method(p.Kappa, p.L, ts)))
	}
	return quieter(published, best)
}

// secondValley is near where J has another minimum. Under gradient noise that has a short step, a nearly double root
// at m and a long look-ahead. Otherwise it has a step near 4/L, with β near −1.
func (p Smooth) secondValley(ts float64) point {
	if p.Noise == dynamics.GradientNoise {
		return point{math.Log(1.45 * p.Kappa / ts / ts), math.Log(2.3 / ts), math.Log(min(1.5, (0.6*p.Kappa+1)/ts))}
	}
	return point{math.Log(3.6), math.Log(1.95), math.Log(0.1)}
}

// descent looks through the methods that are proved to have the rate ρ.
type descent struct {
	Smooth
	rho    float64
	inside point   // a method with time to spare
	room   float64 // about how far the others lie from it, if that is less than 1
}

func (p Smooth) newDescent(ctx context.Context, ts float64) descent {
	s := descent{Smooth: p, rho: math.Nextafter(1-(1+1e-9)/ts, 0), room: min(1, 2*math.Log(ts/p.Fastest()))}
	sooner := max(0.8*ts, math.Sqrt(p.Fastest()*ts))
	inside := p.priced(ctx, dynamics.RobustAccelerated.Method(p.Kappa, p.L, sooner), rough.memory)
	// A long step can be quieter: Nesterov's with α = 1/L, and with the β that settles at m in that time.
	beta := 0.0
	if sooner < p.Kappa {
		beta = (1 - 1/sooner) * (p.Kappa - sooner) / (p.Kappa - 1)
	}
	if long := dynamics.Custom(p.Kappa, p.L, 1/p.L, beta, beta); certify.HasRate(long, s.rho) {
		inside = quieter(inside, p.priced(ctx, long, rough.memory))
	}
	s.inside = placeOf(inside.Method)
	return s
}

// from goes downhill. A method that is too slow stands for the last that is not on the way to it from
// inside, so that the search can slide along the edge, where the optimum usually is.
func (s descent) from(ctx context.Context, start point, how stage) Design {
	const outside = 0.01 // what leaving the edge costs, so that the search stays near it
	best := Design{J: math.Inf(1)}
	nelderMead(ctx, start, how.size*s.room, how.tries, func(x point) float64 {
		share := s.allowed(x)
		m := s.at(s.inside.towards(x, share))
		if !certify.HasRate(m, s.rho) { // rounding has left no time to spare
			return math.Inf(1)
		}
		tried := s.priced(ctx, m, how.memory)
		best = quieter(best, tried)
		return math.Log(tried.J) + outside*(1-share)
	})
	return best
}

// settled searches afresh for as long as that gains. A simplex collapses in the crease
// where the noise at m meets that at L, and a new one moves on along it.
func (s descent) settled(ctx context.Context, best Design, how stage) Design {
	for range 12 {
		before := best.J
		best = quieter(best, s.from(ctx, placeOf(best.Method), how))
		if best.J > (1-2e-4)*before {
			break
		}
	}
	return best
}

// allowed is the share of the way from inside to x that keeps the rate.
func (s descent) allowed(x point) float64 {
	low, high := 0.0, 1.0
	for share := high; high-low > 1e-6; share = (low + high) / 2 {
		if certify.HasRate(s.at(s.inside.towards(x, share)), s.rho) {
			low = share
		} else {
			high = share
		}
	}
	return low
}

// placeOf is the logarithms of αL and of the margins h at m and at L.
func placeOf(m dynamics.Method) point {
	return point{math.Log(m.AtL.D), math.Log(m.AtM.H), math.Log(m.AtL.H)}
}

func (p Smooth) at(x point) dynamics.Method {
	for i := range x {
		x[i] = math.Exp(max(-100, min(x[i], 2))) // no margin of a stable method is over 4
	}
	d, atM, atL, gamma := x[0], x[1], x[2], 0.0
	if p.Kappa > 1 {
		gamma = (atL - atM) * p.Kappa / (d * (p.Kappa - 1))
	}
	return dynamics.Custom(p.Kappa, p.L, d/p.L, 1-(atM-gamma*d/p.Kappa), gamma)
}
