// Package primaldual is the lab of the noisy proximal primal-dual flow, on a graph or on a quadratic program.
package primaldual

import (
	"context"
	"io"
	"slices"

	"rhoscope/dynamics/primaldual"
	"rhoscope/model"
	"rhoscope/model/datafile"
	"rhoscope/model/parts/knobs"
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
	Knobs:     slices.Concat(flowKnobs, problemKnobs, graphKnobs(), penaltyKnobs, []*model.Knob{knobs.SeedKnob}),
	FirstKnob: muHandle,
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

// The handles of the knobs.
const (
	muHandle          model.NumberKnob                  = "mu"
	mHandle           model.NumberKnob                  = "m"
	s1Handle          model.NumberKnob                  = "s1"
	s2Handle          model.NumberKnob                  = "s2"
	problemHandle     model.FileKnob[*datafile.Problem] = "problem"
	variablesHandle   model.NumberKnob                  = "variables"
	constraintsHandle model.NumberKnob                  = "constraints"
	spreadHandle      model.NumberKnob                  = "spread"
	penaltyHandle     model.ChoiceKnob                  = "penalty"
	weightHandle      model.NumberKnob                  = "weight"
)

var flowKnobs = []*model.Knob{
	muHandle.Declare(model.Knob{
		Symbol: "μ", Help: "penalty parameter: the smaller it is, the harder a broken constraint pulls back",
		Default: model.Number(1), Min: smallest, Max: largest, Nudge: model.Round, Slider: model.Log(1e-3, 1e3),
	}),
	mHandle.Declare(model.Knob{
		Help:    "least curvature of the objective",
		Default: model.Number(1), Min: smallest, Max: largest, Nudge: model.Round, Slider: model.Log(1e-3, 1e3),
		OverruledBy: onlyFor(onGraph, atRandom),
		Derive: func(s model.Scenario) (model.Setting, bool) {
			if file, given := problemHandle.In(s); given {
				return model.Number(file.M), true
			}
			return model.Setting{}, false
		},
	}),
	s1Handle.Declare(model.Knob{
		Symbol: "s₁", Help: "intensity of the noise on the variables x",
		Default: model.Number(1), Max: largest, Nudge: model.RoundOrZero(1e-3), Slider: model.Log(0.01, 100),
	}),
	s2Handle.Declare(model.Knob{
		Symbol: "s₂", Help: "intensity of the noise on the multipliers ν",
		Default: model.Number(1), Max: largest, Nudge: model.RoundOrZero(1e-3), Slider: model.Log(0.01, 100),
	}),
}

var problemKnobs = []*model.Knob{
	problemHandle.Declare(model.Knob{
		Default: model.Text(onGraph),
		Help:    "what is minimised: one of these, or a JSON file with the matrices Q and T",
		Choices: []model.Option{
			{Name: onGraph, Help: "each node has curvature m, and each edge asks its ends to agree"},
			{Name: atRandom, Help: "a quadratic with random axes under random constraints, drawn from the seed"},
		},
		Load: func(ctx context.Context, name string, r io.Reader, _ func(float64)) (model.Data, error) {
			return datafile.ReadProblem(ctx, name, r)
		},
	}),
	variablesHandle.Declare(model.Knob{
		Kind: model.Integer, Help: "size n of the random problem", OverruledBy: onlyFor(atRandom),
		Default: model.Number(8), Min: 2, Max: 40, Nudge: model.Add(1), Slider: model.Linear(2, 40),
	}),
	constraintsHandle.Declare(model.Knob{
		Kind: model.Integer, Help: "rows k of its T; those past n are redundant", OverruledBy: onlyFor(atRandom),
		Default: model.Number(4), Min: 1, Max: 60, Nudge: model.Add(1), Slider: model.Linear(1, 60),
	}),
	spreadHandle.Declare(model.Knob{
		Help: "condition number of its Q; 1 makes Q = mI", OverruledBy: onlyFor(atRandom),
		Default: model.Number(10), Min: 1, Max: 1e6, Nudge: model.Round, Slider: model.Log(1, 1e6),
	}),
}

var penaltyKnobs = []*model.Knob{
	penaltyHandle.Declare(model.Knob{
		Default: model.Text(l1), Help: "the function g(Tx) of the simulated run",
		Choices: []model.Option{
			{Name: l1, Help: "weight·‖Tx‖₁, which has a kink at the minimum"},
			{Name: box, Help: "the constraint that no entry of Tx is further than the weight from 0"},
			{Name: equality, Help: "the constraint Tx = 0, for which J is known exactly"},
		},
	}),
	weightHandle.Declare(model.Knob{
		Help:    "factor of the l1 penalty, or half-width of the box",
		Default: model.Number(0.5), Max: largest, Nudge: model.RoundOrZero(0.01), Slider: model.Log(0.01, 100),
		OverruledBy: func(s model.Scenario) model.Handle {
			if penaltyHandle.In(s) == equality {
				return penaltyHandle
			}
			return nil
		},
	}),
}

// onlyFor overrules a knob unless the problem is one of these.
func onlyFor(problems ...string) func(model.Scenario) model.Handle {
	return func(s model.Scenario) model.Handle {
		if slices.Contains(problems, problemHandle.Choice(s)) {
			return nil
		}
		return problemHandle
	}
}

// graphKnobs are the shared ones, which any other problem overrules.
func graphKnobs() []*model.Knob {
	all, elsewhere := knobs.Graph(), onlyFor(onGraph)
	for _, k := range all {
		overruledBy, derive := k.OverruledBy, k.Derive
		k.OverruledBy = func(s model.Scenario) model.Handle {
			if by := elsewhere(s); by != nil || overruledBy == nil {
				return by
			}
			return overruledBy(s)
		}
		if derive != nil {
			k.Derive = func(s model.Scenario) (model.Setting, bool) {
				setting, derived := derive(s)
				return setting, derived && elsewhere(s) == nil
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
	p := problem{penaltyName: penaltyHandle.In(s), seed: uint64(knobs.Seed.In(s))}
	p.m, p.flow = mHandle.In(s), primaldual.Flow{Mu: muHandle.In(s), S1: s1Handle.In(s), S2: s2Handle.In(s)}
	if file, given := problemHandle.In(s); given {
		p.file = file.Quadratic
	} else if problemHandle.Choice(s) == atRandom {
		p.random = recipe{variablesHandle.Int(s), constraintsHandle.Int(s), spreadHandle.In(s), p.seed}
	} else {
		p.network = knobs.PoseNetwork(s)
	}
	switch p.penaltyName {
	case l1:
		p.penalty = primaldual.Penalty{Kind: primaldual.L1, Size: weightHandle.In(s)}
	case box:
		p.penalty = primaldual.Penalty{Kind: primaldual.Box, Size: weightHandle.In(s)}
	}
	return p, nil
}
