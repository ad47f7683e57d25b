package momentum

import (
	"slices"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/bowl"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/task"
)

var valley = model.Figure[problem]{
	Name: "valley", Summary: "one noisy run down the bowl, seen from above", Animated: true,
	Draw: drawValley, Drag: dragStart,
	Lesson: `
The bowl from above, along its flattest direction, m, and its steepest, L.
The grey contours join points of equal height:

  f = (m·x² + L·y²)/2

The blue trail is one run, from rest. A step long enough to get anywhere
along m overshoots along L, so gradient descent zigzags. Momentum gathers
speed along the floor, and too much of it swings past the minimum.

The run never arrives: noise keeps it hovering, drawn as dots. The yellow
ellipse is the prediction, made without the run, of where it spends 95% of
that time. Its half-axes are 2.45√Ĵ(m) and 2.45√Ĵ(L).

Press s to play the run and . for one step. Drag the start with the mouse.
Press p, and the pinned method stays as a second trail under the same noise.

The axes have their own scales, so the valley is often narrower than it
looks. Of a long run only one step in so many is drawn. Press v to
magnify the ellipse.`,
}

func drawValley(_ *task.Work, p problem, r model.Request) figure.Figure {
	run := p.descend(pace(p.Method))
	f := figure.Figure{Title: "valley", Square: p.Method.Kappa <= bowl.Round}
	f.X, f.Y = p.valleyAxes(run)
	r.Widen(&f)
	f.Add(bowl.Contours(f, p.Method.Kappa)...)
	p.lightDirection(&f)
	role, arrival := figure.Main, p.arrival(run, p.reach())
	if !p.steady.Stable {
		role, run = figure.Bad, run.first(bowl.InSight(f, run.flat, run.steep))
	}
	run = p.addRun(&f, r, run, arrival, role, bowl.Bottom(p.reach().flat, p.reach().steep))
	f.Stats = p.valleyStats(run, arrival, r)
	return f
}

// addRun draws the run up to the playhead, which it returns, with its start and the bottom of the valley.
func (p problem) addRun(f *figure.Figure, r model.Request, run descent, arrival int, role figure.Role, bottom []figure.Series) descent {
	run = run.until(r.Playhead)
	now := len(run.steps) - 1
	f.Add(run.series("iterates", role, 0, min(now, arrival)).Pin())
	if now > arrival {
		f.Add(run.hovering(arrival + 1)...)
	}
	f.Add(bottom...)
	if r.Playhead != model.End {
		f.Add(run.head(role)...)
	}
	f.Add(figure.Point("", p.start.flat, p.start.steep, figure.Diamond, role))
	f.Labels = []figure.Label{{Text: "start", X: p.start.flat, Y: p.start.steep, Side: figure.Above, Role: role}}
	f.Handles = []figure.Handle{{Name: "start", X: p.start.flat, Y: p.start.steep}}
	return run
}

// lightDirection draws the line along which the chosen mode moves, if it is m or L.
func (p problem) lightDirection(f *figure.Figure) {
	switch c := p.chosen; {
	case c == nil:
	case c.Number == 1:
		f.Add(figure.Segment(c.name(), f.X.Min, 0, f.X.Max, 0, chosenRole))
	case c.Number == p.Spectrum.Len():
		f.Add(figure.Segment(c.name(), 0, f.Y.Min, 0, f.Y.Max, chosenRole))
	}
}

// arrival is the point from which the run only hovers: what is left of the start stays within half the ellipse.
func (p problem) arrival(run descent, reach spot) int {
	flat, steep := p.Method.AtM.Response(), p.Method.AtL.Response()
	for i, step := range slices.Backward(run.steps) {
		t := float64(step + 1)
		if left := (spot{2 * p.start.flat * flat.Balanced(t), 2 * p.start.steep * steep.Balanced(t)}); !left.within(reach) {
			return i + 1
		}
	}
	return 0
}

func (p problem) valleyAxes(run descent) (x, y figure.Axis) {
	reach := p.reach()
	return bowl.Axes(
		bowl.Direction{Start: p.start.flat, Usual: p.usual.flat, Reach: reach.flat, Run: run.flat, Stable: p.Method.AtM.Stable()},
		bowl.Direction{Start: p.start.steep, Usual: p.usual.steep, Reach: reach.steep, Run: run.steep, Stable: p.Method.AtL.Stable()})
}

// series is the points from first to last, with their steps.
func (d descent) series(name string, role figure.Role, first, last int) figure.Series {
	s := figure.Series{Name: name, Role: role, Extra: []figure.Column{{Name: "step"}}}
	for i := first; i <= last; i++ {
		s.Append(d.flat[i], d.steep[i], float64(d.steps[i]))
	}
	return s
}

// hovering is the points from first on, as dots. In a small pane they would fill the ellipse, so it gets a few.
func (d descent) hovering(first int) []figure.Series {
	const every = 5
	all := d.series("hovering", figure.Main, first, len(d.steps)-1).As(figure.Dots).Unlist().Optional(figure.Finest)
	few := figure.Series{Kind: figure.Dots, Role: figure.Main}
	for i := 0; i < len(all.X); i += every {
		few.Append(all.X[i], all.Y[i])
	}
	return []figure.Series{all, few}
}

// head is the latest move of a run that is being played, and a mark where it has got to.
func (d descent) head(role figure.Role) []figure.Series {
	now := len(d.steps) - 1
	return []figure.Series{d.series("", role, max(0, now-1), now), figure.Point("", d.flat[now], d.steep[now], figure.Disc, role).Pin()}
}

func (p problem) valleyStats(run descent, arrival int, r model.Request) []figure.Stat {
	stats := []figure.Stat{{Label: "Tₛ", Value: p.steady.SettlingTime(), Role: figure.Main}}
	if !p.steady.Stable {
		stats[0] = figure.Stat{Note: lineup.Verdict(p.Method), Role: figure.Bad}
	}
	label, at := "steps", len(run.steps)-1
	if r.Playhead != model.End {
		label = "step"
	} else if arrival < at {
		label, at = "hovers from step", arrival
	}
	stats = append(stats, figure.Words(label, figure.Number(float64(run.steps[at])), figure.Plain))
	if run.stride > 1 {
		stats = append(stats, figure.Remark("1 step in "+figure.Number(float64(run.stride))+" drawn"))
	}
	if c := p.chosen; c != nil && c.Number != 1 && c.Number != p.Spectrum.Len() {
		stats = append(stats, figure.Remark(c.name()+" is not in this plane"))
	}
	return stats
}
