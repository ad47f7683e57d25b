package momentum

import (
	"math"

	"rhoscope/dynamics"
	"rhoscope/model"
	"rhoscope/model/figure"
)

var settling = model.Figure[problem]{
	Name: "settling", Summary: "the settling time beside those of the three classic methods",
	Draw: drawSettling,
	Lesson: `
In the long run the error shrinks by the factor ρ each step. The settling
time is about the number of steps in which it shrinks by the factor e:

  Tₛ = 1/(1−ρ)

A shorter bar is faster. Gradient descent needs (κ+1)/2 and Nesterov's
method √(3κ+1)/2. Heavy-ball needs (√κ+1)/2, and no choice of α, β and γ
does better. A larger pane also draws ρᵗ down to six digits.

Speed is bought with margin. "L may grow" is how far the largest curvature
may be underestimated before the method diverges.`,
}

func drawSettling(_ *model.Work, p problem, r model.Request) figure.Figure {
	rivals := []struct {
		name   string
		method dynamics.Method
		role   figure.Role
	}{
		{"this method", p.Method, figure.Main},
		{"heavy-ball", p.Tuned(dynamics.HeavyBall).Method, figure.Second},
		{"Nesterov", p.Tuned(dynamics.Nesterov).Method, figure.Third},
		{"gradient", p.Tuned(dynamics.Gradient).Method, figure.Guide},
	}
	nesterov, gradient := rivals[2].method, rivals[3].method
	f := figure.Figure{Title: "settling time Tₛ", BarScale: figure.Axis{Max: 1.25 * gradient.SettlingTime()}, Stats: p.settlingStats()}
	if p.Spectrum.Kappa() > 1000 {
		f.Title, f.BarScale = "settling time Tₛ, log scale", figure.Axis{Min: 1, Max: 3 * gradient.SettlingTime(), Log: true}
	}
	for _, rival := range rivals {
		f.Bars = append(f.Bars, figure.Bar{Label: rival.name, Value: rival.method.SettlingTime(), Role: rival.role})
	}
	f.Bars[0].Pinned, f.Bars[1].Note = true, "the limit"
	if !p.Method.Stable() {
		f.Bars[0].Role, f.Bars[0].Text = figure.Bad, "never"
	}
	if r.Rows < spacious {
		return f
	}

	steps := min(stepsToSixDigits(gradient), 4*max(stepsToSixDigits(nesterov), stepsToSixDigits(p.Method)))
	f.X = figure.Axis{Label: "step t", Max: figure.RoundUp(max(steps, 5)), Whole: true}
	f.Y = figure.Axis{Label: "error ρᵗ", Min: 1e-6, Max: 1, Log: true}
	for i := len(rivals) - 1; i >= 0; i-- {
		rate := max(logRate(rivals[i].method), -100)
		curve := figure.Curve(rivals[i].name, rivals[i].role, f.X.Samples(51), func(t float64) float64 {
			return max(math.Exp(t*rate), 1e-300)
		}).Unlist()
		curve.Pinned, curve.Dashed = i == 0, i > 0
		f.Add(curve)
	}
	return f
}

func (p problem) settlingStats() []figure.Stat {
	m := p.Method
	rate := figure.Stat{Label: "ρ", Value: math.NaN(), Text: figure.NearOne(m.Gap), Role: figure.Main}
	if !m.Stable() {
		rate.Role, rate.Note = figure.Bad, "the error never shrinks"
		if m.Gap < 0 {
			rate.Note = "the error grows each step"
		}
		return []figure.Stat{rate}
	}
	headroom := figure.Stat{Label: "L may grow by", Value: p.headroom(), Text: figure.Percent(p.headroom())}
	if math.IsInf(headroom.Value, 1) {
		headroom.Text = "any amount"
	}
	return []figure.Stat{rate, {Label: "Tₛ", Value: m.SettlingTime(), Role: figure.Main},
		headroom, {Label: "steps to 6 digits", Value: stepsToSixDigits(m)}}
}
