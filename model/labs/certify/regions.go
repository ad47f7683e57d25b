package certify

import (
	"math"
	"slices"
	"strconv"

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
	Name: "map", Summary: "where in the (α, β) plane a method is proved to converge, goes round in a cycle, or diverges",
	Draw: drawMap, Drag: dragMethod,
	Lesson: `
Every point is a method at this κ, and the mark is yours. γ follows β if it
does in your method, and otherwise keeps its value.

  clear    proved to converge on every function of the class
  orange   it converges on every quadratic, but cycles on another function
  red      some quadratic of the class already makes it diverge
  purple   open: neither a proof nor a cycle was found

Each cycle has been checked by running the method. Tuned heavy-ball enters the
orange at κ = 9 + 4√5. With γ = β there is no orange to be seen.

Click anywhere to go to that method, and press g to see its cycle. A pin with
another κ or γ is on another map, so it is labelled with its own verdict.`,
}

// verdicts are the map's shades, in the order of certify.Verdict.
var verdicts = []figure.Shade{
	{From: float64(certify.Diverges), Name: "diverges", Role: figure.Bad, Depth: 0.75},
	{From: float64(certify.Cycles), Name: "cycles", Role: figure.Second, Depth: 0.5},
	{From: float64(certify.Open), Name: "open", Role: figure.Fourth, Depth: 0.25},
	{From: float64(certify.Proved), Name: "proved", Role: figure.Third},
}

// plane is a grid of methods with L = 1.
type plane struct {
	kappa      float64
	tied       bool
	gamma      float64       // unless it is tied to β
	window     figure.Window // αL across and β up
	memory     int
	cols, rows int
	smooth     bool // the borders between cells are wanted
}

func (g plane) method(alpha, beta float64) dynamics.Method {
	if g.tied {
		g.gamma = beta
	}
	return dynamics.Custom(g.kappa, 1, alpha, beta, g.gamma)
}

// widest is the αL at which the map ends, a little beyond the stable methods.
func (p problem) widest() float64 {
	switch gamma := p.Method.Gamma; {
	case !p.tied && gamma < 0.25:
		return 4
	case !p.tied && gamma > 1:
		return figure.RoundUpClosely(3 / (0.5 + gamma))
	}
	return 2.5
}

var mappedPlane = task.Task[plane, *figure.Field]{
	Label: "filling the map",
	Run: func(job *task.Job[*figure.Field], g plane) (*figure.Field, error) {
		judge := func(alpha, beta float64) float64 {
			if round := math.Round(beta); math.Abs(beta-round) < 1e-14 { // a row at 0 or 1 is exactly there
				beta = round
			}
			verdict, _ := certify.Judge(job, g.method(alpha, beta), g.memory)
			return float64(verdict)
		}
		field := &figure.Field{Cols: g.cols, Rows: g.rows, Values: slices.Repeat([]float64{math.NaN()}, g.cols*g.rows), Shades: verdicts}
		field.X, field.Y = g.window.Axes()
		band := 8 * g.cols
		for from := 0; from < len(field.Values); from += band {
			cells := field.Values[from:min(from+band, len(field.Values))]
			if err := parallel.For(job, len(cells), func(_, i int) { cells[i] = judge(field.Centre(from + i)) }); err != nil {
				return nil, err
			}
			partial := *field
			partial.Values = slices.Clone(field.Values)
			job.Publish(&partial, float64(from)/float64(len(field.Values)))
		}
		if !g.smooth {
			return field, nil
		}
		field.Borders = field.Neighbours()
		return field, parallel.For(job, len(field.Borders), func(_, i int) { field.Locate(&field.Borders[i], judge) })
	},
}

func drawMap(w *task.Work, p problem, r model.Request) figure.Figure {
	m := p.Method
	cols := min(r.Resolution/2, 160)
	rows := max(cols/32, 1)*16 + 8 // a row of centres is then at β = 1, as a row of text often is, so a click gets the shade that it saw
	g := plane{kappa: m.Kappa, tied: p.tied, memory: p.memory, cols: cols, rows: rows, smooth: r.Resolution >= model.PageRequest.Resolution}
	gamma := "γ = β"
	if !p.tied {
		g.gamma, gamma = m.Gamma, "γ = "+knobs.ShowNearOne(m.Gamma)
	}
	f := figure.Figure{Title: "what is proved, " + gamma, Clickable: true,
		Ground: []string{"κ = " + figure.Number(m.Kappa), gamma, "memory " + strconv.Itoa(p.memory)}}
	f.X, f.Y = figure.Axis{Label: "αL", Max: p.widest()}, figure.Axis{Label: "β", Min: -0.5, Max: 1.1}
	r.Widen(&f)
	g.window = r.Window(f)
	if p.solved(w) {
		f.Field, _ = mappedPlane.Get(w, g)
	}
	x, y := lineup.MarkOnMap(&f, r, m.Alpha*m.L, m.Beta)
	f.Handles = []figure.Handle{{Name: "method", X: x, Y: y}}
	if certify.Converges(g.method(0.3*f.X.Max, 0)) && g.window == f.Window() { // the word fits
		f.Labels = append(f.Labels, figure.Label{Text: "proved", X: 0.05 * f.X.Max, Role: figure.Third})
	}
	ruling, decided := p.ruling(w)
	if decided {
		f.Finding = verdicts[ruling.verdict].Name
	}
	here := verdictStat(ruling, decided)
	here.Label, here.Priority = "here", figure.Detail
	f.Stats = []figure.Stat{here}
	return f
}

func dragMethod(s model.Scenario, p problem, _ string, step, beta float64) model.Scenario {
	round := func(v, parts float64) float64 { return math.Round(parts*v) / parts }
	parts := math.Pow10(3 - int(math.Floor(math.Log10(p.widest()))))
	s = knobs.Adopt(s, max(round(step, parts), 10/parts)/p.Method.L, round(beta, 1000), p.Method.Gamma)
	if p.tied {
		return knobs.Tie(s)
	}
	return s
}
