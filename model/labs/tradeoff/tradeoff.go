// Package tradeoff is the lab of settling time against noise: what no method can reach, and the
// best that one can.
package tradeoff

import (
	"cmp"
	"math"
	"slices"

	"rhoscope/dynamics"
	"rhoscope/dynamics/front"
	"rhoscope/dynamics/minibatch"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/batched"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

// New returns the tradeoff lab. It marks the method that is chosen in the momentum lab, and opens its designs there.
func New(momentum *model.Lab) *model.Lab {
	own := spec
	own.Marks = momentum
	return model.Define(own)
}

var spec = model.Spec[problem]{
	Name:    "tradeoff",
	Summary: "the least noise that any method can have for a settling time, and the method that has it",
	Primer: `
  min J(α, β, γ)
  with 1/(1−ρ) ≤ Tₛ

The quietest method that is fast enough, on this very spectrum.`,
	PrimerFor: func(p problem) string {
		if p.smooth {
			return smoothPrimer
		}
		if !p.batches.On() {
			return ""
		}
		return `
  min mean f(x) − f*
  over stable α and β

The best tuning of SGD for this batch and this budget.`
	},
	Examples: []string{
		"--kappa 100 --ts 25",
		"--kappa 1e4 --noise gradient --restrict heavy-ball --margin 0.2",
		"--functions smooth --kappa 100 --ts 15",
		"--restrict nesterov --pin '--restrict any'",
		"--data synthetic --batch 32 --steps 200",
	},
	Knobs: slices.Concat([]*model.Knob{settlingTime, budget, restrict, margin, knobs.KappaKnob, knobs.NoiseOrBatchKnob, knobs.BatchKnob, knobs.SigmaKnob, functions},
		knobs.Table, knobs.Spectrum, []*model.Knob{knobs.HiddenSeedKnob}),
	FirstKnob: knobs.SettlingTime,
	Pose:      pose,
	Values:    withBatches(slices.Concat(values, smoothValues)),
	Code:      code,
	Figures:   append(batched.ForWhiteNoise(frontFigure, scaling, design, boundsMax, boundsMin, parameters, guarantee), batchesFigure, tuningFigure, call, learning),
	Panes:     [][]string{{"front", "bounds-max", "bounds-min", "batches", "tuning"}, {"design", "parameters", "call"}, {"scaling", "guarantee", "learning"}},
	Sentence:  sentence,
	Actions: []model.Action[problem]{
		{Key: "a", Label: "adopt", Help: "open the best design in the momentum lab", Do: adopt},
	},
}

const longestTime = 1e15

// The handles of the knobs.
const (
	restrictHandle model.ChoiceKnob = "restrict"
	marginHandle   model.NumberKnob = "margin"
)

var (
	settlingTime = knobs.SettlingTime.Declare(model.Knob{
		Symbol: "Tₛ", Meaning: "family", Help: "the settling time 1/(1−ρ) that a design may take",
		Unset: "√κ + 1", Min: 1, Max: longestTime, Nudge: model.Round, OverruledBy: budgetOverrules,
		Derive: func(s model.Scenario) (model.Setting, bool) {
			return model.Number(math.Sqrt(knobs.Kappa.In(s)) + 1), !s.Sets(knobs.SettlingTime) && !hasBudget(s)
		},
		Range: func(s model.Scenario) (lo, hi float64, why string) {
			p, err := designProblem(s)
			if err != nil {
				return 1, longestTime, ""
			}
			if isSmooth(s) {
				return front.Smooth{Kappa: p.Spectrum.Kappa()}.Fastest(), longestTime, "(triple-momentum has the fastest that is proved for every function)"
			}
			why = "(" + string(p.Restrict.Quickest()) + " has the fastest settling time at κ = " + figure.Digits(p.Spectrum.Kappa(), 6)
			if p.Margin > 0 {
				why += " with this margin"
			}
			if p.Restrict != front.Any {
				why += " under --restrict " + string(p.Restrict)
			}
			return p.Fastest(), longestTime, why + ")"
		},
		Slider: func(s model.Scenario) figure.Axis {
			lo, _ := knobs.SettlingTime.Range(s)
			return figure.Axis{Min: lo, Max: max(10*knobs.Kappa.In(s), 10*lo), Log: true}
		},
	})
	restrict = restrictHandle.Declare(model.Knob{
		Default: model.Text(string(front.Any)), Unset: "any, or heavy-ball under minibatch noise", Help: "which methods compete", OverruledBy: bySmooth,
		Derive: func(s model.Scenario) (model.Setting, bool) {
			return model.Text(string(front.HeavyBall)), knobs.IsMinibatch(s) && !s.Sets(restrictHandle)
		},
		Choices: []model.Option{
			{Name: string(front.Any), Help: "all α, β and γ"},
			{Name: string(front.HeavyBall), Help: "γ = 0 and β ≥ 0, as in PyTorch's SGD"},
			{Name: string(front.Nesterov), Help: "γ = β ≥ 0, as in PyTorch's SGD with nesterov=True"},
			{Name: string(front.Gradient), Help: "β = γ = 0: only the step size is free"},
		},
	})
	margin = marginHandle.Declare(model.Knob{
		Help: "room for an underestimated L: the rate is kept up to (1 + margin)·L",
		Min:  0, Max: 10, Nudge: model.Add(0.05), Slider: model.Linear(0, 1),
		OverruledBy: func(s model.Scenario) model.Handle { return cmp.Or(knobs.NeedsWhiteNoise(s), bySmooth(s)) },
	})
)

type problem struct {
	front.Problem
	ts, sigma float64
	scenario  model.Scenario
	smooth    bool // the design is for every function of the class

	batches batched.Setup
	goal    minibatch.Goal // under minibatch noise
}

func designProblem(s model.Scenario) (front.Problem, error) {
	eigenvalues, err := knobs.WholeSpectrumOf(s)
	p := front.Problem{Spectrum: eigenvalues, Noise: knobs.NoiseOf(s).Model, Restrict: front.Restriction(restrictHandle.In(s))}
	if !knobs.IsMinibatch(s) {
		p.Margin = marginHandle.In(s)
	}
	return p, err
}

func pose(s model.Scenario) (problem, error) {
	p, err := designProblem(s)
	if err != nil {
		return problem{}, err
	} else if isSmooth(s) {
		p.Restrict, p.Margin = front.Any, 0
	}
	return problem{Problem: p, smooth: isSmooth(s), ts: knobs.SettlingTime.In(s), sigma: knobs.Sigma.In(s), scenario: s}.poseBatches(s)
}

func (p problem) noise() dynamics.Noise { return dynamics.Noise{Model: p.Noise, Sigma: p.sigma} }

func (p problem) steady(m dynamics.Method) *dynamics.Steady {
	return dynamics.Settle(m, p.Spectrum, p.noise())
}

// free is the problem without its restriction and margin.
func (p problem) free() problem {
	p.Restrict, p.Margin = front.Any, 0
	return p
}

func (p problem) class() dynamics.Class { return quadratic.Class(p.Spectrum, p.noise()) }

// member is a tuning's method with a settling time of ts, and false if it has none.
func (p problem) member(tuning dynamics.Tuning, ts float64) (dynamics.Method, bool) {
	least, most := tuning.SettlingRange(p.Spectrum.Kappa())
	return tuning.Method(p.Spectrum.Kappa(), p.Spectrum.L(), ts), least <= ts && ts <= most
}

// family is a classic method's family, under its name and colour.
func family(classic lineup.Rival, tuning dynamics.Tuning) lineup.Rival {
	classic.Name, classic.Tuning = classic.Name+" family", tuning
	return classic
}

var heavyBalls, nesterovs = family(lineup.HeavyBall, dynamics.HeavyBallFamily), family(lineup.Nesterov, dynamics.NesterovFamily)

// momentumMethod is the method that the user chose in the momentum lab, if any.
func (p problem) momentumMethod() (dynamics.Method, bool) {
	there := p.scenario.In(p.scenario.Lab().Marks)
	_, method, err := knobs.OnQuadratic.Of(there)
	return method, err == nil && there.Sets(knobs.Tuning, knobs.Alpha, knobs.Beta, knobs.Gamma)
}

func adopt(w *task.Work, p problem, st model.State) (model.State, error) {
	if p.batches.On() {
		return adoptPlan(w, p, st)
	}
	best, ready := p.best(w)
	if !ready {
		return st, w.Err()
	}
	st = st.Switch(st.Lab().Marks)
	if tuning := p.Restrict.Quickest(); best.Method == tuning.Method(p.Spectrum.Kappa(), p.Spectrum.L(), 0) {
		// By name it keeps its exact rate, which rounded parameters cannot.
		return st.With(knobs.Tuning.Set(st.Scenario.Clear(knobs.Alpha, knobs.Beta, knobs.Gamma), string(tuning))), nil
	}
	return st.With(knobs.Adopt(st.Scenario, best.Method.Alpha, best.Method.Beta, best.Method.Gamma)), nil
}
