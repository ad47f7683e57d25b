package momentum

import (
	"math"

	"rhoscope/dynamics"
	"rhoscope/model"
	"rhoscope/model/parts/declare"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

// routes are the values that walkthroughs check claims with. Most come in pairs: a closed form, and a
// second route that starts again from α, β and γ and shares no formula with it.
var routes = declare.OnRequest(
	declare.Quick("sigma_w", "size σw of the noise in a step", func(p problem) float64 { return math.Sqrt(p.steady.Power) }),
	function("Jhat", "noise Ĵ of the mode at λ, in closed form", []string{"lambda"},
		func(_ *task.Work, p problem, x []float64) float64 {
			return p.steady.ModalJ(p.Method.At(p.within(x[0])))
		}),
	function("Jhat_lyapunov", "Ĵ by solving that mode's Lyapunov equation", []string{"lambda"},
		func(_ *task.Work, p problem, x []float64) float64 { return p.steady.Power * lyapunov(p.Method, x[0]) }),
	function("Jhat_kicks", "Ĵ by running the iteration after one kick and adding up the squares", []string{"lambda"},
		func(w *task.Work, p problem, x []float64) float64 {
			return p.steady.Power * model.OrNaN(kickEnergy.Get(w, run{Setup: p.Setup, lambda: x[0]}))
		}),
	declare.Quick("lambda_quietest", "the λ in [m, L] with the least Ĵ", func(p problem) float64 { return p.quietest() }),
	declare.Slow("J_lyapunov", "J by a Lyapunov solve for each mode",
		func(w *task.Work, p problem) float64 {
			return p.steady.Power * model.OrNaN(lyapunovSum.Get(w, run{Setup: p.Setup}))
		}),
	declare.Slow("J_dense", "J by one Lyapunov solve on a full Hessian with this spectrum, for n up to 100",
		func(w *task.Work, p problem) float64 {
			return p.steady.Power * model.OrNaN(denseNoise.Get(w, run{Setup: p.Setup}))
		}),
	value{Name: "J_max_lyapunov", Help: "J_max by Lyapunov solves", Unfit: knobs.Density,
		Of: func(_ *task.Work, p problem) float64 { return p.lyapunovRange().Max }},
	value{Name: "J_min_lyapunov", Help: "J_min by Lyapunov solves", Unfit: knobs.Density,
		Of: func(_ *task.Work, p problem) float64 { return p.lyapunovRange().Min }},

	function("radius", "spectral radius of [0 1; −a −b], from its computed eigenvalues", []string{"b", "a"},
		func(_ *task.Work, _ problem, x []float64) float64 { return recurrence{x[0], x[1]}.radius() }),
	declare.Slow("rho_eigen", "ρ from the computed eigenvalues of every mode",
		func(w *task.Work, p problem) float64 { return model.OrNaN(largestRadius.Get(w, run{Setup: p.Setup})) }),

	function("impulse", "x at step t along λ from x₀ = 0 and x₁ = 1, in closed form", []string{"lambda", "t"},
		func(_ *task.Work, p problem, x []float64) float64 {
			return atWholeTime(x[1], p.Method.At(p.within(x[0])).Response().Impulse)
		}),
	function("x_run", "x at step t along λ from any start, by running the iteration", []string{"lambda", "t", "x0", "x1"},
		func(w *task.Work, p problem, x []float64) float64 {
			return atWholeTime(x[1], func(t float64) float64 {
				row := askRow(w, run{p.Setup, x[0], t})
				return row[0]*x[2] + row[1]*x[3]
			})
		}),
	function("growth_run", "largest growth at step t over all starts and modes, by running the iteration", []string{"t"},
		func(w *task.Work, p problem, x []float64) float64 {
			return atWholeTime(x[0], func(t float64) float64 { return model.OrNaN(runGrowth.Get(w, run{Setup: p.Setup, time: t})) })
		}),
	function("growth_dense", "the same by a power of the full 2n × 2n matrix, for n up to 100", []string{"t"},
		func(w *task.Work, p problem, x []float64) float64 {
			return atWholeTime(x[0], func(t float64) float64 { return model.OrNaN(denseGrowth.Get(w, run{Setup: p.Setup, time: t})) })
		}),
	declare.Slow("peak_run", "peak, by running the iteration", func(w *task.Work, p problem) float64 { return p.runPeaks(w).worst }),
	declare.Slow("peak_time_run", "the first step t ≥ 1 of that peak", func(w *task.Work, p problem) float64 { return p.runPeaks(w).time }),
	declare.Slow("peak_balanced_run", "peak_balanced, by running the iteration", func(w *task.Work, p problem) float64 { return p.runPeaks(w).balanced }),
)

func function(name, help string, args []string, at func(*task.Work, problem, []float64) float64) value {
	return value{Name: name, Help: help, Args: args, At: func(w *task.Work, p problem, x []float64) float64 {
		if !model.Finite(x...) {
			return math.NaN()
		}
		return at(w, p, x)
	}}
}

// run is the key of a second route's task, with zero for what it does not depend on.
type run struct {
	quadratic.Setup
	lambda, time float64
}

type routeTask = task.Task[run, float64]

// atWholeTime is NaN unless t is a step that a run can reach.
func atWholeTime(t float64, of func(t float64) float64) float64 {
	if t < 0 || t > mostSteps || t != math.Trunc(t) {
		return math.NaN()
	}
	return of(t)
}

// within is λ if it lies in [m, L] but for rounding, and otherwise NaN.
func (p problem) within(lambda float64) float64 {
	kept := max(p.Spectrum.M(), min(lambda, p.Spectrum.L()))
	if math.Abs(kept-lambda) > 1e-12*kept {
		return math.NaN()
	}
	return kept
}

func (p problem) quietest() float64 {
	if !p.Method.Stable() {
		return math.NaN()
	}
	return p.Method.Quietest().Lambda
}

func (p problem) lyapunovRange() dynamics.Range {
	if !p.Method.Stable() {
		return dynamics.Range{Min: math.Inf(1), Max: math.Inf(1)}
	}
	at := func(lambda float64) float64 { return p.steady.Power * lyapunov(p.Method, lambda) }
	return dynamics.Extremes(p.Spectrum.N(), at(p.Method.M()), at(p.Method.L), at(p.quietest()))
}
