package tradeoff

import (
	"slices"

	"rhoscope/dynamics"
	"rhoscope/model"
	"rhoscope/model/figure"
)

var bounds = model.Figure[problem]{
	Name: "bounds", Summary: "the bounds of Theorems 3.1 to 3.4 on the worst and the best spectrum, as in Figure 3.1",
	Draw: drawBounds,
	Lesson: `
The theorems speak of the worst and the best spectrum between m and L, on
which a method has the noise J_max and J_min. For each, a band holds the
least value that a method with exactly this settling time can have. Its
lower edge is the floor of Theorems 3.2 and 3.4. Its upper edge is what
Theorems 3.3 and 3.4 promise of the heavy-ball family, which is the line
inside it. A band has a bounded width as κ grows, so the family is within a
constant factor of the best there is.

Under iterate noise the bands fall as κ²/Tₛ until Tₛ = (κ+1)/2, the pace of
gradient descent, and then rise as Tₛ. Under gradient noise they fall for
ever. The yellow line is the ceiling of Theorem 3.1, for any method at all.

The thesis does not treat Langevin noise. There the floors are this
program's own, and the bands end at the family.`,
}

func drawBounds(_ *model.Work, p problem, _ model.Request) figure.Figure {
	f := figure.Figure{Title: "bounds, " + string(p.Noise) + " noise", X: p.timeAxis(), Y: figure.Axis{Label: "J", Log: true}}
	if p.sigma == 0 {
		f.Notice = noNoise
		return f
	}
	class := p.class()
	times := timesFrom(dynamics.LeastSettlingTime(class.Kappa), f.X.Max, 40)
	family := func(ts float64) dynamics.Range {
		method, _ := p.member(dynamics.HeavyBallFamily, ts)
		return method.JRange(class.N, class.Noise)
	}
	promised := class.FamilyUpper
	if p.Noise == dynamics.LangevinNoise {
		promised = family
	}
	var edges []float64
	for _, side := range []struct {
		name string
		role figure.Role
		of   func(dynamics.Range) float64
	}{
		{"J_max", figure.Second, func(r dynamics.Range) float64 { return r.Max }},
		{"J_min", figure.Third, func(r dynamics.Range) float64 { return r.Min }},
	} {
		curve := func(name string, of func(float64) dynamics.Range) figure.Series {
			return figure.Curve(name, side.role, times, func(ts float64) float64 { return side.of(of(ts)) })
		}
		lower, upper := curve(side.name+" floor", class.LowerExact).Dash().Unlist(), curve(side.name+" promised", promised).Dash().Unlist()
		band := figure.Series{Kind: figure.Band, Role: side.role, X: times, Y: lower.Y, Y2: upper.Y}
		edges = slices.Concat(edges, lower.Y, upper.Y)
		here := side.of(family(p.ts))
		f.Add(band, lower, upper, curve(side.name, family).Pin(), figure.Point("", p.ts, here, figure.Disc, side.role).Pin())
		f.Stats = append(f.Stats, figure.Stat{Label: "family's " + side.name, Value: here, Role: side.role,
			Note: "≥ " + figure.Number(side.of(class.LowerExact(p.ts)))})
	}
	f.Y = f.Y.Spanning(slices.Min(edges), slices.Max(edges))
	f.Series = slices.Insert(f.Series, 0, figure.Series{Name: "too fast", Unlisted: true, Kind: figure.Area, Role: figure.Bad,
		X: []float64{f.X.Min, f.X.Min, times[0], times[0]}, Y: []float64{f.Y.Min, 2 * f.Y.Max, 2 * f.Y.Max, f.Y.Min}})
	f.Add(figure.Curve("Thm 3.1", figure.Bound, times, class.Upper))
	return f
}
