package minibatch

import (
	"context"
	"math"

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
}

// Try runs a design for the logistic loss from zero, where the theory of the minimiser does not hold. If the runs of a
// design for a budget fall short of it, it moves to the stable neighbour that does best in them.
func (s Sampling) Try(ctx context.Context, goal Goal, m dynamics.Method, seed uint64, progress func(float64)) (Trial, error) {
	const work, mostRuns, mostTries, shortfall = 4e8, 128, 24, 1.1
	d := designer{Sampling: s, Goal: goal, family: Family{Tied: goal.Nesterov}, loop: s.loop(ctx)}
	steps, c := goal.Horizon(), s.share()
	runs := int(min(max(work/((float64(steps)*float64(s.Batch)+3*s.Rows())*float64(s.Spectrum().N()+20)), 2), mostRuns))
	var start float64
	run := func(m dynamics.Method, seed uint64) Trial {
		d.tried++
		progress(1 - math.Exp(-d.tried/8))
		o, _ := Experiment{Sampling: s, Parameters: m.Parameters, Steps: steps, Runs: runs, Seed: seed}.Run(ctx, 1, func(float64) {}) // the loop reports a cancellation
		t := Trial{Method: m, Runs: runs}
		t.Mean, t.Stderr = o.Mean(1)
		start = o.Sights[0][0].Loss
		return t
	}
	best, expected := run(m, seed), s.sketch().after(m, c, steps, coarseLeaps)
	if goal.Steps == 0 {
		best.Passed = best.Mean < 2*expected+1e-12*start
		return best, d.loop.failure()
	}
	if best.Mean > shortfall*expected {
		// A move multiplies α/(1−β), and 1−β. One that helps is made again.
		moves := [][2]float64{{1, 2.5}, {1.4, 1}, {1 / 1.4, 1}, {1, 0.5}}
		for at, idle := 0, 0; idle < len(moves) && d.tried < mostTries; {
			now, move := best.Method, moves[at%len(moves)]
			lag := 1.0
			if goal.Momentum {
				lag = min(linalg.Significant((1-now.Beta)*move[1], 2), 1)
			}
			next := dynamics.Custom(now.Kappa, now.L, linalg.Significant(now.Alpha*move[0]*lag/(1-now.Beta), 3), linalg.Significant(1-lag, 12), 0)
			if goal.Nesterov {
				next = dynamics.Custom(now.Kappa, now.L, next.Alpha, next.Beta, next.Beta)
			}
			if next != now && d.safe(next, 0) {
				if t := run(next, seed); t.Mean < 0.96*best.Mean {
					best, idle = t, 0
					continue
				}
			}
			at, idle = at+1, idle+1
		}
		best = run(best.Method, ^seed) // the runs that chose it would flatter it
	}
	best.Passed = best.Mean < start
	return best, d.loop.failure()
}
