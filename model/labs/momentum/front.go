package momentum

import (
	"math"
	"slices"

	"rhoscope/dynamics"
	"rhoscope/dynamics/front"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

var frontFigure = model.Figure[problem]{
	Name: "front", Summary: "noise on this spectrum against settling time, over the curve that no method can beat",
	Draw: drawFront,
	Lesson: `
Your method is a point: its settling time across, and up its noise J on
this very spectrum. Down and to the left is better. The red curve is

  J_best(Tₛ) = least J over all α, β, γ that settle in at most Tₛ

so no setting of the knobs takes the point under it. It starts at tuned
heavy-ball, the only method as fast as (√κ+1)/2.

The axes stay put while α, β and γ move. A method beyond them waits at
their edge as a ring, and one that diverges in the far corner as a cross.
The tradeoff lab finds the designs on the curve.`,
}

func drawFront(w *task.Work, p problem, r model.Request) figure.Figure {
	fastest, slowest := dynamics.LeastSettlingTime(p.Method.Kappa), p.Tuned(dynamics.Gradient).Method.SettlingTime()
	f := figure.Figure{
		Title: "speed against " + string(p.noise.Model) + " noise",
		X:     figure.Axis{Label: "Tₛ", Value: "settling_time", Log: true, Min: fastest / 1.25, Max: 1.5 * max(slowest, 2*fastest)},
		Y:     figure.Axis{Label: "J", Value: "J", Log: true},
	}
	if p.noise.Model != dynamics.IterateNoise { // a shorter step is still quieter
		f.X.Max *= 2
	}
	if p.noise.Sigma == 0 {
		f.Notice = quadratic.NoNoise
		return f
	}
	r.Widen(&f)
	best := figure.Series{Name: "the best possible", Role: figure.Bad}
	best.X, best.Y = quadratic.AlongFront(w, front.Problem{Spectrum: p.Spectrum, Noise: p.noise.Model, Restrict: front.Any}, f.X.Max,
		func(d front.Design) float64 { return d.J * p.noise.Sigma * p.noise.Sigma })
	if len(best.Y) == 0 {
		return f
	}
	f.Y.Min, f.Y.Max = slices.Min(best.Y)/1.1, 1.4*best.Y[0]
	r.Widen(&f)
	deeper := f
	deeper.Y.Min /= 4 // a renderer may show more than the axis
	f.Add(quadratic.OutOfReach(deeper, best), best)
	f.Labels = []figure.Label{{Text: " out of reach ", X: f.X.At(0.2), Y: f.Y.At(0.1), Side: figure.Over, Role: figure.Bad}}
	for _, classic := range []lineup.Rival{lineup.HeavyBall, lineup.Gradient} {
		tuned := p.Tuned(classic.Tuning)
		mark := classic.Point(tuned.Method.SettlingTime(), tuned.J(w, p.noise)).Unlist()
		f.Add(mark)
		f.Labels = append(f.Labels, figure.Label{Text: classic.Name, X: mark.X[0], Y: mark.Y[0], Role: classic.Role, Priority: figure.Detail})
	}
	if !p.steady.Stable {
		f.Stats = []figure.Stat{{Note: lineup.Verdict(p.Method), Role: figure.Bad}}
		f.Add(figure.Point(lineup.Own.Name, f.X.Max, f.Y.Max, figure.Cross, figure.Bad).Pin())
		return f
	}
	ts, j := p.steady.SettlingTime(), p.J(w, p.noise)
	f.Stats = []figure.Stat{{Label: "Tₛ", Value: ts, Role: figure.Main}, {Label: "J", Value: j, Role: figure.Main}}
	if !math.IsNaN(j) {
		own := lineup.Own.Point(min(ts, f.X.Max), max(f.Y.Min, min(j, f.Y.Max)))
		if own.X[0] != ts || own.Y[0] != j {
			own.Marker = figure.Ring
		}
		f.Add(own.Pin())
	}
	return f
}
