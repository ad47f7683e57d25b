package tradeoff

import (
	"math"
	"slices"

	"rhoscope/dynamics"
	"rhoscope/dynamics/front"
	"rhoscope/dynamics/parallel"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

const smoothPrimer = `
  min J_tight(α, β, γ)
  with proved Tₛ

The quietest method that is fast enough on every smooth function.`

const smoothLesson = `

With functions smooth, Tₛ and J are proved for every function with curvature
from m to L, and the rival is Van Scoy and Lessard's robust accelerated method.`

var guarantee = model.Figure[problem]{
	Name: "guarantee", Summary: "the noise that is proved for every function, as a multiple of the best on this quadratic",
	Draw: drawGuarantee, Unfit: needsSmooth,
	Lesson: `
What does it cost not to know the function? At each settling time, this is

  the least bound for every f  ÷  the least J on this quadratic

Part of it is the spectrum: the worst f is flat in every direction at once,
while this one may be steep in most. The rest is that a design for all
functions must keep away from the cycles of the certify lab.

No rate faster than triple momentum's, Tₛ = √κ, is proved for them all.`,
}

// provedCourse is the front for the whole class, and the robust accelerated method's bound at the same times.
type provedCourse struct {
	times     []float64
	designs   []front.Design
	published []float64
}

var provedFront = task.Task[smoothRequest, provedCourse]{
	Label: "tracing the proved front",
	Run: func(job *task.Job[provedCourse], r smoothRequest) (c provedCourse, err error) {
		c.times = quadratic.TimesFrom(r.Fastest(), r.ts, provedPoints)
		c.published = make([]float64, len(c.times))
		if err := parallel.For(job, len(c.times), func(_, i int) {
			c.published[i] = r.Priced(job, dynamics.RobustAccelerated.Method(r.Kappa, r.L, c.times[i])).J
		}); err != nil {
			return c, err
		}
		job.Publish(c, 0.1)
		c.designs, err = r.Curve(job, c.times)
		return c, err
	},
}

// alongProved is a number of each design on that front, up to the end of a time axis. It is empty until ready.
func (p problem) alongProved(w *task.Work, axis figure.Axis, of func(front.Design) float64) (times, numbers []float64) {
	c, _ := provedFront.Get(w, smoothRequest{p.wholeClass(), axis.Max})
	for i, design := range c.designs {
		times, numbers = append(times, c.times[i]), append(numbers, of(design))
	}
	return times, numbers
}

func (p problem) provedLine(w *task.Work, axis figure.Axis) figure.Series {
	return p.along(w, axis, "every f", figure.Main, func(d front.Design) float64 { return p.inAll(d.J) })
}

func (p problem) drawProvedFront(w *task.Work, f figure.Figure, r model.Request) figure.Figure {
	c, _ := provedFront.Get(w, smoothRequest{p.wholeClass(), f.X.Max})
	published := figure.Series{Name: robustAccelerated.Name, Role: robustAccelerated.Role}
	for i, bound := range c.published {
		published.Append(c.times[i], p.inAll(bound))
	}
	best := p.bestStat(w)
	f.Stats = []figure.Stat{best}
	own := p.onQuadratic().frontLine(w, f.X, "this quadratic", figure.Fourth)
	if len(own.Y) == 0 || len(published.Y) == 0 {
		return f
	}
	// The published method is made for gradient noise, and under any other it soon leaves the plot.
	f.Y.Min, f.Y.Max = figure.RoundDown(slices.Min(own.Y)/2), figure.RoundUp(2*max(published.Y[0], own.Y[0]))
	r.Widen(&f)
	f.Add(quadratic.OutOfReach(f, own), own, published, p.provedLine(w, f.X).Pin(),
		figure.Point("triple momentum", published.X[0], published.Y[0], figure.Diamond, figure.Guide).Unlist().Optional(figure.Fine))
	f.Labels = []figure.Label{
		{Text: "triple momentum", X: published.X[0], Y: published.Y[0], Side: figure.Above, Role: figure.Guide, Priority: figure.Fine},
		outOfReachLabel(f),
	}
	p.markBest(&f, best.Value)
	return f
}

func (p problem) drawProvedDesign(w *task.Work) figure.Figure {
	best, ready := p.best(w)
	own, known := p.onQuadratic().best(w)
	f := figure.Figure{Title: "J for every f at Tₛ = " + figure.Number(p.ts), Bars: []figure.Bar{
		{Label: "best design", Value: model.OrNaN(best.J, ready), Role: figure.Main, Pinned: true},
		robustAccelerated.Bar(p.provedJ(w, robustAccelerated)),
		robustMomentum.Bar(p.provedJ(w, robustMomentum)),
		{Label: "this quadratic", Value: model.OrNaN(own.J, known), Role: figure.Fourth, Priority: figure.Detail},
	}}
	if _, exists := p.member(robustMomentum.Tuning, p.ts); !exists {
		f.Bars[2].Text = "ends at κ"
	}
	if !ready {
		f.Bars[0].Text = figure.Waiting
		f.Stats = []figure.Stat{{Label: "α", Value: math.NaN()}, {Label: "β", Value: math.NaN()}, {Label: "γ", Value: math.NaN()}}
		return f
	}
	f.Stats = p.recipe(best.Method)
	return f
}

// guaranteeCosts is the best J on the quadratic at each time of the proved front.
var guaranteeCosts = task.Task[request, []front.Design]{
	Label: "tracing the front",
	Run: func(job *task.Job[[]front.Design], r request) ([]front.Design, error) {
		return r.Curve(job, quadratic.TimesFrom(front.Smooth{Kappa: r.Spectrum.Kappa()}.Fastest(), r.ts, provedPoints))
	},
}

const provedPoints = 16

func drawGuarantee(w *task.Work, p problem, r model.Request) figure.Figure {
	f := figure.Figure{Title: "every f ÷ this quadratic", X: p.timeAxis(), Y: figure.Axis{Label: "ratio"}}
	p.sigma = 1 // the ratio does not depend on it
	r.Widen(&f)
	line := p.provedLine(w, f.X)
	best, ready := p.best(w)
	own, known := p.onQuadratic().best(w)
	here := model.OrNaN(best.J/own.J, ready && known)
	f.Stats = []figure.Stat{{Label: "the guarantee costs", Value: here, Text: figure.Waiting, Role: figure.Main}}
	if model.Finite(here) {
		f.Stats[0].Text = figure.Times(here)
	}
	if designs, traced := guaranteeCosts.Get(w, request{p.Problem, f.X.Max}); traced && line.Y != nil {
		for i, design := range designs {
			line.Y[i] /= design.J
		}
		f.Y.Log = true
		f.Add(figure.Segment("", f.X.Min, 1, f.X.Max, 1, figure.Guide).Dash(), line.Unlist().Pin(), figure.Point("", p.ts, here, figure.Disc, figure.Main).Pin())
	}
	return f
}
