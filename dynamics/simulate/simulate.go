// Package simulate runs the noisy two-step momentum method, and predicts exactly what the runs
// average to on a quadratic.
//
// Every objective here is a sum over coordinates, so each coordinate of each run moves on its own.
// They are advanced in small tiles, each with its own stream of noise: a result depends on the seed
// and not on the cores, and memory does not grow with the steps, the runs or the dimension.
package simulate

import (
	"context"
	"math"
	"slices"

	"rhoscope/dynamics"
	"rhoscope/dynamics/parallel"
	"rhoscope/dynamics/spectrum"
)

// Experiment is a number of independent runs of one method. It is comparable.
type Experiment struct {
	Method dynamics.Method
	// Spectrum has the method's κ and L and is not a graph's. Other sources than Quadratic take
	// only their dimension from it.
	Spectrum    spectrum.Spectrum
	Source      Source
	Noise       dynamics.Noise
	X0          float64 // every entry of x₀ = x₁; the minimum is at 0
	Steps, Runs int     // both at least 1; the last iterate is x at t = Steps
	Warmup      int     // steps before t = 1, which count for nothing; they cannot be interrupted, and predictions assume none
	Seed        uint64
}

// Steady is what long runs on the quadratic approach.
func (e Experiment) Steady() *dynamics.Steady { return dynamics.Settle(e.Method, e.Spectrum, e.Noise) }

// Estimate is a mean over runs with its standard error, which is NaN for a single run.
type Estimate struct{ Mean, Stderr float64 }

// Frame is what the runs show at one step.
type Frame struct {
	T       int
	Square  Estimate // ‖x_T‖²
	Average Estimate // the mean of ‖x_t‖² over t = 1…T
}

// Result is the record of an experiment.
type Result struct {
	Frames []Frame
	// Diverged is the step at which the experiment was stopped because a run had grown a million
	// times more than any stable method allows, or 0. The frames end before it.
	Diverged int
}

// J is the mean of ‖x_t‖² over all steps and runs of a finished experiment, and NaN if it diverged.
func (r Result) J() Estimate {
	if r.Diverged > 0 || len(r.Frames) == 0 {
		return Estimate{math.NaN(), math.NaN()}
	}
	return r.Frames[len(r.Frames)-1].Average
}

// Times spreads at most count ≥ 1 steps evenly over 1…steps. The last is steps, and the first is 1
// unless it is also the last.
func Times(steps, count int) []int {
	times := make([]int, min(steps, count))
	for i := range times {
		times[i] = steps - (steps-1)*(len(times)-1-i)/max(len(times)-1, 1)
	}
	return times
}

const (
	waveTiles = 128     // tiles that are under way at once
	sliceWork = 1 << 17 // coordinate steps that a tile takes between looks at the context
)

// Run carries out the experiment and records it at Times(Steps, frames). The frames have no effect
// on the runs. If report is not nil it is called now and then, on the caller's goroutine, with the
// share that is done and a function that copies the result so far. The only error is the context's.
func (e Experiment) Run(ctx context.Context, frames int, report func(done float64, soFar func() Result)) (Result, error) {
	var (
		book    = ledger{times: Times(e.Steps, frames)}
		layout  = newLayout(e.Runs, e.Spectrum.N())
		tiles   = make([]tile, min(layout.tiles, waveTiles))
		tallies = make([][]tally, len(tiles))
		slice   = sliceWork / layout.widest
	)
	for first := 0; first < layout.tiles && book.diverged == 0; first += waveTiles {
		wave := tiles[:min(len(tiles), layout.tiles-first)]
		for t, frame := 0, 0; t < e.Steps && book.diverged == 0; {
			until := min(t+slice, e.Steps)
			passed, _ := slices.BinarySearch(book.times, until+1)
			err := parallel.For(ctx, len(wave), func(_, i int) {
				if t == 0 {
					wave[i].start(&e, layout.part(first+i))
				}
				tallies[i] = tallies[i][:0]
				for _, time := range book.times[frame:passed] {
					if wave[i].advance(time) {
						tallies[i] = append(tallies[i], wave[i].tally())
					}
				}
				wave[i].advance(until)
			})
			if err != nil {
				return Result{}, err
			}
			book.enter(wave, tallies, frame)
			t, frame = until, passed
			if report != nil {
				report((float64(first)+float64(len(wave))*float64(t)/float64(e.Steps))/float64(layout.tiles), book.result)
			}
		}
	}
	return book.result(), nil
}
