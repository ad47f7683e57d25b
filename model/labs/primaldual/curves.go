package primaldual

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics/primaldual"
	"rhoscope/dynamics/spectrum"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/task"
)

var againstMu = model.Figure[problem]{
	Name: "mu", Summary: "J against the penalty parameter μ, under the bound",
	Draw: drawMu,
	Drag: func(s model.Scenario, _ problem, _ string, mu, _ float64) model.Scenario {
		return muHandle.Set(s, max(smallest, min(model.Tidy(mu, 1e7*mu), largest)))
	},
	Lesson: `
The penalty ‖Tx‖²/2μ adds curvature to every direction that T sees. As μ
shrinks, those directions stiffen and only the free ones keep their noise: on
a graph, the average. As μ grows, J rises towards

  (n·s₁ + rank(T)·s₂) / 2m     when Q = mI

which is the bound (5.14) if no constraint is redundant. The bound counts all
k rows of T, so on a graph with cycles J stays clear of it. The price of a
small μ is slow multipliers: see the poles. Drag the mark to move μ.`,
}

var scaling = model.Figure[problem]{
	Name: "scaling", Summary: "J per node as a network grows, or J as constraints are added",
	Draw: func(w *task.Work, p problem, r model.Request) figure.Figure {
		if p.bound() == 0 {
			return figure.Figure{Title: "J as the problem grows", Notice: noNoise}
		}
		if p.isGraph() {
			return drawNetworks(w, p, r)
		}
		return drawConstraints(w, p)
	},
	Lesson: `
On a graph, every mode has at most (s₁ + s₂)/2m of noise however small its
eigenvalue is, so J per node levels off under that yellow line. Plain consensus
has no curvature m to hold it, and on a ring its noise per node grows without
limit (see the network lab). Better connected graphs have larger eigenvalues
and are quieter; the bound, which counts edges, does not know that.

For any other problem the figure keeps only the first rows of T. Each new
row brings a noisy multiplier and a penalty, so J may go either way, while
the bound climbs by s₂/2m.`,
}

// curve is J at some places.
type curve struct{ x, j []float64 }

// trace solves at each place in turn and publishes as it goes. A flow that is too stiff leaves a gap.
func trace(job *task.Job[curve], places []float64, at func(x float64) (setup, error)) (curve, error) {
	var c curve
	for i, x := range places {
		s, err := at(x)
		if err != nil {
			return c, err
		}
		result, err := s.solve(job)
		if err != nil && !model.IsBadInput(err) {
			return c, err
		}
		c.x, c.j = append(c.x, x), append(c.j, result.j)
		job.Publish(c, float64(i+1)/float64(len(places)))
	}
	return c, nil
}

func (c curve) series(name string, role figure.Role) figure.Series {
	return figure.Series{Name: name, Role: role, X: c.x, Y: c.j}
}

// points is how many solutions a curve can afford.
func (s source) points() int {
	if n, _ := s.size(); !s.isGraph() && n > 100 {
		return 7
	}
	return 37
}

// muSweep is a setup without its μ, over a range of μ.
type muSweep struct {
	setup
	from, to float64
}

var muCurve = task.Task[muSweep, curve]{
	Label: "solving along μ",
	Run: func(job *task.Job[curve], key muSweep) (curve, error) {
		return trace(job, figure.Axis{Min: key.from, Max: key.to, Log: true}.Samples(key.points()), func(mu float64) (setup, error) {
			key.flow.Mu = mu
			return key.setup, nil
		})
	},
}

func drawMu(w *task.Work, p problem, r model.Request) figure.Figure {
	mu, j, bound := p.flow.Mu, p.solved(w).j, p.bound()
	f := figure.Figure{
		Title: "J against μ",
		X:     figure.Axis{Label: "μ", Log: true}.Spanning(min(mu, 1e-3), max(mu, 1e3)),
		Y:     figure.Axis{Label: "J", Log: true},
	}
	if bound == 0 {
		f.Notice = noNoise
		return f
	}
	r.Widen(&f)
	key := muSweep{p.setup, f.X.Min, f.X.Max}
	key.flow.Mu = 0
	c, _ := muCurve.Get(w, key)
	f.Add(figure.Segment("bound", f.X.Min, bound, f.X.Max, bound, figure.Bound), c.series("J", figure.Main).Pin(),
		figure.Point("", mu, j, figure.Disc, figure.Main).Pin())
	if floor := p.solved(w).free; p.isGraph() && floor > 0 {
		f.Series = slices.Insert(f.Series, 0, figure.Segment("the average's part", f.X.Min, floor, f.X.Max, floor, figure.Third))
	}
	if len(c.j) > 0 && slices.Min(c.j) > 0 {
		f.Y.Min, f.Y.Max = figure.RoundDown(0.9*slices.Min(c.j)), figure.RoundUpClosely(1.1*bound)
	}
	if j > 0 {
		f.Handles = []figure.Handle{{Name: "mu", X: mu, Y: j}}
	}
	f.Stats = []figure.Stat{{Label: "J is", Value: j / bound, Text: percent(j / bound), Note: "of the bound", Role: figure.Main}}
	return f
}

const noNoise = "no noise: s₁ and s₂ are 0"

// percent is empty while the share is not known.
func percent(share float64) string {
	if math.IsNaN(share) {
		return ""
	}
	return figure.Percent(share)
}

// family is one kind of graph at every size up to a number of nodes.
type family struct {
	m          float64
	flow       primaldual.Flow
	kind       string
	dim, nodes int
}

func (g family) at(side int) setup {
	return setup{source{m: g.m, network: knobs.NamedNetwork(g.kind, g.dim, side)}, g.flow}
}

// familyCurve has a graph's side for x.
var familyCurve = task.Task[family, curve]{
	Label: "growing the network",
	Run: func(job *task.Job[curve], g family) (curve, error) {
		sides := figure.Axis{Min: 3, Max: float64(max(3, knobs.LongestSide(g.dim, g.nodes))), Log: true}.WholeSamples(20)
		return trace(job, sides, func(side float64) (setup, error) { return g.at(int(side)), nil })
	},
}

func drawNetworks(w *task.Work, p problem, r model.Request) figure.Figure {
	n, _ := p.size()
	ceiling := p.flow.Constrained(p.m, 0)
	f := figure.Figure{
		Title: "J per node",
		X:     figure.Axis{Label: "nodes", Log: true}.Spanning(2, max(n, 1e4)),
		Y:     figure.Axis{Label: "J/n", Max: figure.RoundUp(ceiling)},
		Stats: []figure.Stat{
			{Label: "J/n", Like: "J", Value: p.solved(w).j / n, Role: figure.Main},
			{Label: "on any graph at most", Value: ceiling, Role: figure.Bound},
		},
	}
	r.Widen(&f)
	f.Add(figure.Segment("any graph", f.X.Min, ceiling, f.X.Max, ceiling, figure.Bound).Optional(figure.Detail))
	add := func(name, kind string, dim int, role figure.Role) {
		g := family{p.m, p.flow, kind, dim, int(min(f.X.Max, spectrum.MaxNodes))}
		c, _ := familyCurve.Get(w, g)
		s := figure.Series{Name: name, Role: role, Pinned: role == figure.Main, Dashed: role != figure.Main}
		if kind == knobs.Star && role != figure.Main {
			s.Priority = figure.Finest // it lies close to the ring
		}
		for i, side := range c.x {
			nodes := math.Pow(side, float64(dim))
			s.Append(nodes, c.j[i]/nodes)
		}
		f.Add(s)
	}
	for _, other := range []struct {
		kind string
		role figure.Role
	}{{knobs.Ring, figure.Second}, {knobs.Complete, figure.Third}, {knobs.Star, figure.Fourth}} {
		if other.kind != p.network.Kind {
			add(other.kind, other.kind, 1, other.role)
		}
	}
	if p.network.Kind != "" {
		add(p.network.Name(), p.network.Kind, p.network.Dim, figure.Main)
	}
	here := figure.Point(p.network.Name(), n, p.solved(w).j/n, figure.Disc, figure.Main).Pin()
	here.Unlisted = p.network.Kind != ""
	f.Add(here)
	return f
}

var constraintCurve = task.Task[setup, curve]{
	Label: "adding constraints",
	Run: func(job *task.Job[curve], s setup) (curve, error) {
		whole, err := s.quadratic(job)
		if err != nil {
			return curve{}, err
		}
		n, k := whole.Size()
		return trace(job, figure.Axis{Max: float64(k)}.WholeSamples(s.points()), func(rows float64) (setup, error) {
			t := mat.NewDense(max(1, int(rows)), n, nil)
			if rows > 0 {
				t.Copy(whole.T)
			}
			first, err := primaldual.NewQuadratic(job, whole.Q, t)
			return setup{source{m: s.m, file: first}, s.flow}, err
		})
	},
}

func drawConstraints(w *task.Work, p problem) figure.Figure {
	n, k := p.size()
	f := figure.Figure{
		Title: "J as constraints are added",
		X:     figure.Axis{Label: "rows of T", Max: k, Whole: true}, Y: figure.Axis{Label: "J", Max: figure.RoundUp(p.bound())},
		Stats: []figure.Stat{{Label: "variables", Value: n}, {Label: "rows", Value: k}, {Label: "rank", Value: rank(w, p)}},
	}
	c, _ := constraintCurve.Get(w, p.setup)
	if len(c.j) > 0 && slices.Min(c.j) > 0 { // closely, so that the gap under the bound shows
		f.Y = f.Y.Spanning(slices.Min(c.j), p.bound())
	}
	f.Add(figure.Segment("bound", 0, p.unconstrained(), k, p.bound(), figure.Bound), c.series("J", figure.Main).Pin(),
		figure.Point("", k, p.solved(w).j, figure.Disc, figure.Main).Pin())
	return f
}
