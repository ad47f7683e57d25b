package flow

import (
	"math"

	"rhoscope/dynamics"
	"rhoscope/model"
)

type value = model.Value[problem]

func direct(name, help string, of func(p problem) float64) value {
	return value{Name: name, Help: help, Of: func(_ *model.Work, p problem) float64 { return of(p) }}
}

// accelerated declares a value that the gradient flow does not have.
func accelerated(name, help string, of func(p problem) float64) value {
	return direct(name, help, func(p problem) float64 {
		if p.flow.FirstOrder() {
			return math.NaN()
		}
		return of(p)
	})
}

var values = []value{
	accelerated("beta", "momentum", func(p problem) float64 { return p.flow.Beta }),
	accelerated("gamma", "look-ahead", func(p problem) float64 { return p.flow.Gamma }),
	direct("kappa", "condition number L/m", func(p problem) float64 { return p.flow.Kappa }),
	{Name: "n", Kind: model.Integer, Help: "number of non-zero eigenvalues",
		Of: func(_ *model.Work, p problem) float64 { return float64(p.spectrum.N()) }},
	{Name: "flat_modes", Kind: model.Integer, Help: "zero eigenvalues that were left out",
		Of: func(_ *model.Work, p problem) float64 { return float64(p.spectrum.Flat()) }},
	accelerated("b_at_m", "damping 1 − β + γ/κ of the mode at m", func(p problem) float64 { return p.flow.AtM.B }),
	accelerated("b_at_L", "damping 1 − β + γ of the mode at L", func(p problem) float64 { return p.flow.AtL.B }),
	{Name: "stable", Kind: model.Boolean, Help: "whether every mode decays",
		Of: func(_ *model.Work, p problem) float64 { return model.Bool(p.flow.Stable()) }},
	direct("rho", "rate: the slowest mode decays as e^(−ρτ)", problem.rate),
	direct("settling_time", "Tₛ = 1/ρ", func(p problem) float64 { return p.flow.SettlingTime() }),
	{Name: "J", Help: "noise: the steady-state mean of ‖x − x*‖²",
		Of: func(w *model.Work, p problem) float64 { return p.scaled(p.unitJ(w)) }},
	direct("J_at_m", "noise of the mode at m", func(p problem) float64 { return p.scaled(p.flow.AtM.Variance()) }),
	direct("J_at_L", "noise of the mode at L", func(p problem) float64 { return p.scaled(p.flow.AtL.Variance()) }),
	direct("J_max", "largest J of any spectrum with this m, L and n", func(p problem) float64 { return p.noiseRange().Max }),
	direct("J_min", "least J of any such spectrum", func(p problem) float64 { return p.noiseRange().Min }),
}

func (p problem) rate() float64 {
	if !p.flow.Stable() {
		return math.NaN()
	}
	return p.flow.Rho()
}

func (p problem) noiseRange() dynamics.Range {
	unit := p.flow.JRange(p.spectrum.N())
	return dynamics.Range{Min: p.scaled(unit.Min), Max: p.scaled(unit.Max)}
}
