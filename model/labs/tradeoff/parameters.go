package tradeoff

import (
	"math"
	"slices"

	"rhoscope/dynamics"
	"rhoscope/dynamics/front"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

var parameters = model.Figure[problem]{
	Name: "parameters", Summary: "how the best α, β and γ change along the front",
	Draw: drawParameters,
	Lesson: `
The parameters of the best design at each settling time, with the step as
αL and the momentum as 1 − β. The scale is logarithmic, so where one is
negative, as γ often is, its size is drawn as a dotted line.

At the left end the design is tuned heavy-ball. Given more time, it sheds
momentum under iterate noise. Under gradient noise it shortens the step
instead, since that noise enters as α·σ.`,
}

func drawParameters(w *task.Work, p problem, r model.Request) figure.Figure {
	f := figure.Figure{Title: "parameters, " + string(p.Noise) + " noise", X: p.timeAxis(), Y: figure.Axis{Label: "size", Log: true}}
	r.Widen(&f)
	best, ready := p.best(w)
	least, most := 1.0, 1.0
	for _, line := range []struct {
		name, negated string
		role          figure.Role
		of            func(dynamics.Method) float64
	}{
		{"αL", "", figure.Main, func(m dynamics.Method) float64 { return m.Alpha * m.L }},
		{"1−β", "β−1", figure.Second, func(m dynamics.Method) float64 { return 1 - m.Beta }},
		{"γ", "−γ", figure.Third, func(m dynamics.Method) float64 { return m.Gamma }},
	} {
		positive := p.along(w, f.X, line.name, line.role, func(d front.Design) float64 { return line.of(d.Method) })
		negative := p.along(w, f.X, line.negated, line.role, func(d front.Design) float64 { return -line.of(d.Method) }).Dash()
		for _, series := range []figure.Series{positive, negative} {
			if !slices.ContainsFunc(series.Y, f.Y.Holds) {
				continue
			}
			f.Add(series.Pin())
			top, bottom := slices.Max(series.Y), slices.Min(series.Y)
			if bottom <= 0 { // on its way through 0 it would stretch the scale
				bottom = max(top/3, least/100)
			}
			least, most = min(least, bottom), max(most, top)
		}
		here := model.OrNaN(line.of(best.Method), ready)
		f.Add(figure.Point("", p.ts, math.Abs(here), figure.Disc, line.role))
		f.Stats = append(f.Stats, figure.Stat{Label: line.name, Value: here, Role: line.role})
	}
	f.Y.Min, f.Y.Max = figure.RoundDown(0.9*least), figure.RoundUp(1.1*most)
	return f
}
