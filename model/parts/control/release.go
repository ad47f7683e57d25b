package control

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/lqr"
	"rhoscope/dynamics/parallel"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

// Body is what a plant's states stand for.
type Body uint8

// The bodies.
const (
	Abstract Body = iota // numbers only
	Chain                // the masses' positions, then their velocities
	Carts                // the pendula's angles and their rates, then the carts' positions and theirs
)

// rates lists the states that are zero while the body is held still.
func (b Body) rates(n int) (rates []int) {
	for i := range n {
		if b == Chain && i >= n/2 || b == Carts && i/(n/4)%2 == 1 {
			rates = append(rates, i)
		}
	}
	return rates
}

// Rig lets a plant go under any gains. It does not change.
type Rig struct {
	*Setup
	Body      Body
	Regulator *lqr.Problem // the plant with its whole state in view
	// Closed returns the loop of some gains. With an observer its state goes on with the estimate's error.
	Closed func(ctx context.Context, gains *linalg.Matrix) *linalg.Matrix
}

// motion is the loop's state at each time of a release.
type motion [][]float64

// release is one start from which all gains are compared, with what the first and the best do from it.
type release struct {
	*Rig
	start       *linalg.Matrix
	times       []float64
	first, best motion
}

// playFrames is the most frames in which a run, and with it a release, is played.
const playFrames = 120

func motionBytes(n int) int { return 8 * (playFrames + 1) * 2 * n }

var releaseTask = task.Task[*Rig, *release]{
	Label: "letting the plant go",
	Needs: func(rig *Rig) int { return 2 * rig.Needs() },
	Keeps: func(_ *Rig, r *release) int { return r.bytes() },
	Run: func(job *task.Job[*release], rig *Rig) (*release, error) {
		n := rig.Plant.States()
		loop, err := rig.Regulator.At(job, rig.Regulator.Start)
		if err != nil {
			return nil, err
		}
		x, largest := loop.CostliestStart(rig.Body.rates(n)...)
		x.Scale(1 / x.At(0, largest))
		first, best := rig.Closed(job, rig.Start), rig.Closed(job, rig.Optimum)
		if err := parallel.Checkpoint(job); err != nil {
			return nil, err
		}
		r := &release{Rig: rig, start: x, times: rig.Plant.Times(rig.Body.Duration(job, rig.Regulator), playFrames)}
		if first.Rows() > n { // the estimate starts at zero, so its error is the state
			r.start = linalg.New(1, 2*n).Paste(0, 0, x).Paste(0, n, x)
		}
		r.first, r.best = r.under(first), r.under(best)
		return r, job.Err()
	},
}

func (r *release) bytes() int { return 2*r.Bytes() + 2*motionBytes(r.Plant.States()) }

func (r *release) under(loop *linalg.Matrix) motion {
	return r.Plant.Motion(loop, r.start, r.times[1], len(r.times))
}

// Duration is how long the body is watched for: about until the best regulator has settled it.
func (b Body) Duration(ctx context.Context, pr *lqr.Problem) float64 {
	settling := 6 / pr.Time.SlowestDecay(linalg.Poles(pr.Closed(ctx, pr.Optimum)))
	switch b {
	case Chain: // left alone it swings slowly
		return figure.RoundUpClosely(2 * settling)
	case Carts: // a tilt hardly stirs their slowest mode
		return settling / 2
	}
	return figure.RoundUpClosely(settling)
}

type motionKey struct {
	*release
	frame *Frame
}

var motionTask = task.Task[motionKey, motion]{
	Label: "letting the plant go",
	Quick: func(key motionKey) bool { return key.start.Cols() <= 20 },
	Needs: func(key motionKey) int { return 2 * key.Needs() },
	Keeps: func(key motionKey, _ motion) int { return key.bytes() + motionBytes(key.Plant.States()) },
	Run: func(job *task.Job[motion], key motionKey) (motion, error) {
		loop := key.Closed(job, key.frame.Gains)
		if err := parallel.Checkpoint(job); err != nil {
			return nil, err
		}
		return key.under(loop), nil
	},
}

// latest returns the motion under a frame's gains or, while that is not ready, under those of the
// latest landmark that is. Landmarks stay wanted as a run plays, so they get done on any plant.
func (r *release) latest(w *task.Work, frame *Frame) (m motion, iteration int) {
	for ; frame != nil && frame != r.First; frame = frame.landmark {
		if m, ready := motionTask.Get(w, motionKey{r, frame}); ready {
			return m, frame.Index
		}
	}
	return r.first, 0
}

// span is some neighbouring states.
type span struct{ from, count int }

func (s span) of(state []float64) []float64 { return state[s.from:][:s.count] }

// size is the largest of the states, which is +Inf once they have overflowed.
func (s span) size(state []float64) float64 {
	if slices.ContainsFunc(s.of(state), math.IsNaN) {
		return math.Inf(1)
	}
	return floats.Norm(s.of(state), math.Inf(1))
}

// reach is the largest that some states get under the first gains or the best.
func (r *release) reach(s span) float64 {
	reach := 1e-100
	for _, state := range slices.Concat(r.first, r.best) {
		reach = max(reach, min(s.size(state), 1e100))
	}
	return reach
}

// telling is the moment at which some states, under the first gains, are furthest beyond all that
// they have still to do under the best.
func (r *release) telling(s span) int {
	beyond, left := make([]float64, len(r.times)), 0.0
	for i := range slices.Backward(beyond) {
		left = max(left, s.size(r.best[i]))
		beyond[i] = s.size(r.first[i]) - left
	}
	return floats.MaxIdx(beyond)
}
