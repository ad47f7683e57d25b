package momentum

import (
	"math"

	"rhoscope/dynamics/simulate"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/bowl"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

var hover = model.Figure[problem]{
	Name: "hover", Summary: "the bottom of the valley magnified: a long run inside its predicted ellipse",
	Draw: drawHover,
	Lesson: `
The bottom of the valley, magnified. Each dot is where a long run was, looked
at once in four settling times Tₛ, after it had forgotten its start.

The yellow ellipse is not fitted to the dots. It comes from the formula for
the noise Ĵ of the modes m and L, and should hold 95% of them:

  x²/Ĵ(m) + y²/Ĵ(L) ≤ 2.45²

Tuned gradient descent and heavy-ball wander as far across the valley as
along it. Nesterov's method is calm across it, and wanders farther along it.
Pin one method and choose another to compare their ellipses. The reach is
the ellipse's two half-axes, and J sums the noise of all n modes.`,
}

// The dots are so many settling times apart that each has all but forgotten the one before.
const hoverDots, hoverGap = 200, 4

func drawHover(w *task.Work, p problem, r model.Request) figure.Figure {
	reach := p.reach()
	f := figure.Figure{Title: "hovering, " + string(p.noise.Model) + " noise", X: figure.Axis{Label: bowl.AlongFlat}, Y: figure.Axis{Label: bowl.AlongSteep}}
	switch {
	case !p.steady.Stable:
		f.Notice = lineup.Verdict(p.Method) + ": the noise has no steady state"
	case reach == spot{}:
		f.Notice = quadratic.NoNoise
	case p.steady.SettlingTime() > longestRun:
		f.Notice = "too slow to sample: Tₛ is over " + figure.Number(longestRun)
	}
	if f.Notice != "" {
		return f
	}
	// A pane is about twice as wide as high. Its two scales are alike, unless the ellipse would be a sliver.
	half := func(own, other float64) float64 {
		return model.Round(model.Scenario{}, 1.1*max(own, min(other, 2.5*own)), true)
	}
	across, up := half(reach.flat, 2*reach.steep), half(reach.steep, reach.flat/2)
	f.X.Min, f.X.Max, f.Y.Min, f.Y.Max = -across, across, -up, up
	r.Widen(&f)

	steps, stride := make([]int, hoverDots), int(math.Ceil(hoverGap*p.steady.SettlingTime()))
	for i := range steps {
		steps[i] = (settlingTimes + i) * stride
	}
	run, inside := p.runFrom(spot{}, steps), 0.0
	for i := range run.steps {
		inside += model.Bool(run.at(i).within(reach))
	}
	f.Add(run.series("iterates", figure.Main, 0, len(run.steps)-1).As(figure.Dots))
	f.Add(bowl.Bottom(reach.flat, reach.steep)...)
	f.Stats = []figure.Stat{
		{Label: "J", Value: p.J(w, p.noise), Role: figure.Main},
		{Label: "reach: m", Value: reach.flat, Role: figure.Bound}, {Label: "L", Value: reach.steep, Role: figure.Bound},
		figure.Remark(figure.Number(inside) + "/" + figure.Number(hoverDots) + " inside"),
	}
	return f
}

// reach is the half-axes of the ellipse that holds 95% of the steady state, or zero if there is none.
func (p problem) reach() spot {
	if !p.steady.Stable {
		return spot{}
	}
	return spot{simulate.Radius95 * math.Sqrt(p.endNoise(p.Method.AtM)), simulate.Radius95 * math.Sqrt(p.endNoise(p.Method.AtL))}
}

// within reports whether a spot is in the ellipse with some half-axes.
func (s spot) within(reach spot) bool {
	return math.Hypot(s.flat/reach.flat, s.steep/reach.steep) <= 1
}
