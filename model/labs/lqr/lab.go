// Package lqr is the lab that learns a state-feedback gain by descent, with a model or without.
package lqr

import (
	"math"
	"slices"

	"rhoscope/dynamics/lqr"
	"rhoscope/dynamics/plant"
	"rhoscope/model"
	"rhoscope/model/parts/control"
	"rhoscope/model/parts/declare"
	"rhoscope/model/parts/knobs"
)

// Lab is the lqr lab.
var Lab = model.Define(model.Spec[problem]{
	Name:    "lqr",
	Summary: "learn the best state feedback by descent, with a model or from roll-outs alone",
	Primer:  continuousPrimer,
	PrimerFor: func(p problem) string {
		if p.source.Discrete() {
			return discretePrimer
		}
		return ""
	},
	Examples: []string{
		"--algorithm natural --pin '--algorithm gradient'",
		"--plant pendula --algorithm random-search",
		"--masses 1 --algorithm flow --step 0.1",
		"--plant plant.json --algorithm kleinman",
	},
	Knobs:     slices.Concat(examples.Knobs(), runKnobs(), samplingKnobs()),
	FirstKnob: algorithmHandle,
	Pose:      pose,
	Values:    slices.Concat(control.Values[problem](), gains(), declare.OnRequest(slices.Concat(theoryValues(), estimateValues())...)),
	Figures:   control.Compact(slices.Concat(runFigures, estimateFigures)),
	Panes: [][]string{
		{"gap", "dominance"}, {"poles", "response"},
		{"landscape", "nonconvex"}, {"bias", "bias-radius", "histogram", "histogram-size"},
		{"motion"},
	},
	Sentence: sentence,
	Timeline: control.Timeline[problem],
	Autoplay: true,
})

const (
	continuousPrimer = `
  dx/dt = Ax + Bu
  u = −Kx
  f = ∫ x′Qx + u′Ru` + aim
	discretePrimer = `
  x(t+1) = Ax + Bu
  u = −Kx
  f = Σ x′Qx + u′Ru` + aim
	aim = "\nStart from a gain K that stabilises, and walk it down the cost f."
)

var examples = control.Examples{
	control.MassSpring,
	{
		Name: "mass-spring-weighted", Help: "the same chain with uneven weights, which make the cost badly conditioned",
		Build: plant.WeightedMassSpring, StatesPerMass: 2, FewestMasses: plant.WeightedMasses, Body: control.Chain,
	},
	{
		Name: "pendula", Help: "inverted pendula on coupled carts, in discrete time; unstable without feedback",
		Build: plant.Pendula, StatesPerMass: 4, Discrete: true, Body: control.Carts,
	},
	{Name: "leaky", Help: "separate leaky integrators, A = −I and B = I: simple enough to work by hand", Build: plant.Leaky, StatesPerMass: 1},
}

var algorithms = [...]struct{ name, subject, help string }{
	lqr.Gradient:     {"gradient", "Gradient descent", "K ← K − α∇f"},
	lqr.Flow:         {"flow", "Gradient flow", "follow dK/dt = −∇f for a time α"},
	lqr.Convex:       {"convex", "Descent on the convex form", "gradient descent on Y = KX, in which the cost is convex; continuous time only"},
	lqr.Natural:      {"natural", "Natural gradient", "K ← K − α∇f·X⁻¹, which discounts the states that are visited most"},
	lqr.Kleinman:     {"kleinman", "Kleinman's method", "Newton's method on the Riccati equation, when α is its default ½"},
	lqr.RandomSearch: {"random-search", "Random search", "estimate the gradient from the costs of pairs of roll-outs"},
}

// The handles of the knobs.
const (
	algorithmHandle model.ChoiceKnob = "algorithm"
	samplesHandle   model.NumberKnob = "samples"
	radiusHandle    model.NumberKnob = "radius"
	horizonHandle   model.NumberKnob = "horizon"
	trialsHandle    model.NumberKnob = "trials"
)

func runKnobs() []*model.Knob {
	algorithm := algorithmHandle.Declare(model.Knob{
		Default: model.Text(algorithms[lqr.Gradient].name), Help: "how each iteration changes the gain",
	})
	for _, a := range algorithms {
		algorithm.Choices = append(algorithm.Choices, model.Option{Name: a.name, Help: a.help})
	}
	step := control.StepKnob(1e-4)
	step.Derive = func(s model.Scenario) (model.Setting, bool) {
		return model.Number(0.5), !s.Sets(control.Step) && algorithmHandle.In(s) == algorithms[lqr.Kleinman].name
	}
	return []*model.Knob{algorithm, step, control.IterationsKnob()}
}

const leastRadius, mostRadius, mostHorizon = 1e-12, 1e6, 1e9

func samplingKnobs() []*model.Knob {
	byPlant := func(knob model.Handle, value func(control.Source) float64) func(model.Scenario) (model.Setting, bool) {
		return func(s model.Scenario) (model.Setting, bool) {
			return model.Number(value(examples.Source(s))), !s.Sets(knob)
		}
	}
	return []*model.Knob{
		samplesHandle.Declare(model.Knob{
			Kind: model.Integer, Min: 1, Max: 1e5, Unset: "the number of states",
			Help:   "N, the pairs of roll-outs in one estimate of the gradient",
			Derive: byPlant(samplesHandle, func(s control.Source) float64 { return float64(s.States()) }),
			Nudge:  model.Round, Slider: model.Log(1, 1000),
		}),
		radiusHandle.Declare(model.Knob{
			Default: model.Number(1e-5), Min: leastRadius, Max: mostRadius,
			Help:  "r: a pair of roll-outs uses the gains K ± rU, where the entries of U are about 1",
			Nudge: model.Round, Slider: model.Log(1e-8, 1),
		}),
		horizonHandle.Declare(model.Knob{
			Min: 1e-9, Max: mostHorizon, Unset: "200, or 1000 in discrete time",
			Help: "τ, the length of a roll-out; in discrete time its whole part counts",
			Derive: byPlant(horizonHandle, func(s control.Source) float64 {
				if s.Discrete() {
					return 1000
				}
				return 200
			}),
			Nudge: model.Round, Slider: model.Log(1, 1e4),
		}),
		trialsHandle.Declare(model.Knob{
			Kind: model.Integer, Min: 1, Max: 1e5, Unset: "500, or fewer beyond 40 states",
			Help: "the estimates that the histograms count",
			Derive: byPlant(trialsHandle, func(s control.Source) float64 {
				return max(10, min(500, math.Round(500*math.Pow(40/float64(s.States()), 2))))
			}),
			Nudge: model.Round, Slider: model.Log(10, 1e4),
		}),
		knobs.SeedKnob,
	}
}

// problem is a scenario of the lab. It implements control.Subject.
type problem struct {
	source   control.Source
	settings lqr.Settings
	trials   int
}

func pose(s model.Scenario) (problem, error) {
	p := problem{source: examples.Source(s), trials: trialsHandle.Int(s), settings: lqr.Settings{
		Algorithm:  lqr.Algorithm(s.Lab().Knob(algorithmHandle.Name()).ChoiceIndex(algorithmHandle.In(s))),
		Iterations: control.Iterations.Int(s),
		Step:       control.FixedStep(s),
		Sampling:   lqr.Sampling{Samples: samplesHandle.Int(s), Radius: radiusHandle.In(s), Horizon: horizonHandle.In(s), Seed: uint64(knobs.Seed.In(s))},
	}}
	if p.settings.Algorithm == lqr.Convex && p.source.Discrete() {
		return p, model.Impossible(algorithmHandle.Name(), "%w, and this one is discrete: choose another algorithm", lqr.ErrDiscreteConvex)
	}
	return p, nil
}
