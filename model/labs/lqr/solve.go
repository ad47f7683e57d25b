package lqr

import (
	"context"
	"math"
	"slices"
	"sync"

	"rhoscope/dynamics/descent"
	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/lqr"
	"rhoscope/model"
	"rhoscope/model/parts/control"
	"rhoscope/model/task"
)

// solved is a plant with its start and its optimum.
type solved struct {
	*lqr.Problem
	setup *control.Setup
	rig   *control.Rig
}

var solveTask = task.Task[control.Source, *solved]{
	Label: "solving the Riccati equation",
	Needs: func(source control.Source) int { return 2 * control.LoopBytes(source.States()) },
	Keeps: func(_ control.Source, s *solved) int { return s.setup.Bytes() },
	Run: func(job *task.Job[*solved], source control.Source) (*solved, error) {
		pr, err := lqr.NewProblem(job, source.Plant())
		if err != nil {
			return nil, control.PlantError(err)
		}
		objective := func() descent.Objective { return lqr.NewLoop(pr.Plant) }
		setup := control.NewSetup(pr.Plant, &pr.Ends, objective, inspector(pr, source.Body()))
		return &solved{pr, setup, &control.Rig{Setup: setup, Body: source.Body(), Regulator: pr, Closed: pr.Closed}}, nil
	},
}

// inspector returns the function that finds the poles of a gain, and its response to the start
// that costs most under the first gain, over a time in which the optimal loop settles.
func inspector(pr *lqr.Problem, body control.Body) func(*linalg.Matrix) *control.View {
	const points = 240
	var (
		once  sync.Once
		start *linalg.Matrix
		state int
		times []float64
	)
	ctx := context.Background() // a view is kept, so it is never left half done
	prepare := func() {
		at, _ := pr.At(ctx, pr.Start) // the start is known to stabilise
		start, state = at.CostliestStart()
		times = pr.Times(body.Duration(ctx, pr), points)
	}
	return func(K *linalg.Matrix) *control.View {
		once.Do(prepare)
		F := pr.Closed(ctx, K)
		view := &control.View{Poles: [][]complex128{linalg.Poles(F)}, Times: times, State: state}
		for _, x := range pr.Motion(F, start, times[1], len(times)) {
			view.Response = append(view.Response, x[state])
		}
		return view
	}
}

func (p problem) solved(w *task.Work) *solved {
	s, _ := solveTask.Get(w, p.source)
	return s
}

func (p problem) Setup(w *task.Work) *control.Setup {
	if s := p.solved(w); s != nil {
		return s.setup
	}
	return nil
}

func rig(w *task.Work, p problem) *control.Rig {
	if s := p.solved(w); s != nil {
		return s.rig
	}
	return nil
}

type runKey struct {
	*solved
	lqr.Settings
}

var runTask = task.Task[runKey, *control.History]{
	Label: "descending",
	Needs: func(key runKey) int {
		if key.Algorithm == lqr.RandomSearch {
			return key.setup.Needs() + control.SamplingBytes(key.States()) + control.RunBytes(key.Iterations)
		}
		return key.setup.Needs() + control.RunBytes(key.Iterations)
	},
	Keeps: func(_ runKey, h *control.History) int { return h.Bytes() },
	Run: func(job *task.Job[*control.History], key runKey) (*control.History, error) {
		return control.Record(job, key.setup, key.Iterations, func(visit func(descent.Iterate)) (descent.Stop, error) {
			return key.Run(job, key.Settings, visit)
		})
	},
}

func (p problem) History(w *task.Work) *control.History {
	key := runKey{p.solved(w), p.settings}
	if key.solved == nil {
		return nil
	}
	if key.Algorithm != lqr.RandomSearch {
		key.Sampling = lqr.Sampling{}
	}
	h, _ := runTask.Get(w, key)
	return h
}

func gains() []model.Value[problem] {
	return slices.Concat(
		[]model.Value[problem]{control.OfRun[problem]("gain_error", "‖K − K*‖/‖K*‖ at the end of the run", func(_ *task.Work, h *control.History) float64 {
			if h.FinalGains() == nil {
				return math.NaN()
			}
			return gainError(h)
		})},
		control.Gains[problem]("K", "gain", func(_ *control.Setup, K *linalg.Matrix) *linalg.Matrix { return K }),
	)
}

// gainError is the latest gain's distance from the optimal one, as a share of that.
func gainError(h *control.History) float64 {
	if squared := h.Points[h.Last()].DistanceSquared; squared > 0 {
		return math.Sqrt(squared) / h.Optimum.Norm()
	}
	return 0
}
