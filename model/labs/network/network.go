// Package network is the lab of noisy averaging over a graph.
package network

import (
	"slices"

	"rhoscope/dynamics"
	"rhoscope/dynamics/spectrum"
	"rhoscope/model"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

var method = knobs.Method{
	Default:    dynamics.Gradient,
	SpectrumOf: func(s model.Scenario) (spectrum.Spectrum, error) { return knobs.PoseNetwork(s).Spectrum, nil },
}

// Lab is the network lab.
var Lab = model.Define(model.Spec[problem]{
	Name:    "network",
	Summary: "noisy averaging over a graph, and how its error grows with the network",
	Primer: `
  f = ½ Σ (xᵢ − xⱼ)²
The sum is over the edges, so a step on f moves each node towards its neighbours.`,
	Examples: []string{
		"--graph torus --d 3 --side 100 --method nesterov",
		"--graph ring --nodes 1000 --method heavy-ball --pin '--method gradient'",
		"--graph star --nodes 200 --noise gradient",
	},
	Knobs:     slices.Concat(knobs.Graph(), method.Knobs(), []*model.Knob{knobs.NoiseKnob, knobs.SigmaKnob, knobs.HiddenSeedKnob}),
	FirstKnob: knobs.Tuning,
	Pose:      pose,
	Values:    slices.Concat(graphValues, parameters, values, secondRoutes),
	Figures:   []model.Figure[problem]{density, noise, scaling, methods, cumulative, nodeValues},
	Panes:     [][]string{{"spectrum"}, {"noise", "cumulative"}, {"scaling"}, {"methods"}, {"averaging"}},
	Timeline:  timeline,
	Sentence:  sentence,
})

type problem struct {
	quadratic.Setup
	graph  knobs.Network
	noise  dynamics.Noise
	tuning dynamics.Tuning // "" for a custom method
	tied   bool            // γ follows β
	seed   uint64
}

func pose(s model.Scenario) (problem, error) {
	eigenvalues, chosen, err := method.Of(s)
	return problem{quadratic.Setup{Method: chosen, Spectrum: eigenvalues}, knobs.PoseNetwork(s), knobs.NoiseOf(s), method.Tuning(s), method.Tied(s), uint64(knobs.Seed.In(s))}, err
}

// perNode is J over all the graph's nodes, for any method on its spectrum.
func (p problem) perNode(w *task.Work, s quadratic.Setup) float64 {
	return s.J(w, p.noise) / float64(p.graph.Nodes())
}
