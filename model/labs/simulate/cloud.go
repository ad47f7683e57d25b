package simulate

import (
	"math"
	"slices"

	"rhoscope/dynamics/simulate"
	"rhoscope/dynamics/spectrum"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

var cloud = model.Figure[problem]{
	Name: "cloud", Summary: "the iterates of many runs inside their predicted ellipse", Animated: true,
	Draw: func(w *task.Work, p problem, r model.Request) figure.Figure {
		return p.drawCloud(w, r, "iterates x", [2]float64{1, 1})
	},
	Lesson: `
Each dot is one run at this step, in the plane of the flattest direction m
and the steepest, L. Both axes have the same scale. On a quadratic the
cloud is normal, and the yellow ellipse should hold 95% of it:

  x_m²/Ĵ(m) + x_L²/Ĵ(L) ≤ 5.99   in steady state (dotted, until it gets there)

Gradient descent and heavy-ball are as noisy at m as at L, so their clouds
are round. Nesterov's is long and thin: quiet across the valley and loud
along it (Figures 2.1 and 2.2).

The cloud is a simulation of these two modes alone, with at most 300 runs.
With few runs it also keeps their earlier steps. The other objectives have
no prediction, and the cloud shows two of their coordinates.`,
}

var weighted = model.Figure[problem]{
	Name: "weighted", Summary: "the same cloud as the objective sees it, in Q^½x", Animated: true,
	Draw: func(w *task.Work, p problem, r model.Request) figure.Figure {
		if !p.quadratic() {
			return figure.Figure{Title: "iterates Q^½x", Notice: "only a quadratic has a Hessian Q"}
		}
		return p.drawCloud(w, r, "iterates Q^½x", [2]float64{math.Sqrt(p.Method.M()), math.Sqrt(p.Method.L)})
	},
	Lesson: `
The cloud of iterates with each direction stretched by √λ, so that distance
from the centre measures the error in the objective:

  f(x) − f(x*) = ‖Q^½(x − x*)‖²/2

Wandering along the flat direction costs almost nothing here. By this
measure Nesterov's method is the quietest of the three classics, while in x
it is √κ times louder than gradient descent (Figure 2.2).`,
}

// trailDots is how many iterates a cloud of few runs keeps.
const trailDots = 1000

// outlooks predicts the two coordinates at a step.
func (p problem) outlooks(t int) (flat, steep simulate.Outlook) {
	return p.Outlook(spectrum.Level{V: 1}, t), p.Outlook(spectrum.Level{W: 1}, t)
}

// inside is the share of the iterates of some frames that lie in their predicted ellipses.
func (p problem) inside(c swarm, first, last int) float64 {
	var within, all float64
	for frame := first; frame <= last && p.quadratic(); frame++ {
		flat, steep := p.outlooks(c.Times[frame])
		for i := 0; i < len(c.Flat[frame]) && flat.Variance > 0; i++ {
			x, y := c.Flat[frame][i]-flat.Mean, c.Steep[frame][i]-steep.Mean
			within += model.Bool(x*x/flat.Variance+y*y/steep.Variance <= simulate.Radius95*simulate.Radius95)
			all++
		}
	}
	return within / all
}

// centred is an axis around 0 that holds reach, with ends that move rarely.
func centred(label string, reach float64) figure.Axis {
	end := model.Round(model.Scenario{}, min(max(reach, 1e-200), 1e200), true)
	return figure.Axis{Label: label, Min: -end, Max: end}
}

func (p problem) drawCloud(w *task.Work, r model.Request, title string, scale [2]float64) figure.Figure {
	f := figure.Figure{Title: title, Square: true, X: figure.Axis{Label: "along m"}, Y: figure.Axis{Label: "along L"}}
	if !p.quadratic() {
		f.X.Label, f.Y.Label = "first entry", "second"
	}
	c, _ := p.cloud(w)
	if p.still() {
		f.Notice = nothingMoves
	}
	if p.still() || len(c.Times) == 0 {
		return f
	}
	now := frameAt(c.Times, r)
	reach := c.view(now)
	f.X, f.Y = centred(f.X.Label, scale[0]*reach[0]), centred(f.Y.Label, scale[1]*reach[1])

	first := now
	if few := len(c.Flat[0]) < 50; few {
		first = max(0, now-trailDots/len(c.Flat[0]))
	}
	dots := figure.Series{Name: "runs", Kind: figure.Dots, Role: figure.Main,
		X: slices.Concat(c.Flat[first : now+1]...), Y: slices.Concat(c.Steep[first : now+1]...)}
	for i := range dots.X {
		dots.X[i], dots.Y[i] = scale[0]*dots.X[i], scale[1]*dots.Y[i]
	}
	f.Stats = []figure.Stat{stepStat(c.Times[now], c.Diverged, r)}
	if !p.quadratic() || p.Noise.Sigma == 0 {
		if p.Noise.Sigma == 0 { // every run is in the same place
			dots.Kind = figure.Marks
		}
		f.Add(dots.Pin())
		return f
	}
	across, up := scale[0]*simulate.Radius95, scale[1]*simulate.Radius95
	flat, steep := p.outlooks(c.Times[now])
	if atM, atL := p.endNoise(p.Method.AtM), p.endNoise(p.Method.AtL); p.Method.Stable() && !(settled(flat, atM) && settled(steep, atL)) {
		f.Add(figure.Ellipse("steady", figure.Guide, 0, 0, across*math.Sqrt(atM), up*math.Sqrt(atL)).Dash())
	}
	across, up = across*math.Sqrt(flat.Variance), up*math.Sqrt(steep.Variance)
	outline := figure.Ellipse("95%", figure.Bound, scale[0]*flat.Mean, scale[1]*steep.Mean, across, up).Pin()
	f.Add(outline, dots) // a thin outline on top would hide the dots inside it
	if share := p.inside(c, first, now); !math.IsNaN(share) {
		f.Stats = append(f.Stats, figure.Share("inside", share, figure.Plain))
	}
	f.Stats = append(f.Stats, figure.Stat{Label: "expected square", Value: scale[0]*scale[0]*flat.Square() + scale[1]*scale[1]*steep.Square()})
	return f
}

// settled reports whether a coordinate is so near its steady variance that the two ellipses would look like one.
func settled(o simulate.Outlook, steady float64) bool {
	return o.Variance > 0.9*steady && o.Mean*o.Mean < 0.0025*steady
}

// stepStat says which step is on show, or where the runs were stopped.
func stepStat(t, diverged int, r model.Request) figure.Stat {
	if diverged > 0 && r.Playhead >= diverged {
		return figure.Words("diverged: stopped after step", figure.Exact(float64(t)), figure.Bad)
	}
	return figure.Words("step", figure.Exact(float64(t)), figure.Plain)
}

var path = model.Figure[problem]{
	Name: "path", Summary: "one run step by step, along the flattest and the steepest direction", Animated: true,
	Draw: drawPath,
	Lesson: `
One run of the cloud, step by step. Along the flat direction m the roots of
the mode are near +1, so the iterate drifts in slow waves. Along the steep
direction L they are often near −1, and it flips sides at every step. Two
modes can have the same noise and look this different. The view follows a
run that is playing or paused, and otherwise shows how it begins.

On the other objectives every coordinate obeys the same law, and one is
shown. A cycle appears as a pattern that never dies out. Of a run longer
than 1000 steps, 1000 evenly spaced ones are kept.`,
}

// leastWindow is the frames after the first that a path shows at once, unless its transient is longer.
const leastWindow = 59

func drawPath(w *task.Work, p problem, r model.Request) figure.Figure {
	f := figure.Figure{Title: "one run", X: figure.Axis{Label: "step", Whole: true}, Y: figure.Axis{Label: "x"}}
	c, _ := p.cloud(w)
	transient := int(figure.RoundUpClosely(min(4*p.Method.SettlingTime(), float64(p.Steps))))
	resting := r.Playhead == model.End && c.Diverged == 0
	if resting { // a long run keeps too few of its first steps
		start := p
		start.Steps = min(p.Steps, max(frames, transient))
		c, _ = start.cloud(w)
	}
	if p.still() {
		f.Notice = nothingMoves
	}
	if p.still() || len(c.Times) == 0 {
		return f
	}
	window, _ := slices.BinarySearch(c.Times, transient)
	window = min(max(leastWindow, window), len(c.Times)-1)
	now, scaled := frameAt(c.Times, r), len(c.Times)-1
	switch {
	case c.Diverged > 0:
		scaled = now
	case resting && c.Times[window] < p.Steps:
		now, scaled, f.Title = window, window, "one run, its first "+figure.Exact(float64(c.Times[window]))+" steps"
	}
	first, reach := max(0, now-window), 0.0
	f.X.Max = float64(c.Times[first+window])
	if first > 0 {
		f.X.Min = float64(c.Times[first])
	}
	for frame := range scaled + 1 {
		reach = max(reach, math.Abs(c.Flat[frame][0]), math.Abs(c.Steep[frame][0]))
	}
	f.Y = centred("x", reach)
	line := func(name string, role figure.Role, coordinate [][]float64) figure.Series {
		s := figure.Series{Name: name, Role: role}
		for frame := first; frame <= now; frame++ {
			s.Append(float64(c.Times[frame]), coordinate[frame][0])
		}
		f.Stats = append(f.Stats, figure.Stat{Label: name, Value: coordinate[now][0], Role: role})
		return s
	}
	if !p.quadratic() {
		f.Add(line("x", figure.Main, c.Flat).Pin().Unlist())
		return f
	}
	flat, steep := line("along m", figure.Main, c.Flat), line("along L", figure.Second, c.Steep)
	f.Add(steep, flat.Pin())
	return f
}
