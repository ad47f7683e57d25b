package momentum

import (
	"math"
	"slices"

	"rhoscope/dynamics"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

var transient = model.Figure[problem]{
	Name: "transient", Summary: "how far the error can grow before it shrinks",
	Draw: drawTransient,
	Lesson: `
The rate describes the long run. Before that, momentum can carry the
iterates away from the minimiser. The blue curve is the largest error at
step t over all starts of size 1, which means x₀² + x₁² = 1:

  growth(t)² = max over λ of u(t)² + a²·u(t−1)²

Here u is a mode's response to a single kick. The orange curve starts from
rest, as most programs do. At the same size that is x₁ = x₀ = 0.71, so it
is never above the blue one. Its peak over x₀ is the value peak_balanced.

Gradient descent never grows. For tuned heavy-ball and Nesterov the peak is
about √κ high and comes after about √κ steps: a yellow box, if it is large
enough to see, is where Theorem 4.2 puts it. No method with the same rate
rises higher (Theorem 4.1). A wide pane dots that bound over those that stay under it.

A chosen mode's own worst start is green. Zoom to see the curves finely.
On a long spectrum they follow a sample of the eigenvalues; the peaks use them all.`,
}

// atRest is x₀ and x₁ of a start from rest that has the size 1.
const atRest = 1 / math.Sqrt2

func drawTransient(w *task.Work, p problem, r model.Request) figure.Figure {
	m := p.Method
	worst, balanced := p.peak(w, &worstPeak), p.peak(w, &balancedPeak)
	f := figure.Figure{
		Title: "transient growth",
		X:     figure.Axis{Label: "t", Max: horizon(m), Whole: true},
		Y:     figure.Axis{Label: "error"},
	}
	r.Widen(&f)
	points := r.Resolution
	if !m.Stable() { // it has no peaks, so the points themselves set the scale
		points = 201
	}
	levels, times := p.Spectrum.Sample(24), f.X.WholeSamples(int(min(f.X.Max+1, float64(points))))
	if p.chosen != nil {
		levels = append(levels, p.chosen.Level)
	}
	for _, peak := range []dynamics.Peak{worst, balanced} {
		if peak.Value > 1 {
			levels = append(levels, p.Spectrum.Place(peak.Lambda))
			if at, found := slices.BinarySearch(times, peak.Time); !found {
				times = slices.Insert(times, at, peak.Time)
			}
		}
	}
	responses := m.Responses(levels)
	growth := figure.Curve("worst start", figure.Main, times, responses.Growth).As(figure.Trace).Pin()
	restingAt := func(t float64) float64 { return atRest * responses.Balanced(t) }
	fromRest := figure.Curve("from rest", figure.Second, times, restingAt)
	f.Y.Max = figure.RoundUpClosely(0.999 * slices.Max(growth.Y))
	if !m.Stable() {
		if m.Gap < 0 {
			f.Y = figure.Axis{Label: f.Y.Label, Min: 0.1, Max: 1e4, Log: true}
		}
		f.Stats = []figure.Stat{{Note: "the error does not die out", Role: figure.Bad}}
		growth.Role = figure.Bad
		f.Add(fromRest, growth)
		return f
	}

	f.Stats = []figure.Stat{peakStat("peak", worst, 1, figure.Main), peakStat("from rest", balanced, atRest, figure.Second)}
	if balanced.Value == 1 {
		f.Stats[1].Text = "no growth"
	} else if balanced.Value > 1 && !balanced.Capped {
		f.Stats[1].Note = "= " + figure.Number(balanced.Value) + " x₀"
	}
	// The bound moves with every nudge, so the scale does not follow it. Close to the curve it would be hidden.
	bound := figure.Curve("bound of Thm 4.1", figure.Bound, times, m.GrowthBound)
	if (m.Beta != 0 || m.Gamma != 0) && slices.ContainsFunc(f.X.WholeSamples(21), func(t float64) bool { return m.GrowthBound(t)-responses.Growth(t) > 0.03*f.Y.Max }) {
		f.Add(bound.Dash().Optional(figure.Fine))
	}
	f.Add(fromRest, growth)
	if p.chosen != nil {
		f.Add(figure.Curve(p.chosen.name(), chosenRole, times, p.chosen.Mode.Response().Growth))
	}
	if atRest*balanced.Value > 0.85*worst.Value { // the worst start would hide it
		rings := figure.Curve("", figure.Second, f.X.WholeSamples(6), restingAt).As(figure.Marks)
		rings.Marker = figure.Ring
		f.Add(rings)
	}
	if p.hasPeakBounds() {
		p.addPeakBounds(&f)
	}
	f.FreeCorner = true
	if worst.Value > 1 {
		f.Add(figure.Point("", worst.Time, worst.Value, figure.Disc, figure.Main).Pin())
		f.Stats[0].Note = "at t = " + figure.Number(worst.Time)
	}
	return f
}

func peakStat(label string, peak dynamics.Peak, start float64, role figure.Role) figure.Stat {
	stat := figure.Stat{Label: label, Value: start * peak.Value, Role: role}
	if peak.Capped {
		stat.Text = "≥ " + figure.Down(stat.Value, 3)
	}
	return stat
}

// horizon is a round time by which most of the story is over.
func horizon(m dynamics.Method) float64 {
	steps := 3 * m.SettlingTime()
	if !m.Stable() {
		steps = 100
		if m.Gap < 0 {
			steps = 8 / m.LogRho()
		}
	}
	return figure.RoundUp(max(20, min(steps, 1e15)))
}

func (p problem) hasPeakBounds() bool {
	return (p.tuning == dynamics.HeavyBall || p.tuning == dynamics.Nesterov) && p.Method.Rho >= 1/math.E
}

func (p problem) addPeakBounds(f *figure.Figure) {
	height, time := p.Method.PeakBounds()
	f.Y.Max = max(f.Y.Max, figure.RoundUpClosely(height.Max))
	f.Stats = append(f.Stats, figure.Remark("Theorem 4.2: "+figure.Down(height.Min, 3)+" to "+figure.Up(height.Max, 3)))
	if height.Max-height.Min < 0.08*f.Y.Max { // the peak's mark would hide the box
		return
	}
	f.Add(figure.Series{
		Name: "Thm 4.2", Role: figure.Bound, Priority: figure.Detail,
		X: []float64{time.Min, time.Max, time.Max, time.Min, time.Min},
		Y: []float64{height.Min, height.Min, height.Max, height.Max, height.Min},
	})
}
