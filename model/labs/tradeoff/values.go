package tradeoff

import (
	"math"

	"rhoscope/dynamics"
	"rhoscope/dynamics/front"
	"rhoscope/model"
	"rhoscope/model/parts/declare"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

type value = model.Value[problem]

func bound(name, help string, of func(c dynamics.Class, ts float64) float64) value {
	return value{Name: name, Help: help, Unfit: needsQuadratic, Of: func(_ *task.Work, p problem) float64 { return of(p.class(), p.ts) }}
}

func ofBest(name, help string, of func(front.Design) float64) value {
	return value{Name: name, Help: help, Of: func(w *task.Work, p problem) float64 {
		if best, ready := p.best(w); ready {
			return of(best)
		}
		return math.NaN()
	}}
}

func ofTuning(name, help string, tuning dynamics.Tuning) value {
	return value{Name: name, Help: help, OnRequest: !tuning.IsFamily(), Unfit: needsQuadratic,
		Of: func(w *task.Work, p problem) float64 { return p.tunedJ(w, tuning) }}
}

var values = []value{
	bound("J_upper", "most J that a method with a settling time of at most ts can have (Theorem 3.1)", dynamics.Class.Upper),
	bound("J_max_lower", "floor under J_max for a settling time of exactly ts (Theorems 3.2 and 3.4)",
		func(c dynamics.Class, ts float64) float64 { return c.LowerExact(ts).Max }),
	bound("J_min_lower", "floor under J_min, and so under J on any spectrum, for a settling time of exactly ts",
		func(c dynamics.Class, ts float64) float64 { return c.LowerExact(ts).Min }),
	bound("J_floor", "floor under J for a settling time of at most ts, and so under J_best (Theorem 3.2)",
		func(c dynamics.Class, ts float64) float64 { return c.Lower(ts).Min }),
	ofBest("J_best", "least J on this spectrum with a settling time of at most ts; with functions smooth, least J_tight with that time proved",
		func(d front.Design) float64 { return d.J }),
	ofBest("alpha", "step size of that best design; PyTorch's lr, with full batches unless the noise is minibatch", func(d front.Design) float64 { return d.Method.Alpha }),
	ofBest("beta", "its momentum", func(d front.Design) float64 { return d.Method.Beta }),
	ofBest("gamma", "its look-ahead", func(d front.Design) float64 { return d.Method.Gamma }),
	declare.Slow("settling_time", "its settling time, which may be less than ts", func(w *task.Work, p problem) float64 {
		best, ready := p.best(w)
		return model.OrNaN(p.settlingTime(best.Method), ready)
	}),
	ofBest("headroom", "share by which L may grow before it diverges", func(d front.Design) float64 { return lineup.Headroom(d.Method) }),
	ofTuning("J_family", "J of the heavy-ball family (3.32) at ts", dynamics.HeavyBallFamily),
	ofTuning("J_nesterov_family", "J of the Nesterov family (3.38) at ts, if it reaches that", dynamics.NesterovFamily),
	ofTuning("J_gradient", "J of tuned gradient descent", dynamics.Gradient),
	ofTuning("J_heavy_ball", "J of tuned heavy-ball", dynamics.HeavyBall),
	declare.Quick("ts_fastest", "least ts that can be asked for under this restriction and margin", problem.fastest),
}

type request struct {
	front.Problem
	ts float64
}

var bestDesign = task.Task[request, front.Design]{
	Label: "finding the best design",
	Run:   func(job *task.Job[front.Design], r request) (front.Design, error) { return r.Best(job, r.ts) },
}

// best is the best design, with its J under the problem's noise.
func (p problem) best(w *task.Work) (front.Design, bool) {
	if p.smooth {
		return p.bestProved(w)
	}
	design, ready := bestDesign.Get(w, request{p.Problem, p.ts})
	design.J *= p.sigma * p.sigma
	return design, ready
}

// tunedJ is the J of a named method, which for a family is its member at ts: NaN if there is none.
func (p problem) tunedJ(w *task.Work, tuning dynamics.Tuning) float64 {
	method, exists := p.member(tuning, p.ts)
	if tuning.IsFamily() && !exists {
		return math.NaN()
	}
	return quadratic.Setup{Method: method, Spectrum: p.Spectrum}.J(w, p.noise())
}
