// Package quadratic holds what the labs on quadratics share: sums over a spectrum as tasks, and the
// picture of noise mode by mode.
package quadratic

import (
	"math"

	"rhoscope/dynamics"
	"rhoscope/dynamics/spectrum"
	"rhoscope/model"
	"rhoscope/model/task"
)

// Setup is a method on a spectrum with the same κ and L: the key of the tasks that need no more.
type Setup struct {
	Method   dynamics.Method
	Spectrum spectrum.Spectrum
}

// Small reports whether a sum of noise over the spectrum takes next to no time.
func (s Setup) Small() bool { return s.Spectrum.Brief() }

// Steady decides stability, the rate and the noise of each mode.
func (s Setup) Steady(noise dynamics.Noise) *dynamics.Steady {
	return dynamics.Settle(s.Method, s.Spectrum, noise)
}

var (
	totalNoise = task.Task[Setup, float64]{
		Label: "summing the modes", Quick: Setup.Small,
		Run: func(job *task.Job[float64], s Setup) (float64, error) { return s.Steady(dynamics.UnitNoise).J(job) },
	}
	weightedNoise = task.Task[Setup, float64]{
		Label: "summing the modes", Quick: Setup.Small,
		Run: func(job *task.Job[float64], s Setup) (float64, error) {
			return s.Steady(dynamics.UnitNoise).JWeighted(job)
		},
	}
)

// J is the total noise: +Inf if the method is unstable, and NaN while it is being computed.
func (s Setup) J(w *task.Work, noise dynamics.Noise) float64 { return s.sum(w, &totalNoise, noise) }

// JWeighted is the sum of λ·Ĵ(λ), and otherwise like J.
func (s Setup) JWeighted(w *task.Work, noise dynamics.Noise) float64 {
	return s.sum(w, &weightedNoise, noise)
}

// sum keeps the sums for σw = 1, which serve every white noise.
func (s Setup) sum(w *task.Work, task *task.Task[Setup, float64], noise dynamics.Noise) float64 {
	steady := s.Steady(noise)
	if !steady.Stable {
		return math.Inf(1)
	}
	return steady.Scale(model.OrNaN(task.Get(w, s)))
}

// Tuned is a named method, not a family, on the same spectrum.
func (s Setup) Tuned(tuning dynamics.Tuning) Setup {
	return Setup{tuning.Method(s.Spectrum.Kappa(), s.Spectrum.L(), 0), s.Spectrum}
}

// Class is all the quadratics that share a spectrum's ends and dimension, under one noise.
func Class(s spectrum.Spectrum, noise dynamics.Noise) dynamics.Class {
	return dynamics.Class{Kappa: s.Kappa(), L: s.L(), N: s.N(), Noise: noise}
}
