package dynamics

import (
	"context"
	"math"

	"rhoscope/dynamics/parallel"
	"rhoscope/dynamics/spectrum"
)

// Peak is the most that the error grows on its way to zero, over whole times and a spectrum.
type Peak struct {
	Value  float64 // at least 1, and +Inf for an unstable method
	Time   float64 // the first time that has it
	Lambda float64 // the eigenvalue that has it
	// Capped says that barely damped modes had too many crests to try, so that Value is a lower bound.
	Capped bool
}

const (
	ownCrests  = 16        // tried to learn a mode's own peak, even if it cannot be the highest
	modeCrests = 500_000   // tried at most in one mode
	allCrests  = 4_000_000 // and in all of them
	checkEvery = 1024      // crests between looks at the context
	rounding   = 1e-12     // the share by which a bound may pass the best and still be dismissed
	tie        = 1e-14     // heights this close are equal, whichever way a processor rounds
)

// Peak is the largest Growth: the worst case over all starts, (4.7). The spectrum must have the
// method's κ and L. The only error is the context's.
func (m Method) Peak(ctx context.Context, s spectrum.Spectrum) (Peak, error) {
	return m.peak(ctx, s, false)
}

// PeakBalanced is the largest size of Balanced: the worst case over starts from rest.
func (m Method) PeakBalanced(ctx context.Context, s spectrum.Spectrum) (Peak, error) {
	return m.peak(ctx, s, true)
}

// peakSearch is a branch and bound over the levels of a spectrum. The peak is often at m or L, but not always.
type peakSearch struct {
	method   Method
	spectrum spectrum.Spectrum
	balanced bool
	best     Peak
	crests   int
}

// probe is a solved mode.
type probe struct {
	Mode
	level spectrum.Level
	index int
	upper float64 // bounds its response at every t ≥ 2
}

func (m Method) peak(ctx context.Context, s spectrum.Spectrum, balanced bool) (Peak, error) {
	if !m.Stable() {
		return Peak{Value: math.Inf(1), Time: math.Inf(1), Lambda: m.Slowest().Lambda}, nil
	}
	p := peakSearch{method: m, spectrum: s, balanced: balanced, best: Peak{Value: 1, Lambda: m.M()}}
	if s.Len() > 0 {
		p.between(ctx, p.probe(ctx, 0), p.probe(ctx, s.Len()-1))
		return p.best, ctx.Err()
	}
	for level := range s.All() {
		p.solve(ctx, m.Mode(level))
		if p.spent(ctx) {
			break
		}
	}
	return p.best, ctx.Err()
}

func (p *peakSearch) probe(ctx context.Context, i int) probe {
	level := p.spectrum.At(i)
	mode := p.method.Mode(level)
	return probe{mode, level, i, p.solve(ctx, mode)}
}

// spent reports whether the search must end early.
func (p *peakSearch) spent(ctx context.Context) bool {
	p.best.Capped = p.best.Capped || p.crests > allCrests
	return p.crests > allCrests || parallel.Checkpoint(ctx) != nil
}

// between searches the levels between two solved ones, the more promising half first.
func (p *peakSearch) between(ctx context.Context, low, high probe) {
	if high.index-low.index < 2 || p.dismissed(&low, &high) || p.spent(ctx) {
		return
	}
	middle := p.probe(ctx, (low.index+high.index)/2)
	if high.upper > low.upper {
		p.between(ctx, middle, high)
		p.between(ctx, low, middle)
	} else {
		p.between(ctx, low, middle)
		p.between(ctx, middle, high)
	}
}

// dismissed reports whether no mode between two can beat the best so far.
func (p *peakSearch) dismissed(low, high *probe) bool {
	if neverGrows(low.Mode) && neverGrows(high.Mode) || p.balanced && neverGrowsFromRest(low.Mode) && neverGrowsFromRest(high.Mode) {
		return true
	}
	if !p.beats(max(p.ceiling(low.Mode), p.ceiling(high.Mode))) {
		return true
	}
	// Moving from one mode to the other feeds the motion back through the impulse response, with a
	// gain of at most (|Δb| + |Δa|)·Σ|u_t|. So its second derivative along the way is at most 2·gain²
	// of its size, and it passes the chord between the two by at most an eighth of that.
	apart := high.level.W - low.level.W
	if low.level.W > 0.5 {
		apart = low.level.V - high.level.V
	}
	m, e, h := &p.method, min(low.D, low.L, high.D, high.L), min(low.H, high.H)
	shift := apart * (m.AtL.D - m.AtM.D) * (math.Abs(1+m.Gamma) + math.Abs(m.Gamma))
	gain := shift * max(1/e, 2*math.Sqrt(3/e)/h) // Σ|u_t| for real roots, and a bound on it for complex ones
	return gain < 2 && !p.beats(max(low.upper, high.upper)/(1-gain*gain/4))
}

// neverGrows holds in a convex region of the triangle where both peaks are 1.
func neverGrows(m Mode) bool { return max(m.D, m.L) <= 2 }

// neverGrowsFromRest holds in a convex region where the balanced peak is 1. With roots ρ·e^(±iθ),
// the motion's first crest, between t = 0 and 1, is at most 1/(ρ cos θ), and the next is ρ^(π/θ) of
// it. That is below 1 here, since sin²θ ≤ d and −log ρ ≥ h/2. Where d > 3/4, neverGrows holds.
func neverGrowsFromRest(m Mode) bool { return m.D <= m.L && m.H >= 1.1*m.D*math.Sqrt(m.D) }

// ceiling bounds a mode's response for all time, and along a segment is highest at an end. It holds
// because the energy d(x₊ + x)² + l(x₊ − x)² never rises.
func (p *peakSearch) ceiling(m Mode) float64 {
	if p.balanced {
		return math.Sqrt(1 + m.D/m.L)
	}
	return math.Sqrt((m.D + m.L) / (2 * min(m.D, m.L)))
}

func (p *peakSearch) beats(bound float64) bool { return bound > p.best.Value*(1+rounding) }

// solve tries the crests of a mode, and returns a bound on its response at every t ≥ 2.
func (p *peakSearch) solve(ctx context.Context, m Mode) float64 {
	fromRest := p.balanced && m.D <= m.L
	if neverGrows(m) || fromRest && (m.Real() || neverGrowsFromRest(m)) {
		return 1
	}
	switch r := m.Response(); {
	case m.split > 0:
		return p.try(&r, -math.Log1p(r.angle/r.logRho)/r.angle)
	case m.split == 0:
		return p.try(&r, -1/r.logRho)
	case fromRest:
		return max(math.Abs(1-m.D), p.swings(ctx, &r, math.Pi)) // x₂ is on the way down to the first crest
	default:
		return p.swings(ctx, &r, math.Atan2(r.angle, -r.logRho))
	}
}

// swings tries the crests of an oscillating mode, from the one at the given phase, until their
// envelope is too low to matter.
func (p *peakSearch) swings(ctx context.Context, r *Response, phase float64) (own float64) {
	m := &r.mode
	size := m.D
	if !p.balanced {
		size = (1 + m.A + math.Hypot(m.H, m.B)) / 2
	}
	amplitude := 2 * math.Sqrt(size) / -m.split
	for j := 0; ; j++ {
		crest := (phase + float64(j)*math.Pi) / r.angle
		envelope := amplitude * math.Exp(r.logRho*math.Floor(crest))
		switch {
		case envelope <= own, j >= ownCrests && !p.beats(envelope):
			return max(own, envelope)
		case j == modeCrests, j%checkEvery == checkEvery-1 && p.spent(ctx):
			p.best.Capped = true
			return envelope
		}
		own = max(own, p.try(r, crest))
	}
}

// try returns the largest response at the whole times t ≥ 2 next to a crest.
func (p *peakSearch) try(r *Response, crest float64) (largest float64) {
	p.crests++
	for i := range 3 {
		t := max(math.Floor(crest)+float64(i), 2)
		var value float64
		if p.balanced {
			value = math.Abs(r.Balanced(t))
		} else {
			value = r.Growth(t)
		}
		largest = max(largest, value)
		if value > p.best.Value*(1+tie) {
			p.best.Value, p.best.Time, p.best.Lambda = value, t, r.mode.Lambda
		}
	}
	return largest
}
