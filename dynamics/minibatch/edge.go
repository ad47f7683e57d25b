package minibatch

import (
	"context"
	"math"

	"rhoscope/dynamics"
	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/spectrum"
)

// Family is the methods that differ in α and β alone: γ is held, or Tied to β.
type Family struct {
	Gamma float64
	Tied  bool
}

// Method is the member for a spectrum.
func (f Family) Method(s spectrum.Spectrum, alpha, beta float64) dynamics.Method {
	if f.Tied {
		f.Gamma = beta
	}
	return dynamics.Rough(s.Kappa(), s.L(), dynamics.Parameters{Alpha: alpha, Beta: beta, Gamma: f.Gamma})
}

// Edges is, for each β in (−1, 1), the α up to which a family is stable, to about three digits.
func (s Sampling) Edges(ctx context.Context, f Family, betas []float64, progress func(float64)) ([]float64, error) {
	l, alphas := s.loop(ctx), make([]float64, len(betas))
	stride := 0.0 // α/(1−β) changes little along the edge
	for i, beta := range betas {
		alphas[i] = s.edge(l, f, beta, 1, stride*(1-beta))
		stride = alphas[i] / (1 - beta)
		progress(float64(i+1) / float64(len(betas)))
	}
	return alphas, l.failure()
}

// SafeStep is an α of three digits, just inside that edge, which has been checked to be stable. It is 0 if there is none.
func (s Sampling) SafeStep(ctx context.Context, f Family, beta float64) (float64, error) {
	l := s.loop(ctx)
	if math.Abs(beta) >= 1 {
		return 0, nil
	}
	alpha := linalg.Significant(0.99*s.edge(l, f, beta, 1, 0), 3)
	if m := f.Method(s.Spectrum(), alpha, beta); !m.Stable() || !(s.share()*l.gain(m, 0, near/10) < 1-near/10) {
		alpha = 0
	}
	return alpha, l.failure()
}

// edge is the α at which cR reaches a limit, looked for from a guess. R grows about as the odds of α against the
// edge without noise, so secants between their logarithms take few steps.
func (s Sampling) edge(l loop, f Family, beta, limit, guess float64) float64 {
	const farthest, mostSteps = 25, 60
	eigenvalues, c := s.Spectrum(), s.share()/limit
	noiseless := f.Method(eigenvalues, 1, beta).StableAlphas().Max
	if c == 0 || noiseless <= 0 {
		return max(noiseless, 0)
	}
	share := min(max(guess/noiseless, 1e-6), 0.9)
	inside, outside, x := math.Inf(-1), math.Inf(1), math.Log(share/(1-share))
	var last point
	for step := 0; step < mostSteps && inside < farthest && l.failure() == nil; step++ {
		excess := min(max(math.Log(c*l.gain(f.Method(eigenvalues, noiseless*sigmoid(x), beta), 0, near)), -farthest), farthest)
		if math.Abs(excess) < near/3 {
			return noiseless * sigmoid(x)
		} else if excess < 0 {
			inside = x
		} else {
			outside = x
		}
		slope := 1.0
		if step > 0 {
			slope = max((excess-last.value)/(x-last.x), 0.1)
		}
		last = point{x, excess}
		x = min(x-excess/slope, farthest)
		if !(inside < x && x < outside) {
			x = (inside + outside) / 2
		}
	}
	return noiseless * sigmoid(inside)
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
