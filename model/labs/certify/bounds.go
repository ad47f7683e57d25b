package certify

import (
	"math"
	"slices"

	"rhoscope/dynamics"
	"rhoscope/dynamics/certify"
	"rhoscope/dynamics/parallel"
	"rhoscope/dynamics/simulate"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

var bounds = model.Figure[problem]{
	Name: "bounds", Summary: "proved bounds on the noise against κ, with what a quadratic and a simulated function reach",
	Draw: func(w *task.Work, p problem, r model.Request) figure.Figure { return p.drawBounds(w, r, false) },
	Lesson: `
How noisy can this method be on any function whose curvature stays between
m and L? The answer lies between two curves. Some quadratic reaches the blue
one, and the yellow one is proved for the whole class:

  J ≤ n·σw²·(x₂ + L·λ₂)

The numbers x₂ and λ₂ come from a small semidefinite program. Lemma 2.1
(orange, in a large pane) knows only that the gradient lies in a sector, and
gives up as κ grows. Lemma 2.2 also watches f itself, and needs γ = β. The
purple bound, J_tight, is beyond the thesis: it remembers some steps, for any γ.

The green stems reach up to simulated runs. A pin keeps its J_tight.
A named method is retuned for each κ; a custom one keeps its α, β and γ.`,
}

var ratio = model.Figure[problem]{
	Name: "ratio", Summary: "proved bounds on the noise against κ, as multiples of the noisiest quadratic's",
	Draw: func(w *task.Work, p problem, r model.Request) figure.Figure { return p.drawBounds(w, r, true) },
	Lesson: `
How much noisier than on a quadratic can this method be, on any function
whose curvature stays between m and L? At most the yellow curve: the bound of
Lemma 2.2 or, in orange, of Lemma 2.1, divided by the noise of the noisiest
quadratic. The purple one, J_tight, is beyond the thesis: it compares each
point with the last few (Van Scoy and Lessard), and takes any γ. The green
stems reach up to simulated runs. A pin keeps its J_tight.

For gradient descent the two agree: no function is worse than a quadratic.
For Nesterov's standard tuning the ratio stays under 2 at every κ, so its
worst noise grows as κ^1.5, just as on quadratics (Theorem 2.5). A curve that
shoots upwards is a test that is about to become infeasible.`,
}

// kappaAxis runs from 1 to well past the problem's κ.
func (p problem) kappaAxis() figure.Axis {
	kappa := p.Method.Kappa
	return figure.Axis{Label: "κ", Log: true}.Spanning(1, min(max(1e3, 10*kappa), max(knobs.MaxKappa, kappa)))
}

// sweep is a rule at so many values of κ, from 1 to the last.
type sweep struct {
	rule  rule
	last  float64
	count int
}

// proofs is what is proved for a method: noise bounds for one coordinate at σw = 1, and the rate. NaN is nothing.
type proofs struct {
	method             dynamics.Method
	sector, best, rate float64
}

var sweptProofs = task.Task[sweep, []proofs]{
	Label: "solving along κ",
	Run: func(job *task.Job[[]proofs], s sweep) ([]proofs, error) {
		kappas := figure.Axis{Min: 1, Max: s.last, Log: true}.Samples(s.count)
		all := make([]proofs, len(kappas))
		return all, parallel.For(job, len(all), func(_, i int) {
			m := s.rule.at(kappas[i])
			l := certify.SolveLemmas(job, m)
			all[i] = proofs{m, boundOf(l.Sector), boundOf(l.Best()), rateBound(m)}
		})
	},
}

// remembering is a sweep of the bound with memory.
type remembering struct {
	sweep
	memory int
}

// tightAt is that bound for one coordinate at σw = 1, or NaN.
type tightAt struct {
	method dynamics.Method
	bound  float64
}

var sweptTight = task.Task[remembering, []tightAt]{
	Label: "solving along κ",
	Run: func(job *task.Job[[]tightAt], s remembering) ([]tightAt, error) {
		kappas := figure.Axis{Min: 1, Max: s.last, Log: true}.Samples(s.count)
		all := make([]tightAt, len(kappas))
		return all, parallel.For(job, len(all), func(_, i int) {
			m := s.rule.at(kappas[i])
			t, ok := certify.TightNoise(job, m, s.memory)
			all[i] = tightAt{m, model.OrNaN(t.Bound, ok)}
		})
	},
}

// alongKappa returns a function that draws one of the proofs' numbers along the axis.
func (p problem) alongKappa(w *task.Work, axis figure.Axis, r model.Request) func(string, figure.Role, func(proofs) float64) figure.Series {
	all, _ := sweptProofs.Get(w, sweep{p.rule, axis.Max, min(r.Resolution, 200)})
	return func(name string, role figure.Role, of func(proofs) float64) figure.Series {
		s := figure.Series{Name: name, Role: role}
		for _, at := range all {
			s.Append(at.method.Kappa, of(at))
		}
		return s
	}
}

// outline is a number of the method at a few fixed κ, to scale an axis alike at every resolution.
func (p problem) outline(axis figure.Axis, of func(dynamics.Method) float64) figure.Series {
	return figure.Curve("", figure.Plain, axis.Samples(49), func(kappa float64) float64 { return of(p.rule.at(kappa)) })
}

func (p problem) drawBounds(w *task.Work, r model.Request, relative bool) figure.Figure {
	f := figure.Figure{
		Title: "bounds on J, " + string(p.noise.Model) + " noise",
		X:     p.kappaAxis(), Y: figure.Axis{Label: "J", Log: true},
	}
	scale := func(m dynamics.Method) float64 { return 1 }
	if relative {
		f.Title, f.Y = "J ÷ quadratic, "+string(p.noise.Model), figure.Axis{Label: "ratio", Max: 3, Whole: true}
		scale = func(m dynamics.Method) float64 { return model.OrNaN(1/p.total(m, worstQuadratic(m)), m.Stable()) }
	}
	if p.noise.Sigma == 0 {
		f.Notice = quadratic.NoNoise
		return f
	}
	height := func(m dynamics.Method, unit float64) float64 { return p.total(m, unit) * scale(m) }
	if !p.solved(w) {
		return f
	}
	m, proved, tightest := p.Method, boundOf(p.certificate(w)), p.tightBound(w)
	r.Widen(&f)
	curve := p.alongKappa(w, f.X, r)
	quadratic := curve("quadratic", figure.Main, func(at proofs) float64 { return height(at.method, worstQuadratic(at.method)) })
	simple := curve("Lemma 2.1", figure.Second, func(at proofs) float64 { return height(at.method, at.sector) }).Dash()
	best := curve("thesis", figure.Bound, func(at proofs) float64 { return height(at.method, at.best) })
	tight := figure.Series{Name: "tight", Role: figure.Fourth}
	swept, _ := sweptTight.Get(w, remembering{sweep{p.rule, f.X.Max, min(r.Resolution/2, 120)}, p.memory})
	for _, at := range swept {
		tight.Append(at.method.Kappa, height(at.method, at.bound))
	}
	marks := figure.Series{Name: "simulated", Kind: figure.Dots, Role: figure.Third}
	for _, kappa := range f.X.Samples(1 + min(12, 2*int(math.Round(math.Log10(f.X.Max))))) {
		m := p.rule.at(kappa)
		marks.Append(kappa, p.simulated(w, m).Mean*scale(m))
	}

	onTight := figure.Point("", m.Kappa, height(m, tightest), figure.Disc, figure.Fourth)
	here := figure.Point("", m.Kappa, height(m, proved), figure.Disc, figure.Bound)
	if math.IsNaN(proved) {
		here = onTight
	}
	if math.IsNaN(here.Y[0]) {
		here = figure.Point("", m.Kappa, height(m, worstQuadratic(m)), figure.Ring, figure.Main)
	}
	if !relative { // the bounds blow up where they end, so they have no say in the scale
		f.Add(p.outline(f.X, func(m dynamics.Method) float64 { return height(m, worstQuadratic(m)) }), marks, here)
		f.Fit()
		f.Series = nil
	} else if here.Y[0] > f.Y.Max {
		f.Y.Max = figure.RoundUp(here.Y[0])
	}
	if quadratic.Y != nil && !slices.ContainsFunc(quadratic.Y, f.Y.Holds) {
		f.Notice = divergesThroughout
	}
	simple.Legend, simple.Unlisted = figure.Fine, !slices.ContainsFunc(simple.Y, f.Y.Holds)
	if !relative { // on so many decades it parts from the others only as it ends
		simple.Priority = figure.Finest
	}
	if !relative && within(near, best, quadratic) {
		quadratic.Priority, tight.Priority = figure.Detail, figure.Finest
	}
	switch {
	case within(same, best, quadratic):
		simple.Priority, tight.Priority = figure.Finest, figure.Finest
		labelAs(&f, best, "bound = quadratic")
	case within(same, best, simple):
		simple.Priority = figure.Finest
		labelAs(&f, best, "Lemma 2.1")
	default:
		labelAs(&f, simple, simple.Name)
	}
	if last := len(best.Y) - 1; relative && last > 0 && math.IsNaN(best.Y[last]) && swept != nil && math.IsNaN(swept[len(swept)-1].bound) && f.Y.Holds(quadratic.Y[last]) {
		f.Labels = append(f.Labels, figure.Label{Text: "no bound", X: f.X.Max, Y: f.Y.At(0.7), Side: figure.Left, Role: figure.Bound})
	}
	f.Add(stems(marks, f.Y.Min), simple, quadratic, tight.Pin(), best, marks, onTight.Optional(tight.Priority).Pin(), here)
	f.Stats = []figure.Stat{
		provedStat("J ≤", "bound", p.total(m, tightest), figure.Fourth),
		provedStat("thesis", "thesis", p.total(m, proved), figure.Bound),
		{Label: "quadratic", Value: p.total(m, worstQuadratic(m)), Role: figure.Main},
	}
	if simulated := p.simulated(w, m); settlesSoon(m) {
		stat := figure.Stat{Label: p.Shape.String(), Value: simulated.Mean, Role: figure.Third}
		if simulated.Stderr > 0 { // a run may pass a tight bound by chance
			stat.Note = "± " + figure.Digits(2*simulated.Stderr, 2)
		}
		f.Stats = append(f.Stats, stat)
	}
	return f
}

// The factors within which two curves are one line in any pane, and on the log scale of a low one.
const same, near = 1.01, 2.5

// within reports whether two curves exist together, and never part by more than a factor.
func within(factor float64, a, b figure.Series) bool {
	return slices.ContainsFunc(a.Y, func(y float64) bool { return model.Finite(y) }) &&
		slices.EqualFunc(a.Y, b.Y, func(a, b float64) bool { return max(a/b, b/a) < factor || !model.Finite(a) && !model.Finite(b) })
}

// labelAs writes a text to the left of a curve's end.
func labelAs(f *figure.Figure, curve figure.Series, text string) {
	curve.Name = text
	known := len(f.Labels)
	f.LabelCurves(curve)
	if len(f.Labels) > known {
		f.Labels[known].Side = figure.Left
	}
}

// stems rise from the foot of a plot to each point. They end where a mark would be half a row off,
// which could put a run on the wrong side of its bound.
func stems(points figure.Series, foot float64) figure.Series {
	lines := figure.Series{Role: points.Role}
	for i, x := range points.X {
		lines.X, lines.Y = append(lines.X, x, x, math.NaN()), append(lines.Y, foot, points.Y[i], math.NaN())
	}
	return lines
}

const divergesThroughout = "it diverges at every κ"

// provedStat shows a bound under a label, or that there is none under another.
func provedStat(label, lacking string, bound float64, role figure.Role) figure.Stat {
	if math.IsNaN(bound) {
		return figure.Words(lacking, "none", role)
	}
	return figure.Stat{Label: label, Value: bound, Text: provedNumber(bound), Role: role}
}

// provedNumber and provedRate round a bound up, so that what is shown is proved too. They overlook
// the last digits, by which the proofs err upwards already.
func provedNumber(bound float64) string { return figure.Up(bound*(1-1.001e-12), 3) }
func provedRate(gap float64) string     { return figure.NearOneUp(gap + 1e-9*min(gap, 1-gap)) }

// simulatedCoordinates stand for the problem's n, since the objectives are sums over coordinates.
const simulatedCoordinates = 8

var noisyRuns = task.Task[simulate.Experiment, simulate.Estimate]{
	Label: "simulating",
	Run: func(job *task.Job[simulate.Estimate], e simulate.Experiment) (simulate.Estimate, error) {
		result, err := e.Run(job, 1, nil)
		if err != nil {
			return simulate.Estimate{}, err
		}
		return result.J(), nil
	},
}

func settlesSoon(m dynamics.Method) bool { return m.SettlingTime() <= 2000 }

// simulated is J on the objective, over fifty settling times once the start is forgotten. It is NaN if that is too long.
func (p problem) simulated(w *task.Work, m dynamics.Method) simulate.Estimate {
	if settlesSoon(m) {
		j, ready := noisyRuns.Get(w, simulate.Experiment{
			Method: m, Spectrum: m.Ends(simulatedCoordinates), Source: simulate.Curved{Shape: p.Shape},
			Noise: p.noise, Steps: int(max(500, 50*m.SettlingTime())), Warmup: int(5 * m.SettlingTime()), Runs: 16, Seed: p.seed,
		})
		if share := p.n / simulatedCoordinates; ready {
			return simulate.Estimate{Mean: share * j.Mean, Stderr: share * j.Stderr}
		}
	}
	return simulate.Estimate{Mean: math.NaN(), Stderr: math.NaN()}
}
