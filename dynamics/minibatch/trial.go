package minibatch

import (
	"context"

	"rhoscope/dynamics"
	"rhoscope/dynamics/linalg"
)

// Trial is a method with what real runs of it reached.
type Trial struct {
	Method       dynamics.Method
	Mean, Stderr float64
	Runs         int
	// Passed says that the runs ended near what the theory predicts or, for a budget, below where they started.
	Passed bool
	// Astray says that the theory was off by more than a factor of two for the designs that it chose.
	Astray bool
}

// Try runs a design for the logistic loss from zero, where the theory of the minimiser does not hold. If the runs of a
// design for a budget belie that theory, even with less momentum or half the step, or are quick, it searches
// again with runs in its place.
func (s Sampling) Try(ctx context.Context, goal Goal, m dynamics.Method, seed uint64, progress func(float64)) (Trial, error) {
	const work, quickRun, mostRuns, shortfall, windfall = 4e8, 3e5, 128, 1.1, 0.8
	d := designer{Sampling: s, Goal: goal, family: Family{Tied: goal.Nesterov}, loop: s.loop(ctx), progress: progress}
	steps, c := goal.Horizon(), s.share()
	each := (float64(steps)*float64(s.Batch) + 3*s.Rows()) * float64(s.Spectrum().N()+20)
	runs := int(min(max(work/each, 2), mostRuns))
	if c == 0 { // they are all alike
		runs = 2
	}
	var start float64
	run := func(m dynamics.Method, runs int, seed uint64) Trial {
		o, _ := Experiment{Sampling: s, Parameters: m.Parameters, Steps: steps, Runs: runs, Seed: seed}.Run(ctx, 1, func(float64) {}) // the loop reports a cancellation
		t := Trial{Method: m, Runs: runs}
		t.Mean, t.Stderr = o.Mean(1)
		start = o.Sights[0][0].Loss
		return t
	}
	best, expected := run(m, runs, seed), s.sketch().after(m, c, steps, coarseLeaps)
	if goal.Steps == 0 {
		best.Passed = best.Mean < 2*expected+1e-12*start
		return best, d.loop.failure()
	}
	try := func(other Design) {
		if !other.Found {
			return
		}
		if t := run(other.Method, runs, seed); t.Mean < best.Mean {
			best = t
		}
	}
	above := func(factor float64) bool { return best.Mean > factor*expected+1e-12*start }
	safe := func(m dynamics.Method) bool { return d.safe(m, 0) }
	if above(shortfall) && m.Beta > 0.6 { // most often, long swings from the start have not died down
		lag := linalg.Significant(2.5*(1-m.Beta), 2)
		try(d.typed(m.Alpha*lag/(1-m.Beta), linalg.Significant(1-lag, 12), safe))
	}
	try(d.typed(best.Method.Alpha/2, best.Method.Beta, safe)) // one method's runs may agree with the theory by chance
	astray := above(2) || best.Mean < expected/2
	if each < quickRun || above(shortfall) || best.Mean < windfall*s.sketch().after(best.Method, c, steps, coarseLeaps) {
		known := map[dynamics.Parameters]float64{}
		other, _ := d.search(0.8, func(m dynamics.Method) float64 {
			m = d.method(linalg.Significant(m.Alpha, 3), m.Beta) // as it will be typed
			if _, tried := known[m.Parameters]; !tried {
				known[m.Parameters] = run(m, (runs+4)/5, ^seed).Mean // runs of its own, since those that choose a method flatter it
			}
			return known[m.Parameters]
		})
		try(other)
	}
	best.Passed, best.Astray = best.Mean < start, astray
	return best, d.loop.failure()
}
