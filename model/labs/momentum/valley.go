package momentum

import (
	"math"
	"slices"

	"rhoscope/model"
	"rhoscope/model/figure"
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

const alongFlat, alongSteep = "flat, m", "steep, L"

// roundBowl is the κ up to which both axes have one scale, so that a round bowl looks round.
const roundBowl = 3

func drawValley(_ *task.Work, p problem, r model.Request) figure.Figure {
	run := p.descend(pace(p.Method))
	f := figure.Figure{Title: "valley", Square: p.Method.Kappa <= roundBowl}
	f.X, f.Y = p.valleyAxes(run)
	r.Widen(&f)
	f.Add(contours(f, p.Method.Kappa))
	role, arrival := figure.Main, p.arrival(run)
	if !p.steady.Stable {
		role, run = figure.Bad, run.inSight(f)
	}
	run = run.until(r.Playhead)
	now := len(run.steps) - 1
	f.Add(run.series("iterates", role, 0, min(now, arrival)).Pin())
	if now > arrival {
		f.Add(run.series("hovering", role, arrival+1, now).As(figure.Dots).Unlist())
	}
	if p.reach() == (spot{}) {
		f.Add(figure.Point("minimum", 0, 0, figure.Cross, figure.Bound))
	} else {
		p.addEllipse(&f)
	}
	if r.Playhead != model.End {
		f.Add(run.head(role)...)
	}
	f.Add(figure.Point("", p.start.flat, p.start.steep, figure.Diamond, role))
	f.Labels = []figure.Label{{Text: "start", X: p.start.flat, Y: p.start.steep, Side: figure.Above, Role: role}}
	f.Handles = []figure.Handle{{Name: "start", X: p.start.flat, Y: p.start.steep}}
	f.Stats = p.valleyStats(run, arrival, r)
	return f
}

// arrival is the point from which the run only hovers: what is left of the start stays within half the ellipse.
func (p problem) arrival(run descent) int {
	flat, steep, reach := p.Method.AtM.Response(), p.Method.AtL.Response(), p.reach()
	for i, step := range slices.Backward(run.steps) {
		t := float64(step + 1)
		if left := (spot{2 * p.start.flat * flat.Balanced(t), 2 * p.start.steep * steep.Balanced(t)}); !left.within(reach) {
			return i + 1
		}
	}
	return 0
}

// valleyAxes hold the whole run and its ellipse. They also hold the usual start, unless the run is
// far smaller, so that the scale stays put while the start is dragged or a knob is nudged.
func (p problem) valleyAxes(run descent) (x, y figure.Axis) {
	reach := p.reach()
	left, right, up := max(reach.flat, -p.start.flat), max(reach.flat, p.start.flat), max(reach.steep, math.Abs(p.start.steep))
	if p.steady.Stable {
		left, right = max(left, -slices.Min(run.flat)), max(right, slices.Max(run.flat))
		up = max(up, -slices.Min(run.steep), slices.Max(run.steep))
	}
	frame := spot{-p.usual.flat, p.usual.steep}
	if share := max(left/frame.flat, right/frame.flat, up/frame.steep); share < 0.1 && share > 1e-100 {
		frame = spot{share * frame.flat, share * frame.steep}
	}
	if !p.steady.Stable { // room to see it grow
		up, right = 3*max(up, frame.steep), max(right, frame.flat/2)
		if !p.Method.AtM.Stable() {
			left = 2 * max(left, right, frame.flat)
			right = left
		}
	}
	// An end moves in jumps of a quarter.
	end := func(needed, usual float64) float64 {
		return 1.1 * usual * math.Pow(1.25, max(0, math.Ceil(math.Log(needed/(1.1*usual))/math.Log(1.25))))
	}
	top := end(up, frame.steep)
	return figure.Axis{Label: alongFlat, Min: -end(left, frame.flat), Max: end(right, frame.flat/4)},
		figure.Axis{Label: alongSteep, Min: -top, Max: top}
}

// contours are level sets of f, which fill the axes and what a renderer may add to them.
func contours(f figure.Figure, kappa float64) figure.Series {
	all := figure.Series{Name: "contours", Role: figure.Faint, Legend: figure.Detail}
	stretch, wide := math.Sqrt(kappa), max(-f.X.Min, f.X.Max)
	corner := math.Hypot(wide/stretch, f.Y.Max)
	for _, share := range []float64{0.15, 0.3, 0.48, 0.7, 0.96} {
		ring := figure.Ellipse("", figure.Faint, 0, 0, share*corner*stretch, share*corner)
		all.X, all.Y = append(all.X, ring.X...), append(all.Y, ring.Y...)
		all.Append(math.NaN(), math.NaN())
	}
	return all
}

// inSight is the run up to its first point outside the axes.
func (d descent) inSight(f figure.Figure) descent {
	for i := range d.steps {
		if d.flat[i] < f.X.Min || d.flat[i] > f.X.Max || math.Abs(d.steep[i]) > f.Y.Max {
			return d.first(i + 1)
		}
	}
	return d
}

// series is the points from first to last, with their steps.
func (d descent) series(name string, role figure.Role, first, last int) figure.Series {
	s := figure.Series{Name: name, Role: role, Extra: []figure.Column{{Name: "step"}}}
	for i := first; i <= last; i++ {
		s.Append(d.flat[i], d.steep[i], float64(d.steps[i]))
	}
	return s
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
	return stats
}
