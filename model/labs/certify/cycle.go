package certify

import (
	"fmt"
	"math"
	"math/cmplx"

	"rhoscope/dynamics"
	"rhoscope/dynamics/certify"
	"rhoscope/dynamics/cycle"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

var cycleFigure = model.Figure[problem]{
	Name: "cycle", Summary: "a smooth strongly convex function on which the method goes round for ever, or the one that comes nearest",
	Draw: drawCycle, Animated: true,
	Lesson: `
The grey lines are the contours of a function of the class, built on a
regular polygon (Goujaud, Taylor and Dieuleveut, 2023):

  ∇f(y) = m·y + (L − m)·(the polygon's nearest point to y)

It is steep inside the polygon and flat beyond each corner. A method with too
much momentum is thrown from one corner to the next and never falls in. That
run is red, and has been checked to come back to where it started.

Lower β or α until the cycle breaks. The blue run is then on the polygon that
comes nearest to trapping the method. The key s plays the run.

A few cycles need more dimensions. Their shadow is drawn, with no contours.
Export this pane to a name that ends in .py for a program that runs the cycle.`,
}

const longestSpiral = 2000

// lap is a run on a polygon's function.
type lap struct {
	cycle.Cycle
	x, y     []float64
	contours figure.Series
	reach    float64
}

var lapped = task.Task[question, lap]{
	Label: "running the method",
	Run: func(job *task.Job[lap], q question) (lap, error) {
		w := job.Work()
		r, _ := judged.Get(w, q)
		l := lap{Cycle: r.cycle, reach: 1}
		multiple, steps := 1.0, l.Period*max(1, 30/max(l.Period, 1))
		if r.verdict != certify.Cycles {
			l.Cycle, steps = cycle.Nearest(q.method), int(max(30, min(10*q.method.SettlingTime(), longestSpiral)))
			multiple = 1 / min(1, max(cmplx.Abs(l.Orbit(q.method, 0)[0]), 1e-100)) // so that it starts at the polygon or beyond
		}
		for _, x := range l.Run(q.method, multiple, steps) {
			l.x, l.y, l.reach = append(l.x, real(x[0])), append(l.y, imag(x[0])), max(l.reach, cmplx.Abs(x[0]))
		}
		if len(l.Waves) == 1 {
			l.contours = contours(cycle.Polygon(l.Period), q.method, l.reach)
		}
		return l, w.Err()
	},
}

// contours cross the way to a corner at even steps. Newton's method finds each along rays from the minimum.
func contours(polygon cycle.Polygon, m dynamics.Method, reach float64) figure.Series {
	all, least := figure.Series{Name: "contours of f", Role: figure.Faint, Legend: figure.Detail}, 1/m.Kappa
	for _, share := range []float64{0.3, 0.65, 1, 1.4, 1.9} {
		radius := share * reach
		level := polygon.Value(least, 1, complex(radius, 0))
		for _, angle := range (figure.Axis{Max: 2 * math.Pi}).Samples(241) {
			way := cmplx.Rect(1, angle)
			for range 3 {
				y := way * complex(radius, 0)
				slope := least*radius + (1-least)*real(polygon.Nearest(y)*cmplx.Conj(way))
				radius -= (polygon.Value(least, 1, y) - level) / slope
			}
			all.Append(radius*real(way), radius*imag(way))
		}
		all.Append(math.NaN(), math.NaN())
	}
	return all
}

func (p problem) lap(w *task.Work) (lap, bool) {
	if !p.Method.Stable() {
		return lap{}, false
	}
	return lapped.Get(w, question{p.Method, p.memory})
}

func timeline(w *task.Work, p problem) model.Timeline {
	l, _ := p.lap(w)
	steps := max(len(l.x)-1, 0)
	if steps > 100 {
		return model.Timeline{Steps: steps, PerFrame: 1 + steps/300}
	}
	return model.Timeline{Steps: steps, PerFrame: 1, Hold: 5}
}

func drawCycle(w *task.Work, p problem, request model.Request) figure.Figure {
	r, decided := p.ruling(w)
	l, ready := p.lap(w)
	edge := 1.25 * max(l.reach, 1)
	f := figure.Figure{
		Title: "the nearest thing to a trap", Square: true,
		X: figure.Axis{Label: "first coordinate", Min: -edge, Max: edge}, Y: figure.Axis{Label: "second coordinate", Min: -edge, Max: edge},
		Stats: []figure.Stat{verdictStat(r, decided)},
	}
	if r.verdict == certify.Diverges {
		f.Notice = "no trap is needed: a quadratic makes it diverge"
	}
	if !ready {
		return f
	}
	role := figure.Main
	f.Ground = []string{"κ = " + figure.Number(p.Method.Kappa), fmt.Sprintf("on %d corners", l.Period)}
	if r.verdict == certify.Cycles {
		role, f.Title, f.Program = figure.Bad, fmt.Sprintf("a cycle of %d steps", l.Period), program(p.Method, l.Cycle)
		f.Stats = append(f.Stats, figure.Stat{Label: "a lap closes within", Value: l.Miss(p.Method), Text: figure.Up(l.Miss(p.Method), 1), Priority: figure.Detail},
			figure.Stat{Note: "exports as .py", Hint: true, Priority: figure.Detail})
	}
	if r.verdict != certify.Cycles && len(l.x) > longestSpiral {
		f.Stats = append(f.Stats, figure.Remark(fmt.Sprintf("first %d steps", longestSpiral)))
	}
	outline := figure.Series{Name: "polygon", Role: figure.Guide, Legend: figure.Detail}
	for t := range l.Period + 1 {
		corner := cmplx.Rect(1, 2*math.Pi*float64(t)/float64(l.Period))
		outline.Append(real(corner), imag(corner))
	}
	if len(l.Waves) == 1 {
		f.Add(l.contours, outline.Dash().Optional(figure.Fine))
	} else {
		f.Title += fmt.Sprintf(", shadow from %d planes", len(l.Waves))
	}
	now := min(request.Playhead, len(l.x)-1)
	drawn := now + 1
	if r.verdict == certify.Cycles { // further laps would fill the gaps in a pin's dashes
		drawn = min(now, l.Period) + 1
	}
	f.Add(figure.Point("minimum", 0, 0, figure.Cross, figure.Bound),
		figure.Series{Name: "run", Role: role, X: l.x[:drawn], Y: l.y[:drawn]}.Pin(),
		figure.Point("", l.x[now], l.y[now], figure.Disc, role))
	return f
}

func verdictStat(r ruling, decided bool) figure.Stat {
	if !decided {
		return figure.Words("verdict", figure.Waiting, figure.Plain)
	}
	text := [...]string{
		certify.Diverges: "diverges on a quadratic", certify.Cycles: fmt.Sprintf("cycles, with period %d", r.cycle.Period),
		certify.Open: "neither a proof nor a cycle", certify.Proved: "converges on every f",
	}[r.verdict]
	return figure.Words("verdict", text, verdicts[r.verdict].Role)
}
