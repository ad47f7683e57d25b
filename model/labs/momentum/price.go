package momentum

import (
	"rhoscope/dynamics"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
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

func drawPrice(_ *task.Work, p problem, r model.Request) figure.Figure {
	const longest = 1e30 // stands for the settling time of an unstable method
	class, here := quadratic.Class(p.Spectrum, p.noise), p.Method
	f := figure.Figure{
		Title: "price J·Tₛ, " + string(p.noise.Model),
		X:     figure.Axis{Label: "κ", Log: true}.Spanning(max(1, class.Kappa/20), min(20*class.Kappa, max(knobs.MaxKappa, class.Kappa))),
		Y:     figure.Axis{Label: "J·Tₛ", Log: true},
	}
	if p.noise.Sigma == 0 {
		f.Notice = quadratic.NoNoise
		return f
	}
	floorAt := func(kappa, ts float64) dynamics.Range {
		class.Kappa, ts = kappa, min(ts, longest)
		return class.Lower(ts).Times(ts)
	}
	productOf := func(m dynamics.Method) dynamics.Range {
		steady := dynamics.Settle(m, m.Ends(class.N), p.noise)
		return steady.Range().Times(min(steady.SettlingTime(), longest))
	}
	r.Widen(&f)
	kappas := f.X.Samples(41)
	products, floors := make([]dynamics.Range, len(kappas)), make([]dynamics.Range, len(kappas))
	for i, kappa := range kappas {
		if p.tuning == "" { // the floor of the methods that are as slow as this one
			floors[i] = floorAt(kappa, max(here.SettlingTime(), dynamics.LeastSettlingTime(kappa)))
			continue
		}
		retuned := p.tuning.Method(max(kappa, 1+1e-9), class.L, here.SettlingTime())
		products[i], floors[i] = productOf(retuned), floorAt(retuned.Kappa, retuned.SettlingTime())
	}
	product := productOf(here)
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
		for i := range kappas {
			line.Y, bound.Y = append(line.Y, side.of(products[i])), append(bound.Y, side.of(floors[i]))
		}
		f.Add(bound)
		if p.tuning != "" {
			f.Add(line)
		}
		f.Add(figure.Point(side.name, here.Kappa, side.of(product), side.marker, side.role).Pin())
	}
	f.Add(figure.Series{Name: "floors", Role: figure.Guide, Dashed: true})
	quadratic.Prices(&f, product, floorAt(here.Kappa, here.SettlingTime()))
	return f
}
