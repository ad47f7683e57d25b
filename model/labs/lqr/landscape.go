package lqr

import (
	"cmp"
	"math"

	"rhoscope/dynamics/descent"
	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/lqr"
	"rhoscope/dynamics/plant"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/control"
	"rhoscope/model/task"
)

var sliceTask = task.Task[*solved, *control.Slice]{
	Label: "surveying the cost",
	Needs: func(s *solved) int { return s.setup.Needs() },
	Keeps: func(s *solved, _ *control.Slice) int { return s.setup.Bytes() },
	Run: func(job *task.Job[*control.Slice], s *solved) (*control.Slice, error) {
		slice, f := sliceOf(s), s.setup.Objective()
		// Magnify a narrow valley, until the stable gains fill a fair part of the height.
		for halvings := 0; halvings < 30 && s.Inputs()*s.States() > 2; halvings++ {
			above, _ := f.Cost(job, slice.At(1, 0.2))
			below, _ := f.Cost(job, slice.At(1, -0.2))
			if min(above, below) < math.Inf(1) {
				break
			}
			slice.V.Scale(0.5)
		}
		return slice, job.Err()
	},
}

// sliceOf returns the plane of the start, the optimum and the first gradient, in units of the
// distance from the start to the optimum; or, for a gain with one or two entries, those entries.
func sliceOf(solved *solved) *control.Slice {
	pr, objective, needs := solved.Problem, solved.setup.Objective, solved.setup.Needs()
	rows, cols := pr.Start.Dims()
	unit := func(index int) *linalg.Matrix {
		e := linalg.New(rows, cols)
		if index < rows*cols {
			e.Set(index/cols, index%cols, 1)
		}
		return e
	}
	way := pr.Optimum.Clone().Add(-1, pr.Start)
	length := cmp.Or(way.Norm(), pr.Optimum.Norm(), 1)
	if rows*cols <= 2 {
		s := &control.Slice{Plane: descent.Plane{Origin: linalg.New(rows, cols), U: unit(0), V: unit(1)}, Objective: objective, Needs: needs}
		x, y := s.Project(pr.Optimum)
		s.X = figure.Axis{Label: "K₁", Min: x - 1.3*length, Max: x + 1.4*length}
		s.Y = figure.Axis{Label: "K₂", Min: y - 1.3*length, Max: y + 1.4*length}
		return s
	}
	if way.Norm() == 0 {
		way = unit(0).Scale(length)
	}
	var across *linalg.Matrix
	for _, across = range []*linalg.Matrix{pr.InitialGradient.Clone().Scale(-1), unit(0), unit(1)} {
		size := across.Norm()
		if across.Add(-across.Dot(way)/way.Dot(way), way).Norm() > 1e-6*size {
			break
		}
	}
	return &control.Slice{
		Plane:     descent.Plane{Origin: pr.Start, U: way, V: across.Scale(length / across.Norm())},
		X:         figure.Axis{Label: "towards K*", Min: -0.25, Max: 1.75},
		Y:         figure.Axis{Label: "across", Min: -0.6, Max: 0.8},
		Objective: objective, Needs: needs,
	}
}

func drawLandscape(w *task.Work, p problem, r model.Request) figure.Figure {
	s, whole := p.solved(w), p.History(w)
	if s == nil || whole == nil {
		return figure.Figure{Title: "cost landscape", Notice: control.Solving}
	}
	slice, ready := sliceTask.Get(w, s)
	if !ready {
		return figure.Figure{Title: "cost landscape"}
	}
	h := whole.Until(r.Playhead)
	f := control.Landscape(w, "cost landscape", slice, "f = f(K₀)", s.InitialCost)
	f.Add(slice.Path(h)...)
	startX, startY := slice.Project(s.Start)
	bestX, bestY := slice.Project(s.Optimum)
	f.Labels = []figure.Label{
		{Text: "K*", X: bestX, Y: bestY, Role: figure.Third},
		{Text: "K₀", X: startX, Y: startY, Side: figure.Left},
	}
	f.Stats = []figure.Stat{{Label: "‖K − K*‖", Value: math.Sqrt(h.Points[h.Last()].DistanceSquared), Role: figure.Main}}
	if s.Optimum.Norm() > 0 {
		f.Stats[0] = figure.Stat{Label: "‖K − K*‖/‖K*‖", Value: gainError(h), Role: figure.Main}
	}
	f.Stats = append(f.Stats, control.SmallGain("K", h.Final().Gains, figure.Main)...)
	f.Stats = append(f.Stats, control.SmallGain("K*", s.Optimum, figure.Third)...)
	switch entries := s.Inputs() * s.States(); {
	case entries == 1:
		f.Y.Label, f.Y.Ticks = "", []figure.Tick{{}}
		f.Stats = append(f.Stats, figure.Remark("K is one number"))
	case entries > 2:
		f.Stats = append(f.Stats, figure.Remark("slice of "+figure.Exact(float64(entries))+" dimensions"))
	}
	return f
}

// nonconvexSlice is the gains [−1 x; y −1] on the plant of appendix D.1.
var nonconvexSlice = &control.Slice{
	Plane: descent.Plane{
		Origin: linalg.Identity(2).Scale(-1),
		U:      linalg.FromRows([][]float64{{0, 1}, {0, 0}}),
		V:      linalg.FromRows([][]float64{{0, 0}, {1, 0}}),
	},
	X:         figure.Axis{Label: "x", Min: -1, Max: 2.5},
	Y:         figure.Axis{Label: "y", Min: -0.5, Max: 2.5},
	Objective: func() descent.Objective { return lqr.NewLoop(plant.Nonconvex()) },
}

func nonconvexCost(w *task.Work, x, y float64) float64 {
	cost, _ := nonconvexSlice.Objective().Cost(w.Context(), nonconvexSlice.At(x, y))
	return cost
}

func drawNonconvex(w *task.Work, _ problem, _ model.Request) figure.Figure {
	const end = 1.8
	atEnd := nonconvexCost(w, end, 0)
	f := control.Landscape(w, "not convex: K = [−1 x; y −1]", nonconvexSlice, "f = f(K₁)", atEnd)
	f.Add(
		figure.Segment("", end, 0, 0, end, figure.Main),
		figure.Series{Kind: figure.Marks, Role: figure.Main, X: []float64{end, 0}, Y: []float64{0, end}},
		figure.Point("", end/2, end/2, figure.Diamond, figure.Second),
	)
	f.Labels = []figure.Label{{Text: "K₁", X: end, Y: 0, Role: figure.Main}, {Text: "K₂", X: 0, Y: end, Side: figure.Left, Role: figure.Main}}
	f.Stats = []figure.Stat{
		{Label: "f at K₁, K₂", Value: atEnd, Role: figure.Main},
		{Label: "midway", Value: nonconvexCost(w, end/2, end/2), Role: figure.Second},
	}
	return f
}
