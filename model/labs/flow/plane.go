package flow

import (
	"math"

	"rhoscope/dynamics/flow"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

var plane = model.Figure[problem]{
	Name: "plane", Summary: "the flow as a segment inside the cone of its rate",
	Draw: drawPlane, Drag: dragEnd,
	Lesson: `
Along each eigenvector of the Hessian, with eigenvalue λ, the accelerated
flow is a mass on a spring with stiffness a and damping b:

  x'' + b·x' + a·x = noise
  a = λ/L     b = 1 − β + γa

As λ runs from m to L the point (b, a) climbs the blue segment from 1/κ to
1. The flow is stable if the segment stays right of b = 0. The modes that
decay at the rate ρ or faster fill a cone, b ≥ 2ρ and a ≥ ρ(b−ρ), which
the line a = 1 closes into the orange triangle XYZ.

Left of the dotted parabola a mode swings; right of it, it creeps. β slides
the segment sideways and γ tilts it. Drag either end with the mouse.

The gradient flow x' + a·x = noise has no mass, and so no place here. In
its stead the pane shows the two named flows in the fastest triangle.`,
}

var logPlane = model.Figure[problem]{
	Name: "log-plane", Summary: "the same plane on logarithmic axes, where the corner X stays visible at any κ",
	Draw: drawLogPlane, Drag: dragEnd,
	Lesson: `
At a large κ the corner X = (2ρ, ρ²) of the triangle sinks into the origin.
On logarithmic axes it stays in view, at the cost of bending straight lines.

The dotted line b = 2√a is critical damping, and X slides along it as ρ
changes. The m end has the height 1/κ and cannot lie below X, so

  ρ² ≤ 1/κ

whatever β and γ are. The fastest flows put the m end exactly at X.`,
}

func drawPlane(_ *task.Work, p problem, r model.Request) figure.Figure {
	right := min(1.1*math.Sqrt(p.flow.Kappa)+1.1, 6)
	if far := max(p.flow.AtM.B, p.flow.AtL.B); far > right {
		right = 1.1 * figure.RoundUp(min(far, 1e12))
	}
	f := figure.Figure{
		Title: "(b, a) plane",
		X:     figure.Axis{Label: "b", Min: -right / 10, Max: right},
		Y:     figure.Axis{Label: "a", Max: 1.15, Whole: true},
	}
	r.Widen(&f)
	f.Add(figure.Segment("b = 0", 0, 0, 0, f.Y.Max, figure.Bad))
	p.addGeometry(&f, r)
	return f
}

func drawLogPlane(_ *task.Work, p problem, r model.Request) figure.Figure {
	root := math.Sqrt(p.flow.Kappa)
	f := figure.Figure{
		Title: "(b, a) plane, log scales",
		X:     figure.Axis{Label: "b", Log: true, Min: figure.RoundDown(0.5 / root), Max: figure.RoundUp(2 * root)},
		Y:     figure.Axis{Label: "a", Log: true, Min: figure.RoundDown(0.1 / p.flow.Kappa)},
	}
	f.Y.Max = math.Pow(f.Y.Min, -0.15)
	r.Widen(&f)
	p.addGeometry(&f, r)
	return f
}

// along is the curve b = of(a) for a from low to high, in enough points to bend on logarithmic axes.
func along(name string, role figure.Role, low, high float64, of func(a float64) float64) figure.Series {
	s := figure.Curve(name, role, figure.Axis{Min: low, Max: high, Log: true}.Samples(48), of)
	s.X, s.Y = s.Y, s.X
	return s
}

func segment(name string, role figure.Role, of flow.Flow) figure.Series {
	return along(name, role, of.AtM.A, 1, func(a float64) float64 { return of.At(a).B })
}

func (p problem) addGeometry(f *figure.Figure, r model.Request) {
	critical := func(a float64) float64 { return 2 * math.Sqrt(a) }
	parabola := along("critical damping", figure.Guide, max(f.Y.Min, min(1e-3, 1/p.flow.Kappa)), f.Y.Max, critical).Dash()
	parabola.Legend = figure.Fine
	f.Add(parabola)
	kappa := p.flow.Kappa
	if p.flow.FirstOrder() {
		addTriangle(f, "", 1/math.Sqrt(kappa), figure.Guide)
		f.Add(segment(lineup.HeavyBall.Name, lineup.HeavyBall.Role, flow.HeavyBall(kappa)))
		if kappa >= flow.NesterovKappa {
			f.Add(segment(lineup.Nesterov.Name, lineup.Nesterov.Role, flow.Nesterov(kappa)))
		}
		f.Series[0].Unlisted = true
		f.Stats = []figure.Stat{figure.Remark("the gradient flow has no (b, a)")}
		return
	}
	if p.flow.Stable() {
		addTriangle(f, "rate ≥ "+figure.Number(p.flow.Rho()), p.flow.Rho(), figure.Second)
	}
	p.addModes(f, r)
	height := f.Y.At(0.95)
	name := func(regime string, b float64) {
		f.Labels = append(f.Labels, figure.Label{Text: regime, X: b, Y: height, Side: figure.Centre, Role: figure.Guide, Priority: figure.Detail})
	}
	name("swings", critical(height)/2)
	if overdamped := (figure.Axis{Min: critical(height), Max: f.X.Max, Log: f.X.Log}); overdamped.Min < overdamped.Max {
		share := 0.4
		if f.X.Log { // the corner Z is near the middle
			share = 0.8
		}
		name("creeps", overdamped.At(share))
	}
}

// addTriangle draws the modes with a ≤ 1 that decay at the rate rho or faster, (3.44).
func addTriangle(f *figure.Figure, name string, rho float64, role figure.Role) {
	low := max(rho*rho, 1e-300)
	outline := along(name, role, low, 1, func(a float64) float64 { return rho + a/rho })
	outline.X, outline.Y = append(outline.X, 2*rho, 2*rho), append(outline.Y, 1, low)
	area := outline.As(figure.Area)
	area.Name, outline.Pinned = "", name != ""
	f.Add(area, outline)
	f.Labels = append(f.Labels,
		figure.Label{Text: "X", X: 2 * rho, Y: low, Side: figure.Right, Role: role},
		figure.Label{Text: "Y", X: 2 * rho, Y: 1, Side: figure.Above, Role: role},
		figure.Label{Text: "Z", X: rho + 1/rho, Y: 1, Side: figure.Above, Role: role})
}

func (p problem) addModes(f *figure.Figure, r model.Request) {
	modes := figure.Series{Name: "modes", Kind: figure.Marks, Marker: figure.Bullet, Role: figure.Main,
		Extra: []figure.Column{{Name: "λ"}, {Name: "ρ"}}}
	for _, level := range quadratic.Shown(p.spectrum, figure.Axis{Min: p.spectrum.M(), Max: p.spectrum.L(), Log: f.Y.Log}, r.Resolution/2) {
		mode := p.flow.Mode(level)
		modes.Append(mode.B, mode.A, level.Lambda, mode.Rho())
	}
	f.Add(segment("", figure.Main, p.flow).Pin(), modes)

	var names []figure.Label
	for i, end := range []flow.Mode{p.flow.AtM, p.flow.AtL} {
		name, role, b := []string{"m", "L"}[i], figure.Main, max(f.X.Min, min(end.B, f.X.Max))
		if !end.Stable() {
			role = figure.Bad
		}
		label := figure.Label{Text: name, X: b, Y: end.A, Side: figure.Left, Role: role}
		if b != end.B {
			label.Text, label.Side = name+", far out", figure.Below
		}
		names = append(names, label)
		f.Add(figure.Point("", b, end.A, figure.Disc, role).Pin())
		f.Handles = append(f.Handles, figure.Handle{Name: name, X: b, Y: end.A})
		f.Stats = append(f.Stats, figure.Stat{Label: []string{"damping b(m)", "b(L)"}[i], Value: end.B, Role: role})
	}
	f.Labels = append(names, f.Labels...)
	f.Stats = append(f.Stats, figure.Stat{Note: "m is critically damped at b = " + figure.Number(2/math.Sqrt(p.flow.Kappa)), Priority: figure.Detail})
}

// dragEnd gives one end the damping b. Its height is its eigenvalue, and cannot move.
func dragEnd(s model.Scenario, p problem, handle string, b, _ float64) model.Scenario {
	atM, atL := p.flow.AtM.B, b
	if handle == "m" || p.flow.Kappa == 1 {
		atM, atL = b, p.flow.AtL.B
	}
	momentum, lookAhead := flow.Through(p.flow.Kappa, atM, atL)
	if !model.Finite(momentum, lookAhead) {
		return s
	}
	return custom(s, model.Tidy(momentum, 1e-4), model.Tidy(lookAhead, 1e-3))
}
