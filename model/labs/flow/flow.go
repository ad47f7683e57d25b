// Package flow is the lab of the momentum method in continuous time.
package flow

import (
	"math"
	"slices"

	"rhoscope/dynamics/flow"
	"rhoscope/dynamics/spectrum"
	"rhoscope/model"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/task"
)

// Lab is the flow lab.
var Lab = model.Define(model.Spec[problem]{
	Name:    "flow",
	Summary: "momentum in continuous time: a ball with friction, shaken by noise",
	Primer: `
  x'' + (1−β)x'
   = −∇f(y)/L + noise
  y = x + γx'
Each curvature λ of the bowl f is a mass on a spring.`,
	PrimerFor: func(p problem) string {
		if p.flow.FirstOrder() {
			return withoutMass
		}
		return ""
	},
	Examples: []string{
		"--method heavy-ball --kappa 100",
		"--method nesterov --pin '--method heavy-ball'",
		"--beta 0.5 --gamma 2",
	},
	Knobs: slices.Concat([]*model.Knob{method, beta, gamma, knobs.KappaKnob, knobs.SigmaKnob},
		knobs.Spectrum, []*model.Knob{knobs.HiddenSeedKnob}),
	FirstKnob: methodHandle,
	Opening:   model.Opening{Knob: methodHandle, Choice: heavyBall},
	Pose:      pose,
	Values:    slices.Concat(values, secondRoutes),
	Figures:   []model.Figure[problem]{plane, noise, response, settling, logPlane, price, bestPrice, ball},
	Panes:     [][]string{{"plane", "log-plane"}, {"noise"}, {"settling", "price", "price-best"}, {"response"}, {"ball"}},
	Timeline:  timeline,
	Sentence:  sentence,
})

const withoutMass = `
  x' = −∇f(x)/L + noise
With no mass, x slides straight down the bowl f.`

// setup is a flow on a spectrum with the same κ.
type setup struct {
	flow     flow.Flow
	spectrum spectrum.Spectrum
}

type problem struct {
	setup
	power float64 // σ²
	seed  uint64
}

func pose(s model.Scenario) (problem, error) {
	eigenvalues, err := knobs.SpectrumOf(s)
	if err != nil {
		return problem{}, err
	}
	chosen, err := flowOf(s, eigenvalues.Kappa())
	return problem{setup{chosen, eigenvalues}, math.Pow(knobs.Sigma.In(s), 2), uint64(knobs.Seed.In(s))}, err
}

var totalNoise = task.Task[setup, float64]{
	Label: "summing the modes",
	Quick: func(s setup) bool { return s.spectrum.Brief() },
	Run:   func(job *task.Job[float64], s setup) (float64, error) { return s.flow.J(job, s.spectrum) },
}

// unitJ is J for σ = 1, and NaN while it is being computed.
func (s setup) unitJ(w *task.Work) float64 {
	return model.OrNaN(totalNoise.Get(w, s))
}

// scaled turns a variance for σ = 1 into one for the problem's σ. An unstable flow has none.
func (p problem) scaled(unit float64) float64 {
	if !p.flow.Stable() {
		return math.Inf(1)
	}
	return p.power * unit
}

func (p problem) gradient() setup { return setup{flow.Gradient(p.flow.Kappa), p.spectrum} }

// againstGradient is J over that of the gradient flow.
func (p problem) againstGradient(w *task.Work) float64 { return p.unitJ(w) / p.gradient().unitJ(w) }
