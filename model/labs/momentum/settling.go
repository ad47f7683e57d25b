package momentum

import (
	"math"
	"slices"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

var settling = model.Figure[problem]{
	Name: "settling", Summary: "the settling time beside those of the three classic methods",
	Draw: drawSettling,
	Lesson: `
In the long run the error shrinks by the factor ρ each step. The settling
time is about the number of steps in which it shrinks by the factor e:

  Tₛ = 1/(1−ρ)

A shorter bar is faster. The scale is logarithmic: each tenfold adds the
same length. Gradient descent needs (κ+1)/2 and Nesterov's method
√(3κ+1)/2. Heavy-ball needs (√κ+1)/2, and no choice of α, β and γ
does better. A larger pane also compares their noise, and a zoomed one draws ρᵗ.

"Steps to 6 digits" is what a run from rest takes, at worst. With momentum
that is more than ρᵗ suggests, because the error lingers or grows at first.

Speed is bought with margin. "L may grow" is how far the largest curvature
may be underestimated before the method diverges.`,
}

// rival is a method in the comparison.
type rival struct {
	lineup.Rival
	quadratic.Setup
}

func (p problem) rivals() []rival {
	rivals := []rival{{lineup.Own, p.Setup}}
	for _, classic := range lineup.Classics {
		rivals = append(rivals, rival{classic, p.Tuned(classic.Tuning)})
	}
	return rivals
}

func drawSettling(w *task.Work, p problem, r model.Request) figure.Figure {
	f, rivals := figure.Figure{Title: lineup.SettlingTitle}, p.rivals()
	for _, rival := range rivals {
		f.Bars = append(f.Bars, rival.Bar(rival.Steady(p.noise).SettlingTime()))
	}
	f.Stats, f.Bars[1].Note = p.settlingStats(), "the limit"
	if !p.steady.Stable {
		f.Bars[0].Role, f.Bars[0].Text = figure.Bad, "never"
	}
	if p.chosen != nil {
		f.Bars = slices.Insert(f.Bars, 1, p.chosenBar())
	}
	f.BarScale = lineup.SettlingScale(f.Bars)
	f.Table = p.comparison(w, rivals)
	addDecay(&f, r, rivals)
	return f
}

// chosenBar is the time that the chosen mode takes on its own.
func (p problem) chosenBar() figure.Bar {
	bar := figure.Bar{Label: "its " + p.chosen.name(), Value: p.chosen.Mode.SettlingTime(), Role: chosenRole}
	if !p.chosen.Mode.Stable() {
		bar.Text = "never"
	}
	return bar
}

// addDecay draws ρᵗ for each rival, down to six digits.
func addDecay(f *figure.Figure, r model.Request, rivals []rival) {
	mine, nesterov, gradient := rivals[0].Setup, rivals[2].Setup, rivals[3].Setup
	steps := min(stepsToSixDigits(gradient), 4*max(stepsToSixDigits(nesterov), stepsToSixDigits(mine)))
	f.X = figure.Axis{Label: "step t", Max: figure.RoundUp(max(steps, 5)), Whole: true}
	f.Y = figure.Axis{Label: "error ρᵗ", Min: 1e-6, Max: 1, Log: true}
	r.Widen(f)
	for i, rival := range slices.Backward(rivals) {
		rate := max(rival.Method.LogRho(), -100)
		curve := figure.Curve(rival.Name, rival.Role, f.X.Samples(51), func(t float64) float64 {
			return max(math.Exp(t*rate), 1e-300)
		}).Optional(figure.Fine)
		curve.Pinned, curve.Dashed, curve.Legend = i == 0, i > 0, figure.Finest
		f.Add(curve)
	}
}

// comparison sets each rival's speed beside what it pays for it.
func (p problem) comparison(w *task.Work, rivals []rival) []figure.Row {
	row := func(cells ...string) figure.Row { return figure.Row{Cells: cells, Priority: figure.Detail} }
	table := []figure.Row{row("", "steps to 1e-6", "J, "+string(p.noise.Model), "L may grow")}
	for _, rival := range rivals {
		steps, noise := figure.Missing, figure.Waiting
		if rival.Method.Stable() {
			steps = figure.Number(stepsToSixDigits(rival.Setup))
		}
		if total := rival.J(w, p.noise); !math.IsNaN(total) {
			noise = figure.Number(total)
		}
		table = append(table, row(rival.Name, steps, noise, lineup.HeadroomStat(rival.Method).Shown()))
	}
	return table
}

func (p problem) settlingStats() []figure.Stat {
	m := p.steady
	rate := figure.Words("ρ", figure.NearOne(m.Gap), figure.Main)
	if !m.Stable {
		rate.Role, rate.Note = figure.Bad, "the error never shrinks"
		if m.Gap < 0 {
			rate.Note = "the error grows each step"
		}
		return []figure.Stat{rate}
	}
	return []figure.Stat{rate, {Label: "Tₛ", Value: m.SettlingTime(), Role: figure.Main},
		lineup.HeadroomStat(p.Method), {Label: "steps to 6 digits", Value: stepsToSixDigits(p.Setup)}}
}
