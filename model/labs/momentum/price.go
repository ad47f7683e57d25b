package momentum

import (
	"math"

	"rhoscope/dynamics"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/labs/kit"
	"rhoscope/model/labs/knobs"
	"rhoscope/model/labs/modal"
)

var price = model.Figure[problem]{
	Name: "price", Summary: "noise times settling time against κ, above the floors that no method passes",
	Draw: drawPrice,
	Lesson: `
A method can be fast or quiet, but not both. Whatever α, β and γ are, the
product of noise and settling time stays above a floor that grows as κ²
(Theorem 3.2). For iterate noise:

  J_max·Tₛ ≥ σ² ((n−1)κ²/64 + (√κ+1)/2)
  J_min·Tₛ ≥ σ² (κ²/64 + (n−1)(√κ+1)/2)

The dotted lines are these floors, and the marks are this method. A named
method is also drawn retuned for every κ. J·Tₛ itself lies between the two
marks, so it can be under the upper floor.`,
}

func drawPrice(_ *model.Work, p problem, r model.Request) figure.Figure {
	class, here := modal.Class(p.Spectrum, p.noise), p.Method
	f := figure.Figure{
		Title: "J·Tₛ against κ, " + string(p.noise.Model) + " noise",
		X:     figure.Axis{Label: "κ", Log: true}.Spanning(max(1, class.Kappa/20), min(20*class.Kappa, max(knobs.MaxKappa, class.Kappa))),
		Y:     figure.Axis{Label: "J·Tₛ", Log: true},
	}
	if p.noise.Sigma == 0 {
		f.Notice = kit.NoNoise
		return f
	}
	// products returns J·Tₛ and its floor. Without a tuning the floor is that of the slowest methods.
	products := func(m dynamics.Method) (product, floor dynamics.Range) {
		class.Kappa = m.Kappa
		ts := min(m.SettlingTime(), 1e30)
		noise, least := m.JRange(class.N, p.noise), class.Lower(ts)
		return dynamics.Range{Min: noise.Min * ts, Max: noise.Max * ts}, dynamics.Range{Min: least.Min * ts, Max: least.Max * ts}
	}
	retuned := func(kappa float64) (product, floor dynamics.Range) {
		if p.tuning == "" {
			class.Kappa = kappa
			ts := max(min(here.SettlingTime(), 1e30), dynamics.LeastSettlingTime(kappa))
			least := class.Lower(ts)
			return dynamics.Range{Min: math.NaN(), Max: math.NaN()}, dynamics.Range{Min: least.Min * ts, Max: least.Max * ts}
		}
		return products(p.tuning.Method(max(kappa, 1+1e-9), class.L, here.SettlingTime()))
	}
	kappas := f.X.Samples(min(r.Cols, 40))
	curves := make([][2]dynamics.Range, len(kappas))
	for i, kappa := range kappas {
		curves[i][0], curves[i][1] = retuned(kappa)
	}
	product, floor := products(here)
	for _, side := range []struct {
		name   string
		role   figure.Role
		marker figure.Marker
		of     func(dynamics.Range) float64
	}{
		{"J_max·Tₛ", figure.Main, figure.Disc, func(r dynamics.Range) float64 { return r.Max }},
		{"J_min·Tₛ", figure.Third, figure.Diamond, func(r dynamics.Range) float64 { return r.Min }},
	} {
		line := figure.Series{Name: side.name + " retuned", Unlisted: true, Role: side.role, X: kappas}
		bound := figure.Series{Name: side.name + " floor", Unlisted: true, Role: side.role, X: kappas, Dashed: true}
		for _, curve := range curves {
			line.Y, bound.Y = append(line.Y, side.of(curve[0])), append(bound.Y, side.of(curve[1]))
		}
		f.Add(bound)
		if p.tuning != "" {
			f.Add(line)
		}
		f.Add(figure.Point(side.name, here.Kappa, side.of(product), side.marker, side.role).Pin())
		f.Stats = append(f.Stats, figure.Stat{Label: side.name, Value: side.of(product), Role: side.role, Note: "≥ " + figure.Number(side.of(floor))})
	}
	f.Add(figure.Series{Name: "floors", Role: figure.Guide, Dashed: true})
	return f
}
