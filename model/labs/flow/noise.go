package flow

import (
	"math"
	"slices"

	"rhoscope/dynamics/flow"
	"rhoscope/dynamics/spectrum"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

var noise = model.Figure[problem]{
	Name: "noise", Summary: "the noise that each mode holds, and their total J",
	Draw: drawNoise,
	Lesson: `
White noise of size σ keeps shaking the flow, so it never comes to rest.
Each column is the mean square Ĵ of the motion along one eigenvector, on a
log scale, and J is their sum (Theorem 3.6):

  Ĵ = σ²/(2a)     for the gradient flow
  Ĵ = σ²/(2ab)    for an accelerated flow

A soft spring (small a = λ/L) lets the mass wander, and weak damping (small
b) lets it keep what it gains. A flow is accelerated by making b small, so
the columns rise by 1/b over the gradient flow's.

J_min and J_max are the least and the most that J could be if the
eigenvalues between m and L lay elsewhere.`,
}

func drawNoise(w *task.Work, p problem, r model.Request) figure.Figure {
	total := p.scaled(p.unitJ(w))
	f := quadratic.Picture(p.spectrum, r, total, func(level spectrum.Level) float64 { return p.power * p.flow.Mode(level).Variance() })
	f.Title = "modal noise"
	if !p.flow.Stable() {
		quadratic.MarkUnbounded(&f)
		return f
	}
	if p.power == 0 {
		f.Notice = quadratic.NoNoise
		return f
	}
	if ratio := p.againstGradient(w); !p.flow.FirstOrder() && !math.IsNaN(ratio) {
		f.Stats[0].Note = figure.Times(ratio) + " the gradient flow"
	}
	if !p.flow.FirstOrder() && p.flow.Kappa > 1 {
		reference := figure.Curve("gradient flow", lineup.Gradient.Role, f.X.Samples(r.Resolution/2), func(lambda float64) float64 {
			return p.power * p.gradient().flow.At(lambda/p.spectrum.L()).Variance()
		})
		f.Series = slices.Insert(f.Series, 0, reference.Dash().Optional(figure.Detail))
	}
	extremes := p.noiseRange()
	f.Stats = append(f.Stats, figure.Stat{Label: "J_min", Value: extremes.Min}, figure.Stat{Label: "J_max", Value: extremes.Max})
	if atM := p.spectrum.At(0).Count * p.scaled(p.flow.AtM.Variance()); atM/total <= 1 {
		f.Stats = append(f.Stats, figure.Remark(figure.Percent(atM/total)+" of J is at m"))
	}
	return f
}

var price = model.Figure[problem]{
	Name: "price", Summary: "noise against settling time, above the floors that no accelerated flow passes",
	Draw: drawPrice,
	Lesson: `
Each accelerated flow is a point in this plane: its settling time across,
and up the noise of its worst spectrum (disc) or of its best (diamond).
Whatever β and γ are, the point stays right of √κ and above the dotted
floor of its own colour (Theorem 3.7):

  J_max·Tₛ ≥ σ² ((n−1)κ²/4 + 1/(2+2ρ²))
  J_min·Tₛ ≥ σ² (κ²/4 + (n−1)/(2+2ρ²))

The solid line is the path that J_max takes as β alone moves. From the
fastest point, more friction slides down beside the floor: quieter, and
slower in proportion. Less friction is slower and noisier at once.`,
}

func drawPrice(_ *task.Work, p problem, r model.Request) figure.Figure {
	kappa, n, ts := p.flow.Kappa, p.spectrum.N(), p.flow.SettlingTime()
	fastest := math.Sqrt(kappa)
	f := figure.Figure{
		Title: "J against Tₛ",
		X:     figure.Axis{Label: "Tₛ", Log: true}.Spanning(fastest/1.5, max(3*kappa, 10*fastest)),
		Y:     figure.Axis{Label: "J", Log: true},
	}
	if p.power == 0 {
		f.Notice = quadratic.NoNoise
		return f
	}
	if p.flow.Stable() && ts > f.X.Max {
		f.X = f.X.Spanning(f.X.Min, ts)
	}
	r.Widen(&f)
	times := figure.Axis{Min: fastest, Max: f.X.Max, Log: true}.Samples(40)
	path := figure.Series{Name: "J_max as β moves", Unlisted: true, Role: figure.Main}
	for _, other := range p.refrictioned(p.dampingAxis()) {
		if other.SettlingTime() <= f.X.Max {
			path.Append(other.SettlingTime(), p.power*other.JRange(n).Max)
		}
	}
	here, floor := p.noiseRange(), flow.Lower(kappa, n, ts)
	f.Add(
		figure.Curve("J_max floor", figure.Main, times, func(t float64) float64 { return p.power * flow.Lower(kappa, n, t).Max }).Dash().Unlist(),
		figure.Curve("J_min floor", figure.Third, times, func(t float64) float64 { return p.power * flow.Lower(kappa, n, t).Min }).Dash().Unlist(),
		path,
		figure.Point("J_max", ts, here.Max, figure.Disc, figure.Main).Pin(),
		figure.Point("J_min", ts, here.Min, figure.Diamond, figure.Third).Pin(),
		figure.Series{Name: "floors", Role: figure.Guide, Dashed: true})
	f.Fit()
	r.Widen(&f)
	f.Series = slices.Insert(f.Series, 0, figure.Segment("Tₛ = √κ", fastest, f.Y.Min, fastest, f.Y.Max, figure.Bad))
	f.Labels = []figure.Label{{Text: "√κ", X: fastest, Y: f.Y.Max, Side: figure.Left, Role: figure.Bad}}
	if !p.flow.Stable() {
		f.Notice = "unstable: it never settles"
		return f
	}
	scale := model.OrNaN(p.power*ts, !p.flow.FirstOrder()) // the floors are proved for accelerated flows only
	quadratic.Prices(&f, here.Times(ts), floor.Times(scale))
	return f
}
