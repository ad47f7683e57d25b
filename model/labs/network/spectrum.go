package network

import (
	"math"
	"slices"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

var density = model.Figure[problem]{
	Name: "spectrum", Summary: "how the Laplacian's eigenvalues lie between m and L",
	Draw: drawDensity,
	Lesson: `
Every node holds a number and wants the average of them all, but hears only
its neighbours. So each step it moves towards them. That is gradient descent
on half the sum of (xᵢ − xⱼ)² over the edges, whose Hessian is the graph's
Laplacian. Each column counts the Laplacian's eigenvalues in one bin.

A small λ belongs to a smooth pattern, in which neighbours nearly agree and
only distant nodes differ, so that little pulls it flat. A large λ belongs
to a jagged one. On a torus they are waves:

  λ = Σ over the d axes of 4 sin²(πi/side),   i = 0 … side−1

The eigenvalue 0 is the average itself and is left out, once for each
connected part. A larger network has a smaller m, and so a larger κ = L/m.`,
}

func drawDensity(w *task.Work, p problem, _ model.Request) figure.Figure {
	axis, bins := p.binned(false)
	counts := bins.columns("modes", bins.modeShares(w), float64(p.Spectrum.N()))
	for i, count := range counts.Y {
		counts.Y[i] = math.Round(count)
	}
	f := figure.Figure{
		Title: "Laplacian spectrum, " + p.graph.Name(),
		X:     axis, Y: figure.Axis{Label: "modes", Max: 1, Whole: true},
		Stats: []figure.Stat{
			{Label: "nodes", Value: float64(p.graph.Nodes())},
			{Label: "κ", Value: p.Spectrum.Kappa(), Role: figure.Main},
			{Label: "m", Value: p.Spectrum.M()},
			{Label: "L", Value: p.Spectrum.L()},
		},
	}
	if parts := p.graph.Components(); parts > 1 {
		f.Stats = slices.Insert(f.Stats, 1, figure.Stat{Label: "parts", Value: float64(parts)})
	}
	if p.Spectrum.Estimated() {
		f.Stats = append(f.Stats, figure.Remark("the columns are estimates"))
	}
	if len(counts.Y) > 0 {
		f.Y = f.Y.Spanning(0, slices.Max(counts.Y))
		// A handful of bins, as on a star, can differ so much that only a log scale shows them all.
		if len(counts.Y) <= 4 && slices.Max(counts.Y) > 10*slices.Min(counts.Y) {
			f.Y = figure.Axis{Label: "modes", Log: true}.Spanning(0.3, slices.Max(counts.Y))
			f.Y.Min = 0.3
		}
	}
	f.Add(counts)
	return f
}
