// Package minibatch is the two-step method under the noise of minibatches, which grows with the error.
//
// Near the minimiser the gradient of a batch has the covariance c·(S + T(Y)), where Y is the second moment of the
// look-ahead error, S and T are moments of the rows, and c is about 1/B. The method turns noise into error by a
// gain G for each pair of modes, so the loop Y ↦ G∘T(Y) has a spectral radius R, and is stable when cR < 1.
// For least squares that is exact.
//
// Errors along a mode are multiplied by √λ and gradients divided by it. The loss is then half a trace, and no
// tolerance depends on the scale of the features.
package minibatch

import (
	"cmp"
	"context"
	"errors"
	"math"

	"rhoscope/dynamics"
	"rhoscope/dynamics/spectrum"
)

// Source is where examples come from: a *Fit or Normal. It is comparable.
type Source interface {
	Spectrum() spectrum.Spectrum
	// Rows is the number of examples, which may be +Inf.
	Rows() float64
	// Bytes is what the source keeps, and Needs what a calculation on it works in.
	Bytes() int
	Needs() int

	loop(ctx context.Context) loop
	sketch() sketch
	curve(ctx context.Context, m dynamics.Method, c float64, times []int, progress func(float64)) ([]float64, error)
	runner(e *Experiment) runner
}

// loop answers questions about the feedback of noise. It may learn from one for the next, and belongs to one goroutine.
type loop interface {
	// gain is R for errors that are measured against the rate 1 − gap, or +Inf if the method is too slow for that
	// without noise. With the tolerance rough it is a quick estimate.
	gain(m dynamics.Method, gap, tolerance float64) float64
	// noise is the steady variance of the gradient along each level, for a stable method.
	noise(m dynamics.Method, c, tolerance float64) []float64
	// failure is the first error. After one, answers mean nothing.
	failure() error
}

// Tolerances, relative. The error of a gain is usually near the square of its tolerance.
const exact, near, rough = 1e-9, 3e-3, math.MaxFloat64

// ErrInexact withholds a number whose iteration did not reach its tolerance.
var ErrInexact = errors.New("the minibatch noise could not be solved to enough digits")

// Sampling is batches of one size, each drawn afresh with no row twice.
type Sampling struct {
	Source
	Batch int
}

// share is c, the covariance of a batch's gradient over that of one row's.
func (s Sampling) share() float64 {
	b, n := float64(s.Batch), s.Rows()
	return (1 - b/n) / (b * (1 - 1/n))
}

// Steady is what becomes of a method's error under minibatch noise, in the mean square.
type Steady struct {
	Stable bool
	dynamics.Rate
	// LeastBatch is the real number above which batches are stable: +Inf if the method diverges without noise.
	LeastBatch float64
	// J is the mean of ‖x − x*‖² and Excess that of f(x) − f*. Both are +Inf unless Stable.
	J, Excess float64
	// Modal is Ĵ for one mode of each level of the spectrum, or nil unless Stable.
	Modal []float64
}

// Settle decides stability, the rate and the steady state of a method with the source's κ and L.
func (s Sampling) Settle(ctx context.Context, m dynamics.Method, progress func(float64)) (Steady, error) {
	l, c, inf := s.loop(ctx), s.share(), math.Inf(1)
	steady := Steady{LeastBatch: inf, J: inf, Excess: inf}
	if r := l.gain(m, 0, exact); r < inf {
		steady.Stable, steady.LeastBatch = c*r < 1, r/(1+(r-1)/s.Rows())
	}
	progress(0.3)
	if steady.Stable {
		steady.Modal, steady.J, steady.Excess = s.rest(l, m, exact)
	}
	progress(0.7)
	var err error
	steady.Rate, err = rate(l, m, c, steady.Stable)
	return steady, cmp.Or(l.failure(), err)
}

// rest is the steady state of a stable method.
func (s Sampling) rest(l loop, m dynamics.Method, tolerance float64) (modal []float64, j, excess float64) {
	modal, eigenvalues := l.noise(m, s.share(), tolerance), s.Spectrum()
	for i, noise := range modal {
		level := eigenvalues.At(i)
		mode := m.Mode(level)
		energy := max(noise, 0) * mode.D * mode.D * mode.Variance()
		modal[i] = energy / level.Lambda
		j, excess = j+level.Count*modal[i], excess+level.Count*energy/2
	}
	return modal, j, excess
}

// rate finds the ρ, above the one without noise, at which cR = 1.
func rate(l loop, m dynamics.Method, c float64, stable bool) (dynamics.Rate, error) {
	const farOut = 1e30 // so far out, the noise changes nothing that matters
	if c == 0 || m.Rho > farOut {
		return m.Rate, nil
	}
	slackAt := func(gap float64) float64 { return slack(c * l.gain(m, gap, rough)) }
	for range mostRounds {
		inside, outside := 0.0, m.Gap
		if !stable {
			inside, outside = min(2*m.Gap, -1e-9), min(m.Gap, 0)
			for slackAt(inside) <= 0 && inside > -farOut*farOut && l.failure() == nil {
				inside *= 8
			}
		}
		gap := crossing(slackAt, inside, outside, 1e-10)
		if known := l.gain(m, gap, rough); math.Abs(slack(c*l.gain(m, gap, 1e-6))-slack(c*known)) < 1e-8 {
			return dynamics.Rate{Rho: 1 - gap, Gap: gap}, nil
		}
	}
	return m.Rate, ErrInexact
}

// slack runs from 1 to −1 as cR runs from 0 to +Inf.
func slack(cR float64) float64 { return 2/(1+cR) - 1 }

// Curve is the exact mean of f(x) − f* after each of some ascending numbers of steps from the source's start.
// Once it has overflowed it is +Inf.
func (s Sampling) Curve(ctx context.Context, m dynamics.Method, times []int, progress func(float64)) ([]float64, error) {
	return s.curve(ctx, m, s.share(), times, progress)
}

// mostRounds is how often a search starts again with what the loop has learnt.
const mostRounds = 40

// overflow is a loss from which nothing comes back.
const overflow = 1e150
