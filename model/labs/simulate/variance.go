package simulate

import (
	"math"
	"slices"

	"rhoscope/dynamics/simulate"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

var variance = model.Figure[problem]{
	Name: "variance", Summary: "the running mean square of the error, closing on the theory", Animated: true,
	Draw: drawVariance,
	Lesson: `
The blue line is the mean of ‖x − x*‖² over all runs and all steps so far,
in every dimension. The band around it is two standard errors wide on each
side, so it should hold the yellow prediction about 19 times in 20:

  predicted(t) = σw² Σ over modes Σ over k < t of (1 − k/t)·u(k)²

Here u is a mode's response to a single kick, and a start x₀ adds its own
part. The prediction is exact at every step. It closes on the steady state
J, the dotted line, only as Tₛ/t, because the mean never forgets its first
steps (Figure 2.3). A large pane adds the mean of a single run, which
gets there too, only more slowly.`,
}

var rivals = model.Figure[problem]{
	Name: "rivals", Summary: "the running mean squares of the three classic methods, each with its prediction", Animated: true,
	Draw: drawRivals,
	Lesson: `
The running mean of ‖x − x*‖² for gradient descent, heavy-ball and
Nesterov's method, all tuned for speed, as in Figure 2.3. The dotted lines
are the exact predictions.

Under iterate noise the accelerated methods level off sooner, and higher:
both have about √κ times the noise of gradient descent.`,
}

// course is a running mean up to the playhead, and its prediction for the whole run.
type course struct {
	simulated, predicted figure.Series
	band                 figure.Series
	latest               simulate.Estimate
	step, diverged       int
	expected             float64   // the prediction at step
	extent               []float64 // the means of the whole run, to scale an axis by
}

func (p problem) course(w *task.Work, r model.Request, name string, role figure.Role) course {
	result, _ := results.Get(w, recording{p.Experiment, frames})
	c := course{
		simulated: figure.Series{Name: name, Role: role}, predicted: figure.Series{Name: name + " predicted", Role: role, Dashed: true},
		band:   figure.Series{Name: "± 2 standard errors", Unlisted: true, Kind: figure.Band, Role: role},
		latest: simulate.Estimate{Mean: math.NaN(), Stderr: math.NaN()}, diverged: result.Diverged, expected: math.NaN(),
	}
	times := simulate.Times(p.Steps, frames)
	stride, now := max(1, len(result.Frames)/(2*r.Resolution)), min(frameAt(times, r), len(result.Frames)-1)
	for i, frame := range result.Frames {
		t, mean := float64(frame.T), frame.Average
		if mean.Mean > 0 && !math.IsInf(mean.Mean, 1) {
			c.extent = append(c.extent, mean.Mean)
		}
		if i == now || i < now && i%stride == 0 {
			c.simulated.X, c.simulated.Y = append(c.simulated.X, t), append(c.simulated.Y, mean.Mean)
			c.band.Y, c.band.Y2 = append(c.band.Y, mean.Mean-2*mean.Stderr), append(c.band.Y2, mean.Mean+2*mean.Stderr)
			c.latest, c.step = mean, frame.T
		}
	}
	c.band.X = c.simulated.X
	if !p.predictable() {
		return c
	}
	if averages, ready := forecasts.Get(w, p.theory()); ready {
		for i, t := range times {
			if i%max(1, len(times)/(2*r.Resolution)) == 0 || i == len(times)-1 {
				c.predicted.X, c.predicted.Y = append(c.predicted.X, float64(t)), append(c.predicted.Y, averages[i])
			}
		}
		c.expected, c.extent = averages[max(now, 0)], append(c.extent, averages[len(times)-1])
	}
	if c.step == p.Steps {
		c.expected = predicted(w, p)
	}
	return c
}

// meanAxis holds some means: from 0, or on a log scale if they are far apart.
func meanAxis(extent []float64, logarithmic bool) figure.Axis {
	axis := figure.Axis{Label: "mean ‖x‖²", Log: logarithmic}
	switch {
	case len(extent) == 0:
	case logarithmic:
		axis = axis.Spanning(slices.Min(extent), slices.Max(extent))
	default:
		axis.Max = centred("", 1.1*slices.Max(extent)).Max
	}
	return axis
}

func (p problem) stepAxis(diverged int) figure.Axis {
	if diverged > 0 {
		return figure.Axis{Label: "step", Max: figure.RoundUp(float64(diverged)), Whole: true}
	}
	return figure.Axis{Label: "step", Max: float64(p.Steps), Whole: true}
}

func drawVariance(w *task.Work, p problem, r model.Request) figure.Figure {
	f := figure.Figure{Title: "running mean, " + string(p.Noise.Model) + " noise", X: p.stepAxis(0)}
	if p.still() {
		f.Notice = nothingMoves
		return f
	}
	c, limit := p.course(w, r, "runs", figure.Main), steady(w, p)
	falls := len(c.extent) > 0 && p.X0 != 0 && slices.Max(c.extent) > 10*c.extent[len(c.extent)-1]
	if len(c.extent) > 0 && limit > 0 && limit < 2*slices.Max(c.extent) {
		c.extent = append(c.extent, limit)
	}
	f.X, f.Y = p.stepAxis(c.diverged), meanAxis(c.extent, falls || c.diverged > 0)
	if c.diverged > 0 {
		c.simulated.Role = figure.Bad
		f.Add(c.simulated.Pin())
		f.Stats = []figure.Stat{stepStat(c.step, c.diverged, r), {Label: "runs", Value: c.latest.Mean, Role: figure.Bad}}
		return f
	}
	if !f.Y.Log && len(c.extent) > 0 && c.extent[len(c.extent)/10] > f.Y.Max/2 { // the story is near the top
		f.Y.Min = f.Y.Max / 2
	}
	r.Widen(&f)
	f.Stats = []figure.Stat{{Label: "runs", Value: c.latest.Mean, Role: figure.Main}}
	if !math.IsNaN(c.latest.Mean) {
		f.Stats[0].Text = withError(c.latest)
	}
	if p.Runs > 1 && p.Noise.Sigma > 0 {
		f.Add(c.band)
		single := p
		single.Runs = 1
		f.Add(single.course(w, r, "one run", figure.Plain).simulated.Optional(figure.Finest))
	}
	if p.predictable() {
		c.predicted.Name, c.predicted.Role, c.predicted.Dashed = "theory", figure.Bound, false
		f.Add(figure.Segment("J", 0, limit, f.X.Max, limit, figure.Guide).Dash(), c.predicted)
		f.Stats = append(f.Stats, figure.Stat{Label: "theory", Value: c.expected, Role: figure.Bound}, figure.Stat{Label: "J", Value: limit})
	}
	f.Add(c.simulated.Pin())
	return f
}

func drawRivals(w *task.Work, p problem, r model.Request) figure.Figure {
	f := figure.Figure{Title: "rivals, " + string(p.Noise.Model) + " noise", X: p.stepAxis(0)}
	if p.still() {
		f.Notice = nothingMoves
		return f
	}
	var extent []float64
	for _, rival := range p.contenders() {
		c := rival.course(w, r, rival.Name, rival.Role)
		c.simulated.Pinned, c.simulated.Legend = rival.own, figure.Detail
		stat := figure.Stat{Label: rival.Name, Value: c.latest.Mean, Role: rival.Role}
		if c.diverged > 0 {
			stat.Text = "diverges"
		} else {
			extent = append(extent, c.extent...)
		}
		f.Add(c.predicted.Unlist(), c.simulated)
		f.Stats = append(f.Stats, stat)
	}
	f.Y = meanAxis(extent, p.X0 != 0)
	return f
}
