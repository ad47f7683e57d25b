package simulate

import (
	"math"
	"time"

	"rhoscope/dynamics/parallel"
	"rhoscope/dynamics/simulate"
	"rhoscope/dynamics/spectrum"
	"rhoscope/model/task"
)

// streaming returns a report function that publishes about twenty partial results a second.
func streaming[Partial, V any](job *task.Job[V], convert func(Partial) V) func(float64, func() Partial) {
	last := time.Now()
	return func(done float64, soFar func() Partial) {
		if time.Since(last) > 50*time.Millisecond {
			job.Publish(convert(soFar()), done)
			last = time.Now()
		}
	}
}

// recording is an experiment with the number of frames to keep. Values need only the last.
type recording struct {
	simulate.Experiment
	frames int
}

var results = task.Task[recording, simulate.Result]{
	Label: "simulating",
	Keeps: func(_ recording, r simulate.Result) int { return 64 * len(r.Frames) },
	Run: func(job *task.Job[simulate.Result], r recording) (simulate.Result, error) {
		return r.Run(job, r.frames, streaming(job, func(soFar simulate.Result) simulate.Result { return soFar }))
	},
}

var predictions = task.Task[simulate.Experiment, float64]{
	Label: "predicting the mean", Quick: func(e simulate.Experiment) bool { return e.Spectrum.Len() <= 100 },
	Run: func(job *task.Job[float64], e simulate.Experiment) (float64, error) { return e.Predicted(job) },
}

// theory is the experiment without what a prediction does not depend on.
func (p problem) theory() simulate.Experiment {
	p.Runs, p.Seed = 1, 0
	return p.Experiment
}

// forecasts predicts the running mean at each frame, from a summary if the spectrum is long.
var forecasts = task.Task[simulate.Experiment, []float64]{
	Label: "predicting the mean",
	Run: func(job *task.Job[[]float64], e simulate.Experiment) ([]float64, error) {
		levels, err := e.Spectrum.Condensed(job, 2)
		var averages []float64
		for _, t := range simulate.Times(e.Steps, frames) {
			if err != nil || parallel.Checkpoint(job) != nil {
				return nil, job.Err()
			}
			averages = append(averages, e.Average(levels, t))
		}
		return averages, nil
	},
}

// swarm is the iterates of some runs in two dimensions.
type swarm struct {
	simulate.Paths
	// reach holds, for each frame, how far most of the iterates have gone so far in each coordinate.
	reach [][2]float64
}

const cloudRuns = 300

var swarms = task.Task[simulate.Experiment, swarm]{
	Label: "simulating",
	Keeps: func(e simulate.Experiment, s swarm) int { return len(s.Times) * (16*e.Runs + 80) },
	Run: func(job *task.Job[swarm], e simulate.Experiment) (swarm, error) {
		paths, err := e.Plane(job, frames, streaming(job, newSwarm))
		return newSwarm(paths), err
	},
}

func newSwarm(paths simulate.Paths) swarm {
	const spread, enough = 2.6, 200 // root mean squares to show; iterates that one is taken over
	s := swarm{paths, make([][2]float64, len(paths.Times))}
	for axis, coordinate := range [][][]float64{paths.Flat, paths.Steep} {
		var reach, largest, squares, count float64
		for frame, xs := range coordinate {
			for _, x := range xs {
				largest, squares, count = max(largest, math.Abs(x)), squares+x*x, count+1
			}
			latest := min(1.1*largest, spread*math.Sqrt(squares/count))
			if count >= enough {
				reach, squares, count = max(reach, latest), 0, 0
			}
			s.reach[frame][axis] = max(reach, latest)
		}
	}
	return s
}

// view is the reach to draw a frame by: that of the whole run, unless it diverges.
func (s swarm) view(frame int) [2]float64 {
	if s.Diverged > 0 {
		return s.reach[frame]
	}
	return s.reach[len(s.reach)-1]
}

// cloud is some runs in the plane of the two extreme modes, as far as they have come.
func (p problem) cloud(w *task.Work) (swarm, bool) {
	p.Runs, p.Spectrum = min(p.Runs, cloudRuns), spectrum.Spectrum{}
	return swarms.Get(w, p.Experiment)
}

// lone is one run in that plane from a start.
func (p problem) lone(w *task.Work, x0 float64, steps int) (swarm, bool) {
	p.X0, p.Steps, p.Runs, p.Spectrum = x0, steps, 1, spectrum.Spectrum{}
	return swarms.Get(w, p.Experiment)
}

// period is the length of the cycle that the method ends in from x₀ without noise, or 0 if it ends
// in none of up to 20 steps.
func (p problem) period(w *task.Work) int {
	const longest, settled = 20, 1e-9
	p.Noise.Sigma = 0
	run, ready := p.lone(w, p.X0, frames)
	if !ready || run.Diverged > 0 || math.Abs(p.Method.Gap) < 100*settled { // a swing may fade too slowly to tell
		return 0
	}
	repeats := func(period int, tolerance float64) bool {
		for t := frames - longest; t < frames; t++ {
			if math.Abs(run.Flat[t][0]-run.Flat[t-period][0]) > tolerance {
				return false
			}
		}
		return true
	}
	swing := math.Abs(run.Flat[frames-1][0] - run.Flat[frames-2][0])
	for period := 2; period <= longest && swing > 1e-3*min(1, math.Abs(p.X0)); period++ {
		if repeats(period, settled*swing) {
			return period
		}
	}
	return 0
}
