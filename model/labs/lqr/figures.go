package lqr

import (
	"fmt"
	"slices"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/control"
	"rhoscope/model/task"
)

var runFigures = []model.Figure[problem]{
	{
		Name: "gap", Summary: "the gap to the Riccati optimum at each iteration", Animated: true,
		Lesson: "The cost f(K) is the expected total of x′Qx + u′Ru under u = −Kx, and the Riccati equation gives its least value f*. " +
			"The gap is (f − f*)/(f(K₀) − f*): 1 at the start and 0 at the optimum.\n\n" +
			"On this log scale a straight line is linear convergence, with the same number of iterations for each digit. " +
			"A run often drops steeply first, off the cliff on which it starts, and only then settles to such a line. " +
			"The cost is not convex, and still the gap stays under one (Theorems 6.1 to 6.4 and 7.1). The iterations a digit are those of the later half. " +
			"Pin a run to compare another with it.",
		Draw: func(w *task.Work, p problem, r model.Request) figure.Figure {
			return control.Gap("gap to the optimum, "+algorithms[p.settings.Algorithm].name, p.History(w), r)
		},
	},
	{
		Name: "poles", Summary: "the poles of the closed loop as the gain changes", Animated: true,
		Lesson: "The poles are the eigenvalues of A − BK. The cost is finite while all of them lie left of the red line or, " +
			"in discrete time, inside the red circle, and it grows without bound as one nears that boundary.\n\n" +
			"So a method that only lowers the cost can never leave the stable set; only a step that is too long jumps out of it. " +
			"Faint dots mark where the poles have been.",
		Draw: func(w *task.Work, p problem, r model.Request) figure.Figure {
			return control.Poles(w, p.History(w), r, "now")
		},
	},
	{
		Name: "response", Summary: "how the plant settles under the present gain", Animated: true,
		Lesson: "The plant is released from the state of length 1 that costs most under the first gain: the top eigenvector of P, " +
			"where x′Px is the cost to go. The curves follow the largest entry of that state.\n\n" +
			"Most of the difference between a poor gain and the best one is usually in such a slow, lightly damped motion.",
		Draw: drawResponse,
	},
	{
		Name: "landscape", Summary: "level sets of the cost, with the run's path", Animated: true,
		Lesson: "Gains have many entries, so this is a slice: the plane that holds the start K₀, the optimum K* and the gradient at K₀. " +
			"The path is the run's shadow on that plane, so it may cross shaded ground that the run never touches. A gain with two entries (one mass) is shown whole, and then paths cross the level sets truly.\n\n" +
			"The cost rises to infinity at the edge of the shaded, unstable gains. The coloured curve encloses the gains that cost less than the start; " +
			"the constants of the theorems are worst cases over that set.",
		Draw: drawLandscape,
	},
	{
		Name: "nonconvex", Summary: "a slice on which neither the stable set nor the cost is convex",
		Lesson: "This is the example of appendix D.1, whatever the knobs say: A = 0, B = −I, and gains K = [−1 x; y −1], which stabilise when xy < 1.\n\n" +
			"The ends of the segment cost the same, and its midpoint costs more, which no convex function allows. " +
			"Move the ends out beyond 2 and the midpoint is not even stable.",
		Draw: drawNonconvex,
	},
	{
		Name: "dominance", Summary: "the squared gradient against the distance from the optimal cost", Animated: true,
		Lesson: "A cost is gradient dominant when ‖∇f‖² ≥ 2μ(f − f*) for some μ > 0: the ground is never flat far above the bottom. " +
			"That alone makes descent converge linearly, and it holds for LQR (6.18).\n\n" +
			"The run moves from the upper right to the lower left. The dotted line of slope 1 is the least ratio met so far.",
		Draw: func(w *task.Work, p problem, r model.Request) figure.Figure {
			return control.Dominance("run", p.History(w), r)
		},
	},
	control.MotionFigure(rig, "The start is the one that costs most under the first gain, with masses and carts held still."),
}

func drawResponse(w *task.Work, p problem, r model.Request) figure.Figure {
	f := figure.Figure{Title: "response", X: figure.Axis{Label: "t", Whole: p.source.Discrete()}, Notice: control.Solving}
	h := p.History(w)
	if h == nil {
		return f
	}
	scene := h.Until(r.Playhead).Scene(w)
	if scene.Now == nil || scene.First == nil || scene.Best == nil {
		f.Notice = "simulating…"
		return f
	}
	curve := func(name string, role figure.Role, view *control.View) figure.Series {
		return figure.Series{Name: name, Role: role, X: view.Times, Y: view.Response}
	}
	known := slices.Concat(scene.First.Response, scene.Best.Response, []float64{0})
	f.Title, f.Notice = "response, costliest start", ""
	f.X.Max = scene.Now.Times[len(scene.Now.Times)-1]
	f.Y = figure.Axis{Label: fmt.Sprintf("state %d", scene.Now.State+1)}
	f.Y = control.Snug(f.Y, slices.Min(known), slices.Max(known))
	f.Add(curve("start", figure.Guide, scene.First), curve("optimum", figure.Third, scene.Best).Dash(), curve("now", figure.Main, scene.Now).Pin())
	cost := h.Points[scene.Index].Cost
	f.Stats = []figure.Stat{
		{Label: "f", Value: cost, Role: figure.Main},
		{Label: "start", Value: h.InitialCost},
		{Label: "optimum", Value: h.OptimalCost, Role: figure.Third},
		figure.Remark(fmt.Sprintf("iteration %d", scene.Index)),
	}
	return f
}
