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

// withTarget returns a figure with the part that a goal allows tinted and outlined, behind all else.
func withTarget(f figure.Figure, x, y span) figure.Figure {
	if !x.bounded && !y.bounded || x.lo >= x.hi || y.lo >= y.hi || !f.HasPlot() {
		return f
	}
	area := figure.Series{Kind: figure.Area, Role: figure.Third, X: []float64{x.lo, x.hi, x.hi, x.lo, x.lo}, Y: []float64{y.hi, y.hi, y.lo, y.lo, y.hi}}
	outline := area.As(figure.Line)
	outline.Name = "the goal"
	f.Series = slices.Concat([]figure.Series{area, outline}, f.Series)
	return f
}
