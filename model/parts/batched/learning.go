package batched

import (
	"math"
	"slices"

	"rhoscope/dynamics"
	"rhoscope/dynamics/minibatch"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

// Loss is what figures call f(x) − f*.
const Loss = "f − f*"

type course struct {
	method dynamics.Method
	steps  int
}

var curves = NewTask("predicting the loss", nil, func(job *task.Job[[]float64], s minibatch.Sampling, c course) ([]float64, error) {
	return s.Curve(job, c.method, minibatch.Times(c.steps, Frames), job.Progress)
})

// Final is the expected loss after some steps, or NaN until it is ready.
func (s Setup) Final(w *task.Work, m dynamics.Method, steps int) float64 {
	if losses, ready := curves.Get(w, s, course{m, steps}); ready {
		return losses[len(losses)-1]
	}
	return math.NaN()
}

// Expected is the whole curve, which is empty until it is ready.
func (s Setup) Expected(w *task.Work, m dynamics.Method, steps int, name string, role figure.Role) figure.Series {
	series := figure.Series{Name: name, Role: role}
	if losses, ready := curves.Get(w, s, course{m, steps}); ready {
		for i, t := range minibatch.Times(steps, Frames) {
			series.Append(float64(t), losses[i])
		}
	}
	return series
}

// Chart is an empty figure of losses over some steps, whose scale holds the given ones. It lets go of those that
// grow without bound or vanish.
func Chart(title string, steps int, losses ...[]float64) figure.Figure {
	const mostGrowth, mostFall = 1e4, 1e-12
	f := figure.Figure{Title: title, X: figure.Axis{Label: "step", Max: float64(steps), Whole: true}, Y: figure.Axis{Label: Loss, Log: true}}
	held := slices.DeleteFunc(slices.Concat(losses...), func(loss float64) bool { return !f.Y.Holds(loss) })
	if len(held) > 0 {
		f.Y = f.Y.Spanning(max(slices.Min(held), mostFall*held[0]), min(slices.Max(held), mostGrowth*held[0]))
	}
	return f
}

// LearningLesson explains Learning.
const LearningLesson = `
The mean of f(x) − f* over all the ways that the batches may fall, step by
step. It comes from the second moments of the error, without any run, and
for least squares it is exact. With a table the weights start from 0.

At first the loss falls as it would without noise. It then levels off at the
dotted line, where a step adds as much error as it removes:

  steady loss = ½ Σ λ·Ĵ(λ)

A shorter step or a larger batch lowers that line. Below the least batch
there is none: the noise feeds on the error that it makes.`

// Learning draws a method's expected loss over some steps, and where it ends up.
func (s Setup) Learning(w *task.Work, m dynamics.Method, steps int) figure.Figure {
	curve := s.Expected(w, m, steps, "expected", figure.Main)
	steady, ready := s.Settle(w, m)
	f := Chart(s.Title("loss"), steps, curve.Y)
	f.Stats = []figure.Stat{{Label: "after " + figure.Exact(float64(steps)), Value: s.Final(w, m, steps), Role: figure.Main}}
	switch {
	case ready && !steady.Stable:
		curve.Role = figure.Bad
		f.Stats = []figure.Stat{{Note: "it grows without bound", Role: figure.Bad}}
	case ready && steady.Excess > 0 && len(curve.Y) > 0:
		if floor := steady.Excess; floor > slices.Min(curve.Y)/30 {
			f.Y = Chart("", steps, curve.Y, []float64{floor}).Y
			f.Add(figure.Segment("steady", 0, floor, f.X.Max, floor, figure.Bound).Dash().Unlist())
		}
		f.Stats = append(f.Stats, figure.Stat{Label: "steady", Value: steady.Excess, Role: figure.Bound})
	}
	f.Add(curve.Pin().Unlist())
	return f
}
