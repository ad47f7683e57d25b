package flow

import (
	"math"
	"slices"

	"rhoscope/dynamics/simulate"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/bowl"
	"rhoscope/model/task"
)

var ball = model.Figure[problem]{
	Name: "ball", Summary: "the ball rolling in the bowl and shaken by noise, seen from above", Animated: true,
	Draw: drawBall,
	Lesson: `
The bowl from above, along its flattest direction, m, and its steepest, L.
The grey contours join points of equal height. The blue trail is the ball's,
let go from rest at the diamond.

The gradient flow has no mass: it slides down the steep wall and then creeps
along the floor. A heavy ball gathers speed, and swings from wall to wall on
its way. Nesterov's look-ahead brakes those swings and keeps the speed.

The ball never rests: noise keeps shaking it, drawn as dots once it has
forgotten its start. The yellow ellipse is the prediction, made without the
run, of where it spends 95% of that time: 2.45√Ĵ along each axis.

Press s to let the ball go. Press p, and the pinned flow stays as a second
ball, let go at the same moment.

The axes have their own scales, so the bowl is narrower than it looks. Swings
that are too quick to draw are caught only now and then.`,
}

// mostDots leaves the ellipse in sight.
const mostDots = 40

func drawBall(_ *task.Work, p problem, r model.Request) figure.Figure {
	pace := paceOf(p.flow)
	times := pace.times()
	flat, steep := p.roll(times)
	startFlat, startSteep := p.start()
	reachFlat, reachSteep := p.reach()
	f := figure.Figure{Title: "ball in the bowl", Square: p.flow.Kappa <= bowl.Round}
	f.X, f.Y = bowl.Axes(
		bowl.Direction{Start: startFlat, Usual: startFlat, Reach: reachFlat, Run: flat, Stable: p.flow.AtM.Stable()},
		bowl.Direction{Start: startSteep, Usual: startSteep, Reach: reachSteep, Run: steep, Stable: p.flow.AtL.Stable()})
	r.Widen(&f)

	role, arrival := figure.Main, p.arrival(times)
	if !p.flow.Stable() {
		role = figure.Bad
	}
	passed, _ := slices.BinarySearch(times, tick*(float64(r.Playhead)+0.5))
	now := min(passed, bowl.InSight(f, flat, steep)) - 1
	trail := func(name string, from, to, stride int) figure.Series {
		s := figure.Series{Name: name, Role: role, Extra: []figure.Column{{Name: "time τ"}}}
		for i := from; i <= to; i += stride {
			s.Append(flat[i], steep[i], times[i])
		}
		return s
	}
	f.Add(bowl.Contours(f, p.flow.Kappa)...)
	f.Add(bowl.Bottom(reachFlat, reachSteep)...)
	f.Add(trail("trail", 0, min(now, arrival), 1).Pin())
	if now > arrival {
		f.Add(trail("shaken", arrival+1, now, 1+(len(times)-arrival)/mostDots).As(figure.Dots).Unlist())
	}
	f.Add(figure.Point("", startFlat, startSteep, figure.Diamond, role), figure.Point("", flat[now], steep[now], figure.Disc, role).Pin())
	f.Labels = []figure.Label{{Text: "start", X: startFlat, Y: startSteep, Side: figure.Above, Role: role}}

	f.Stats = []figure.Stat{{Label: "Tₛ", Value: p.flow.SettlingTime(), Role: role}, figure.Words("time τ", figure.Number(times[now]), figure.Plain)}
	if !p.flow.Stable() {
		f.Stats[0] = figure.Stat{Note: "never settles", Role: role}
	}
	if r.Playhead == model.End && arrival < now {
		f.Stats[1] = figure.Words("arrives at τ", figure.Number(times[arrival]), figure.Plain)
	}
	if pace.strobed {
		f.Stats = append(f.Stats, figure.Remark("not every swing is drawn"))
	}
	return f
}

// reach is the half-axes of the ellipse that holds 95% of the steady state, or zero if there is none.
func (p problem) reach() (flat, steep float64) {
	flat, steep = math.Sqrt(p.scaled(p.flow.AtM.Variance())), math.Sqrt(p.scaled(p.flow.AtL.Variance()))
	if !model.Finite(flat, steep) {
		return 0, 0
	}
	return simulate.Radius95 * flat, simulate.Radius95 * steep
}

// arrival is the point from which the ball is only shaken: what is left of the start stays within half the ellipse.
func (p problem) arrival(times []float64) int {
	startFlat, startSteep := p.start()
	reachFlat, reachSteep := p.reach()
	for i, tau := range slices.Backward(times) {
		if left := math.Hypot(startFlat*p.flow.AtM.Response(tau)/reachFlat, startSteep*p.flow.AtL.Response(tau)/reachSteep); !(left <= 0.5) {
			return i + 1
		}
	}
	return 0
}
