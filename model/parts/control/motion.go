package control

import (
	"fmt"
	"math"

	"rhoscope/dynamics/descent"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

// MotionFigure declares the figure of the plant itself. The lesson goes on with a lab's own words.
func MotionFigure[P Subject](rig func(*task.Work, P) *Rig, lesson string) model.Figure[P] {
	return model.Figure[P]{
		Name: "motion", Summary: "the plant let go under the present gain, beside the first gain", Animated: true,
		Lesson: "The plant is pulled aside, by at most 1, and let go: above under the first gain, and below under the present one. " +
			"The cost charges for being away from rest and for pushing, so a better gain calms the plant with less of both.\n\n" +
			"Press s to play. The clock t runs while the descent replays, and each frame shows where that iteration's gain has the plant at that time. " +
			"Afterwards masses and pendula stand at the moment that best tells the first gain from the optimal one.\n\n" +
			"Masses move up and down. Carts roll sideways, and their travel and the pendula's lean are each scaled to fit. " +
			"Any other plant shows its states against time. " + lesson,
		Draw: func(w *task.Work, p P, r model.Request) figure.Figure {
			return drawMotion(w, rig(w, p), p.History(w), r)
		},
	}
}

// lane is one of the two motions of the figure.
type lane struct {
	name   string
	role   figure.Role
	level  float64 // its height at rest: 0 for the present gain
	motion motion
}

// stage is a release at one moment.
type stage struct {
	*release
	lanes      [2]lane // the first gain's and the present one's
	moment     int
	resolution int
}

func drawMotion(w *task.Work, rig *Rig, whole *History, r model.Request) figure.Figure {
	if rig == nil || whole == nil {
		return figure.Figure{Title: "motion", Notice: Solving}
	}
	release, ready := releaseTask.Get(w, rig)
	if !ready {
		return figure.Figure{Title: "motion", Notice: "letting the plant go…"}
	}
	h := whole.Until(r.Playhead)
	now, iteration := release.latest(w, h.Final())
	s := stage{release: release, resolution: r.Resolution, lanes: [2]lane{
		{name: "first", role: figure.Guide, motion: release.first},
		{name: "now", role: figure.Main, motion: now},
	}}
	unstable := h.Stop == descent.Unstable && iteration == h.Last()
	if unstable {
		s.lanes[1].role = figure.Bad
	}

	n := rig.Plant.States()
	draw, watched, measure := (*stage).states, span{0, n}, "largest state"
	switch rig.Body {
	case Chain:
		draw, watched, measure = (*stage).chain, span{0, n / 2}, "furthest mass"
	case Carts:
		draw, watched, measure = (*stage).carts, span{0, n / 4}, "largest lean"
	}
	last := len(s.times) - 1
	switch steps := whole.playSteps(); {
	case r.Playhead < steps:
		s.moment = int(math.Round(float64(last) * float64(r.Playhead) / float64(steps)))
	case rig.Body == Abstract:
		s.moment = last
	default:
		s.moment = s.telling(watched)
	}

	f := draw(&s)
	f.Title += ", t = " + figure.Digits(s.times[s.moment], 3)
	for _, l := range s.lanes {
		f.Y.Ticks = append([]figure.Tick{{At: l.level, Text: l.name}}, f.Y.Ticks...)
	}
	size := func(label string, l lane) figure.Stat {
		value := watched.size(l.motion[s.moment])
		return figure.Stat{Label: label, Value: value, Text: figure.Digits(value, 2), Role: l.role}
	}
	f.Stats = append([]figure.Stat{size(measure, s.lanes[1]), size("first", s.lanes[0]), figure.Remark(fmt.Sprintf("now: iteration %d", iteration))}, f.Stats...)
	if f.Stats[0].Value > 2*s.reach(watched) {
		f.Labels = []figure.Label{{Text: "off the scale", X: f.X.At(0.5), Side: figure.Centre, Role: s.lanes[1].role}}
	}
	if unstable {
		f.Stats[1] = figure.Stat{Note: "unstable", Role: figure.Bad}
	}
	return f
}

// stack puts the first lane above the present one, each with this room below and above its level.
func (s *stage) stack(below, above float64) figure.Axis {
	s.lanes[0].level = below + above
	return figure.Axis{Label: "height", Min: -below, Max: below + 2*above}
}

// within keeps an unstable motion in its lane.
func within(value, limit float64) float64 { return max(-limit, min(value, limit)) }
