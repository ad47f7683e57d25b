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

var response = model.Figure[problem]{
	Name: "response", Summary: "how the flattest and the steepest mode return to the minimiser without noise",
	Draw: drawResponse,
	Lesson: `
Each curve is one mode, let go from rest at x = 1 with the noise off:

  x'' + b·x' + a·x = 0

The flat mode m has a weak spring. With too much damping it creeps home,
and with too little it swings; at b = 2√a it arrives soonest. The steep
mode L swings about once every 2π. Heavy-ball damps both alike, so L rings
for as long as m takes. Nesterov's look-ahead γ damps L much harder.

Swings that are too quick to draw are shown as the band that they fill.`,
}

func drawResponse(_ *task.Work, p problem, r model.Request) figure.Figure {
	f := figure.Figure{
		Title: "response from rest",
		X:     figure.Axis{Label: "time τ", Max: p.horizon()},
		Y:     figure.Axis{Label: "x", Min: -1, Max: 1},
	}
	r.Widen(&f)
	if !p.flow.Stable() {
		f.Y.Min, f.Y.Max = -10, 10
	}
	f.Add(figure.Segment("", 0, 0, f.X.Max, 0, figure.Faint).Dash())
	if !p.flow.FirstOrder() && p.flow.Stable() {
		f.Add(motion("gradient flow at m", lineup.Gradient.Role, p.gradient().flow.AtM, f.X).Dash().Optional(figure.Detail))
	}
	steep, flat := motion("steep L", figure.Second, p.flow.AtL, f.X), motion("flat m", figure.Main, p.flow.AtM, f.X)
	steep.Legend, flat.Legend = figure.Detail, figure.Detail
	for _, curve := range []figure.Series{steep, flat.Pin()} {
		f.Add(curve)
		if curve.Kind == figure.Band {
			f.Add(figure.Series{Role: curve.Role, X: curve.X, Y: curve.Y}, figure.Series{Role: curve.Role, X: curve.X, Y: curve.Y2})
		}
	}
	if lowest := min(slices.Min(steep.Y), slices.Min(flat.Y)); lowest > -0.25 && steep.Kind == figure.Line && flat.Kind == figure.Line && p.flow.Stable() {
		f.Y.Min = -0.25
	}
	f.Stats = []figure.Stat{manner(flat.Name, p.flow.AtM, figure.Main), manner(steep.Name, p.flow.AtL, figure.Second)}
	return f
}

// horizon is a round time by which the slowest mode has died out, or has plainly not.
func (p problem) horizon() float64 {
	switch rho := p.flow.Rho(); {
	case rho > 0:
		return figure.RoundUp(min(4/rho, 1e300))
	case rho < 0:
		return figure.RoundUp(min(2.5/-rho, 1e300))
	}
	return figure.RoundUp(4 * math.Pi / math.Sqrt(p.flow.Slowest().A))
}

func motion(name string, role figure.Role, mode flow.Mode, time figure.Axis) figure.Series {
	const mostSwings, pointsPerSwing, huge = 20, 16, 1e6
	curve := figure.Curve(name, role, time.Samples(mostSwings*pointsPerSwing), func(tau float64) float64 { return max(-huge, min(mode.Response(tau), huge)) })
	if rho := mode.Rho(); time.Max*mode.Frequency()/(2*math.Pi) > mostSwings && rho < mode.Frequency()/4 {
		curve.Kind, curve.Y2 = figure.Band, make([]float64, len(curve.X))
		for i, tau := range curve.X {
			curve.Y[i] = min(math.Exp(-rho*tau), huge)
			curve.Y2[i] = -curve.Y[i]
		}
	}
	return curve
}

// critical reports whether a mode's damping is close to 2√a, where it decays fastest.
func critical(mode flow.Mode) bool {
	return !mode.FirstOrder && math.Abs(mode.B/(2*math.Sqrt(mode.A))-1) < 0.02
}

func manner(end string, mode flow.Mode, role figure.Role) figure.Stat {
	stat := figure.Stat{Label: end, Value: math.NaN(), Role: role, Text: "creeps", Note: "at rate " + figure.Number(mode.Rho())}
	switch {
	case mode.B == 0:
		stat.Text, stat.Note, stat.Role = "swings for ever", "", figure.Bad
	case !mode.Stable():
		stat.Text, stat.Note, stat.Role = "grows", "", figure.Bad
	case mode.FirstOrder:
		stat.Text = "decays"
	case critical(mode):
		stat.Text, stat.Note = "is critical,", "rate "+figure.Number(mode.Rho())
	case !mode.Real():
		stat.Text, stat.Note = "swings,", "rate "+figure.Number(mode.Rho())
	}
	return stat
}
