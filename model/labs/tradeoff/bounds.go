package tradeoff

import (
	"slices"

	"rhoscope/dynamics"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

var (
	boundsMax = boundsFigure("bounds-max", "J_max", "worst", func(r dynamics.Range) float64 { return r.Max })
	boundsMin = boundsFigure("bounds-min", "J_min", "best", func(r dynamics.Range) float64 { return r.Min })
)

// boundsFigure shows the bounds on one end of the range of J.
func boundsFigure(name, symbol, which string, end func(dynamics.Range) float64) model.Figure[problem] {
	return model.Figure[problem]{
		Name: name, Summary: "the bounds of Theorems 3.1 to 3.4 on " + symbol + ", the noise on the " + which + " spectrum, as in Figure 3.1",
		Draw: func(_ *task.Work, p problem, r model.Request) figure.Figure { return p.drawBounds(r, symbol, end) }, Unfit: needsQuadratic,
		Lesson: `
` + symbol + ` is a method's noise on the ` + which + ` spectrum between m and L. The band
holds the least ` + symbol + ` that a method with exactly this settling time can
have. Its lower edge is the floor of Theorems 3.2 and 3.4. Its upper edge
is what Theorems 3.3 and 3.4 promise of the heavy-ball family, which is the
orange line. The band's width stays bounded as κ grows, so the family is
within a constant factor of the best there is.

Under iterate noise the band falls as κ²/Tₛ until about Tₛ = (κ+1)/2, the
pace of gradient descent, and then rises as Tₛ. Under gradient noise it
falls for ever. The steep grey line, where it is in range, is the ceiling
of Theorem 3.1, for any method at all.

The thesis does not treat Langevin noise. There the floor is this
program's own, and the band ends at the family.`,
	}
}

func (p problem) drawBounds(r model.Request, symbol string, end func(dynamics.Range) float64) figure.Figure {
	f := figure.Figure{Title: symbol + ", " + string(p.Noise) + " noise", X: p.timeAxis(), Y: figure.Axis{Label: symbol, Log: true}}
	if p.sigma == 0 {
		f.Notice = quadratic.NoNoise
		return f
	}
	r.Widen(&f)
	class := p.class()
	times := quadratic.TimesFrom(dynamics.LeastSettlingTime(class.Kappa), f.X.Max, 60)
	curve := func(name string, role figure.Role, of func(ts float64) dynamics.Range) figure.Series {
		return figure.Curve(name, role, times, func(ts float64) float64 { return end(of(ts)) })
	}
	family := func(ts float64) dynamics.Range {
		method, _ := p.member(dynamics.HeavyBallFamily, ts)
		return p.steady(method).Range()
	}
	promised := class.FamilyUpper
	if p.Noise == dynamics.LangevinNoise {
		promised = family
	}
	lower, upper := curve("floor", figure.Bound, class.LowerExact), curve("family's bound", figure.Bound, promised).Dash()
	ceiling, here := figure.Curve("Thm 3.1", figure.Guide, times, class.Upper).Unlist().Optional(figure.Detail), end(family(p.ts))
	f.Y.Min, f.Y.Max = figure.RoundDown(slices.Min(lower.Y)), figure.RoundUp(slices.Max(upper.Y))
	f.Add(
		figure.Series{Kind: figure.Band, Role: figure.Second, X: times, Y: lower.Y, Y2: upper.Y},
		lower, upper, curve(heavyBalls.Name, heavyBalls.Role, family).Pin(), figure.Point("", p.ts, here, figure.Disc, heavyBalls.Role).Pin(),
	)
	if f.Y.Share(ceiling.Y[0]) < 0.9 { // or it would leave the plot at once
		f.Series = slices.Insert(f.Series, 1, ceiling)
		f.LabelCurves(ceiling)
	}
	f.Stats = []figure.Stat{
		{Label: "family", Value: here, Role: heavyBalls.Role},
		{Label: "its bound", Value: end(promised(p.ts)), Role: figure.Bound},
		{Label: "floor", Value: end(class.LowerExact(p.ts)), Role: figure.Bound},
	}
	return f
}
