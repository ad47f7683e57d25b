package quadratic

import (
	"slices"

	"rhoscope/model"
	"rhoscope/model/figure"
)

// Price is the picture of what speed costs: noise against settling time, over the region that a
// theorem forbids.
type Price struct {
	Title, Noise     string                   // Noise names the vertical axis, such as J_max
	Fastest, Slowest float64                  // the least settling time there is, and the longest worth showing
	Floor            func(ts float64) float64 // under the noise, from Fastest on
	Curve            func(times []float64) figure.Series
	Own              figure.Series // the user's mark, which is infinite if the method is unstable
}

// Draw makes the figure. Its axes hold little more than the floor and the curve, so that the gap shows.
func (p Price) Draw(r model.Request) figure.Figure {
	ts, noise := p.Own.X[0], p.Own.Y[0]
	settles := model.Finite(ts, noise)
	f := figure.Figure{
		Title: p.Title,
		X:     figure.Axis{Label: "Tₛ", Value: "settling_time", Log: true, Min: figure.RoundDown(p.Fastest / 1.3), Max: figure.RoundUp(1.3 * max(p.Slowest, 3*p.Fastest))},
		Y:     figure.Axis{Label: p.Noise, Value: p.Noise, Log: true},
	}
	if !(p.Floor(p.Fastest) > 0) {
		f.Notice = NoNoise
		return f
	}
	if settles {
		f.X.Max = max(f.X.Max, figure.RoundUp(1.3*ts))
	}
	r.Widen(&f)
	times := figure.Axis{Min: p.Fastest, Max: f.X.Max, Log: true}.Samples(41)
	floor, curve := figure.Curve("floor", figure.Bad, times, p.Floor).Unlist(), p.Curve(times)
	heights := slices.Concat(floor.Y, curve.Y, p.Own.Y, []float64{floor.Y[0] / 6}) // the last leaves room for the region's name
	heights = slices.DeleteFunc(heights, func(y float64) bool { return !f.Y.Holds(y) })
	if len(heights) > 0 {
		f.Y.Min, f.Y.Max = figure.RoundDown(slices.Min(heights)), figure.RoundUpClosely(1.2*slices.Max(heights))
	}
	r.Widen(&f)

	above, below := 10*f.Y.Max, f.Y.Min/10 // a renderer may show more than the axis
	region := figure.Series{Name: "too fast and quiet", Kind: figure.Area, Role: figure.Bad, Legend: figure.Detail,
		X: slices.Concat([]float64{f.X.Min, p.Fastest}, floor.X, []float64{f.X.Max, f.X.Min}),
		Y: slices.Concat([]float64{above, above}, floor.Y, []float64{below, below})}
	f.Add(region, figure.Segment("", p.Fastest, f.Y.Max, p.Fastest, floor.Y[0], figure.Bad), floor, curve, p.Own.Pin())
	f.Labels = []figure.Label{{Text: " impossible ", X: f.X.At(0.2), Y: f.Y.At(0.05), Side: figure.Over, Role: figure.Bad}}
	if !settles {
		f.Stats = []figure.Stat{{Note: "this one never settles", Role: figure.Bad}}
		return f
	}
	f.Stats = []figure.Stat{{Label: p.Noise + "·Tₛ", Value: noise * ts, Role: figure.Main,
		Note: "= " + figure.Times(noise/p.Floor(ts)) + " the floor, " + figure.Number(p.Floor(ts)*ts)}}
	return f
}
