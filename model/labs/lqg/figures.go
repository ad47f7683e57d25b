package lqg

import (
	"math"
	"slices"

	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/lqg"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/control"
	"rhoscope/model/task"
)

var figures = []model.Figure[problem]{
	{
		Name: "gap", Summary: "the gap to the optimum of the separation principle at each iteration", Animated: true,
		Lesson: "The controller sees only y = Cx + v. An observer with the gain L estimates the state, and u = −Kx̂. " +
			"The cost f(K, L) is the steady mean of x′Qx + u′Ru, and two Riccati equations, one for each gain, give its least value f*.\n\n" +
			"Here both gains move together along the gradient of Lemma 8.1, and the gap is (f − f*)/(f₀ − f*). " +
			"From near the origin it first stays at 1, on the plateau of a saddle. A fixed step shows the plateau best, since backtracking doubles its step across it.",
		Draw: func(w *task.Work, p problem, r model.Request) figure.Figure {
			return control.Gap("gap to the optimum", p.History(w), r)
		},
	},
	{
		Name: "dominance", Summary: "the squared gradient against the distance from the optimal cost, beside LQR", Animated: true,
		Lesson: "A cost is gradient dominant when ‖∇f‖² ≥ 2μ(f − f*) for some μ > 0, so that every point lies above one line of slope 1. " +
			"LQR on the same plant does, and that is why descent on it converges linearly.\n\n" +
			"LQG on a stable plant does not. As both gains shrink to zero the gradient vanishes while the cost stays far above f*, " +
			"so the points drop straight down through any such line (section 8.4).",
		Draw: drawDominance,
	},
	{
		Name: "landscape", Summary: "level sets of the cost between the origin and the optimum, with the run's path", Animated: true,
		Lesson: "This is the slice of the gains (aK*, bL*), with the optimum at (1, 1). The path is the run's shadow on it. " +
			"A run often ends far from (1, 1), on other gains that cost almost as little.\n\n" +
			"With K = 0 the controller does nothing, and with L = 0 it knows nothing. So on a stable plant the cost is the same along both axes, " +
			"and the origin, where they cross, is a saddle. Near it the cost changes like the product ab.",
		Draw: drawLandscape,
	},
	{
		Name: "poles", Summary: "the poles of the controller and of the observer as the gains change", Animated: true,
		Lesson: "The closed loop has the poles of A − BK, which say how fast the state is brought back, and those of A − LC, " +
			"which say how fast the estimate catches up. The cost is finite while all lie left of the red line.\n\n" +
			"The cost depends only on what the controller does from y to u, and several pairs of gains can do the same. " +
			"So a run may reach the optimal cost with its poles shared out differently between the two.",
		Draw: func(w *task.Work, p problem, r model.Request) figure.Figure {
			return control.Poles(w, p.History(w), r, "A−BK", "A−LC")
		},
	},
	control.MotionFigure(rig, "The noise is left out. The observer starts from the estimate zero, so the controller can push only as the estimate, in orange on the masses, catches up."),
}

func drawDominance(w *task.Work, p problem, r model.Request) figure.Figure {
	var behind []figure.Series
	if s := p.solved(w); s != nil {
		if contrast, _ := contrastTask.Get(w, s); contrast != nil {
			behind = append(behind, control.DominanceCurve("LQR", figure.Third, contrast))
		}
		if points, ready := rayTask.Get(w, rayKey{s, 1e-3, 1e-3, 6}); ready && points[5].cost < math.Inf(1) {
			ray := figure.Series{Name: "K, L → 0", Role: figure.Second}
			for _, point := range points {
				ray.Append(point.cost-s.OptimalCost, point.gradientSquared)
			}
			behind = append(behind, ray)
		}
	}
	return control.Dominance("LQG", p.History(w), r, behind...)
}

func drawLandscape(w *task.Work, p problem, r model.Request) figure.Figure {
	s, whole := p.solved(w), p.History(w)
	if s == nil || whole == nil {
		return figure.Figure{Title: "cost landscape", Notice: control.Solving}
	}
	h := whole.Until(r.Playhead)
	f := control.Landscape(w, "cost landscape", s.slice, "f = f₀", s.InitialCost)
	for i, ring := range f.Series { // a level has several branches here, which crowd a low pane
		if ring.Priority == figure.Detail {
			f.Series[i].Priority = figure.Finest
		}
	}
	f.Add(s.slice.Path(h)...)
	f.Labels = []figure.Label{{Text: "optimum", X: 1, Y: 1, Role: figure.Third}}
	if at, ready := rayTask.Get(w, rayKey{s, 0, 0, 1}); ready && at[0].gradientSquared == 0 && s.setup.Measurable(at[0].cost) {
		f.Labels = append(f.Labels, figure.Label{Text: "saddle", Side: figure.Below})
	}
	if a, exists := s.twin(); exists {
		f.Add(figure.Point("", a, 1/a, figure.Ring, figure.Third))
		f.Labels = append(f.Labels, figure.Label{Text: "twin", X: a, Y: 1 / a, Role: figure.Third})
	}
	f.Stats = []figure.Stat{
		h.RatioStat(),
		{Label: "from (K*, L*)", Value: math.Sqrt(h.Points[h.Last()].DistanceSquared)},
	}
	K, L := lqg.Split(s.Plant, h.Final().Gains)
	f.Stats = slices.Concat(f.Stats, control.SmallGain("K", K, figure.Main), control.SmallGain("L", L, figure.Second))
	f.Stats = append(f.Stats, figure.Remark("the path is a shadow on this slice"))
	return f
}

// twin finds the other optimum (aK*, L*/a) of a plant with one state, at which BK and LC change places.
func (s *solved) twin() (a float64, exists bool) {
	if s.States() > 1 {
		return 0, false
	}
	K, L := lqg.Split(s.Plant, s.Optimum)
	a = linalg.Product(L, s.C).At(0, 0) / linalg.Product(s.B, K).At(0, 0)
	return a, model.Finite(a, 1/a) && math.Abs(a-1) > 0.1
}
