package flow

import (
	"math"

	"rhoscope/dynamics"
	"rhoscope/dynamics/flow"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

var price = model.Figure[problem]{
	Name: "price", Summary: "noise on the worst spectrum against settling time, over the region that no flow enters",
	Unfit: knobs.Density,
	Draw:  priceOf("J_max", "worst", func(r dynamics.Range) float64 { return r.Max }),
	Lesson: `
Each flow is a point here: its settling time across, and up its noise on the
worst spectrum with this κ. Whatever β and γ are, the point stays out of the
red region. Its wall is the speed limit Tₛ = √κ, and its slope is the floor
of Theorem 3.7:

  J_max·Tₛ ≥ σ² ((n−1)κ²/4 + 1/(2+2ρ²))

The orange curve is the heavy ball with ever more friction. It starts in the
corner and slides down beside the floor: quieter, and slower in proportion.
Less friction is slower and noisier at once.`,
}

var bestPrice = model.Figure[problem]{
	Name: "price-best", Summary: "the same on the best spectrum",
	Unfit: knobs.Density,
	Draw:  priceOf("J_min", "best", func(r dynamics.Range) float64 { return r.Min }),
	Lesson: `
A kinder spectrum does not escape the price. The best one still has an
eigenvalue at m, so its floor too grows as κ² (Theorem 3.7):

  J_min·Tₛ ≥ σ² (κ²/4 + (n−1)/(2+2ρ²))

No β and γ enter the red region. The orange curve is the heavy ball with ever
more friction. Look-ahead γ quiets the steep modes, and so comes closer.`,
}

// priceOf draws the price on the spectrum whose noise is one end of the range.
func priceOf(name, spectrum string, end func(dynamics.Range) float64) func(*task.Work, problem, model.Request) figure.Figure {
	return func(_ *task.Work, p problem, r model.Request) figure.Figure {
		kappa, n := p.flow.Kappa, p.spectrum.N()
		braked := func(ts float64) float64 { // the m end creeps at the rate 1/ts
			return p.power * end(flow.HeavyBall(kappa).Damped(1/ts+ts/kappa).JRange(n))
		}
		own := lineup.Own.Point(p.flow.SettlingTime(), end(p.noiseRange()))
		own.Name = "this flow"
		return quadratic.Price{
			Title: "price, " + spectrum + " case", Noise: name, Fastest: math.Sqrt(kappa), Slowest: kappa, Own: own,
			Floor: func(ts float64) float64 { return p.power * end(flow.Lower(kappa, n, ts)) },
			Curve: func(times []float64) figure.Series {
				return figure.Curve("more friction", lineup.HeavyBall.Role, times, braked)
			},
		}.Draw(r)
	}
}
