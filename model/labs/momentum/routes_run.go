package momentum

import (
	"context"
	"math"

	"rhoscope/dynamics/parallel"
	"rhoscope/model/task"
)

// mostSteps is the longest run. A route that would need more has no value.
const mostSteps = 1e8

// row is how x at one step depends on x₀ and x₁: the first row of Aᵗ.
type row [2]float64

// walk runs the recurrence from both unit starts, and shows visit the steps 0 to last.
func (r recurrence) walk(ctx context.Context, last int, visit func(t int, x row)) error {
	now, next := row{1, 0}, row{0, 1}
	for t := range last + 1 {
		if t%(1<<14) == 0 && parallel.Checkpoint(ctx) != nil {
			return ctx.Err()
		}
		visit(t, now)
		if math.Abs(now[0])+math.Abs(now[1])+math.Abs(next[0])+math.Abs(next[1]) < 1e-280 {
			now, next = row{}, row{} // subnormal numbers are slow
		}
		now, next = next, row{-r.b*next[0] - r.a*now[0], -r.b*next[1] - r.a*now[1]}
	}
	return nil
}

func (r recurrence) rowAt(ctx context.Context, t float64) (last row, err error) {
	err = r.walk(ctx, int(t), func(_ int, x row) { last = x })
	return last, err
}

// lifetime is a number of steps after which nothing is left of any start, and false if there is none in reach.
func (r recurrence) lifetime() (int, bool) {
	steps := 10 + 25/(1-r.radius())
	return int(steps), steps > 10 && steps <= mostSteps
}

type peaks struct{ worst, time, balanced float64 }

var (
	noPeaks = peaks{math.NaN(), math.NaN(), math.NaN()}

	runRow = task.Task[run, row]{
		Label: "running the iteration", Quick: func(r run) bool { return r.time < 1e4 },
		Run: func(job *task.Job[row], r run) (row, error) { return along(r.Method, r.lambda).rowAt(job, r.time) },
	}
	runGrowth = routeTask{
		Label: "running the iteration", Quick: func(r run) bool { return (r.time+10)*float64(r.Spectrum.Len()) < 1e4 },
		Run: func(job *task.Job[float64], r run) (largest float64, err error) {
			err = eachMode(job, r, func(lambda, _ float64) error {
				x, err := along(r.Method, lambda).rowAt(job, r.time)
				largest = max(largest, math.Hypot(x[0], x[1]))
				return err
			})
			return largest, err
		},
	}
	kickEnergy = routeTask{Label: "running the iteration", Run: func(job *task.Job[float64], r run) (sum float64, err error) {
		mode := along(r.Method, r.lambda)
		steps, ends := mode.lifetime()
		if !ends {
			return math.NaN(), nil
		}
		err = mode.walk(job, steps, func(_ int, x row) { sum += x[1] * x[1] })
		return sum, err
	}}
	peaksByRunning = task.Task[run, peaks]{Label: "running the iteration", Run: findPeaks}
)

func findPeaks(job *task.Job[peaks], r run) (peaks, error) {
	best, reachable := peaks{worst: 1, time: 1, balanced: 1}, true
	err := eachMode(job, r, func(lambda, _ float64) error {
		mode := along(r.Method, lambda)
		steps, ends := mode.lifetime()
		reachable = reachable && ends
		if !reachable {
			return nil
		}
		return mode.walk(job, steps, func(t int, x row) {
			if squared := x[0]*x[0] + x[1]*x[1]; squared > best.worst {
				best.worst, best.time = squared, float64(t)
			}
			best.balanced = max(best.balanced, math.Abs(x[0]+x[1]))
		})
	})
	best.worst = math.Sqrt(best.worst)
	if !reachable {
		return noPeaks, err
	}
	return best, err
}

func (p problem) runPeaks(w *task.Work) peaks {
	if found, ready := peaksByRunning.Get(w, run{Setup: p.Setup}); ready {
		return found
	}
	return noPeaks
}

func askRow(w *task.Work, key run) row {
	if x, ready := runRow.Get(w, key); ready {
		return x
	}
	return row{math.NaN(), math.NaN()}
}
