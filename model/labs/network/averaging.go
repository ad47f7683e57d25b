package network

import (
	"fmt"
	"math"
	"slices"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/task"
)

var nodeValues = model.Figure[problem]{
	Name: "averaging", Summary: "the nodes' values as one noisy run goes", Animated: true,
	Draw: drawAveraging,
	Lesson: `
How far each node is from the average, at three steps of one run: as curves
along the nodes, or for a torus as maps, orange above and blue below. Press
s to play the run. It speeds up as it goes.

The start is a long wave with a ripple on it. A node sees only how it differs
from its neighbours, which is much on the ripple and little on the long wave.
So under gradient descent the ripple goes first, and the long wave sets Tₛ.
Momentum hurries the long wave and lets the ripple ring: tuned heavy-ball
gives both one rate. What is left in the end is noise, √(J/n) at each node.

The very roughest pattern is an exception: tuned gradient descent overshoots
it, so it flips at each step and lasts as long as the long wave. On a star
that is the ripple, the hub against its leaves.

Of a large graph, evenly spread nodes are shown, and of a torus in more than
two dimensions one slice. Where a run would be slow, only the longest waves
are run, exactly; the noise of the rest is drawn as jitter of the right size.
Your own graph is run in full, with its nodes in order of distance from an
outermost one. A pin is a second curve; a map shows only its Tₛ.`,
}

func drawAveraging(w *task.Work, p problem, r model.Request) figure.Figure {
	f := figure.Figure{Title: "averaging, " + p.graph.Name()}
	plan := p.plan()
	if plan.byWaves() && !p.Method.Stable() {
		f.Notice = lineup.Verdict(p.Method) + ", in a run too large to draw"
		return f
	}
	run, ready := filmed.Get(w, plan)
	if !ready {
		return f
	}
	if !model.Finite(run.Height, run.Kick) {
		f.Notice = "the noise overflows: scale the weights up"
		return f
	}
	if run.Side > 0 {
		p.addMaps(&f, run, r)
	} else {
		p.addCurves(&f, run, r)
	}
	f.Stats = slices.Concat(p.decays(run), p.caveats(run))
	f.Stats = append(f.Stats, figure.Stat{Label: "noise √(J/n)", Value: math.Sqrt(p.perNode(w, p.Setup)), Priority: figure.Detail})
	return f
}

func (f film) caption(frame int) string { return "step " + figure.Number(float64(f.Steps[frame])) }

func (p problem) addCurves(f *figure.Figure, run film, r model.Request) {
	reach := run.reach()
	if !p.Method.Stable() {
		reach = 5 * run.Height
	}
	f.X = figure.Axis{Label: "node", Max: float64(run.Nodes - 1), Whole: true}
	f.Y = figure.Axis{Label: "x − average", Min: -reach, Max: reach}
	places := make([]float64, len(run.Watched))
	for i, place := range run.Places() {
		places[i] = float64(place)
	}
	if p.graph.Edges != nil {
		f.X.Label = "node, by distance"
	}
	moments := slices.Compact(run.moments(r.Playhead))
	curve := func(moment int, role figure.Role) figure.Series {
		return figure.Series{Name: run.caption(moments[moment]), Role: role, X: places, Y: run.frames[moments[moment]]}
	}
	if len(moments) > 1 {
		f.Add(curve(0, figure.Faint))
	}
	role := figure.Main
	if !p.Method.Stable() {
		role = figure.Bad
	}
	if len(moments) > 2 {
		f.Add(curve(1, figure.Second))
	}
	f.Add(curve(len(moments)-1, role).Pin())
	if p.graph.Kind == knobs.Star {
		for _, s := range f.Series {
			f.Add(figure.Point("", 0, s.Y[0], figure.Disc, s.Role))
		}
		f.Labels = []figure.Label{{Text: "hub", Y: run.frames[0][0], Role: figure.Guide}}
	}
}

// addMaps sets a square for each moment side by side, with gaps between them.
func (p problem) addMaps(f *figure.Figure, run film, r model.Request) {
	moments := run.moments(r.Playhead)
	side, pitch := run.Side, run.Side+(run.Side+7)/8
	cols := (len(moments)-1)*pitch + side
	f.X, f.Y = figure.Axis{Max: float64(cols)}, figure.Axis{Max: float64(p.graph.Size), Whole: true}
	values, steps, nodes := slices.Repeat([]float64{math.NaN()}, cols*side), make([]float64, cols*side), make([]float64, cols*side)
	for i, frame := range moments {
		for place, node := range run.Watched {
			cell := place/side*cols + i*pitch + place%side
			values[cell], steps[cell], nodes[cell] = run.frames[frame][place], float64(run.Steps[frame]), float64(node)
		}
		f.X.Ticks = append(f.X.Ticks, figure.Tick{At: float64(i*pitch) + float64(side)/2, Text: run.caption(frame)})
	}
	f.Field = &figure.Field{Name: "x − average", X: f.X, Y: f.Y, Cols: cols, Rows: side, Values: values, Shades: shades(run.Height),
		Extra: []figure.Column{{Name: "step", Values: steps}, {Name: "node", Values: nodes}}}
}

// shades deepen away from the average, in two colours.
func shades(height float64) []figure.Shade {
	near, far := height/10, height/2
	return []figure.Shade{
		{From: math.Inf(-1), Name: "below −" + figure.Number(far), Short: "low", Role: figure.Main, Depth: 1},
		{From: -far, Role: figure.Main, Depth: 0.5},
		{From: -near, Name: "within " + figure.Number(near), Short: "average", Role: figure.Faint, Depth: 0.25},
		{From: near, Role: figure.Second, Depth: 0.5},
		{From: far, Name: "above " + figure.Number(far), Short: "high", Role: figure.Second, Depth: 1},
	}
}

// decays are the settling times of the two waves of the start, where those are modes.
func (p problem) decays(run film) []figure.Stat {
	switch {
	case !p.Method.Stable():
		return []figure.Stat{{Note: "the nodes never agree", Role: figure.Bad}}
	case p.graph.Edges != nil:
		return []figure.Stat{{Label: "Tₛ", Value: p.Method.SettlingTime(), Role: figure.Main}}
	}
	return []figure.Stat{
		{Label: "Tₛ: long wave", Value: 1 / run.Mode(run.Waves[0]).Gap(), Role: figure.Main},
		{Label: "ripple", Value: 1 / run.Mode(run.Waves[run.Ripple]).Gap(), Role: figure.Main},
	}
}

// caveats say what the picture leaves out or stands in for.
func (p problem) caveats(run film) (remarks []figure.Stat) {
	shown := figure.Number(float64(len(run.Watched)))
	if run.Side > 0 {
		shown = fmt.Sprintf("%d×%d", run.Side, run.Side)
	}
	if p.graph.Dim > 2 {
		shown = "slice of " + shown
	}
	if len(run.Watched) < run.Nodes {
		remarks = append(remarks, figure.Remark(shown+" of "+figure.Number(float64(run.Nodes))+" nodes"))
	}
	plan := p.plan()
	if plan.byWaves() && p.noise.Sigma > 0 && len(run.Waves) < run.Nodes-1 {
		remarks = append(remarks, figure.Remark("fine noise is a stand-in"))
	}
	if plan.length() < plan.wanted() {
		remarks = append(remarks, figure.Remark("the run is cut short"))
	}
	return remarks
}
