package dynamics

import (
	"context"
	"math"

	"rhoscope/dynamics/spectrum"
)

// NoiseModel says how the size σw of the noise in a step depends on the step size.
type NoiseModel string

// The noise models.
const (
	IterateNoise  NoiseModel = "iterate"  // σw = σ
	GradientNoise NoiseModel = "gradient" // σw = ασ
	LangevinNoise NoiseModel = "langevin" // σw = √α·σ
)

// Noise is white noise of size Sigma under a model.
type Noise struct {
	Model NoiseModel
	Sigma float64
}

// UnitNoise has σw = 1 for every method.
var UnitNoise = Noise{IterateNoise, 1}

// Power is σw² for the step size α.
func (n Noise) Power(alpha float64) float64 {
	switch n.Model {
	case GradientNoise:
		return (alpha * n.Sigma) * (alpha * n.Sigma)
	case LangevinNoise:
		return alpha * n.Sigma * n.Sigma
	default:
		return n.Sigma * n.Sigma
	}
}

// Range is the least and the most that a quantity can be.
type Range struct{ Min, Max float64 }

// Times scales both ends by a factor that is not negative.
func (r Range) Times(factor float64) Range { return Range{r.Min * factor, r.Max * factor} }

// scaled turns a variance for σw = 1 into one under noise. What is infinite stays so.
func (m Method) scaled(unit float64, noise Noise) float64 {
	if math.IsInf(unit, 1) {
		return unit
	}
	return unit * noise.Power(m.Alpha)
}

// ModalJ is Ĵ(λ), the variance of the mode at λ in [m, L]: +Inf if that mode is unstable.
func (m Method) ModalJ(lambda float64, noise Noise) float64 {
	return m.scaled(m.At(lambda).Variance(), noise)
}

// J is the steady-state mean of ‖x − x*‖² on a spectrum with the method's κ and L: the sum of Ĵ
// over its eigenvalues, or +Inf for an unstable method. The only error is the context's.
func (m Method) J(ctx context.Context, s spectrum.Spectrum, noise Noise) (float64, error) {
	return m.total(ctx, s, noise, m.Variances)
}

// JWeighted is the sum of λ·Ĵ(λ), (2.10): twice the mean of f(x) − f(x*). It is otherwise like J.
func (m Method) JWeighted(ctx context.Context, s spectrum.Spectrum, noise Noise) (float64, error) {
	return m.total(ctx, s, noise, func(levels []spectrum.Level) (sum float64) {
		for _, level := range levels {
			sum += level.Count * level.Lambda * variance(m.margins(level.V, level.W))
		}
		return sum
	})
}

func (m Method) total(ctx context.Context, s spectrum.Spectrum, noise Noise, f func([]spectrum.Level) float64) (float64, error) {
	if !m.Stable() {
		return math.Inf(1), nil
	}
	sum, err := s.SumSmooth(ctx, f)
	return m.scaled(sum, noise), err
}

// Variances is the J of a stable method on some levels, such as a spectrum's Summary, for σw = 1.
func (m Method) Variances(levels []spectrum.Level) (sum float64) {
	for _, level := range levels {
		sum += level.Count * variance(m.margins(level.V, level.W))
	}
	return sum
}

// Shares splits the J of a stable method among the bins of λ between edges, as in
// Spectrum.Histogram. The shares add up to 1 and are the same under every noise.
func (m Method) Shares(ctx context.Context, s spectrum.Spectrum, edges []float64) ([]float64, error) {
	shares, err := s.Histogram(ctx, edges, m.Variances)
	var total float64
	for _, share := range shares {
		total += share
	}
	for i := range shares {
		shares[i] /= total
	}
	return shares, err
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

// JRange is J_min and J_max of (3.31): the extremes of J over all spectra of n eigenvalues that
// run from m to L. Both are +Inf for an unstable method.
func (m Method) JRange(n int, noise Noise) Range {
	if !m.Stable() {
		return Range{math.Inf(1), math.Inf(1)}
	}
	unit := Extremes(n, m.AtM.Variance(), m.AtL.Variance(), m.Quietest().Variance())
	return Range{m.scaled(unit.Min, noise), m.scaled(unit.Max, noise)}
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
