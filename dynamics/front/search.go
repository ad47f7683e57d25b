package front

import (
	"context"
	"math"

	"rhoscope/dynamics"
	"rhoscope/dynamics/parallel"
	"rhoscope/dynamics/spectrum"
)

// search looks through the methods with a rate of at most ρ. Such a method is a segment in the
// triangle Δρ. The step size fixes the margin d at both ends, and each end is then free to move up
// and down on its own, between the triangle's top and one of its sides. J has one valley in each of
// those three numbers (it is convex under iterate noise), so three nested searches along a line find it.
type search struct {
	Problem
	levels    []spectrum.Level
	depth     int            // the least number of steps in a search along a line; a long line takes more
	kappa, l  float64        // with the margin
	rho, g, p float64        // g = 1−ρ and p = 1+ρ
	atL       spectrum.Level // the place of L itself between the segment's ends
}

func newSearch(p Problem, levels []spectrum.Level, ts float64, depth int) *search {
	s := &search{Problem: p, levels: levels, depth: depth, rho: (ts - 1) / ts, g: 1 / ts, p: 2 - 1/ts, atL: spectrum.Level{W: 1}}
	s.kappa, s.l = p.wide()
	if s.kappa > 1 {
		s.atL.V, s.atL.W = p.Spectrum.Kappa()*p.Margin/(s.kappa-1), (p.Spectrum.Kappa()-1)/(s.kappa-1)
	}
	return s
}

// end is an end of the segment. rest is p² + g² − d, kept apart because it may be tiny, and drop is
// the distance below the top of Δρ, so that the margin h is gp + drop.
type end struct{ d, rest, drop float64 }

// segment is a method by its ends, at m and at L with the margin.
type segment struct {
	low, high end
	friction  float64 // 1 − β, where γ is tied to β
	j         float64
	atStep    *dynamics.Steady // scales the noise of every segment with this step size
}

// step is the segment along the top of Δρ whose step size has odds = log(d/rest) at the high end.
func (s *search) step(odds float64) segment {
	total, ratio := s.p*s.p+s.g*s.g, math.Exp(odds)
	d, rest := total*ratio/(1+ratio), total/(1+ratio)
	return segment{
		low: end{d: d / s.kappa, rest: rest + d*(s.kappa-1)/s.kappa}, high: end{d: d, rest: rest},
		atStep: s.Settle(dynamics.Method{Parameters: dynamics.Parameters{Alpha: d / s.l}}),
	}
}

// steps is the range of odds in which the restriction has a method.
func (s *search) steps() (lo, hi float64) {
	g, p := s.g, s.p
	odds := func(d float64) float64 { return math.Log(d / (p*p + g*g - d)) }
	if s.Restrict == Gradient {
		return odds(g * s.kappa), odds(p)
	}
	lo, hi = odds(g*g*s.kappa), 2*math.Log(p/g)
	if s.Restrict == Nesterov {
		feasible := lo
		for range 60 {
			if least, most := s.frictions(s.step((feasible + hi) / 2)); least <= most {
				feasible = (feasible + hi) / 2
			} else {
				hi = (feasible + hi) / 2
			}
		}
		hi = feasible
	}
	return lo, max(lo, hi)
}

// deepest is the largest drop that keeps an end in Δρ.
func (s *search) deepest(e end) float64 {
	return max(0, s.rho*min((e.d-s.g*s.g)/s.g, (e.rest-s.g*s.g)/s.p))
}

// frictions is the range of 1 − β that keeps both ends in Δρ when γ = β, so that h = d + (1−β)(1−d).
func (s *search) frictions(x segment) (least, most float64) {
	least, most = 0, 1
	for _, e := range []end{x.low, x.high} {
		if e.d != 1 {
			top, side := (s.g*s.p-e.d)/(1-e.d), (s.g*s.p+s.deepest(e)-e.d)/(1-e.d)
			least, most = max(least, min(top, side)), min(most, max(top, side))
		}
	}
	return least, most
}

// priced returns the segment with its J.
func (s *search) priced(x segment) segment {
	top, v, w := s.g*s.p, s.atL.V, s.atL.W
	low := dynamics.Mode{D: x.low.d, H: top + x.low.drop, L: x.low.rest - 2*x.low.drop}
	high := dynamics.Mode{D: x.high.d, H: top + x.high.drop, L: x.high.rest - 2*x.high.drop}
	atL := dynamics.Mode{D: v*low.D + w*high.D, H: v*low.H + w*high.H, L: v*low.L + w*high.L}
	x.j = math.Inf(1)
	if low.Stable() && high.Stable() {
		method := dynamics.Method{AtM: low, AtL: atL}
		x.j = x.atStep.Scale(method.Variances(s.levels))
	}
	return x
}

// tied is the best segment with the step size of x whose γ follows from its β: it is β under Nesterov
// and otherwise 0.
func (s *search) tied(x segment) segment {
	top := s.g * s.p
	least, most := top, top+min(s.deepest(x.low), s.deepest(x.high))
	switch s.Restrict {
	case Gradient:
		least, most = 1, 1
	case HeavyBall:
		most = min(most, 1)
	case Nesterov:
		least, most = s.frictions(x)
	case Any:
	}
	return s.over(min(least, most), most, func(friction float64) segment {
		x.friction, x.low.drop, x.high.drop = friction, friction-top, friction-top
		if s.Restrict == Nesterov {
			x.low.drop += (1 - friction) * x.low.d
			x.high.drop += (1 - friction) * x.high.d
		}
		return s.priced(x)
	})
}

// free is the best of all segments with the step size of x.
func (s *search) free(x segment) segment {
	return s.over(0, s.deepest(x.low), func(drop float64) segment {
		x.low.drop = drop
		return s.over(0, s.deepest(x.high), func(drop float64) segment {
			x.high.drop = drop
			return s.priced(x)
		})
	})
}

// over searches heights from lo ≥ 0 to hi, on a scale that is logarithmic above the least margin h.
func (s *search) over(lo, hi float64, try func(height float64) segment) segment {
	if lo == hi {
		return try(lo)
	}
	unit := lo + s.g*s.p
	span := math.Log1p((hi - lo) / unit)
	return golden(0, span, s.depth+int(span/4), func(t float64) segment {
		if t == span {
			return try(hi)
		}
		return try(lo + unit*math.Expm1(t))
	})
}

func (s *search) run(ctx context.Context) parameters {
	lo, hi := s.steps()
	// A tie between β and γ can make a second valley, so a scan picks the valley first.
	const scanned = 24
	tied := func(odds float64) segment { return s.tied(s.step(odds)) }
	width, middle, best := (hi-lo)/scanned, lo, tied(lo)
	for i := 1.0; i <= scanned; i++ {
		if x := tied(lo + i*width); x.j < best.j {
			middle, best = lo+i*width, x
		}
	}
	best = golden(max(lo, middle-width), min(hi, middle+width), s.depth+8, tied)
	if s.Restrict != Any || s.kappa == 1 {
		return s.tiedParameters(best)
	}
	x := golden(lo, hi, s.depth+6+int((hi-lo)/5), func(odds float64) segment {
		if parallel.Checkpoint(ctx) != nil {
			return best
		}
		return s.free(s.step(odds))
	})
	if x.j > best.j*(1-1e-7) { // look-ahead would gain nothing
		return s.tiedParameters(best)
	}
	gamma := (x.high.drop - x.low.drop) / (x.low.d * (s.kappa - 1))
	return parameters{x.high.d / s.l, 1 - (s.g*s.p + x.low.drop - gamma*x.low.d), gamma}
}

// shortestStep is the method with the least α that has the rate.
func (s *search) shortestStep() parameters {
	lo, _ := s.steps()
	return s.tiedParameters(s.tied(s.step(lo)))
}

func (s *search) tiedParameters(x segment) parameters {
	found := parameters{alpha: x.high.d / s.l, beta: 1 - x.friction}
	if s.Restrict == Nesterov {
		found.gamma = found.beta
	}
	return found
}

// golden is a golden-section search for the least J from lo to hi, which also tries both ends.
func golden(lo, hi float64, steps int, try func(float64) segment) segment {
	const shrink = math.Phi - 1
	first, last := try(lo), try(hi)
	left, right := hi-shrink*(hi-lo), lo+shrink*(hi-lo)
	atLeft, atRight := try(left), try(right)
	for range steps {
		if atLeft.j <= atRight.j {
			hi, right, atRight = right, left, atLeft
			left = hi - shrink*(hi-lo)
			atLeft = try(left)
		} else {
			lo, left, atLeft = left, right, atRight
			right = lo + shrink*(hi-lo)
			atRight = try(right)
		}
	}
	best := last
	for _, x := range []segment{first, atLeft, atRight} {
		if x.j < best.j {
			best = x
		}
	}
	return best
}
