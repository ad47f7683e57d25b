package flow

import (
	"math"
	"slices"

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
Each blue dot is the mean square Ĵ of the motion along one eigenvector, on
a log scale, and J is their sum (Theorem 3.6):

  Ĵ = σ²/(2a)     for the gradient flow
  Ĵ = σ²/(2ab)    for an accelerated flow

A soft spring (small a = λ/L) lets the mass wander, and weak damping (small
b) lets it keep what it gains. A flow is accelerated by making b small, so
the dots rise by 1/b over the gradient flow's dotted line.

J_min and J_max are the least and the most that J could be if the
eigenvalues between m and L lay elsewhere.`,
}

func drawNoise(w *task.Work, p problem, r model.Request) figure.Figure {
	total := p.scaled(p.unitJ(w))
	f := quadratic.Picture(p.spectrum, r, total, func(level spectrum.Level) float64 { return p.power * p.flow.Mode(level).Variance() })
	f.Title = "modal noise"
	f.Series[0].Kind, f.Series[0].Marker = figure.Marks, figure.Bullet // columns would hide the gradient flow's line
	if modes := &f.Series[0]; len(modes.X) <= 4 {
		modes.Marker = figure.Disc
		for i, count := range modes.Extra[0].Values {
			f.Labels = append(f.Labels, figure.Label{Text: "×" + figure.Number(count), X: modes.X[i], Y: modes.Y[i], Role: figure.Main})
		}
	}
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
		f.Y = f.Y.Spanning(min(f.Y.Min, slices.Min(reference.Y)), max(f.Y.Max, slices.Max(reference.Y)))
		f.Series = slices.Insert(f.Series, 0, reference.Dash())
	}
	extremes := p.noiseRange()
	f.Stats = append(f.Stats, figure.Stat{Label: "J_min", Value: extremes.Min}, figure.Stat{Label: "J_max", Value: extremes.Max})
	if atM := p.spectrum.At(0).Count * p.scaled(p.flow.AtM.Variance()); atM/total <= 1 {
		f.Stats = append(f.Stats, figure.Remark(figure.Percent(atM/total)+" of J is at m"))
	}
	return f
}
