package flow

import (
	"math"

	"rhoscope/dynamics"
	"rhoscope/dynamics/flow"
	"rhoscope/model"
	"rhoscope/model/parts/declare"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/task"
)

type value = model.Value[problem]

// accelerated declares a value that the gradient flow does not have.
func accelerated(name, help string, of func(p problem) float64) value {
	return declare.Quick(name, help, func(p problem) float64 {
		if p.flow.FirstOrder() {
			return math.NaN()
		}
		return of(p)
	})
}

var values = []value{
	accelerated("beta", "momentum", func(p problem) float64 { return p.flow.Beta }),
	accelerated("gamma", "look-ahead", func(p problem) float64 { return p.flow.Gamma }),
	declare.Quick("kappa", "condition number L/m", func(p problem) float64 { return p.flow.Kappa }),
	declare.Count("n", "number of non-zero eigenvalues", func(p problem) int { return p.spectrum.N() }),
	declare.Count("flat_modes", "zero eigenvalues that were left out", func(p problem) int { return p.spectrum.Flat() }),
	accelerated("b_at_m", "damping 1 − β + γ/κ of the mode at m", func(p problem) float64 { return p.flow.AtM.B }),
	accelerated("b_at_L", "damping 1 − β + γ of the mode at L", func(p problem) float64 { return p.flow.AtL.B }),
	declare.Whether("stable", "whether every mode decays", func(p problem) bool { return p.flow.Stable() }),
	declare.Quick("rho", "rate: the slowest mode decays as e^(−ρτ)", problem.rate),
	declare.Quick("settling_time", "Tₛ = 1/ρ", func(p problem) float64 { return p.flow.SettlingTime() }),
	{Name: "J", Help: "noise: the steady-state mean of ‖x − x*‖²",
		Of: func(w *task.Work, p problem) float64 { return p.scaled(p.unitJ(w)) }},
	declare.Quick("J_at_m", "noise of the mode at m", func(p problem) float64 { return p.scaled(p.flow.AtM.Variance()) }),
	declare.Quick("J_at_L", "noise of the mode at L", func(p problem) float64 { return p.scaled(p.flow.AtL.Variance()) }),
	{Name: "J_max", Help: "largest J of any spectrum with this m, L and n", Unfit: knobs.Density,
		Of: func(_ *task.Work, p problem) float64 { return p.noiseRange().Max }},
	{Name: "J_min", Help: "least J of any such spectrum", Unfit: knobs.Density,
		Of: func(_ *task.Work, p problem) float64 { return p.noiseRange().Min }},
}

func (p problem) rate() float64 { return model.OrNaN(p.flow.Rho(), p.flow.Stable()) }

func (p problem) noiseRange() dynamics.Range {
	if !p.spectrum.Whole() {
		return dynamics.Range{Min: math.NaN(), Max: math.NaN()}
	}
	unit := p.flow.JRange(p.spectrum.N())
	return dynamics.Range{Min: p.scaled(unit.Min), Max: p.scaled(unit.Max)}
}

func (p problem) floor() dynamics.Range {
	return flow.Lower(p.flow.Kappa, p.spectrum.N(), model.OrNaN(p.flow.SettlingTime(), p.flow.Stable() && !p.flow.FirstOrder() && p.spectrum.Whole()))
}
