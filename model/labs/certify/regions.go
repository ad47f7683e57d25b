package certify

import (
	"math"
	"slices"

	"rhoscope/dynamics"
	"rhoscope/dynamics/certify"
	"rhoscope/dynamics/parallel"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/task"
)

var regions = model.Figure[problem]{
	Name: "map", Summary: "where in the (α, β) plane a method is certified, stable on quadratics only, or divergent",
	Draw: drawMap, Drag: dragMethod,
	Lesson: `
Every point is a method at this κ, and the mark is yours. γ follows β if it
does in your method, and otherwise keeps its value.

  clear    certified: both a rate and a noise bound are proved
  dotted   a rate is proved, but neither lemma bounds the noise
  orange   stable on every quadratic; beyond them nothing is known
  red      some quadratic of the class already makes it diverge

Unknown is not the same as divergent: a sharper test might succeed there. But
it can hide real failures. Tuned heavy-ball enters the orange at κ = 9 + 4√5,
and at κ = 25 the objective "cycle" traps it for ever.

Drag the mark with the mouse to choose α and β.`,
}

// verdict is the number of a cell of the map.
type verdict = float64

const (
	diverges verdict = iota
	unproved
	rateOnly
	rateAndNoise
)

var verdicts = []figure.Shade{
	{From: diverges, Name: "diverges", Role: figure.Bad, Depth: 0.75},
	{From: unproved, Name: "quadratics only", Short: "unknown", Role: figure.Second, Depth: 0.5},
	{From: rateOnly, Name: "rate only", Role: figure.Fourth, Depth: 0.25},
	{From: rateAndNoise, Name: "certified", Role: figure.Third},
}

func judge(m dynamics.Method) verdict {
	switch {
	case !m.Stable():
		return diverges
	case !certify.Converges(m):
		return unproved
	case !certify.NoiseIsBounded(m):
		return rateOnly
	}
	return rateAndNoise
}

// plane is a grid of methods with L = 1.
type plane struct {
	kappa      float64
	tied       bool
	gamma      float64 // unless it is tied to β
	cols, rows int
}

func (g plane) method(alpha, beta float64) dynamics.Method {
	if g.tied {
		g.gamma = beta
	}
	return dynamics.Custom(g.kappa, 1, alpha, beta, g.gamma)
}

func (g plane) axes() (step, momentum figure.Axis) {
	step = figure.Axis{Label: "αL", Max: 2.5}
	if !g.tied && g.gamma < 0.25 {
		step.Max = 4
	}
	return step, figure.Axis{Label: "β", Min: -0.5, Max: 1.1}
}

var mappedPlane = task.Task[plane, []verdict]{
	Label: "filling the map",
	Run: func(job *task.Job[[]verdict], g plane) ([]verdict, error) {
		step, momentum := g.axes()
		cells := slices.Repeat([]verdict{math.NaN()}, g.cols*g.rows)
		alphas := step.Centres(g.cols)
		for row, beta := range momentum.Centres(g.rows) {
			if err := parallel.For(job, g.cols, func(_, col int) {
				cells[row*g.cols+col] = judge(g.method(alphas[col], beta))
			}); err != nil {
				return nil, err
			}
			if row%8 == 7 {
				job.Publish(slices.Clone(cells), float64(row+1)/float64(g.rows))
			}
		}
		return cells, nil
	},
}

func drawMap(w *task.Work, p problem, r model.Request) figure.Figure {
	m := p.Method
	cols := min(r.Resolution/2, 160)
	g := plane{kappa: m.Kappa, tied: p.tied, cols: cols, rows: max(cols/2, 24)}
	f := figure.Figure{Title: "what is proved, γ = β"}
	if !p.tied {
		g.gamma, f.Title = m.Gamma, "what is proved, γ = "+knobs.ShowNearOne(m.Gamma)
	}
	f.X, f.Y = g.axes()
	if cells, _ := mappedPlane.Get(w, g); cells != nil {
		f.Field = &figure.Field{X: f.X, Y: f.Y, Cols: g.cols, Rows: g.rows, Values: cells, Shades: verdicts}
	}
	step := m.Alpha * m.L
	x, y := min(step, f.X.Max), max(f.Y.Min, min(m.Beta, f.Y.Max))
	f.Add(figure.Point(lineup.Own.Name, x, y, figure.Disc, figure.Plain).Pin().Unlist())
	f.Handles = []figure.Handle{{Name: "method", X: x, Y: y}}
	if x != step || y != m.Beta {
		f.Labels = []figure.Label{{Text: "off the map", X: x, Y: y, Side: figure.Left}}
	}
	if inside := 0.15; judge(g.method(inside, 0)) == rateAndNoise {
		f.Labels = append(f.Labels, figure.Label{Text: "certified", X: inside, Role: figure.Third})
	}
	here := judge(m)
	f.Stats = []figure.Stat{{Label: "here", Role: verdicts[int(here)].Role, Priority: figure.Detail, Text: map[verdict]string{
		diverges: "it diverges on a quadratic", unproved: "stable on quadratics, unproved beyond",
		rateOnly: "a rate is proved, but no noise bound", rateAndNoise: "both the rate and the noise are proved",
	}[here]}}
	return f
}

func dragMethod(s model.Scenario, p problem, _ string, step, beta float64) model.Scenario {
	round := func(v float64) float64 { return math.Round(1000*v) / 1000 }
	s = knobs.Adopt(s, max(round(step), 0.01)/p.Method.L, round(beta), p.Method.Gamma)
	if p.tied {
		return knobs.Tie(s)
	}
	return s
}
