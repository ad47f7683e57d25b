package momentum

import (
	"math"

	"rhoscope/dynamics"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

var corner = model.Figure[problem]{
	Name: "corner", Summary: "the plane near its corner X, magnified by 1/(1−ρ)",
	Draw: drawCorner,
	Lesson: `
At a large κ the rate is so near 1 that the two triangles merge. This view
magnifies their corner X, at (b, a) = (−2, 1), by about 1/(1−ρ).

The fastest methods put the m end exactly in the corner of Δρ, where its two
roots meet: the mode is critically damped. Above that it swings, and below it
creeps. The gap to the top edge is about 2(1−ρ), but the gap to the left edge
is only (1−ρ)², and that is why accelerated methods are so noisy:

  Ĵ(m) ≈ σw²/(2dh)

When the m end is far from X, as it is for gradient descent, the view
follows it down the left edge.`,
}

func drawCorner(_ *task.Work, p problem, r model.Request) figure.Figure {
	m := p.Method
	unit := figure.RoundUp(max(min(math.Abs(m.Gap), 0.2), 1e-15))
	f := figure.Figure{
		Title: "corner X, magnified " + figure.Times(1/unit),
		X:     figure.Axis{Label: "b + 2", Min: -unit, Max: 10 * unit},
		Y:     figure.Axis{Label: "a − 1", Min: -5 * unit, Max: unit},
		Stats: margins(m),
	}
	// Distances are taken from the point of the left edge that lies this far below X.
	depth := 0.0
	if math.Abs(m.AtM.H) > 4.5*unit && m.Stable() {
		depth = m.AtM.H
		f.Title = "around m, magnified " + figure.Times(1/unit)
		f.X = figure.Axis{Label: "b from Δ's edge", Min: -4 * unit, Max: 7 * unit}
		f.Y = figure.Axis{Label: "a from m", Min: -3 * unit, Max: 3 * unit}
	}
	r.Widen(&f)
	// The corners of the triangle for the rate 1 − g, in those coordinates.
	corners := func(g float64) [3][2]float64 {
		top := depth - g*(2-g)
		return [3][2]float64{{2*g - depth, top}, {4 - 2*g - depth, top}, {2 - depth, depth - 2 + g*(2-g)}}
	}
	boundary := figure.Curve("", figure.Faint, f.X.Samples(41), func(x float64) float64 {
		return depth - (x+depth)*(1-(x+depth)/4)
	})
	f.Add(boundary.Dash(), triangle("edge of Δ", figure.Guide, corners(0)))
	if m.Stable() {
		f.Add(triangle("", figure.Second, corners(m.Gap)).As(figure.Area),
			triangle("Δρ rate "+figure.NearOne(m.Gap), figure.Second, corners(m.Gap)).Pin())
	}
	p.addSegment(&f, r, func(mode dynamics.Mode) (x, y float64) { return mode.D + (mode.H - depth), depth - mode.H })
	f.Handles = nil
	f.Labels = append(f.Labels, figure.Label{Text: "X", X: -depth, Y: depth, Side: figure.Left, Role: figure.Guide})
	return f
}
