package minibatch

import (
	"cmp"
	"context"
	"math"

	"rhoscope/dynamics"
)

// Rung is the best design at one batch size, with its loss and that of the best without momentum. A loss is NaN if
// there is no design.
type Rung struct {
	Batch       float64
	Method      dynamics.Method
	Best, Plain float64
	Sketched    bool // the losses are those of the search's sketch, and not exact
}

// Ladder designs for the powers of two up to a batch, and shows the rungs so far after each. An exact curve takes dozens
// of passes through the rows, so on a large table the sketch stands in for it, where it can be trusted.
func Ladder(ctx context.Context, source Source, goal Goal, largest int, show func([]Rung)) (rungs []Rung, err error) {
	const largeTable = 2e8 // multiplications in a pass
	fit, hasRows := source.(*Fit)
	sketched := goal.Steps > 0 && hasRows && fit.Rows()*float64(fit.width*fit.width) > largeTable
	l := source.loop(ctx) // what it learns holds at every batch
	best := func(s Sampling, goal Goal) (dynamics.Method, float64) {
		design := s.design(ctx, l, goal, func(float64) {})
		if err = cmp.Or(err, l.failure()); err != nil || !design.Found {
			return design.Method, math.NaN()
		} else if sketched && !s.sketch().misjudges(design.Method, s.share(), l) {
			return design.Method, s.sketch().after(design.Method, s.share(), goal.Steps, fineLeaps)
		}
		var loss float64
		loss, err = s.Loss(ctx, goal, design.Method)
		return design.Method, loss
	}
	for batch := 1; batch < 2*largest && err == nil; batch *= 2 {
		s := Sampling{source, min(batch, largest)}
		r := Rung{Batch: float64(s.Batch), Sketched: sketched}
		r.Method, r.Best = best(s, goal)
		r.Plain = r.Best
		if r.Method.Beta > 0 {
			_, r.Plain = best(s, Goal{Steps: goal.Steps, Time: goal.Time})
		}
		rungs = append(rungs, r)
		show(rungs)
	}
	return rungs, err
}
