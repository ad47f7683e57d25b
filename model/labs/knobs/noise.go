// Package knobs declares the knobs that several labs share, and reads them into the mathematics' types.
package knobs

import (
	"rhoscope/dynamics"
	"rhoscope/model"
)

// Noise and Sigma describe the noise in each step.
var (
	Noise = &model.Knob{
		Name: "noise", Kind: model.Choice, Meaning: "noise", Default: model.Text(string(dynamics.IterateNoise)),
		Help: "where the noise enters, which decides how it scales with the step size",
		Choices: []model.Option{
			{Name: string(dynamics.IterateNoise), Help: "added to each iterate: σw = σ"},
			{Name: string(dynamics.GradientNoise), Help: "added to each gradient: σw = ασ"},
			{Name: string(dynamics.LangevinNoise), Help: "as in a discretised diffusion: σw = √α σ"},
		},
	}
	Sigma = &model.Knob{
		Name: "sigma", Symbol: "σ", Meaning: "noise", Help: "size of the noise",
		Default: model.Number(1), Min: 0, Max: 1e30, Nudge: model.RoundOrZero(1e-6), Slider: model.Log(0.01, 100),
	}
)

// NoiseOf reads Noise and Sigma.
func NoiseOf(s model.Scenario) dynamics.Noise {
	return dynamics.Noise{Model: dynamics.NoiseModel(s.Text("noise")), Sigma: s.Number("sigma")}
}

// Seed is for labs with random runs, and HiddenSeed for those whose panes have none.
var Seed, HiddenSeed = seed(false), seed(true)

func seed(hidden bool) *model.Knob {
	return &model.Knob{
		Name: "seed", Kind: model.Integer, Meaning: "seed", Hidden: hidden,
		Help:    "seed of the random runs, which repeat exactly on any number of cores",
		Default: model.Number(1), Min: 0, Max: 1e15, Nudge: model.Add(1),
	}
}
