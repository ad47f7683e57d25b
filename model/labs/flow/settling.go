package flow

import (
	"math"
	"slices"

	"rhoscope/dynamics/flow"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/task"
)

var settling = model.Figure[problem]{
	Name: "settling", Summary: "the settling time beside those of the gradient flow and the fastest flows",
	Draw: drawSettling,
	Lesson: `
In the long run the error shrinks as e^(−ρτ), and the settling time
Tₛ = 1/ρ is how long it takes to shrink by the factor e. Time is counted in
units that give the steepest mode the stiffness 1.

The gradient flow needs κ. The heavy-ball and Nesterov flows both need √κ,
and no β and γ do better (Proposition 3.5). A mode's own rate is

  b/2                      while it swings, b² ≤ 4a
  2a/(b + √(b² − 4a))      once it creeps

so damping helps up to b = 2√a and hinders beyond. A larger pane shows this
as a valley: Tₛ as β alone moves the damping of the m end.`,
}

// dampingAxis holds the dampings of the m end from well under critical to well over the gradient flow's.
func (p problem) dampingAxis() figure.Axis {
	return figure.Axis{Label: "b(m)", Log: true}.Spanning(0.2/math.Sqrt(p.flow.Kappa), 3)
}

func drawSettling(_ *task.Work, p problem, r model.Request) figure.Figure {
	kappa, ts := p.flow.Kappa, p.flow.SettlingTime()
	fastest := math.Sqrt(kappa)
	f := figure.Figure{Title: lineup.SettlingTitle}
	f.Bars = []figure.Bar{lineup.Own.Bar(ts), lineup.HeavyBall.Bar(fastest), lineup.Nesterov.Bar(fastest), lineup.Gradient.Bar(kappa)}
	f.BarScale = lineup.SettlingScale(f.Bars)
	f.Bars[0].Label, f.Bars[1].Note, f.Bars[3].Note = "this flow", "√κ, the limit", "κ"
	f.Stats = []figure.Stat{
		{Label: "ρ", Value: p.flow.Rho(), Role: figure.Main},
		{Label: "Tₛ", Value: ts, Role: figure.Main},
		{Label: "time to 6 digits", Value: ts * math.Log(1e6)},
	}
	if kappa < flow.NesterovKappa {
		f.Bars[2].Value, f.Bars[2].Note = math.NaN(), "needs κ ≥ 4"
	}
	if !p.flow.Stable() {
		f.Bars[0].Role, f.Bars[0].Text = figure.Bad, "never"
		f.Stats = []figure.Stat{{Label: "ρ", Value: math.NaN(), Text: "none", Role: figure.Bad, Note: "the error does not die out"}}
	}
	p.addValley(&f, r)
	return f
}

func (p problem) addValley(f *figure.Figure, r model.Request) {
	kappa := p.flow.Kappa
	f.X = p.dampingAxis()
	f.Y = figure.Axis{Label: "Tₛ", Log: true}.Spanning(math.Sqrt(kappa)/1.2, max(2*kappa, 10*math.Sqrt(kappa)))
	r.Widen(f)
	valley := figure.Series{Name: "Tₛ as β moves", Role: figure.Main, Pinned: true}
	dampings := append(f.X.Samples(60), 2/math.Sqrt(kappa))
	slices.Sort(dampings)
	for _, b := range dampings {
		valley.Append(b, p.flow.Damped(b).SettlingTime())
	}
	f.Add(figure.Segment("gradient flow", f.X.Min, kappa, f.X.Max, kappa, lineup.Gradient.Role).Dash(), valley)
	if !p.flow.FirstOrder() {
		f.Add(figure.Point("", p.flow.AtM.B, p.flow.SettlingTime(), figure.Disc, figure.Main).Pin())
	}
}
