package network

import (
	"slices"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

var methods = model.Figure[problem]{
	Name: "methods", Summary: "settling time and noise per node of the three tuned methods on this graph",
	Draw: drawMethods,
	Lesson: `
Each bar is a settling time Tₛ = 1/(1−ρ): about the number of rounds of
messages in which disagreement shrinks by the factor e. After it comes the
noise that remains at each of the n nodes, J/n.

Momentum cuts the rounds from about κ to about √κ on any graph. What that
costs in noise depends on where the graph's eigenvalues lie. A larger pane
plots the two against each other: lower left is better.`,
}

func drawMethods(w *task.Work, p problem, _ model.Request) figure.Figure {
	f := figure.Figure{Title: "rounds Tₛ (log), with " + string(p.noise.Model) + " noise"}
	add := func(rival lineup.Rival, s quadratic.Setup) {
		ts, perNode := s.Method.SettlingTime(), p.perNode(w, s)
		bar := rival.Bar(ts)
		if model.Finite(perNode) {
			bar.Note = "J/n " + figure.Number(perNode)
		}
		f.Bars = append(f.Bars, bar)
		if p.noise.Sigma > 0 {
			point := rival.Point(ts, perNode).Unlist()
			point.Pinned = bar.Pinned
			f.Series = slices.Insert(f.Series, 0, point)
			// A rival that is this very method lends the mark its name.
			f.Labels = slices.DeleteFunc(f.Labels, func(l figure.Label) bool { return l.X == ts && l.Y == perNode })
			f.Labels = append(f.Labels, figure.Label{Text: rival.Name, X: ts, Y: perNode, Role: rival.Role})
			f.X, f.Y = figure.Axis{Label: "Tₛ", Log: true}, figure.Axis{Label: "J/n", Log: true}
		}
	}
	add(lineup.Own, p.Setup)
	for _, rival := range lineup.Classics {
		add(rival, p.Tuned(rival.Tuning))
	}
	f.BarScale = lineup.SettlingScale(f.Bars)

	f.Stats = []figure.Stat{figure.Words("ρ", figure.NearOne(p.Method.Gap), figure.Main)}
	if !p.Method.Stable() {
		f.Bars[0].Role, f.Bars[0].Text = figure.Bad, "never"
		f.Stats[0].Role, f.Stats[0].Note = figure.Bad, "the nodes never agree"
		return f
	}
	f.Stats = append(f.Stats, figure.Stat{Label: "Tₛ", Value: p.Method.SettlingTime(), Role: figure.Main},
		figure.Stat{Label: "J/n", Like: "J", Value: p.perNode(w, p.Setup), Role: figure.Main})
	return f
}
