// Package primaldual is the lab of the noisy proximal primal-dual flow, on a graph or on a quadratic program.
package primaldual

import (
	"context"
	"io"
	"slices"

	"rhoscope/dynamics/primaldual"
	"rhoscope/model"
	"rhoscope/model/datafile"
	"rhoscope/model/labs/knobs"
)

// Lab is the primal-dual lab.
var Lab = model.Define(model.Spec[problem]{
	Name:    "primal-dual",
	Summary: "noise in the primal-dual flow for constrained and non-smooth problems",
	Primer: `
  min f(x) + g(Tx)
  J ≤ (n·s₁ + k·s₂)/2m
x flows downhill and the multipliers ν uphill, both shaken by noise.`,
	Examples: []string{
		"--graph ring --nodes 100 --mu 0.1",
		"--problem random --spread 100 --penalty box",
		"--problem problem.json --s2 0",
	},
	Knobs:     slices.Concat(flowKnobs, problemKnobs, graphKnobs(), penaltyKnobs, []*model.Knob{knobs.Seed}),
	FirstKnob: "mu",
	Pose:      pose,
	Values:    values,
	Figures:   []model.Figure[problem]{noise, againstMu, scaling, run, poles, multipliers},
	Panes:     [][]string{{"noise", "poles"}, {"mu"}, {"scaling"}, {"run", "multipliers"}},
	Sentence:  sentence,
	Timeline:  timeline,
})

// The problems that need no file, and the penalties.
const (
	onGraph  = "graph"
	atRandom = "random"

	l1       = "l1"
	box      = "box"
	equality = "equality"
)

const smallest, largest = 1e-12, 1e12

var flowKnobs = []*model.Knob{
	{
		Name: "mu", Symbol: "μ", Help: "penalty parameter: the smaller it is, the harder a broken constraint pulls back",
		Default: model.Number(1), Min: smallest, Max: largest, Nudge: model.Round, Slider: model.Log(1e-3, 1e3),
	},
	{
		Name: "m", Help: "least curvature of the objective",
		Default: model.Number(1), Min: smallest, Max: largest, Nudge: model.Round, Slider: model.Log(1e-3, 1e3),
		OverruledBy: onlyFor(onGraph, atRandom),
		Derive: func(s model.Scenario) (model.Setting, bool) {
			if file, given := s.Data("problem").(*datafile.Problem); given {
				return model.Number(file.M), true
			}
			return model.Setting{}, false
		},
	},
	{
		Name: "s1", Symbol: "s₁", Help: "intensity of the noise on the variables x",
		Default: model.Number(1), Max: largest, Nudge: model.RoundOrZero(1e-3), Slider: model.Log(0.01, 100),
	},
	{
		Name: "s2", Symbol: "s₂", Help: "intensity of the noise on the multipliers ν",
		Default: model.Number(1), Max: largest, Nudge: model.RoundOrZero(1e-3), Slider: model.Log(0.01, 100),
	},
}

var problemKnobs = []*model.Knob{
	{
		Name: "problem", Kind: model.File, Default: model.Text(onGraph),
		Help: "what is minimised: one of these, or a JSON file with the matrices Q and T",
		Choices: []model.Option{
			{Name: onGraph, Help: "each node has curvature m, and each edge asks its ends to agree"},
			{Name: atRandom, Help: "a quadratic with random axes under random constraints, drawn from the seed"},
		},
		Load: func(ctx context.Context, name string, r io.Reader, _ func(float64)) (model.Data, error) {
			return datafile.ReadProblem(ctx, name, r)
		},
	},
	{
		Name: "variables", Kind: model.Integer, Help: "size n of the random problem", OverruledBy: onlyFor(atRandom),
		Default: model.Number(8), Min: 2, Max: 40, Nudge: model.Add(1), Slider: model.Linear(2, 40),
	},
	{
		Name: "constraints", Kind: model.Integer, Help: "rows k of its T; those past n are redundant", OverruledBy: onlyFor(atRandom),
		Default: model.Number(4), Min: 1, Max: 60, Nudge: model.Add(1), Slider: model.Linear(1, 60),
	},
	{
		Name: "spread", Help: "condition number of its Q; 1 makes Q = mI", OverruledBy: onlyFor(atRandom),
		Default: model.Number(10), Min: 1, Max: 1e6, Nudge: model.Round, Slider: model.Log(1, 1e6),
	},
}

var penaltyKnobs = []*model.Knob{
	{
		Name: "penalty", Kind: model.Choice, Default: model.Text(l1), Help: "the function g(Tx) of the simulated run",
		Choices: []model.Option{
			{Name: l1, Help: "weight·‖Tx‖₁, which has a kink at the minimum"},
			{Name: box, Help: "the constraint that no entry of Tx is further than the weight from 0"},
			{Name: equality, Help: "the constraint Tx = 0, for which J is known exactly"},
		},
	},
	{
		Name: "weight", Help: "factor of the l1 penalty, or half-width of the box",
		Default: model.Number(0.5), Max: largest, Nudge: model.RoundOrZero(0.01), Slider: model.Log(0.01, 100),
		OverruledBy: func(s model.Scenario) string {
			if s.Text("penalty") == equality {
				return "penalty"
			}
			return ""
		},
	},
}

// onlyFor overrules a knob unless the problem is one of these.
func onlyFor(problems ...string) func(model.Scenario) string {
	return func(s model.Scenario) string {
		if s.Data("problem") == nil && slices.Contains(problems, s.Text("problem")) {
			return ""
		}
		return "problem"
	}
}

// graphKnobs are the shared ones, which any other problem overrules.
func graphKnobs() []*model.Knob {
	all, elsewhere := knobs.Graph(), onlyFor(onGraph)
	for _, k := range all {
		overruledBy, derive := k.OverruledBy, k.Derive
		k.OverruledBy = func(s model.Scenario) string {
			if by := elsewhere(s); by != "" || overruledBy == nil {
				return by
			}
			return overruledBy(s)
		}
		if derive != nil {
			k.Derive = func(s model.Scenario) (model.Setting, bool) {
				setting, derived := derive(s)
				return setting, derived && elsewhere(s) == ""
			}
		}
	}
	return all
}

type problem struct {
	setup
	penalty     primaldual.Penalty
	penaltyName string
	seed        uint64
}

func pose(s model.Scenario) (problem, error) {
	p := problem{penaltyName: s.Text("penalty"), seed: uint64(s.Number("seed"))}
	p.m, p.flow = s.Number("m"), primaldual.Flow{Mu: s.Number("mu"), S1: s.Number("s1"), S2: s.Number("s2")}
	if file, given := s.Data("problem").(*datafile.Problem); given {
		p.file = file.Quadratic
	} else if s.Text("problem") == atRandom {
		p.random = recipe{s.Int("variables"), s.Int("constraints"), s.Number("spread"), p.seed}
	} else {
		p.network = knobs.PoseNetwork(s)
	}
	switch p.penaltyName {
	case l1:
		p.penalty = primaldual.Penalty{Kind: primaldual.L1, Size: s.Number("weight")}
	case box:
		p.penalty = primaldual.Penalty{Kind: primaldual.Box, Size: s.Number("weight")}
	}
	return p, nil
}
