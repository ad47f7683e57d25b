package certify

import (
	"math"
	"slices"

	"rhoscope/dynamics/certify"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

var run = model.Figure[problem]{
	Name: "run", Summary: "a noiseless run on a non-quadratic function, under the bounds on its peak and rate",
	Draw: drawRun,
	Lesson: `
One coordinate of the chosen objective, from x₀ and x₁, without noise. The
yellow ceiling is Theorem 4.4, for γ = β, 0 < β < 1 and α ≤ 1/L:

  x_t² ≤ κ·(c·x₀² + (1 + c)·x₁²)     c = (1 + β²)/(αβL)

The orange line falls at the proved rate. That proof fixes only the slope, so
the line is lifted until it rests on the run, which falls no more slowly in
the end. Set x₁ away from x₀ to give the run a kick and see a transient.

With heavy-ball at κ = 25 and the objective "cycle", a start near 3.3 never
arrives, although every quadratic of the class converges.`,
}

var energy = model.Figure[problem]{
	Name: "energy", Summary: "the objective along that run, and the energy that never rises",
	Draw: drawEnergy,
	Lesson: `
Momentum lets f rise. Lemma 4.4 finds a quantity that cannot, by adding a
kinetic term:

  energy = f(x) + (x − β·x₋)²/(2αβ)

Since f(x) ≥ m·x²/2, the energy at the start limits how far x can ever go.
That is the bound of Theorem 4.4. It needs γ = β, 0 < β < 1 and α ≤ 1/L.`,
}

var sector = model.Figure[problem]{
	Name: "sector", Summary: "the objective's gradient, between the lines of slope m and L",
	Draw: drawSector,
	Lesson: `
A quadratic's gradient is a straight line. Any function of the class has a
gradient whose slope stays between m and L, so it lies in the sector between
the yellow line and the orange one:

  (∇f(x) − m·x)·(L·x − ∇f(x)) ≥ 0

That one inequality is all that Lemma 2.1 knows about f. It would even allow
a different function at every step, which is why it is pessimistic.`,
}

const atRest = "it starts at the minimum: move x₀"

func drawRun(w *task.Work, p problem, request model.Request) figure.Figure {
	r, size, reach := p.run(w), max(math.Abs(p.x0), math.Abs(p.x1)), p.reach()
	f := figure.Figure{Title: "a run, " + p.Shape.String() + " f", X: figure.Axis{Label: "t", Max: r.steps, Whole: true}, Y: figure.Axis{Label: "|x|", Log: true}}
	if size == 0 {
		f.Notice = atRest
		return f
	}
	if r.stuck && r.steps <= runPoints { // so that the steps of a cycle can be told apart
		f.X.Max = math.Ceil(0.4 * r.steps)
	}
	request.Widen(&f)
	top := size
	if r.peak > size {
		top = min(r.peak, 1e6*size)
	}
	peak := figure.Stat{Label: "largest |x|", Value: r.peak, Role: figure.Main}
	if !math.IsNaN(reach) {
		top, peak.Note = reach, "≤ "+provedNumber(reach)+" from here"
		f.Add(figure.Segment("Thm 4.4", 0, reach, f.X.Max, reach, figure.Bound))
	}
	f.Y = f.Y.Spanning(size/1e3, 1.5*top)
	if rho, ok := certify.Rate(p.Method); ok && rho > 0 && len(r.times) > 0 {
		f.Add(r.provedSlope(rho, f.Y.Min))
	}
	path := figure.Series{Name: "run", Role: figure.Main, X: r.times, Y: r.x}
	f.Stats = []figure.Stat{peak}
	if r.stuck {
		path.Role, f.Y = figure.Bad, f.Y.Spanning(min(size, r.end)/10, top)
		f.Stats = append(f.Stats, figure.Stat{Label: "ends at", Value: r.end, Role: figure.Bad, Note: "and gets no closer"})
	} else if r.steps == longestRun {
		f.Stats = append(f.Stats, figure.Remark("first 1e6 steps"))
	}
	f.Add(path.Pin())
	return f
}

func drawEnergy(w *task.Work, p problem, _ model.Request) figure.Figure {
	r := p.run(w)
	f := figure.Figure{Title: "energy, " + p.Shape.String() + " f", X: figure.Axis{Label: "t", Max: r.steps, Whole: true}, Y: figure.Axis{Label: "f", Log: true}}
	if p.x0 == 0 && p.x1 == 0 {
		f.Notice = atRest
		return f
	}
	top := max(p.Function().Value(p.x0), p.Function().Value(p.x1))
	f.Add(figure.Series{Name: "f", Role: figure.Main, X: r.times, Y: r.f}.Pin())
	f.Stats = []figure.Stat{figure.Remark("Lemma 4.4 " + p.whyNoPeak())}
	if transient, ok := certify.NewTransient(p.Method); ok {
		top = max(top, transient.Energy(p.Function(), p.x0, p.x1))
		f.Add(figure.Series{Name: "energy", Role: figure.Bound, X: r.times, Y: r.energies}.Pin())
		f.Stats = []figure.Stat{{Label: "each step keeps at most", Value: r.energyRatio, Text: provedRate(1 - r.energyRatio), Role: figure.Bound}}
	}
	f.Y = f.Y.Spanning(top/1e3, top)
	for i, t := range slices.Backward(r.times) { // the axis ends where the curves leave the plot
		if r.f[i] >= f.Y.Min || r.energies[i] >= f.Y.Min {
			f.X.Max = min(r.steps, figure.RoundUpClosely(max(t, 10)))
			break
		}
	}
	return f
}

func drawSector(_ *task.Work, p problem, r model.Request) figure.Figure {
	const reach = 4
	g := p.Function()
	f := figure.Figure{
		Title: "gradient, " + p.Shape.String() + " f",
		X:     figure.Axis{Label: "x", Min: -reach, Max: reach}, Y: figure.Axis{Label: "∇f", Min: -reach * g.L, Max: reach * g.L},
		Stats: []figure.Stat{{Label: "slopes from m", Value: g.M}, {Label: "to L", Value: g.L}},
	}
	f.Add(figure.Series{Kind: figure.Band, Role: figure.Bound, X: []float64{-reach, 0, reach},
		Y: []float64{-reach * g.L, 0, reach * g.M}, Y2: []float64{-reach * g.M, 0, reach * g.L}},
		figure.Segment("L·x", -reach, -reach*g.L, reach, reach*g.L, figure.Bound).Dash(),
		figure.Segment("m·x", -reach, -reach*g.M, reach, reach*g.M, figure.Second).Dash(),
		figure.Curve("∇f", figure.Main, f.X.Samples(r.Resolution+1), g.Gradient).Pin())
	return f
}

// provedSlope is the lowest line const·ρᵗ that no point of the run passes, down to the height floor.
func (r record) provedSlope(rho, floor float64) figure.Series {
	slope, lift := math.Log(rho), math.Inf(-1)
	for i, x := range r.x {
		if x >= floor {
			lift = max(lift, math.Log(x)-slope*r.times[i])
		}
	}
	return figure.Curve("proved slope", figure.Second, r.times, func(t float64) float64 { return math.Exp(lift + slope*t) }).Dash().Optional(figure.Detail)
}
