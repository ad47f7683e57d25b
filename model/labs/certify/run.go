package certify

import (
	"math"

	"rhoscope/dynamics"
	"rhoscope/dynamics/certify"
	"rhoscope/dynamics/objective"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/labs/kit"
)

var run = model.Figure[problem]{
	Name: "run", Summary: "a noiseless run on a non-quadratic function, under the bounds on its peak and rate",
	Draw: drawRun,
	Lesson: `
One coordinate of the chosen objective, from x₀ and x₁, without noise. The
yellow ceiling is Theorem 4.4, for γ = β, 0 < β < 1 and α ≤ 1/L:

  x_t² ≤ κ·(c·x₀² + (1 + c)·x₁²)     c = (1 + β²)/(αβL)

The dotted line falls at the proved rate. The run may start above it, but
cannot fall more slowly in the long run. Set x₁ away from x₀ to give the run
a kick and see a transient.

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
the two dotted lines:

  (∇f(x) − m·x)·(L·x − ∇f(x)) ≥ 0

That one inequality is all that Lemma 2.1 knows about f. It would even allow
a different function at every step, which is why it is pessimistic.`,
}

const (
	longestRun = 1e6
	runPoints  = 500
)

// start describes a run. It holds the method's parameters alone, since the modes of absurd ones may be NaN.
type start struct {
	rule          rule
	kappa         float64
	shape         objective.Shape
	x0, x1, steps float64
}

// record is a noiseless run. Each of its points holds the largest values since the one before.
type record struct {
	steps                 float64
	times, x, f, energies []float64
	peak, end             float64 // the largest |x| of the run, and of its last quarter
	stuck                 bool    // it has stopped getting closer
	energyRatio           float64 // NaN where Lemma 4.4 does not apply
}

// runLength is long enough for about four digits.
func runLength(m dynamics.Method) float64 {
	steps := 100.0
	if rho, ok := certify.Rate(m); ok {
		steps = 8 * min(1/(1-rho), 3*m.SettlingTime())
	} else if m.Stable() {
		steps = 20 * m.SettlingTime()
	}
	return min(longestRun, figure.RoundUp(max(20, steps)))
}

var noiselessRun = model.Task[start, record]{
	Label: "running the method", Quick: func(s start) bool { return s.steps <= 2000 },
	Run: func(job *model.Job[record], s start) (record, error) {
		trial := certify.Trial{Method: s.rule.at(s.kappa), Shape: s.shape}
		r, f := record{steps: s.steps}, trial.Function()
		transient, hasEnergy := certify.NewTransient(trial.Method)
		stride, earlier := int(math.Ceil(r.steps/runPoints)), 0.0
		x, next, energy := s.x0, s.x1, math.NaN()
		for t := 0; t <= int(r.steps) && math.Abs(x) < 1e100; t++ {
			if t%stride == 0 {
				if err := job.Err(); err != nil {
					return r, err
				}
				r.times, r.x, r.f, r.energies = append(r.times, float64(t)), append(r.x, 0), append(r.f, 0), append(r.energies, energy)
			}
			last := len(r.times) - 1
			r.x[last], r.f[last], r.peak = max(r.x[last], math.Abs(x)), max(r.f[last], f.Value(x)), max(r.peak, math.Abs(x))
			if share := float64(t) / r.steps; share > 0.75 {
				r.end = max(r.end, math.Abs(x))
			} else if share > 0.5 {
				earlier = max(earlier, math.Abs(x))
			}
			if hasEnergy {
				after := transient.Energy(f, x, next)
				if energy > 1e-200 {
					r.energyRatio = max(r.energyRatio, after/energy)
				}
				energy = after
			}
			x, next = next, trial.Step(x, next)
		}
		if !(math.Abs(x) < 1e100) {
			r.peak, r.end = math.Inf(1), math.Inf(1)
		}
		r.energyRatio = kit.OrNaN(r.energyRatio, hasEnergy)
		r.stuck = r.steps < longestRun && r.end > max(0.99*earlier, 1e-200) && !certify.Converges(trial.Method)
		return r, nil
	},
}

// run holds NaN while it is being computed.
func (p problem) run(w *model.Work) record {
	key := start{fixed(p.Method), p.Method.Kappa, p.Shape, p.x0, p.x1, runLength(p.Method)}
	if r, ready := noiselessRun.Get(w, key); ready {
		return r
	}
	return record{steps: key.steps, peak: math.NaN(), end: math.NaN(), energyRatio: math.NaN()}
}

func (p problem) reach() float64 {
	transient, ok := certify.NewTransient(p.Method)
	return kit.OrNaN(transient.Reach(p.x0, p.x1), ok)
}

const atRest = "it starts at the minimum: move x₀"

func drawRun(w *model.Work, p problem, _ model.Request) figure.Figure {
	r, size, reach := p.run(w), max(math.Abs(p.x0), math.Abs(p.x1)), p.reach()
	f := figure.Figure{Title: "a run on " + p.Shape.String(), X: figure.Axis{Label: "t", Max: r.steps, Whole: true}, Y: figure.Axis{Label: "|x|", Log: true}}
	if size == 0 {
		f.Notice = atRest
		return f
	}
	top := size
	if r.peak > size {
		top = min(r.peak, 1e6*size)
	}
	peak := figure.Stat{Label: "peak", Value: r.peak, Role: figure.Main}
	if !math.IsNaN(reach) {
		top, peak.Note = reach, "≤ "+figure.Number(reach)
		f.Add(figure.Segment("Thm 4.4", 0, reach, r.steps, reach, figure.Bound))
	}
	if rho, ok := certify.Rate(p.Method); ok {
		f.Add(figure.Curve("proved rate", figure.Bound, f.X.Samples(20), func(t float64) float64 { return size * math.Pow(rho, t) }).Dash())
	}
	f.Y = f.Y.Spanning(size/1e3, 1.5*top)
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

func drawEnergy(w *model.Work, p problem, _ model.Request) figure.Figure {
	r := p.run(w)
	f := figure.Figure{Title: "energy on " + p.Shape.String(), X: figure.Axis{Label: "t", Max: r.steps, Whole: true}, Y: figure.Axis{Label: "f", Log: true}}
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
		f.Stats = []figure.Stat{{Label: "each step keeps at most", Value: r.energyRatio, Text: figure.NearOne(1 - r.energyRatio), Role: figure.Bound}}
	}
	f.Y = f.Y.Spanning(top/1e6, top)
	return f
}

func drawSector(_ *model.Work, p problem, r model.Request) figure.Figure {
	const reach = 4
	g := p.Function()
	f := figure.Figure{
		Title: "gradient of " + p.Shape.String(),
		X:     figure.Axis{Label: "x", Min: -reach, Max: reach}, Y: figure.Axis{Label: "∇f", Min: -reach * g.L, Max: reach * g.L},
		Stats: []figure.Stat{{Label: "slopes from m", Value: g.M}, {Label: "to L", Value: g.L}},
	}
	f.Add(figure.Series{Kind: figure.Band, Role: figure.Bound, X: []float64{-reach, 0, reach},
		Y: []float64{-reach * g.L, 0, reach * g.M}, Y2: []float64{-reach * g.M, 0, reach * g.L}},
		figure.Segment("L·x", -reach, -reach*g.L, reach, reach*g.L, figure.Bound).Dash(),
		figure.Segment("m·x", -reach, -reach*g.M, reach, reach*g.M, figure.Second).Dash(),
		figure.Curve("∇f", figure.Main, f.X.Samples(2*r.Cols+1), g.Gradient).Pin())
	return f
}
