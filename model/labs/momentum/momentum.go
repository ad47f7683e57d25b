// Package momentum is the lab of the noisy two-step method on a quadratic.
package momentum

import (
	"slices"

	"rhoscope/dynamics"
	"rhoscope/model"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/parts/quadratic"
)

// Lab is the momentum lab.
var Lab = model.Define(model.Spec[problem]{
	Name:    "momentum",
	Summary: "what momentum buys in speed and costs in noise, on a quadratic",
	Primer: `
  x₊ = x + β(x − x₋)
     − α∇f(y) + noise
  y  = x + γ(x − x₋)
f is a bowl. Each of its curvatures λ, from m to L = κm, is one mode.`,
	Examples: []string{
		"--method nesterov --kappa 1e4",
		"--method heavy-ball --pin '--method gradient'",
		"--alpha 1/L --beta 0.9 --noise gradient",
	},
	Knobs: slices.Concat(knobs.OnQuadratic.Knobs(), []*model.Knob{knobs.KappaKnob, knobs.NoiseKnob, knobs.SigmaKnob},
		knobs.Spectrum, startKnobs, []*model.Knob{modeKnob, knobs.HiddenSeedKnob}),
	FirstKnob: knobs.Beta,
	Pose:      pose,
	Values:    slices.Concat(parameters, values, routes, drawn),
	Figures:   []model.Figure[problem]{plane, noise, settling, transient, corner, price, bestPrice, frontFigure, rateMap, noiseMap, roots, valley, hover},
	Panes:     [][]string{{"plane", "corner"}, {"noise"}, {"settling", "price", "price-best", "front"}, {"transient", "rate-map", "noise-map", "roots"}, {"valley", "hover"}},
	Sentence:  sentence,
	Actions:   []model.Action[problem]{chooseMode},
	Timeline:  timeline,
})

type problem struct {
	quadratic.Setup
	noise  dynamics.Noise
	steady *dynamics.Steady
	tuning dynamics.Tuning // "" for a custom method
	tied   bool            // γ follows β

	start, usual spot // of the run in the valley, and where that would be if it were not set
	seed         uint64
	chosen       *chosenMode // nil unless the user chose one
}

func pose(s model.Scenario) (problem, error) {
	eigenvalues, method, err := knobs.OnQuadratic.Of(s)
	if err != nil {
		return problem{}, err
	}
	setup, noise := quadratic.Setup{Method: method, Spectrum: eigenvalues}, knobs.NoiseOf(s)
	p := problem{
		Setup: setup, noise: noise, steady: setup.Steady(noise), tuning: knobs.OnQuadratic.Tuning(s), tied: knobs.OnQuadratic.Tied(s),
		start: spot{startFlat.In(s), startSteep.In(s)}, usual: usualStart(s), seed: uint64(knobs.Seed.In(s)),
	}
	p.chosen = p.chosenIn(s)
	return p, nil
}
