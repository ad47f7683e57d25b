package minibatch

import (
	"rhoscope/dynamics"
	"rhoscope/dynamics/spectrum"
)

// gains gives G, the second moment of the look-ahead error that a unit of noise sustains, with the errors of
// step t divided by ρᵗ.
type gains struct {
	modes       []discounted
	same, cross float64 // the weights of the moments at one step, and at two in a row
}

// discounted is a mode with its roots divided by ρ: its margins, and αλ/ρ.
type discounted struct{ d, h, l, push float64 }

// newGains reports false unless every mode is faster than ρ = 1 − gap.
func newGains(m dynamics.Method, levels []spectrum.Level, gap float64) (gains, bool) {
	rho, gamma := 1-gap, m.Gamma
	g := gains{make([]discounted, len(levels)), (1+gamma)*(1+gamma) + gamma*gamma/(rho*rho), gamma * (1 + gamma) / rho}
	for i, level := range levels {
		mode := discount(m.Mode(level), gap)
		if !(mode.d > 0 && mode.h > 0 && mode.l > 0 && rho > 0) {
			return g, false
		}
		g.modes[i] = mode
	}
	return g, true
}

func discount(m dynamics.Mode, gap float64) discounted {
	rho := 1 - gap
	square := rho * rho
	return discounted{(m.D*rho + gap*(gap-m.H)) / square, (m.H - gap*(2-gap)) / square, (m.L*rho + gap*(gap-m.H)) / square, m.D / rho}
}

// between is G for two modes. The denominator is the product of 1 − zz′ over their roots, written in the
// margins as a sum of positive terms.
func (g gains) between(j, k int) float64 {
	p, q := g.modes[j], g.modes[k]
	skew := p.d*q.l - q.d*p.l
	denominator := (skew*skew + 4*(p.h*q.l+q.h*p.l)*(p.h*q.d+q.h*p.d)) / 16
	same, cross := p.h+q.h-p.h*q.h, ((p.l-p.d)*q.h+(q.l-q.d)*p.h)/2
	return p.push * q.push * (g.same*same - g.cross*cross) / denominator
}

func levelsOf(s spectrum.Spectrum) []spectrum.Level { return s.Sample(max(s.Len(), 2)) }
