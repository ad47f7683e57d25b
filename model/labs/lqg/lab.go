// Package lqg is the lab that learns a controller and its observer together by gradient descent.
package lqg

import (
	"fmt"
	"math"
	"slices"

	"rhoscope/dynamics/descent"
	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/lqg"
	"rhoscope/dynamics/plant"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/control"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/task"
)

// Lab is the lqg lab.
var Lab = model.Define(model.Spec[problem]{
	Name:    "lqg",
	Summary: "learn a controller and its observer together, past the saddle at the origin",
	Primer: `
  y = Cx + noise
  u = −Kx̂
L turns y into the estimate x̂. Both gains walk down the mean of x′Qx + u′Ru together.`,
	Examples: []string{
		"--masses 3 --step 0.02",
		"--start origin",
		"--plant scalar",
		"--plant plant.json",
	},
	Knobs:     slices.Concat(examples.Knobs(), startKnobs(), []*model.Knob{control.StepKnob(1e-5), control.IterationsKnob(), knobs.HiddenSeedKnob}),
	FirstKnob: control.Masses,
	Pose:      pose,
	Values:    values(),
	Figures:   control.Compact(figures),
	Panes:     [][]string{{"gap"}, {"dominance"}, {"landscape"}, {"poles"}, {"motion"}},
	Sentence:  sentence,
	Timeline:  control.Timeline[problem],
	Autoplay:  true,
})

var examples = control.Examples{
	control.MassSpring,
	{Name: "scalar", Help: "one state, with two different pairs of gains that are both optimal", Build: func(int) *plant.Plant { return plant.TwinOptima() }},
}

const origin = "origin"

// The handles of the knobs.
const (
	startHandle model.ChoiceKnob = "start"
	entryHandle model.NumberKnob = "entry"
)

func startKnobs() []*model.Knob {
	// A file that names both gains leaves no choice of start.
	byFile := func(s model.Scenario) model.Handle {
		if file := examples.Source(s).File; file != nil && file.K0 != nil && file.L0 != nil {
			return control.Plant
		}
		return nil
	}
	return []*model.Knob{
		startHandle.Declare(model.Knob{
			Default: model.Text("ones"), Help: "where K and L start on a stable plant",
			Choices: []model.Option{
				{Name: "ones", Help: "next to the origin, with the same small number in every entry"},
				{Name: origin, Help: "at zero, which is a saddle"},
			},
			OverruledBy: byFile,
		}),
		entryHandle.Declare(model.Knob{
			Default: model.Number(1e-5), Min: 1e-30, Max: 1, Help: "that small number",
			Nudge: model.Ratio(10), Slider: model.Log(1e-15, 1),
			OverruledBy: func(s model.Scenario) model.Handle {
				if startHandle.In(s) == origin {
					return startHandle
				}
				return byFile(s)
			},
		}),
	}
}

// problem is a scenario of the lab. It implements control.Subject.
type problem struct {
	start      startKey
	iterations int
	step       float64
}

func pose(s model.Scenario) (problem, error) {
	p := problem{startKey{examples.Source(s), entryHandle.In(s)}, control.Iterations.Int(s), control.FixedStep(s)}
	if startHandle.In(s) == origin {
		p.start.entry = 0
	}
	if file := p.start.source.File; file != nil {
		return p, control.PlantError(lqg.Check(file.Plant))
	}
	return p, nil
}

func values() []model.Value[problem] {
	return slices.Concat(
		control.Values[problem](),
		control.Gains[problem]("K", "feedback gain", func(s *control.Setup, gains *linalg.Matrix) *linalg.Matrix {
			K, _ := lqg.Split(s.Plant, gains)
			return K
		}),
		control.Gains[problem]("L", "observer gain", func(s *control.Setup, gains *linalg.Matrix) *linalg.Matrix {
			_, L := lqg.Split(s.Plant, gains)
			return L
		}),
		[]model.Value[problem]{
			scaledValue("cost_scaled", "the cost of the gains (aK*, bL*)", func(p scaled) float64 { return p.cost }),
			scaledValue("gradient_norm_scaled", "‖∇f‖ there", func(p scaled) float64 { return math.Sqrt(p.gradientSquared) }),
		},
	)
}

func sentence(w *task.Work, p problem) (string, bool) {
	h := p.History(w)
	if h != nil && h.Stop == descent.Critical && h.Start.Norm() == 0 {
		return fmt.Sprintf("The origin is a saddle: either gain is useless while the other is zero, so the gradient vanishes at the cost %s, far above %s.",
			figure.Digits(h.InitialCost, 4), figure.Digits(h.OptimalCost, 4)), true
	}
	if h == nil || (h.Stop != descent.Finished && h.Stop != descent.Converged) || h.Start.Norm() > h.Optimum.Norm()/100 {
		return control.Sentence("Gradient descent", h)
	}
	const plateau = 0.99
	left := slices.IndexFunc(h.Points, func(point control.Point) bool { return h.Gap(point.Cost) < plateau })
	switch {
	case left < 0 && h.Last() > 0 && h.GapAt(h.Last()) <= 1+1e-9:
		return fmt.Sprintf("After %d iterations the run is still on the plateau around the saddle at the origin, %s.", h.Last(), h.Standing()), false
	case left > 1 && h.Converged():
		return fmt.Sprintf("The run spends %d iterations on the plateau around the saddle, then escapes. After %d it has converged to the optimal cost.", left, h.Last()), false
	case left > 1:
		return fmt.Sprintf("The run spends %d iterations on the plateau around the saddle, then escapes. After %d it has not converged, and is %s.",
			left, h.Last(), h.Standing()), false
	}
	return control.Sentence("Gradient descent", h)
}
