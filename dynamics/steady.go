package dynamics

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics/spectrum"
)

// Steady is what becomes of a method's error under a noise, in the mean square.
type Steady struct {
	Stable bool
	Rate
	// Power is σw², the variance that each step adds along each eigenvector.
	Power float64

	method   Method
	spectrum spectrum.Spectrum
}

// Settle decides stability, the rate and J for a method on a spectrum with its κ and L. It takes
// constant time, and leaves the sums until they are asked for. White noise does not grow with the
// error, so the stability and the rate are those of the method without noise.
func Settle(m Method, s spectrum.Spectrum, noise Noise) *Steady {
	return &Steady{m.Stable(), m.Rate, noise.power(m.Alpha), m, s}
}

// Scale turns a variance for σw = 1 into one under this noise. What is infinite stays so.
func (s *Steady) Scale(unit float64) float64 {
	if math.IsInf(unit, 1) {
		return unit
	}
	return unit * s.Power
}

// ModalJ is Ĵ(λ), the variance of one of the method's modes: +Inf if that mode is unstable.
func (s *Steady) ModalJ(mode Mode) float64 { return s.Scale(mode.Variance()) }

// J is the mean of ‖x − x*‖²: the sum of Ĵ over the eigenvalues, or +Inf unless Stable. The only
// error is the context's.
func (s *Steady) J(ctx context.Context) (float64, error) { return s.total(ctx, s.Sum) }

// JWeighted is the sum of λ·Ĵ(λ), (2.10): twice the mean of f(x) − f(x*). It is otherwise like J.
func (s *Steady) JWeighted(ctx context.Context) (float64, error) {
	return s.total(ctx, func(levels []spectrum.Level) (sum float64) {
		for _, level := range levels {
			sum += level.Count * level.Lambda * variance(s.method.margins(level.V, level.W))
		}
		return s.Scale(sum)
	})
}

func (s *Steady) total(ctx context.Context, f func([]spectrum.Level) float64) (float64, error) {
	if !s.Stable {
		return math.Inf(1), nil
	}
	return s.spectrum.SumSmooth(ctx, f)
}

// Sum is the J of a stable method on some levels that stand for the spectrum, such as its Summary.
func (s *Steady) Sum(levels []spectrum.Level) float64 { return s.Scale(s.method.Variances(levels)) }

// Variances is that sum for σw = 1.
func (m *Method) Variances(levels []spectrum.Level) (sum float64) {
	for _, level := range levels {
		sum += level.Count * variance(m.margins(level.V, level.W))
	}
	return sum
}

// Shares splits a finite, positive J among the bins of λ between edges, as in Spectrum.Histogram.
func (s *Steady) Shares(ctx context.Context, edges []float64) ([]float64, error) {
	shares, err := s.spectrum.Histogram(ctx, edges, s.Sum)
	floats.Scale(1/floats.Sum(shares), shares)
	return shares, err
}

// Range is J_min and J_max of (3.31): the extremes of J over all spectra with this one's ends and
// dimension. Both are +Inf unless Stable. A density has neither.
func (s *Steady) Range() Range {
	if !s.spectrum.Whole() {
		return Range{math.NaN(), math.NaN()}
	} else if !s.Stable {
		return Range{math.Inf(1), math.Inf(1)}
	}
	return Extremes(s.spectrum.N(), s.ModalJ(s.method.AtM), s.ModalJ(s.method.AtL), s.ModalJ(s.method.Quietest()))
}

// Quietest is the mode in [m, L] of a stable method with the least variance.
func (m Method) Quietest() Mode {
	// Ĵ is convex in λ, so bisect on the sign of its slope. The variable is log(w/v), because the
	// least may lie very close to either end.
	const reach, steps = 80, 48
	slopeD, slopeH, slopeL := m.AtL.D-m.AtM.D, m.AtL.H-m.AtM.H, m.AtL.L-m.AtM.L
	var v, w, logit float64
	for i, step := 0, reach/2.0; i < steps; i, step = i+1, step/2 {
		odds := math.Exp(logit)
		v, w = 1/(1+odds), odds/(1+odds)
		d, h, l := m.margins(v, w)
		logit += math.Copysign(step, slopeH/h+(slopeD*l/d+slopeL*d/l)/(d+l))
	}
	best := m.AtM
	for _, mode := range []Mode{m.AtL, m.Mode(spectrum.Level{Lambda: v*m.M() + w*m.L, V: v, W: w})} {
		if mode.Variance() < best.Variance() {
			best = mode
		}
	}
	return best
}

// Extremes is the range of a sum of n values of a convex function on [m, L], one taken at each end,
// given its values at the ends and its least. A lone eigenvalue is both ends at once.
func Extremes(n int, atM, atL, least float64) Range {
	if n <= 2 {
		ends := atM
		if n == 2 {
			ends += atL
		}
		return Range{ends, ends}
	}
	return Range{atM + atL + float64(n-2)*least, atM + atL + float64(n-2)*max(atM, atL)}
}
