package network

import (
	"fmt"
	"math"
	"slices"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/labs/kit"
)

var methods = model.Figure[problem]{
	Name: "methods", Summary: "settling time and noise per node of the three tuned methods on this graph",
	Draw: drawMethods,
	Lesson: `
Each bar is a settling time Tₛ = 1/(1−ρ): about the number of rounds of
messages in which disagreement shrinks by the factor e. Beside it is the
noise that remains at each node, J/N.

Momentum cuts the rounds from about κ to about √κ on any graph. What that
costs in noise depends on where the graph's eigenvalues lie. A larger pane
plots the two against each other: lower left is better.`,
}

func drawMethods(w *model.Work, p problem, r model.Request) figure.Figure {
	slowest := p.Tuned(rivals[len(rivals)-1].Tuning).Method.SettlingTime()
	f := figure.Figure{
		Title: "rounds Tₛ, and noise J/N", BarScale: figure.Axis{Max: 1.25 * slowest},
		Stats: []figure.Stat{
			{Label: "ρ", Value: math.NaN(), Text: figure.NearOne(p.Method.Gap), Role: figure.Main},
			{Label: "Tₛ", Value: p.Method.SettlingTime(), Role: figure.Main},
			{Label: "J/N", Value: p.perNode(w, p.Setup), Role: figure.Main, Note: string(p.noise.Model)},
		},
	}
	if p.Spectrum.Kappa() > 1000 {
		f.Title, f.BarScale = "rounds Tₛ (log), and noise J/N", figure.Axis{Min: 1, Max: 3 * slowest, Log: true}
	}
	add := func(name string, role figure.Role, marker figure.Marker, ts, perNode float64) {
		bar := figure.Bar{Label: name, Value: ts, Role: role, Pinned: role == figure.Main}
		if !math.IsNaN(perNode) {
			bar.Text = fmt.Sprintf("%s  %6s", figure.Number(ts), figure.Number(perNode))
		}
		f.Bars = append(f.Bars, bar)
		if r.Rows >= kit.Roomy && p.noise.Sigma > 0 {
			point := figure.Point(name, ts, perNode, marker, role).Unlist()
			point.Pinned = bar.Pinned
			f.Series = append([]figure.Series{point}, f.Series...)
			// A rival that is this very method lends the mark its name.
			f.Labels = slices.DeleteFunc(f.Labels, func(l figure.Label) bool { return l.X == ts && l.Y == perNode })
			f.Labels = append(f.Labels, figure.Label{Text: " " + name, X: ts, Y: perNode, Role: role})
			f.X, f.Y = figure.Axis{Label: "Tₛ", Log: true}, figure.Axis{Label: "J/N", Log: true}
		}
	}
	add("this method", figure.Main, figure.Disc, p.Method.SettlingTime(), p.perNode(w, p.Setup))
	for i, rival := range rivals {
		tuned := p.Tuned(rival.Tuning)
		add(rival.Name, rival.Role, []figure.Marker{figure.Triangle, figure.Diamond, figure.Box}[i], tuned.Method.SettlingTime(), p.perNode(w, tuned))
	}
	if !p.Method.Stable() {
		f.Bars[0].Role, f.Bars[0].Text = figure.Bad, "never"
		f.Stats = f.Stats[:1]
		f.Stats[0].Role, f.Stats[0].Note = figure.Bad, "the nodes never agree"
	}
	return f
}
