// Package momentum is the lab of the noisy two-step method on a quadratic.
package momentum

import (
	"slices"

	"rhoscope/dynamics"
	"rhoscope/dynamics/minibatch"
	"rhoscope/model"
	"rhoscope/model/parts/batched"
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
		"--method heavy-ball --noise minibatch --batch 8",
	},
	Knobs: slices.Concat(knobs.OnQuadratic.Knobs(), []*model.Knob{knobs.KappaKnob, knobs.NoiseOrBatchKnob, knobs.BatchKnob, knobs.SigmaKnob},
		knobs.Table, knobs.Spectrum, startKnobs, []*model.Knob{modeKnob, knobs.HiddenSeedKnob}),
	FirstKnob: knobs.Beta,
	Pose:      pose,
	Values:    withBatches(slices.Concat(parameters, values, routes, drawn)),
	Figures: slices.Concat([]model.Figure[problem]{anyPlane, anyNoise, anySettling},
		batched.ForWhiteNoise(transient, corner, price, bestPrice, frontFigure, rateMap, noiseMap), []model.Figure[problem]{learning, anyRoots, anyValley}, batched.ForWhiteNoise(hover)),
	Panes:    [][]string{{"plane", "corner"}, {"noise"}, {"settling", "price", "price-best", "front"}, {"transient", "rate-map", "noise-map", "learning", "roots"}, {"valley", "hover"}},
	Sentence: sentence,
	Actions:  []model.Action[problem]{chooseMode},
	Timeline: timeline,
})

type problem struct {
	quadratic.Setup
	noise     dynamics.Noise
	steady    *dynamics.Steady // under white noise
	batches   batched.Setup
	flatModes int
	tuning    dynamics.Tuning // "" for a custom method
	tied      bool            // γ follows β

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
	p.flatModes = knobs.FlatModes(s, eigenvalues)
	if knobs.SetByRows(s) != nil {
		p.start = p.usual
	}
	p.batches, err = batched.Pose(s, eigenvalues, minibatch.Start{Flat: p.start.flat, Steep: p.start.steep})
	return p, err
}
