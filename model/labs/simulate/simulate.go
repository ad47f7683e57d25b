// Package simulate is the lab of real noisy runs, beside what the theory predicts of them.
package simulate

import (
	"math"
	"slices"

	"rhoscope/dynamics"
	"rhoscope/dynamics/minibatch"
	"rhoscope/dynamics/objective"
	"rhoscope/dynamics/simulate"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/batched"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/task"
)

var method = knobs.Method{SpectrumOf: knobs.WholeSpectrumOf, Default: dynamics.Gradient}

// Lab is the simulate lab.
var Lab = model.Define(model.Spec[problem]{
	Name:    "simulate",
	Summary: "real noisy runs beside the theory, on quadratics and beyond",
	Primer: `
  x₊ = x + β(x − x₋)
   − α∇f(x + γ(x − x₋))
   + σw·w

Run many times, with fresh noise w at each step.`,
	Examples: []string{
		"--method nesterov --kappa 100",
		"--method heavy-ball --objective cycle --sigma 0 --x0 3.3",
		"--method nesterov-standard --objective one-sided --steps 1e4",
		"--data synthetic --alpha 0.01 --beta 0.9 --batch 16 --order epochs",
	},
	Knobs: slices.Concat(method.Knobs(), []*model.Knob{knobs.KappaKnob, knobs.NoiseOrBatchKnob, knobs.BatchKnob, order, knobs.SigmaKnob,
		objectiveKnob, start, steps, runs}, knobs.Table, knobs.Spectrum, []*model.Knob{knobs.SeedKnob}),
	FirstKnob: knobs.Tuning,
	Pose:      pose,
	Values:    withBatches(values),
	Figures:   append(batched.ForWhiteNoise(cloud, variance, race, weighted, rivals, distance, path), learning, spread, batchSizes, orders),
	Panes:     [][]string{{"cloud", "weighted", "learning"}, {"variance", "rivals", "spread"}, {"race", "distance", "path", "batches", "orders"}},
	Sentence:  sentence,
	Timeline:  timeline,
	Autoplay:  true,
})

const (
	// maxWork is the most steps × runs × n.
	maxWork = 1e12
	// frames is how many steps of a run are kept for the panes.
	frames = 1000
)

// The handles of the knobs.
const (
	objectiveHandle model.ChoiceKnob = "objective"
	x0Handle        model.NumberKnob = "x0"
	stepsHandle     model.NumberKnob = "steps"
	runsHandle      model.NumberKnob = "runs"
)

var (
	objectiveKnob = objectiveHandle.Declare(model.Knob{
		Default: model.Text("quadratic"), OverruledBy: knobs.NeedsWhiteNoise,
		Help:    "the function that is minimised; in each coordinate its curvature stays between m and L",
		Choices: append([]model.Option{{Name: "quadratic", Help: "the quadratic whose Hessian has the spectrum"}}, knobs.Objectives...),
	})
	start = x0Handle.Declare(model.Knob{
		Symbol: "x₀", Help: "where the runs start, at rest: every entry of x₀ − x* = x₁ − x*",
		Min: -1e30, Max: 1e30, Nudge: nudgeStart, Slider: model.Linear(0, 10), OverruledBy: knobs.SetByRows,
	})
	steps = stepsHandle.Declare(model.Knob{
		Kind: model.Integer, Help: "length of each run",
		Default: model.Number(500), Min: 1, Max: min(maxWork, math.MaxInt/frames), Nudge: model.Round, Slider: model.Log(10, 1e6),
	})
	runs = runsHandle.Declare(model.Knob{
		Kind: model.Integer, Help: "number of independent runs",
		Default: model.Number(100), Min: 1, Max: min(maxWork, math.MaxInt), Nudge: model.Round, Slider: model.Log(1, 1e4),
	})
)

// nudgeStart moves by tenths near the minimum, where the objectives bend, and by ratios beyond.
func nudgeStart(s model.Scenario, x0 float64, up bool) float64 {
	const near = 4
	if outwards := up == (x0 > 0); math.Abs(x0) > near || math.Abs(x0) == near && outwards {
		return math.Copysign(model.Round(s, math.Abs(x0), outwards), x0)
	}
	return model.Add(0.1)(s, x0, up)
}

type problem struct {
	simulate.Experiment
	tuning dynamics.Tuning // "" for a custom method
	tied   bool            // γ follows β

	batches batched.Setup
	epochs  bool
}

func pose(s model.Scenario) (problem, error) {
	eigenvalues, m, err := method.Of(s)
	if err != nil {
		return problem{}, err
	}
	if work := stepsHandle.In(s) * runsHandle.In(s) * float64(eigenvalues.N()); work > maxWork {
		return problem{}, model.Impossible(stepsHandle.Name(), "steps × runs × n is %s, and may be at most %s: lower one of them",
			figure.Up(work, 6), figure.Number(maxWork))
	}
	p := problem{epochs: inEpochs(s), tuning: method.Tuning(s), tied: method.Tied(s), Experiment: simulate.Experiment{
		Method: m, Spectrum: eigenvalues, Source: sourceNamed(objectiveHandle.In(s)), Noise: knobs.NoiseOf(s),
		X0: x0Handle.In(s), Steps: stepsHandle.Int(s), Runs: runsHandle.Int(s), Seed: uint64(knobs.Seed.In(s)),
	}}
	p.batches, err = batched.Pose(s, eigenvalues, minibatch.Start{Flat: p.X0, Steep: p.X0, Others: p.X0})
	if err == nil && p.batches.On() {
		err = p.checkBatches()
	}
	return p, err
}

func sourceNamed(name string) simulate.Source {
	if shape, curved := objective.Named(name); curved {
		return simulate.Curved{Shape: shape}
	}
	return simulate.Quadratic{}
}

func (p problem) quadratic() bool { return p.Source == simulate.Quadratic{} }

// predictable reports whether the theory says what the runs will average to.
func (p problem) predictable() bool { return p.quadratic() && p.Method.Stable() }

// still reports whether the runs never leave the minimum.
func (p problem) still() bool { return p.Noise.Sigma == 0 && p.X0 == 0 && !p.batches.HasRows() }

const nothingMoves = "nothing moves: raise σ or x₀"

// timeline plays a run in about a quarter of a minute, and a short one step by step.
func timeline(w *task.Work, p problem) model.Timeline {
	last := p.Steps
	if p.batches.On() {
		return model.Timeline{Steps: last, PerFrame: max(1, last/150)}
	} else if c, _ := p.cloud(w); c.Diverged > 0 {
		last = c.Diverged
	}
	return model.Timeline{Steps: last, PerFrame: max(1, last/450)}
}

// frameAt is the index of the last of some ascending times that the playhead has reached, at least 0.
func frameAt(times []int, r model.Request) int {
	at, found := slices.BinarySearch(times, r.Playhead)
	if found {
		return at
	}
	return max(at-1, 0)
}

// contender is a method that a pane compares with others.
type contender struct {
	lineup.Rival
	own bool // the scenario's method
	problem
}

// contenders is the three classic methods, after the scenario's own if it is none of them.
func (p problem) contenders() (all []contender) {
	for _, classic := range lineup.Classics {
		c := contender{classic, classic.Tuning == p.tuning, p}
		c.Method = classic.Tuning.Method(p.Spectrum.Kappa(), p.Spectrum.L(), 0)
		all = append(all, c)
	}
	if !slices.ContainsFunc(all, func(c contender) bool { return c.own }) {
		all = slices.Insert(all, 0, contender{lineup.Own, true, p})
	}
	return all
}
