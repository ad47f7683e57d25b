package dynamics

import (
	"context"
	"math"
	"sort"

	"rhoscope/dynamics/spectrum"
)

// Peak is the most that the error grows on its way to zero, over whole times and a spectrum.
type Peak struct {
	Value  float64 // at least 1, and +Inf for an unstable method
	Time   float64 // the first time that has it
	Lambda float64 // the eigenvalue that has it
	// Capped says that a barely damped mode had too many crests to try, so that Value is a lower bound.
	Capped bool
}

const (
	freeCrests   = 16        // tried in every mode
	sharedCrests = 4_000_000 // tried beyond those, over all modes
	checkEvery   = 1024      // crests between looks at the context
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

type peakSearch struct {
	balanced bool
	best     Peak
	spent    int
}

func (m Method) peak(ctx context.Context, s spectrum.Spectrum, balanced bool) (Peak, error) {
	if !m.Stable() {
		return Peak{Value: math.Inf(1), Time: math.Inf(1), Lambda: m.Slowest().Lambda}, nil
	}
	search := peakSearch{balanced: balanced, best: Peak{Value: 1, Lambda: m.M()}}
	search.solve(ctx, m.AtM)
	search.solve(ctx, m.AtL)
	// The ceiling is highest towards the ends, so walk inwards from each while it beats the best.
	inner := max(s.Len()-2, 0)
	inner -= search.walk(ctx, inner, func(i int) Mode { return m.Mode(s.At(s.Len() - 2 - i)) })
	search.walk(ctx, inner, func(i int) Mode { return m.Mode(s.At(1 + i)) })
	if s.Len() == 0 {
		for level := range s.All() {
			if search.solve(ctx, m.Mode(level)); ctx.Err() != nil {
				break
			}
		}
	}
	return search.best, ctx.Err()
}

// walk solves up to count modes in order along the segment, and returns how many it passed.
func (p *peakSearch) walk(ctx context.Context, count int, at func(i int) Mode) (passed int) {
	// leave steps over the modes in a convex region: they lie next to each other.
	leave := func(inside func(Mode) bool) {
		passed += sort.Search(count-passed, func(i int) bool { return !inside(at(passed + i)) })
	}
	for passed < count && ctx.Err() == nil {
		switch m := at(passed); {
		case neverGrows(m):
			leave(neverGrows)
		case p.balanced && neverGrowsFromRest(m):
			leave(neverGrowsFromRest)
		case p.solve(ctx, m):
			passed++
		default:
			return passed
		}
	}
	return passed
}

// neverGrows holds in a convex region of the triangle where both peaks are 1.
func neverGrows(m Mode) bool { return max(m.D, m.L) <= 2 }

// neverGrowsFromRest holds in a convex region where the balanced peak is 1. With roots ρ·e^(±iθ),
// the motion's first crest, between t = 0 and 1, is at most 1/(ρ cos θ), and the next is ρ^(π/θ) of
// it. That is below 1 here, since sin²θ ≤ d and −log ρ ≥ h/2. Where d > 3/4, neverGrows holds.
func neverGrowsFromRest(m Mode) bool { return m.D <= m.L && m.H >= 1.1*m.D*math.Sqrt(m.D) }

// ceiling bounds the square of a mode's response for all time. It holds because the energy
// d(x₊ + x)² + l(x₊ − x)² never rises.
func (p *peakSearch) ceiling(m Mode) float64 {
	if p.balanced {
		return 1 + m.D/m.L
	}
	return (m.D + m.L) / (2 * min(m.D, m.L))
}

// beatable reports whether a bound on a squared response leaves room above the best so far.
func (p *peakSearch) beatable(square float64) bool {
	return square > p.best.Value*p.best.Value*(1+1e-12)
}

// solve tries the crests of a mode. It reports whether the mode's ceiling was above the best so far.
func (p *peakSearch) solve(ctx context.Context, m Mode) bool {
	if !p.beatable(p.ceiling(m)) {
		return false
	}
	fromRest := p.balanced && m.D <= m.L
	if neverGrows(m) || fromRest && m.Real() {
		return true
	}
	switch r := m.Response(); {
	case m.split > 0:
		p.try(&r, -math.Log1p(r.angle/r.logRho)/r.angle)
	case m.split == 0:
		p.try(&r, -1/r.logRho)
	case fromRest:
		p.swings(ctx, &r, math.Pi)
	default:
		p.swings(ctx, &r, math.Atan2(r.angle, -r.logRho))
	}
	return true
}

// swings tries the crests of an oscillating mode, from the one at the given phase, until their
// envelope falls below the best so far.
func (p *peakSearch) swings(ctx context.Context, r *Response, phase float64) {
	m := &r.mode
	size := m.D
	if !p.balanced {
		size = (1 + m.A + math.Hypot(m.H, m.B)) / 2
	}
	envelope := 4 * size / (m.split * m.split)
	for j := 0; ; j++ {
		crest := (phase + float64(j)*math.Pi) / r.angle
		if !p.beatable(envelope * math.Exp(2*r.logRho*math.Floor(crest))) {
			return
		}
		if j >= freeCrests {
			if p.spent++; p.spent > sharedCrests || p.spent%checkEvery == 0 && ctx.Err() != nil {
				p.best.Capped = true
				return
			}
		}
		p.try(r, crest)
	}
}

// try looks at the whole times next to a crest of the impulse response.
func (p *peakSearch) try(r *Response, crest float64) {
	for i := range 3 {
		t := math.Floor(crest) + float64(i)
		var value float64
		if p.balanced {
			value = math.Abs(r.Balanced(t))
		} else {
			value = r.Growth(t)
		}
		if value > p.best.Value {
			p.best.Value, p.best.Time, p.best.Lambda = value, t, r.mode.Lambda
		}
	}
}
