package control

import (
	"math"
	"sort"
	"time"

	"gonum.org/v1/gonum/stat"

	"rhoscope/dynamics/descent"
	"rhoscope/dynamics/linalg"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

// History is a run so far. A published History does not change.
type History struct {
	*Setup
	Stop    descent.Stop
	Planned int      // the iterations that were asked for
	Points  []Point  // one for each iterate, the start first
	Frames  []*Frame // the iterates whose gains were kept: all the early ones, and the last once the run has stopped
}

// Point is the numbers of one iterate.
type Point struct {
	Cost, GradientSquared, Step float64
	Time                        float64 // the sum of the steps so far
	DistanceSquared             float64 // from the optimal gains
	LeastDominance              float64 // the least ‖∇f‖²/(f − f*) so far, or +Inf
}

const (
	frameEntries = 1 << 16 // about the entries of all the gains kept while the iteration grows by a factor e
	publishEvery = time.Second / 30
	// A gap under this share of the optimal cost has too few digits for ratios and rates.
	measurable = descent.Tolerance
)

// Record makes a run and publishes its history as it grows.
func Record(job *task.Job[*History], setup *Setup, planned int, run func(visit func(descent.Iterate)) (descent.Stop, error)) (*History, error) {
	var (
		h         = History{Setup: setup, Planned: planned}
		spacing   = max(1./256, float64(setup.Start.Rows()*setup.Start.Cols())/frameEntries)
		last      descent.Iterate
		point     = Point{LeastDominance: math.Inf(1)}
		miss      linalg.Matrix
		published time.Time
		err       error
	)
	h.Stop, err = run(func(it descent.Iterate) {
		last = it
		point.Cost, point.GradientSquared, point.Step, point.Time = it.Cost, it.GradientSquared, it.Step, point.Time+it.Step
		point.DistanceSquared = miss.Copy(it.X).Add(-1, setup.Optimum).Dot(&miss)
		if setup.Measurable(it.Cost) {
			point.LeastDominance = min(point.LeastDominance, it.GradientSquared/(it.Cost-setup.OptimalCost))
		}
		h.Points = append(h.Points, point)
		if it.Index == 0 {
			h.Frames = append(h.Frames, setup.First)
		} else if float64(it.Index) >= float64(h.Final().Index)*(1+spacing) {
			h.keep(it)
		}
		if time.Since(published) >= publishEvery {
			partial := h // later appends do not touch what it holds
			job.Publish(&partial, float64(it.Index)/float64(max(planned, 1)))
			published = time.Now()
		}
	})
	if err != nil {
		return nil, err
	}
	if h.Final().Index != h.Last() {
		h.keep(last)
	}
	return &h, nil
}

func (h *History) keep(it descent.Iterate) {
	h.Frames = append(h.Frames, h.Final().next(it.Index, it.X.Clone()))
}

// Measurable reports whether a cost is finite and far enough above the optimum for the
// difference to have digits.
func (s *Setup) Measurable(cost float64) bool {
	return cost-s.OptimalCost > measurable*s.OptimalCost && cost <= math.MaxFloat64
}

// Last is the number of the latest iterate.
func (h *History) Last() int { return len(h.Points) - 1 }

// Final is the latest frame.
func (h *History) Final() *Frame { return h.Frames[len(h.Frames)-1] }

// FinalGains are the gains at the end of a run, or nil if it has not ended or left the stable set.
func (h *History) FinalGains() *linalg.Matrix {
	if h.Stop == descent.Running || h.Stop == descent.Unstable {
		return nil
	}
	return h.Final().Gains
}

// GapAt is the relative gap of an iterate.
func (h *History) GapAt(iteration int) float64 { return h.Gap(h.Points[iteration].Cost) }

// Converged reports whether the latest iterate has the optimal cost, to round-off. Where the start
// nearly had it too, the run must also have closed its gap, or have nothing left that it can measure.
func (h *History) Converged() bool {
	return h.Reached(h.Points[h.Last()].Cost) && (h.Stop == descent.Converged || !(h.GapAt(h.Last()) > 1e-6))
}

// Until returns the history as it was at a playhead.
func (h *History) Until(playhead int) *History {
	if playhead >= h.Last() {
		return h
	}
	past := *h
	past.Stop, past.Points = descent.Running, h.Points[:playhead+1]
	past.Frames = h.Frames[:sort.Search(len(h.Frames), func(i int) bool { return h.Frames[i].Index > playhead })]
	return &past
}

// extent is the end of an axis of iterations. It grows in jumps while the run streams in.
func (h *History) extent() int {
	if h.Stop == descent.Running {
		return min(h.Planned, int(figure.RoundUp(float64(h.Last()+50))))
	}
	return h.Last()
}

// spread returns at most about count whole numbers from first to last, both included.
func spread(first, last, count int) []int {
	var picks []int
	for k := first; k < last; k += (last-first)/count + 1 {
		picks = append(picks, k)
	}
	return append(picks, last)
}

// Trend is the straight line through the logarithm of the gap, over the later half of the
// iterates whose gap can be measured. Its numbers are NaN when there are too few.
type Trend struct {
	PerIteration, PerTime float64 // the gap falls like exp(−PerIteration·k) and exp(−PerTime·t)
	Straightness          float64 // R² against the iterations: 1 for a straight line
}

// Trend fits the line.
func (h *History) Trend() Trend {
	end := sort.Search(len(h.Points), func(k int) bool { return !h.Measurable(h.Points[k].Cost) }) - 1
	if end < 4 {
		return Trend{math.NaN(), math.NaN(), math.NaN()}
	}
	var ks, times, logs []float64
	for _, k := range spread(end/2, end, 500) {
		ks, times, logs = append(ks, float64(k)), append(times, h.Points[k].Time), append(logs, -math.Log(h.GapAt(k)))
	}
	offset, perIteration := stat.LinearRegression(ks, logs, nil, false)
	_, perTime := stat.LinearRegression(times, logs, nil, false)
	return Trend{perIteration, perTime, stat.RSquared(ks, logs, nil, offset, perIteration)}
}

// PerDecade is how many iterations take the gap down by a factor of ten, or NaN if it is not falling.
func (t Trend) PerDecade() float64 {
	if t.PerIteration > 0 {
		return math.Ln10 / t.PerIteration
	}
	return math.NaN()
}

// playSteps is the playhead's last step. It goes on after a short run, while the plant comes to rest.
func (h *History) playSteps() int { return max(h.Last(), playFrames-1) }

// Timeline lets the playhead run through a lab's history in a few seconds.
func Timeline[P Subject](w *task.Work, p P) model.Timeline {
	steps := 1
	if h := p.History(w); h != nil {
		steps = h.playSteps()
	}
	return model.Timeline{Steps: steps, PerFrame: 1 + steps/playFrames}
}
