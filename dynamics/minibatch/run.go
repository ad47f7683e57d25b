package minibatch

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"rhoscope/dynamics"
	"rhoscope/dynamics/parallel"
)

// Experiment is real runs of a method from its source's start.
type Experiment struct {
	Sampling
	Parameters  dynamics.Parameters
	Epochs      bool // the rows are shuffled and gone through in whole batches, again and again
	Steps, Runs int
	Seed        uint64
}

// Sight is where a run is: its loss above the least, and its error along the flattest and the steepest mode.
// The loss of a run that has diverged is +Inf.
type Sight struct{ Loss, Flat, Steep float64 }

// runner makes one run after another.
type runner interface {
	begin(seed, run uint64) (x []float64)
	gradient(dst, at []float64)
	look(x []float64) Sight
}

// Outcome is the runs at some numbers of steps.
type Outcome struct {
	Times  []int
	Sights [][]Sight // by time, and then by run
}

// Losses are those of the runs at a frame.
func (o Outcome) Losses(frame int) []float64 {
	losses := make([]float64, len(o.Sights[frame]))
	for run, sight := range o.Sights[frame] {
		losses[run] = sight.Loss
	}
	return losses
}

// Mean is their mean and its standard error, which one run does not have.
func (o Outcome) Mean(frame int) (mean, stderr float64) {
	losses := o.Losses(frame)
	return stat.Mean(losses, nil), stat.StdErr(stat.StdDev(losses, nil), float64(len(losses)))
}

// Diverged is the first of the times by which a run had diverged, or 0.
func (o Outcome) Diverged() int {
	for frame, t := range o.Times {
		if math.IsInf(slices.Max(o.Losses(frame)), 1) {
			return t
		}
	}
	return 0
}

// Times spreads at most count + 1 numbers of steps evenly from 0 to steps.
func Times(steps, count int) []int {
	count = min(count, steps)
	times := make([]int, count+1)
	for i := range times {
		times[i] = int(float64(steps) * float64(i) / float64(count))
	}
	return times
}

// Run makes the runs, and looks at each up to so many times after its start. A look at the logistic loss is a pass
// through the rows, so on a large table there are fewer. The result is the same on any number of cores.
func (e Experiment) Run(ctx context.Context, looks int, progress func(float64)) (Outcome, error) {
	const lookingWork, blownUp = 2e8, 1e12
	if f, is := e.Source.(*Fit); is && f.Logistic {
		looks = min(looks, max(4, int(lookingWork/(f.Rows()*float64((f.width+20)*e.Runs)))))
	}
	o := Outcome{Times: Times(e.Steps, looks)}
	for range o.Times {
		o.Sights = append(o.Sights, slices.Repeat([]Sight{{math.Inf(1), math.NaN(), math.NaN()}}, e.Runs))
	}
	var frames atomic.Int64
	runners := make([]runner, parallel.Workers())
	err := parallel.For(ctx, e.Runs, func(worker, run int) {
		if runners[worker] == nil {
			runners[worker] = e.runner(&e)
		}
		r := runners[worker]
		x := r.begin(e.Seed, uint64(run))
		v, ahead, g, t := make([]float64, len(x)), slices.Clone(x), make([]float64, len(x)), 0
		limit := blownUp * e.scale(r.look(x).Loss)
		for frame, until := range o.Times {
			for ; t < until && (t%16 > 0 || parallel.Checkpoint(ctx) == nil); t++ {
				r.gradient(g, ahead)
				for j := range x {
					v[j] = e.Parameters.Step(v[j], g[j], 0)
					x[j] += v[j]
					ahead[j] = e.Parameters.Ahead(x[j], v[j])
				}
			}
			sight := r.look(x)
			if !(sight.Loss <= limit) || ctx.Err() != nil {
				return
			}
			o.Sights[frame][run] = sight
			if done := frames.Add(1); done%16 == 0 || e.Runs < 16 {
				progress(float64(done) / float64(e.Runs*len(o.Times)))
			}
		}
	})
	return o, err
}

// scale is the size of a loss that is no cause for alarm: that at the start, and that of the labels' noise.
func (e Experiment) scale(start float64) float64 {
	s := e.sketch()
	noise := make([]float64, len(s.levels))
	s.covariance(noise, make([]float64, len(noise)))
	return start + floats.Norm(noise, 1)
}

// rowRunner is SGD on the table itself. It shares nothing with the theory but the minimiser.
type rowRunner struct {
	*Fit
	batch   int
	epochs  bool
	random  *rand.Rand
	order   []int32
	next    int // the place in the order where the next batch starts
	weights []float64
	z       []float64
}

func (f *Fit) runner(e *Experiment) runner {
	r := &rowRunner{Fit: f, batch: e.Batch, epochs: e.Epochs, order: make([]int32, len(f.Target)), weights: make([]float64, f.width)}
	if f.Logistic {
		r.z = make([]float64, len(f.Target))
	}
	return r
}

func (r *rowRunner) begin(seed, run uint64) []float64 {
	r.random, r.next = rand.New(rand.NewPCG(seed, run)), 0
	for i := range r.order {
		r.order[i] = int32(i)
	}
	return make([]float64, r.width)
}

// gradient moves the standardising from the rows to the weights, so that it reads the rows as they stand.
func (r *rowRunner) gradient(dst, at []float64) {
	if !r.epochs || r.next+r.batch > len(r.order) {
		r.next = 0
	}
	count := len(r.scale)
	weights := floats.MulTo(r.weights[:count], r.scale, at[:count])
	offset, total := floats.Sum(at[count:])-floats.Dot(weights, r.centre), 0.0
	clear(dst)
	for range r.batch {
		other := r.next + r.random.IntN(len(r.order)-r.next)
		i := r.order[other]
		r.order[other], r.order[r.next] = r.order[r.next], i
		r.next++
		before, after := r.parts(int(i))
		slope := r.slope(floats.Dot(before, weights[:r.Skip])+floats.Dot(after, weights[r.Skip:])+offset, int(i)) / float64(r.batch)
		floats.AddScaled(dst[:r.Skip], slope, before)
		floats.AddScaled(dst[r.Skip:count], slope, after)
		total += slope
	}
	for j, scale := range r.scale {
		dst[j] = scale * (dst[j] - total*r.centre[j])
	}
	if r.Intercept {
		dst[count] = total
	}
	floats.AddScaled(dst, r.Ridge, at)
}

func (r *rowRunner) look(x []float64) (s Sight) {
	e := floats.SubTo(r.weights, x, r.best)
	s.Flat, s.Steep = floats.Dot(r.vectors[0], e), floats.Dot(r.vectors[len(r.vectors)-1], e)
	if r.Logistic {
		s.Loss = max(r.logisticLoss(x, r.predict(r.z, x))-r.least, 0)
		return s
	}
	for j, v := range r.vectors {
		along := floats.Dot(v, e)
		s.Loss += r.levels[j].Lambda * along * along / 2
	}
	return s
}
