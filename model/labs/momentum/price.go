package momentum

import (
	"rhoscope/dynamics"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

var price = model.Figure[problem]{
	Name: "price", Summary: "noise on the worst spectrum against settling time, over the region that no method enters",
	Unfit: knobs.Density,
	Draw:  priceOf("J_max", "worst", func(r dynamics.Range) float64 { return r.Max }),
	Lesson: `
A method can be fast or quiet, but not both. Each is a point here: its
settling time across, and up its noise on the worst spectrum with this κ.
Whatever α, β and γ are, the point stays out of the red region. Its wall
is the speed limit Tₛ = (√κ+1)/2, and its slope is the floor of Theorem 3.2,
which grows as κ². For iterate noise:

  J_max·Tₛ ≥ σ² ((n−1)κ²/64 + (√κ+1)/2)

The orange curve is heavy-ball-family, from heavy-ball through gradient
descent. Up to there it stays within a constant of the floor at every κ,
so the red region could not be much larger (Theorem 3.3).

Under iterate noise, a method that is slower than gradient descent also
meets a floor that rises with Tₛ (Theorem 3.4). The region then includes it.`,
}

var bestPrice = model.Figure[problem]{
	Name: "price-best", Summary: "the same on the best spectrum",
	Unfit: knobs.Density,
	Draw:  priceOf("J_min", "best", func(r dynamics.Range) float64 { return r.Min }),
	Lesson: `
A kinder spectrum does not escape the price. J_min is the noise on the best
spectrum with this κ and n. That still has one eigenvalue at m, so its floor
too grows as κ² (Theorem 3.2). For iterate noise:

  J_min·Tₛ ≥ σ² (κ²/64 + (n−1)(√κ+1)/2)

No α, β and γ enter the red region: its wall is the speed limit, and its
slope this floor. The orange curve is heavy-ball-family. Beside a method
that is slower than gradient descent, the region includes the rising floor
of Theorem 3.4, which holds for iterate noise.`,
}

// priceOf draws the price on the spectrum whose noise is one end of the range.
func priceOf(name, spectrum string, end func(dynamics.Range) float64) func(*task.Work, problem, model.Request) figure.Figure {
	return func(_ *task.Work, p problem, r model.Request) figure.Figure {
		class, ts := quadratic.Class(p.Spectrum, p.noise), p.steady.SettlingTime()
		slowest, floor := p.Tuned(dynamics.Gradient).Method.SettlingTime(), class.Lower
		if p.steady.Stable && ts > slowest*(1+1e-9) {
			floor = class.LowerExact
		}
		family := func(ts float64) float64 {
			return end(dynamics.Settle(dynamics.HeavyBallFamily.Method(class.Kappa, class.L, ts), p.Spectrum, p.noise).Range())
		}
		return quadratic.Price{
			Title: "price, " + spectrum + " case, " + string(p.noise.Model), Noise: name,
			Fastest: dynamics.LeastSettlingTime(class.Kappa), Slowest: slowest,
			Floor: func(ts float64) float64 { return end(floor(ts)) },
			Curve: func(times []float64) figure.Series {
				return figure.Curve(string(dynamics.HeavyBallFamily), lineup.HeavyBall.Role, times, family)
			},
			Own: lineup.Own.Point(ts, end(p.steady.Range())),
		}.Draw(r)
	}
}
