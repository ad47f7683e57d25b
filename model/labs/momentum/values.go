package momentum

import (
	"math"

	"rhoscope/dynamics"
	"rhoscope/model"
	"rhoscope/model/parts/declare"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

type value = model.Value[problem]

var parameters = declare.Parameters(func(p problem) dynamics.Method { return p.Method })

var values = []value{
	declare.Quick("m", "smallest eigenvalue", func(p problem) float64 { return p.Spectrum.M() }),
	declare.Quick("L", "largest eigenvalue", func(p problem) float64 { return p.Spectrum.L() }),
	declare.Quick("kappa", "condition number L/m", func(p problem) float64 { return p.Spectrum.Kappa() }),
	declare.Count("n", "number of non-zero eigenvalues", func(p problem) int { return p.Spectrum.N() }),
	declare.Count("flat_modes", "zero eigenvalues that were left out", func(p problem) int { return p.flatModes }),
	declare.Whether("stable", "whether every mode converges", func(p problem) bool { return p.steady.Stable }),
	declare.Quick("rho", "rate: the factor by which the slowest mode shrinks a step", func(p problem) float64 { return p.steady.Rho }),
	declare.Quick("settling_time", "Tₛ = 1/(1−ρ)", func(p problem) float64 { return p.steady.SettlingTime() }),
	declare.Whole(declare.Quick("steps_to_six_digits", "steps until the error from any start at rest stays under 1e-6 of its first size",
		func(p problem) float64 { return stepsToSixDigits(p.Setup) })),
	declare.Quick("headroom", "share by which L may grow before the method diverges", func(p problem) float64 { return lineup.Headroom(p.Method) }),
	{Name: "J", Help: "noise: the steady-state mean of ‖x − x*‖²",
		Of: func(w *task.Work, p problem) float64 { return p.J(w, p.noise) }},
	{Name: "J_weighted", Help: "Σ λĴ(λ), twice the steady-state mean of f(x) − f(x*)",
		Of: func(w *task.Work, p problem) float64 { return p.JWeighted(w, p.noise) }},
	declare.Quick("J_at_m", "noise of the mode at m", func(p problem) float64 { return p.endNoise(p.Method.AtM) }),
	declare.Quick("J_at_L", "noise of the mode at L", func(p problem) float64 { return p.endNoise(p.Method.AtL) }),
	{Name: "J_max", Help: "largest J of any spectrum with this m, L and n", Unfit: knobs.Density,
		Of: func(_ *task.Work, p problem) float64 { return p.steady.Range().Max }},
	{Name: "J_min", Help: "least J of any such spectrum", Unfit: knobs.Density,
		Of: func(_ *task.Work, p problem) float64 { return p.steady.Range().Min }},
	{Name: "peak", Help: "largest growth of the error from the worst start",
		Of: func(w *task.Work, p problem) float64 { return exact(p.peak(w, &worstPeak)).Value }},
	{Name: "peak_time", Kind: model.Integer, Help: "first step at which that peak is reached",
		Of: func(w *task.Work, p problem) float64 { return exact(p.peak(w, &worstPeak)).Time }},
	{Name: "peak_balanced", Help: "largest growth of the error from a start with x₁ = x₀",
		Of: func(w *task.Work, p problem) float64 { return exact(p.peak(w, &balancedPeak)).Value }},
	{Name: "peaks_capped", Kind: model.Boolean, Help: "whether a barely damped mode had too many crests to try, which leaves a peak without a value",
		Of: func(w *task.Work, p problem) float64 {
			return model.Bool(p.peak(w, &worstPeak).Capped || p.peak(w, &balancedPeak).Capped)
		}},
}

func (p problem) endNoise(end dynamics.Mode) float64 {
	if !p.steady.Stable {
		return math.Inf(1)
	}
	return p.steady.ModalJ(end)
}

func stepsToSixDigits(s quadratic.Setup) float64 { return s.Method.StepsTo(1e-6, s.Spectrum) }

type peakTask = task.Task[quadratic.Setup, dynamics.Peak]

var (
	worstPeak = peakTask{Label: "finding the peak", Quick: fewCrests,
		Run: func(job *task.Job[dynamics.Peak], s quadratic.Setup) (dynamics.Peak, error) {
			return s.Method.Peak(job, s.Spectrum)
		}}
	balancedPeak = peakTask{Label: "finding the peak", Quick: fewCrests,
		Run: func(job *task.Job[dynamics.Peak], s quadratic.Setup) (dynamics.Peak, error) {
			return s.Method.PeakBalanced(job, s.Spectrum)
		}}
)

func fewCrests(s quadratic.Setup) bool {
	return s.Spectrum.Len() <= 100 && min(s.Method.AtM.H, s.Method.AtL.H) > 1e-3
}

// peak is NaN throughout if the method is unstable, and while it is being computed.
func (p problem) peak(w *task.Work, task *peakTask) dynamics.Peak {
	if p.steady.Stable {
		if peak, ready := task.Get(w, p.Setup); ready {
			return peak
		}
	}
	return noPeak
}

var noPeak = dynamics.Peak{Value: math.NaN(), Time: math.NaN(), Lambda: math.NaN()}

// exact withholds a peak that is only a lower bound.
func exact(peak dynamics.Peak) dynamics.Peak {
	if peak.Capped {
		return noPeak
	}
	return peak
}
