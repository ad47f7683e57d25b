package lqg

import (
	"context"
	"math"

	"rhoscope/dynamics/descent"
	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/lqg"
	"rhoscope/dynamics/lqr"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/control"
	"rhoscope/model/task"
)

type startKey struct {
	source control.Source
	entry  float64
}

// solved is a plant with its start and its optimum.
type solved struct {
	*lqg.Problem
	setup *control.Setup
	rig   *control.Rig
	slice *control.Slice // the gains (aK*, bL*)
}

var solveTask = task.Task[startKey, *solved]{
	Label: "solving the Riccati equations",
	Needs: func(key startKey) int { return 4 * control.LoopBytes(key.source.States()) },
	Keeps: func(_ startKey, s *solved) int { return 2 * s.setup.Bytes() },
	Run: func(job *task.Job[*solved], key startKey) (*solved, error) {
		pr, err := lqg.NewProblem(job, key.source.Plant(), key.entry)
		if err != nil {
			return nil, control.PlantError(err)
		}
		objective := func() descent.Objective { return lqg.NewLoop(pr.Plant) }
		inspect := func(gains *linalg.Matrix) *control.View {
			controller, observer := lqg.Halves(context.Background(), pr.Plant, gains) // a view is kept, so it is never left half done
			return &control.View{Poles: [][]complex128{linalg.Poles(controller), linalg.Poles(observer)}}
		}
		closed := func(ctx context.Context, gains *linalg.Matrix) *linalg.Matrix {
			return lqg.Closed(ctx, pr.Plant, gains)
		}
		K, L := lqg.Split(pr.Plant, pr.Optimum)
		setup := control.NewSetup(pr.Plant, &pr.Ends, objective, inspect)
		rig := &control.Rig{Setup: setup, Body: key.source.Body(), Regulator: pr.Regulator, Closed: closed}
		return &solved{pr, setup, rig, &control.Slice{
			Plane: descent.Plane{
				Origin: linalg.New(pr.Optimum.Dims()),
				U:      lqg.Join(K, linalg.New(L.Dims())),
				V:      lqg.Join(linalg.New(K.Dims()), L),
			},
			X:         figure.Axis{Label: "K/K*", Min: -0.5, Max: 2.5},
			Y:         figure.Axis{Label: "L/L*", Min: -0.5, Max: 2},
			Objective: objective, Needs: setup.Needs(),
		}}, nil
	},
}

func (p problem) solved(w *task.Work) *solved {
	s, _ := solveTask.Get(w, p.start)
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
	iterations int
	step       float64
}

var runTask = task.Task[runKey, *control.History]{
	Label: "descending",
	Needs: func(key runKey) int { return key.setup.Needs() + control.RunBytes(key.iterations) },
	Keeps: func(_ runKey, h *control.History) int { return h.Bytes() },
	Run: func(job *task.Job[*control.History], key runKey) (*control.History, error) {
		return control.Record(job, key.setup, key.iterations, func(visit func(descent.Iterate)) (descent.Stop, error) {
			return key.Run(job, key.iterations, key.step, visit)
		})
	},
}

func (p problem) History(w *task.Work) (h *control.History) {
	if s := p.solved(w); s != nil {
		h, _ = runTask.Get(w, runKey{s, p.iterations, p.step})
	}
	return h
}

// contrastIterations is the length of the LQR run that the figure of dominance compares with.
const contrastIterations = 25

var contrastTask = task.Task[*solved, *control.History]{
	Label: "descending with the state in view",
	Needs: func(s *solved) int { return control.LoopBytes(s.States()) },
	Keeps: func(_ *solved, h *control.History) int { return h.Bytes() },
	Run: func(job *task.Job[*control.History], s *solved) (*control.History, error) {
		pr := s.Regulator
		return control.Record(job, control.NewSetup(pr.Plant, &pr.Ends, nil, nil), contrastIterations, func(visit func(descent.Iterate)) (descent.Stop, error) {
			return pr.Run(job, lqr.Settings{Iterations: contrastIterations}, visit)
		})
	},
}

// scaled is the cost at the gains (aK*, bL*).
type scaled struct{ cost, gradientSquared float64 }

func (s *solved) scaled(job *task.Job[[]scaled], a, b float64) (scaled, error) {
	f := s.setup.Objective()
	cost, err := f.Cost(job, s.slice.At(a, b))
	if err != nil || !(cost < math.Inf(1)) {
		return scaled{cost, math.NaN()}, err
	}
	gradient, err := f.Gradient(job)
	if err != nil {
		return scaled{}, err
	}
	return scaled{cost, gradient.Dot(gradient)}, nil
}

// rayKey names count points on the way from (aK*, bL*) to the origin, each a tenth of the last.
type rayKey struct {
	*solved
	a, b  float64
	count int
}

var rayTask = task.Task[rayKey, []scaled]{
	Label: "measuring the cost",
	Needs: func(key rayKey) int { return key.setup.Needs() },
	Keeps: func(key rayKey, _ []scaled) int { return key.setup.Bytes() },
	Run: func(job *task.Job[[]scaled], key rayKey) (points []scaled, err error) {
		points = make([]scaled, key.count)
		for i := 0; i < key.count && err == nil; i++ {
			points[i], err = key.scaled(job, key.a*math.Pow10(-i), key.b*math.Pow10(-i))
		}
		return points, err
	},
}

func scaledValue(name, help string, pick func(scaled) float64) model.Value[problem] {
	return model.Value[problem]{Name: name, Help: help, Args: []string{"a", "b"}, At: func(w *task.Work, p problem, args []float64) float64 {
		if s := p.solved(w); s != nil && !math.IsNaN(args[0]+args[1]) {
			if points, ready := rayTask.Get(w, rayKey{s, args[0], args[1], 1}); ready {
				return pick(points[0])
			}
		}
		return math.NaN()
	}}
}
