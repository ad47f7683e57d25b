// Package knobs declares the knobs that several labs share, and reads them into the mathematics' types.
package knobs

import (
	"rhoscope/dynamics"
	"rhoscope/model"
)

// The handles of the knobs.
const (
	Noise model.ChoiceKnob = "noise"
	Sigma model.NumberKnob = "sigma"
	Seed  model.NumberKnob = "seed"
)

// These describe the noise in each step.
var (
	NoiseKnob = Noise.Declare(model.Knob{
		Meaning: "noise", Default: model.Text(string(dynamics.IterateNoise)),
		Help: "where the noise enters, which decides how it scales with the step size",
		Choices: []model.Option{
			{Name: string(dynamics.IterateNoise), Help: "added to each iterate: σw = σ"},
			{Name: string(dynamics.GradientNoise), Help: "added to each gradient: σw = ασ"},
			{Name: string(dynamics.LangevinNoise), Help: "as in a discretised diffusion: σw = √α σ"},
		},
	})
	SigmaKnob = Sigma.Declare(model.Knob{
		Symbol: "σ", Meaning: "noise", Help: "size of the noise", OverruledBy: SetByRows,
		Default: model.Number(1), Min: 0, Max: 1e30, Nudge: model.RoundOrZero(1e-6), Slider: model.Log(0.01, 100),
	})
)

// NoiseOf reads Noise and Sigma.
func NoiseOf(s model.Scenario) dynamics.Noise {
	return dynamics.Noise{Model: dynamics.NoiseModel(Noise.In(s)), Sigma: Sigma.In(s)}
}

// SeedKnob is for labs with random runs, and HiddenSeedKnob for those whose panes have none.
var SeedKnob, HiddenSeedKnob = seed(false), seed(true)

func seed(hidden bool) *model.Knob {
	return Seed.Declare(model.Knob{
		Kind: model.Integer, Meaning: "seed", Hidden: hidden,
		Help:    "seed of the random runs, which repeat exactly on any number of cores",
		Default: model.Number(1), Min: 0, Max: 1e15, Nudge: model.Add(1),
	})
}
