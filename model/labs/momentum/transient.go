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
iterates away from the minimiser. The blue trace is the largest error at
step t from the worst pair of starting points, relative to their size:

  growth(t)² = max over λ of u(t)² + a²·u(t−1)²

Here u is a mode's response to a single kick. The orange trace starts from
rest, x₁ = x₀, as most programs do. It is relative to x₀ alone. That pair
has the size √2, so it can be up to √2 times the blue one.

Gradient descent never grows. For tuned heavy-ball and Nesterov the peak is
about √κ high and comes after about √κ steps: the yellow box is where
Theorem 4.2 puts it, and they follow exactly the dotted curve that bounds
every method with their rate (Theorem 4.1). On a long spectrum the traces
follow a sample of the eigenvalues; the peaks use them all.`,
}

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
	fromRest := figure.Curve("x₁ = x₀", figure.Second, times, responses.Balanced).As(figure.Trace).Dash()
	if slices.Max(fromRest.Y) > slices.Max(growth.Y)*(1+1e-9) { // it would seem worse than the worst
		growth.Name, fromRest.Name = "worst unit start", "x₁ = x₀ = 1"
	}
	f.Y.Max = figure.RoundUpClosely(0.999 * max(slices.Max(growth.Y), slices.Max(fromRest.Y)))
	if !m.Stable() {
		if m.Gap < 0 {
			f.Y = figure.Axis{Label: f.Y.Label, Min: 1, Max: 1e4, Log: true}
		}
		f.Stats = []figure.Stat{{Note: "the error does not die out", Role: figure.Bad}}
		growth.Role = figure.Bad
		f.Add(fromRest, growth)
		return f
	}

	envelope := figure.Curve("Thm 4.1", figure.Guide, times, m.GrowthBound).Dash()
	if p.hasPeakBounds() {
		f.Add(envelope.Optional(figure.Detail), fromRest, growth)
		p.addPeakBounds(&f)
	} else if m.Beta != 0 || m.Gamma != 0 { // the envelope lies far off, and moves with every nudge
		f.Add(envelope.Optional(figure.Fine), fromRest, growth)
	} else {
		f.Add(fromRest, growth)
	}
	f.FreeCorner = true
	f.Stats = []figure.Stat{peakStat("peak", worst, figure.Main), peakStat("from rest", balanced, figure.Second)}
	if worst.Value > 1 {
		f.Add(figure.Point("", worst.Time, worst.Value, figure.Disc, figure.Main).Pin())
		f.Stats[0].Note = "at t = " + figure.Number(worst.Time)
	}
	if p.hasPeakBounds() {
		height, _ := m.PeakBounds()
		f.Stats = append(f.Stats, figure.Remark("Theorem 4.2: "+figure.Down(height.Min, 3)+" to "+figure.Up(height.Max, 3)))
	}
	return f
}

func peakStat(label string, peak dynamics.Peak, role figure.Role) figure.Stat {
	stat := figure.Stat{Label: label, Value: peak.Value, Role: role}
	if peak.Capped {
		stat.Text = "≥ " + figure.Down(peak.Value, 3)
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
	f.Add(figure.Series{
		Name: "Thm 4.2", Role: figure.Bound, Priority: figure.Detail,
		X: []float64{time.Min, time.Max, time.Max, time.Min, time.Min},
		Y: []float64{height.Min, height.Min, height.Max, height.Max, height.Min},
	})
}
