package simulate

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics"
	"rhoscope/dynamics/simulate"
	"rhoscope/model"
	"rhoscope/model/parts/declare"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

type value = model.Value[problem]

var values = []value{
	{Name: "J_simulated", Sampled: true, Help: "mean of ‖x − x*‖² over the steps and the runs",
		Of: func(w *task.Work, p problem) float64 { return p.simulated(w).Mean }},
	{Name: "J_stderr", Sampled: true, Help: "its standard error, from the spread between the runs",
		Of: func(w *task.Work, p problem) float64 { return p.simulated(w).Stderr }},
	{Name: "J_predicted", Help: "on the quadratic, the exact expected value of J_simulated", Of: predicted},
	{Name: "J", Help: "on the quadratic, the steady-state mean of ‖x − x*‖², which long runs approach", Of: steady},
	declare.Quick("settling_time", "Tₛ = 1/(1−ρ) on the quadratic", func(p problem) float64 { return p.Steady().SettlingTime() }),
	{Name: "diverged_at", Sampled: true, Kind: model.Integer, Help: "step at which the runs were stopped for diverging, if they were", Of: divergedAt},
	{Name: "period", Kind: model.Integer, OnRequest: true, Help: "length of the cycle that traps the method from x0 without noise, or 0",
		Of: func(w *task.Work, p problem) float64 { return float64(p.period(w)) }},
	{Name: "J_at_m", OnRequest: true, Help: "steady-state noise of the mode at m",
		Of: func(_ *task.Work, p problem) float64 { return p.endNoise(p.Method.AtM) }},
	{Name: "J_at_L", OnRequest: true, Help: "steady-state noise of the mode at L",
		Of: func(_ *task.Work, p problem) float64 { return p.endNoise(p.Method.AtL) }},
	ofCloud("cloud_at_m", "mean square of the cloud along m, over the second half of the steps",
		func(_ problem, c swarm) float64 { return lateSquare(c.Flat) }),
	ofCloud("cloud_at_L", "the same along L", func(_ problem, c swarm) float64 { return lateSquare(c.Steep) }),
	ofCloud("inside_ellipse", "share of the cloud inside its predicted 95% ellipse, over the second half of the steps",
		func(p problem, c swarm) float64 { return p.inside(c, len(c.Times)/2, len(c.Times)-1) }),
}

func (p problem) simulated(w *task.Work) simulate.Estimate {
	if p.Method.Stable() || !p.quadratic() {
		if result, ready := results.Get(w, recording{p.Experiment, 1}); ready {
			return result.J()
		}
	}
	return simulate.Estimate{Mean: math.NaN(), Stderr: math.NaN()}
}

func predicted(w *task.Work, p problem) float64 {
	if p.predictable() {
		return model.OrNaN(predictions.Get(w, p.theory()))
	}
	return math.NaN()
}

func steady(w *task.Work, p problem) float64 {
	if !p.predictable() {
		return math.NaN()
	}
	return quadratic.Setup{Method: p.Method, Spectrum: p.Spectrum}.J(w, p.Noise)
}

func divergedAt(w *task.Work, p problem) float64 {
	if !p.predictable() {
		if result, _ := results.Get(w, recording{p.Experiment, 1}); result.Diverged > 0 {
			return float64(result.Diverged)
		}
	}
	return math.NaN()
}

func (p problem) endNoise(end dynamics.Mode) float64 {
	if !p.predictable() {
		return math.NaN()
	}
	return p.Steady().ModalJ(end)
}

func ofCloud(name, help string, of func(problem, swarm) float64) value {
	return value{Name: name, Help: help, OnRequest: true, Of: func(w *task.Work, p problem) float64 {
		if c, ready := p.cloud(w); ready && c.Diverged == 0 {
			return of(p, c)
		}
		return math.NaN()
	}}
}

func lateSquare(coordinate [][]float64) (mean float64) {
	late := coordinate[len(coordinate)/2:]
	for _, xs := range late {
		mean += floats.Dot(xs, xs) / float64(len(xs)*len(late))
	}
	return mean
}
