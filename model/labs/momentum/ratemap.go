package momentum

import (
	"math"
	"slices"

	"rhoscope/dynamics"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

var rateMap = model.Figure[problem]{
	Name: "rate-map", Summary: "the settling time of every step α and momentum β, with the edge of stability and the regimes",
	Draw: drawRateMap, Drag: goThere,
	Lesson: `
Every point is a method at this κ: its step across, as αL, and its momentum
β up. The denser the blue, the shorter its settling time Tₛ. The disc is
your method. Click anywhere to go there, or on a classic method's mark.

  creeps    too little momentum: the flat mode m slides in slowly
  swings    too much: m passes the minimum and comes back
  zigzags   a long step: the steep mode L flips sign each step
  diverges  beyond the red edge, αL = 2(1+β)/(1+2γ), or above β = 1 if γ = 0

With γ = 0 the fastest method is where the three stable regimes meet:
heavy-ball. Momentum moves the edge to the right, so it allows a longer step.

γ follows β if it does in your method, and otherwise keeps its value. A
classic method with another γ says so, and the shade under it is not its own.
A large pane also draws the lines between the regimes.
Above κ = 200 the best β is so near 1 that each further 9 gets the same height.`,
}

var noiseMap = model.Figure[problem]{
	Name: "noise-map", Summary: "the noise J over the same map of α and β",
	Draw: drawNoiseMap, Drag: goThere,
	Lesson: `
The map of rate-map, shaded by the noise J on this spectrum: the denser the
green, the quieter. Click anywhere to go there.

  J = Σ σw²(1/d + 1/l)/(2h)     over the modes, with their margins d, h, l

The quiet methods are not the fast ones. Under iterate noise they lie around
gradient descent, and J grows without bound towards every edge. Under
gradient noise a shorter step lets in less, so they lie along the left side,
where nothing moves. Press n to compare.

On a spectrum of over 128 eigenvalues the shades come from a summary of it.
The number under the map uses them all.`,
}

func drawRateMap(w *task.Work, p problem, r model.Request) figure.Figure {
	f := p.drawMap(w, r, "Tₛ", figure.Main, survey{})
	f.Title = "Tₛ map, " + p.atlas().gammaText()
	f.Stats = []figure.Stat{p.hereStat(figure.Stat{Label: "Tₛ", Value: p.steady.SettlingTime(), Role: figure.Main}),
		{Label: "least of any method", Value: dynamics.LeastSettlingTime(p.Method.Kappa), Priority: figure.Fine}}
	return f
}

func drawNoiseMap(w *task.Work, p problem, r model.Request) figure.Figure {
	f := figure.Figure{Notice: quadratic.NoNoise}
	if p.noise.Sigma > 0 {
		f = p.drawMap(w, r, "J", figure.Third, survey{spectrum: p.Spectrum, noise: p.noise})
		f.Stats = []figure.Stat{p.hereStat(figure.Stat{Label: "J", Value: p.J(w, p.noise), Role: figure.Main})}
	}
	f.Title = "J map, " + string(p.noise.Model) + ", " + p.atlas().gammaText()
	return f
}

func (a atlas) gammaText() string {
	if a.tied {
		return "γ = β"
	}
	return "γ = " + knobs.ShowNearOne(a.gamma)
}

func (p problem) hereStat(stat figure.Stat) figure.Stat {
	if !p.steady.Stable {
		return figure.Stat{Note: lineup.Verdict(p.Method), Role: figure.Bad}
	}
	stat.Note = "here"
	return stat
}

func (p problem) drawMap(w *task.Work, r model.Request, symbol string, role figure.Role, s survey) figure.Figure {
	s.atlas, s.cols = p.atlas(), min(r.Resolution/2, 200)
	f := figure.Figure{Clickable: true, Ground: []string{"κ = " + figure.Number(s.kappa), s.gammaText()}}
	f.X, f.Y = s.axes()
	r.Widen(&f)
	s.widest, s.bottom, s.top = f.X.Max, f.Y.Min, f.Y.Max
	f.X, f.Y = s.axes()
	s.window = r.Window(f)
	edge, regimes := s.borders(s.window)
	f.Add(regimes, edge)
	if found, ready := surveyed.Get(w, s); ready {
		field := found.field
		field.Name, field.Shades = symbol, shades(symbol, role, found.steps)
		f.Field, f.Labels = &field, slices.Clone(found.names)
	}
	p.markClassics(&f, s.atlas)
	lineup.MarkOnMap(&f, r, p.Method.Alpha*p.Method.L, s.height(p.Method.Beta))
	return f
}

// shades are denser where the number is less.
func shades(symbol string, role figure.Role, steps []float64) (all []figure.Shade) {
	from := 0.0
	for i, step := range steps {
		all = append(all, figure.Shade{From: from, Name: "< " + figure.Number(step), Short: "<" + figure.Number(step), Role: role, Depth: 1 - float64(i)/4})
		from = step
	}
	if len(all) > 0 {
		all[0].Name = symbol + " " + all[0].Name
	}
	return append(all, figure.Shade{From: from, Name: "more", Role: role, Depth: 0.25}, figure.Shade{From: math.Inf(1), Name: "diverges", Role: figure.Bad})
}

// markClassics adds the classic methods. One with another γ than the map's says so, and matters less.
func (p problem) markClassics(f *figure.Figure, a atlas) {
	for i, classic := range lineup.Classics {
		m := p.Tuned(classic.Tuning).Method
		x, y := m.Alpha*m.L, a.height(m.Beta)
		name := figure.Label{Text: classic.Name, X: x, Y: y, Side: [...]figure.Side{figure.Right, figure.Left, figure.Right}[i], Role: classic.Role}
		mark := classic.Point(x, y).Unlist()
		if m.Gamma != a.gammaAt(m.Beta) {
			name.Text += " (" + atlas{tied: classic.Tuning.LooksAhead()}.gammaText() + ")"
			mark.Priority, name.Priority = figure.Detail, figure.Detail
		}
		f.Add(mark)
		f.Labels = append(f.Labels, name)
		f.Handles = append(f.Handles, figure.Handle{Name: string(classic.Tuning), X: x, Y: y})
	}
}

// goThere chooses the classic method that the handle names, or else the method at a point of the map.
func goThere(s model.Scenario, p problem, handle string, step, height float64) model.Scenario {
	if handle != "" {
		return knobs.Tuning.Set(s, handle).Clear(knobs.Alpha, knobs.Beta, knobs.Gamma)
	}
	a := p.atlas()
	round := func(value, size float64) float64 { // to three digits of a size
		unit := math.Pow10(int(math.Floor(math.Log10(size))) - 2)
		return model.Tidy(unit*math.Round(value/unit), unit)
	}
	beta := round(a.beta(height), 1/max(height, 1.01))
	s = knobs.Adopt(s, round(step/a.l, step/a.l), beta, a.gammaAt(beta))
	if a.tied {
		return knobs.Tie(s)
	}
	return s
}
