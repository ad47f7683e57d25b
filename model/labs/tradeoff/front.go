package tradeoff

import (
	"math"
	"slices"

	"rhoscope/dynamics"
	"rhoscope/dynamics/front"
	"rhoscope/dynamics/spectrum"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

var frontFigure = model.Figure[problem]{
	Name: "front", Summary: "settling time against noise: the best designs, the named methods and what is out of reach",
	Draw: drawFront,
	Drag: func(s model.Scenario, _ problem, _ string, x, _ float64) model.Scenario {
		if moved, err := s.Slide(knobs.SettlingTime.Name(), x); err == nil {
			return moved
		}
		return s
	},
	Lesson: `
Every method is a point: its settling time across, its noise on this
spectrum up. Down and to the left is better. The blue front is

  J_best(Tₛ) = least J over all α, β, γ that settle in at most Tₛ

and no method reaches the red region under it. The front starts at tuned
heavy-ball, the only method as fast as (√κ+1)/2. A restriction or a margin
lifts the front clear of that region, and the gap is what it costs.

The thesis's families know only m and L, so they lie above the front. A large
pane adds Nesterov's, and in yellow the theorems, for every spectrum: the
ceiling of 3.1, the floor of 3.2 and, dotted, the floor of 3.4. That one is
for methods that take exactly Tₛ, so the front may pass under it.

A method that you chose in the momentum lab shows as a plain ring. Move the
blue disc with Tₛ or the mouse, and press a to open that design there.` + smoothLesson,
}

// timeAxis runs from a little before the fastest method to well past gradient descent.
func (p problem) timeAxis() figure.Axis {
	kappa := p.Spectrum.Kappa()
	return figure.Axis{Label: "Tₛ", Log: true,
		Min: figure.RoundDown(dynamics.LeastSettlingTime(kappa) / 1.3), Max: figure.RoundUp(max(4*kappa, 20, 1.5*p.ts))}
}

var drawnLevels = task.Task[spectrum.Spectrum, []spectrum.Level]{
	Label: "summing the modes", Quick: func(s spectrum.Spectrum) bool { return s.Len() <= 128 },
	Run: func(job *task.Job[[]spectrum.Level], s spectrum.Spectrum) ([]spectrum.Level, error) {
		return s.Condensed(job, 2)
	},
}

// along is a number of each design on the front, up to the end of a time axis. It is empty until ready.
func (p problem) along(w *task.Work, axis figure.Axis, name string, role figure.Role, of func(front.Design) float64) figure.Series {
	series := figure.Series{Name: name, Role: role}
	if p.smooth {
		series.X, series.Y = p.alongProved(w, axis, of)
		return series
	}
	series.X, series.Y = quadratic.AlongFront(w, p.Problem, axis.Max, of)
	return series
}

func (p problem) frontLine(w *task.Work, axis figure.Axis, name string, role figure.Role) figure.Series {
	return p.along(w, axis, name, role, func(d front.Design) float64 { return d.J * p.sigma * p.sigma })
}

func drawFront(w *task.Work, p problem, r model.Request) figure.Figure {
	f := figure.Figure{Title: "speed against " + string(p.Noise) + " noise", X: p.timeAxis(), Y: figure.Axis{Label: "J", Log: true}}
	if p.sigma == 0 {
		f.Notice = quadratic.NoNoise
		return f
	}
	r.Widen(&f)
	if p.smooth {
		return p.drawProvedFront(w, f, r)
	}
	levels, _ := drawnLevels.Get(w, p.Spectrum)
	noiseOf := func(m dynamics.Method) float64 { return p.steady(m).Sum(levels) }
	members := func(family lineup.Rival) figure.Series {
		least, most := family.Tuning.SettlingRange(p.Spectrum.Kappa())
		return figure.Curve(family.Name, family.Role, quadratic.TimesFrom(least, min(most, f.X.Max), 48), func(ts float64) float64 {
			method, _ := p.member(family.Tuning, ts)
			return noiseOf(method)
		})
	}
	heavyBall, nesterov := members(heavyBalls), members(nesterovs)

	class, times := p.class(), heavyBall.X
	floor := figure.Curve("Thm 3.2", figure.Bound, times, func(ts float64) float64 { return class.Lower(ts).Min })
	if len(levels) > 0 {
		// The scale comes from methods in closed form, so that it is there before the front is.
		patient, _ := p.member(dynamics.GradientReduced, f.X.Max)
		quiet := min(slices.Min(heavyBall.Y), noiseOf(patient))
		f.Y.Min = figure.RoundDown(max(quiet/20, min(quiet/2.5, floor.Y[0]/2)))
		f.Y.Max = figure.RoundUp(1.2 * max(slices.Max(heavyBall.Y), slices.Max(nesterov.Y), min(class.Upper(times[0]), 10*heavyBall.Y[0])))
	}

	free := p.free()
	freeLine := free.frontLine(w, f.X, "unrestricted", figure.Guide).Dash()
	if len(freeLine.Y) > 0 {
		f.Y.Min = min(f.Y.Min, figure.RoundDown(slices.Min(freeLine.Y)/1.5))
		r.Widen(&f)
		f.Add(quadratic.OutOfReach(f, freeLine))
	}
	ceiling := figure.Curve("Thm 3.1", figure.Bound, times, class.Upper)
	theorems := []figure.Series{ceiling.Unlist().Optional(figure.Finest), floor.Unlist().Optional(figure.Finest)}
	if p.Noise == dynamics.IterateNoise {
		theorems = append(theorems, figure.Curve("Thm 3.4", figure.Bound, times, func(ts float64) float64 { return class.LowerSlow(ts).Min }).Dash().Unlist().Optional(figure.Finest))
	}
	f.Add(theorems...)
	if free.Problem != p.Problem {
		f.Add(freeLine.Optional(figure.Finest))
	}
	best := p.frontLine(w, f.X, "best", figure.Main)
	f.Add(heavyBall)
	if !p.hides(best, nesterovs, noiseOf) {
		f.Add(nesterov.Optional(figure.Finest))
	}
	f.Add(best.Pin())
	p.markMethods(w, &f, noiseOf)
	f.LabelCurves(theorems...)
	f.Labels = append(f.Labels, outOfReachLabel(f))
	return f
}

// alike reports whether two noises are too close for their lines to be told apart.
func alike(a, b float64) bool { return math.Abs(a/b-1) < 0.01 }

// hides reports whether a front runs along a family from end to end, as it can under a restriction.
// With a margin it starts later than the family does.
func (p problem) hides(line figure.Series, family lineup.Rival, noiseOf func(dynamics.Method) float64) bool {
	shared := 0
	for i, ts := range line.X {
		if method, exists := p.member(family.Tuning, ts); exists {
			if !alike(noiseOf(method), line.Y[i]) {
				return false
			}
			shared++
		}
	}
	return shared > 1 && p.Margin == 0
}

// markMethods adds the classic methods, the momentum lab's and the best design, with their numbers.
func (p problem) markMethods(w *task.Work, f *figure.Figure, noiseOf func(dynamics.Method) float64) {
	point := func(rival lineup.Rival) figure.Series {
		method, _ := p.member(rival.Tuning, 0)
		return rival.Point(method.SettlingTime(), noiseOf(method))
	}
	for i, classic := range lineup.Classics {
		mark, side := point(classic).Unlist(), [...]figure.Side{figure.Left, figure.Right, figure.Right}[i]
		f.Add(mark)
		f.Labels = append(f.Labels, figure.Label{Text: classic.Name, X: mark.X[0], Y: mark.Y[0], Side: side, Role: classic.Role})
	}
	// It lies between the families, with no room for a label.
	f.Add(point(lineup.Rival{Name: "triple momentum", Tuning: dynamics.TripleMomentum, Role: figure.Guide, Marker: figure.Diamond}).Optional(figure.Finest))
	best := p.bestStat(w)
	f.Stats = []figure.Stat{best}
	if method, exists := p.momentumMethod(); exists {
		ts, j := method.SettlingTime(), quadratic.Setup{Method: method, Spectrum: p.Spectrum}.J(w, p.noise())
		stat := figure.Stat{Label: "○ momentum lab", Value: j, Note: "at Tₛ = " + figure.Number(ts)}
		if !method.Stable() {
			stat.Text, stat.Note = "diverges", ""
		} else if !math.IsNaN(j) { // a method beyond the axes waits at their edge
			f.Add(figure.Point("momentum lab", min(ts, f.X.Max), min(j, f.Y.Max), figure.Ring, figure.Plain).Unlist().Pin())
		}
		f.Stats = append(f.Stats, stat)
	}
	p.markBest(f, best.Value)
}

func (p problem) bestStat(w *task.Work) figure.Stat {
	best, ready := p.best(w)
	return figure.Stat{Label: "J_best", Value: model.OrNaN(best.J, ready), Note: "at Tₛ = " + figure.Number(p.ts), Role: figure.Main}
}

// markBest adds the disc that the mouse moves along a front.
func (p problem) markBest(f *figure.Figure, j float64) {
	f.Add(figure.Point("best design", p.ts, j, figure.Disc, figure.Main).Unlist().Pin())
	f.Handles = []figure.Handle{{Name: "ts", X: p.ts, Y: j}}
}

func outOfReachLabel(f figure.Figure) figure.Label {
	return figure.Label{Text: " out of reach ", X: f.X.At(0.25), Y: f.Y.At(0.04), Side: figure.Centre, Role: figure.Bad}
}
