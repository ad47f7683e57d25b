// Package certify is the lab of what can be proved about a method on every smooth strongly convex function.
package certify

import (
	"cmp"
	"math"
	"slices"

	"rhoscope/dynamics"
	"rhoscope/dynamics/certify"
	"rhoscope/dynamics/objective"
	"rhoscope/model"
	"rhoscope/model/parts/knobs"
)

var methodKnobs = knobs.Method{SpectrumOf: knobs.WholeSpectrumOf, Default: dynamics.NesterovStandard}

// Lab is the certify lab.
var Lab = model.Define(model.Spec[problem]{
	Name:    "certify",
	Summary: "proofs of noise, rate and transients beyond quadratics, or a cycle instead",
	Primer: `
  m ≤ f″ ≤ L
A proof covers every such f at once. Where there is none, look for one that traps the method.`,
	Examples: []string{
		"--kappa 1e4",
		"--method heavy-ball --kappa 18",
		"--method triple-momentum --pin '--method nesterov-standard'",
	},
	Knobs: slices.Concat(methodKnobs.Knobs(), []*model.Knob{knobs.KappaKnob}, trialKnobs,
		[]*model.Knob{knobs.NoiseKnob, knobs.SigmaKnob}, knobs.Spectrum, []*model.Knob{memory, knobs.SeedKnob}),
	FirstKnob: knobs.Kappa,
	Pose:      pose,
	Values:    slices.Concat(parameters, values, secondRoutes),
	Figures:   []model.Figure[problem]{bounds, regions, certificate, run, ratio, rate, energy, sector, cycleFigure},
	Panes:     [][]string{{"ratio", "bounds"}, {"map"}, {"certificate", "rate"}, {"run", "energy", "sector"}, {"cycle"}},
	Sentence:  sentence,
	Timeline:  timeline,
})

const farthestStart = 1e6

// The handles of the knobs.
const (
	objectiveHandle model.ChoiceKnob = "objective"
	x0Handle        model.NumberKnob = "x0"
	x1Handle        model.NumberKnob = "x1"
	memoryHandle    model.NumberKnob = "memory"
)

var memory = memoryHandle.Declare(model.Knob{
	Kind: model.Integer, Minor: true, Help: "how many past steps J_tight and the proof of convergence may use",
	Default: model.Number(certify.DefaultMemory), Max: certify.MostMemory, Nudge: model.Add(1), Slider: model.Linear(0, certify.MostMemory),
})

var trialKnobs = []*model.Knob{
	objectiveHandle.Declare(model.Knob{
		Default: model.Text(objective.OneSided.String()),
		Help:    "the non-quadratic function on which the bounds are tried",
		Choices: knobs.Objectives,
	}),
	x0Handle.Declare(model.Knob{
		Symbol: "x₀", Help: "where the noiseless run starts, measured from the minimum",
		Default: model.Number(3.3), Min: -farthestStart, Max: farthestStart, Nudge: model.Add(0.1), Slider: model.Linear(-5, 5),
	}),
	x1Handle.Declare(model.Knob{
		Symbol: "x₁", Help: "the run's second point; away from x₀ it starts with a kick", Unset: "x0",
		Min: -farthestStart, Max: farthestStart, Nudge: model.Add(0.1), Slider: model.Linear(-5, 5),
		Derive: func(s model.Scenario) (model.Setting, bool) { return model.Number(x0Handle.In(s)), !s.Sets(x1Handle) },
	}),
}

type problem struct {
	certify.Trial
	rule    rule
	tied    bool // γ = β, as the map keeps it
	follows bool // the knob γ follows the knob β
	n       float64
	noise   dynamics.Noise
	x0, x1  float64
	seed    uint64
	memory  int
}

func pose(s model.Scenario) (problem, error) {
	eigenvalues, m, err := methodKnobs.Of(s)
	shape, _ := objective.Named(objectiveHandle.In(s))
	p := problem{
		Trial:   certify.Trial{Method: m, Shape: shape},
		rule:    fixed(m),
		tied:    m.Gamma == m.Beta && (m.Beta != 0 || methodKnobs.Tied(s)),
		follows: methodKnobs.Tied(s),
		n:       float64(eigenvalues.N()), noise: knobs.NoiseOf(s),
		x0: x0Handle.In(s), x1: x1Handle.In(s), seed: uint64(knobs.Seed.In(s)), memory: int(memoryHandle.In(s)),
	}
	if tuning := methodKnobs.Tuning(s); tuning != "" {
		p.rule = rule{l: m.L, tuning: tuning}
		if s.Sets(knobs.SettlingTime) {
			p.rule.ts = knobs.SettlingTime.In(s)
		}
	}
	return p, err
}

// rule gives a method for every κ: a named tuning, or else fixed parameters.
type rule struct {
	l                  float64
	tuning             dynamics.Tuning
	ts                 float64 // 0: the default at each κ
	alpha, beta, gamma float64
}

func fixed(m dynamics.Method) rule { return rule{l: m.L, alpha: m.Alpha, beta: m.Beta, gamma: m.Gamma} }

func (r rule) at(kappa float64) dynamics.Method {
	if r.tuning == "" {
		return dynamics.Custom(kappa, r.l, r.alpha, r.beta, r.gamma)
	}
	kappa = max(kappa, 1+1e-9) // the robust methods have no tuning at κ = 1
	return r.tuning.Method(kappa, r.l, cmp.Or(r.ts, math.Sqrt(kappa)+1))
}

// total turns the noise of one coordinate at σw = 1 into J.
func (p problem) total(m dynamics.Method, unit float64) float64 {
	return p.n * dynamics.Settle(m, m.Ends(2), p.noise).Scale(unit)
}
