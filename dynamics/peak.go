package dynamics

import (
	"context"
	"math"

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
	checkEvery   = 1024      // modes or crests between looks at the context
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
	low, high := 1, s.Len()-2
	for high >= low && ctx.Err() == nil && search.solve(ctx, m.Mode(s.At(high))) {
		high--
	}
	for low < high && ctx.Err() == nil && search.solve(ctx, m.Mode(s.At(low))) {
		low++
	}
	if s.Len() == 0 {
		for level := range s.All() {
			if search.solve(ctx, m.Mode(level)); ctx.Err() != nil {
				break
			}
		}
	}
	return search.best, ctx.Err()
}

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
	if m.H >= 1 || max(m.D, m.L) <= 2 || fromRest && m.Real() {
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
