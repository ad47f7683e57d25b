package tui

import (
	"math"
	"slices"

	"rhoscope/model/claim"
	"rhoscope/model/figure"
	"rhoscope/model/formula"
	"rhoscope/model/walkthrough"
)

// span is the part of an axis that a goal allows.
type span struct {
	lo, hi  float64
	bounded bool
}

// allowed reads it from the claims that set the axis's value against a number, such as J <= 58.
func allowed(axis figure.Axis, goal *walkthrough.Goal, outcomes []claim.Outcome) span {
	s := span{lo: axis.Min, hi: axis.Max}
	for i, outcome := range outcomes {
		if axis.Value == "" || goal.Claims[i].Subject() != axis.Value || math.IsNaN(outcome.Right) {
			continue
		}
		switch outcome.Relation {
		case formula.Less, formula.AtMost:
			s.hi, s.bounded = min(s.hi, outcome.Right), true
		case formula.Greater, formula.AtLeast:
			s.lo, s.bounded = max(s.lo, outcome.Right), true
		}
	}
	return s
}

// withTarget returns a figure with the part that a goal allows tinted, behind all else, and outlined where it can be reached.
func withTarget(f figure.Figure, x, y span) figure.Figure {
	if !x.bounded && !y.bounded || x.lo >= x.hi || y.lo >= y.hi || !f.HasPlot() {
		return f
	}
	area := figure.Series{Kind: figure.Area, Role: figure.Third, X: []float64{x.lo, x.hi, x.hi, x.lo}, Y: []float64{y.hi, y.hi, y.lo, y.lo}}
	outline, forbidden := figure.Series{Name: "the goal", Role: figure.Third}, forbiddenIn(f)
	for i := range area.X {
		const points = 40
		next := (i + 1) % len(area.X)
		xs := figure.Axis{Min: area.X[i], Max: area.X[next], Log: f.X.Log}.Samples(points)
		ys := figure.Axis{Min: area.Y[i], Max: area.Y[next], Log: f.Y.Log}.Samples(points)
		for k := range points {
			if forbidden(xs[k], ys[k]) {
				ys[k] = math.NaN()
			}
			outline.Append(xs[k], ys[k])
		}
	}
	f.Series = slices.Concat([]figure.Series{area, outline}, f.Series)
	return f
}

// forbiddenIn returns a test of whether a point lies in the region that a figure rules out, or on its left or lower edge.
func forbiddenIn(f figure.Figure) func(x, y float64) bool {
	var xs, ys []float64 // the region's corners, as shares of the axes
	if at := slices.IndexFunc(f.Series, func(s figure.Series) bool { return s.Kind == figure.Area && s.Role == figure.Bad }); at >= 0 {
		for i, x := range f.Series[at].X {
			xs, ys = append(xs, f.X.Share(x)), append(ys, f.Y.Share(f.Series[at].Y[i]))
		}
	}
	return func(x, y float64) bool {
		const edge = 1e-9
		across, up, inside := f.X.Share(x), f.Y.Share(y), false
		for i, last := 0, len(xs)-1; i < len(xs); i, last = i+1, i {
			if (ys[i] < up) != (ys[last] < up) && across < xs[i]+(xs[last]-xs[i])*(up-ys[i])/(ys[last]-ys[i]) {
				inside = !inside
			}
		}
		return inside || across < edge || up < edge
	}
}
