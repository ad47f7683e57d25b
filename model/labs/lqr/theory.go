package lqr

import (
	"math"

	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/lqr"
	"rhoscope/model"
	"rhoscope/model/parts/control"
	"rhoscope/model/task"
)

var boundsTask = task.Task[*solved, lqr.Bounds]{
	Label: "computing the theorems' constants",
	Needs: func(s *solved) int { return 4 * s.setup.Needs() }, // with the Lanczos vectors
	Run:   func(job *task.Job[lqr.Bounds], s *solved) (lqr.Bounds, error) { return s.Bounds(job) },
}

var decayTask = task.Task[*control.Setup, float64]{
	Label: "finding the poles",
	Run: func(job *task.Job[float64], s *control.Setup) (float64, error) {
		return s.Plant.Time.SlowestDecay(linalg.Poles(s.Plant.Closed(job, s.Start))), nil
	},
}

type gainKey struct {
	*solved
	K *linalg.Matrix
}

var (
	convexTask = task.Task[gainKey, lqr.ConvexView]{
		Label: "measuring the convex form",
		Needs: func(key gainKey) int { return 5 * key.setup.Needs() },
		Run: func(job *task.Job[lqr.ConvexView], key gainKey) (lqr.ConvexView, error) {
			return key.ConvexAt(job, key.K)
		},
	}
	excessTask = task.Task[gainKey, float64]{
		Label: "measuring the cost",
		Needs: func(key gainKey) int { return key.setup.Needs() },
		Run:   func(job *task.Job[float64], key gainKey) (float64, error) { return key.Excess(job, key.K) },
	}
)

// final returns the key of the run's last gain, if the run has ended in the stable set.
func (p problem) final(w *task.Work) (key gainKey, exists bool) {
	if h := p.History(w); h != nil {
		key = gainKey{p.solved(w), h.FinalGains()}
	}
	return key, key.solved != nil && key.K != nil
}

func bound(name, help string, pick func(lqr.Bounds) float64) model.Value[problem] {
	return model.Value[problem]{Name: name, Help: help, Of: func(w *task.Work, p problem) float64 {
		if s := p.solved(w); s != nil {
			if bounds, ready := boundsTask.Get(w, s); ready {
				return pick(bounds)
			}
		}
		return math.NaN()
	}}
}

// convex declares a value of the convex form at the run's last gain.
func convex(name, help string, pick func(lqr.ConvexView) float64) model.Value[problem] {
	return model.Value[problem]{Name: name, Help: help, Of: func(w *task.Work, p problem) float64 {
		if key, exists := p.final(w); exists && !p.source.Discrete() {
			if view, ready := convexTask.Get(w, key); ready {
				return pick(view)
			}
		}
		return math.NaN()
	}}
}

func theoryValues() []model.Value[problem] {
	type bounds = lqr.Bounds
	return []model.Value[problem]{
		control.OfSetup[problem]("discrete", "1 if the plant is in discrete time, else 0", func(_ *task.Work, s *control.Setup) float64 {
			return model.Bool(s.Plant.Time == linalg.Discrete)
		}),
		control.OfSetup[problem]("slowest_decay", "how fast the slowest mode dies out under the first gain", func(w *task.Work, s *control.Setup) float64 {
			return model.OrNaN(decayTask.Get(w, s))
		}),
		{
			Name: "excess", Help: "tr((K − K*)′R(K − K*)X) at the final gain, with R + B′P*B for R in discrete time (Lemma 6.2)",
			Of: func(w *task.Work, p problem) float64 {
				if key, exists := p.final(w); exists {
					return model.OrNaN(excessTask.Get(w, key))
				}
				return math.NaN()
			},
		},
		bound("mu_f", "the promised gradient dominance μf of (6.18); this and the next five need continuous time, a definite Q and the start 0",
			func(b bounds) float64 { return b.Dominance }),
		bound("L_f", "the promised smoothness of f (Lemma 6.3)", func(b bounds) float64 { return b.Smoothness }),
		bound("mu_h", "the promised strong convexity of the convex form h (6.10b)", func(b bounds) float64 { return b.ConvexModulus }),
		bound("L_h", "the promised smoothness of h (6.10a)", func(b bounds) float64 { return b.ConvexSmoothness }),
		bound("gradient_factor", "c in ‖∇f‖ ≥ c‖∇h‖ (6.14b)", func(b bounds) float64 { return b.GradientRatio }),
		bound("distance_factor", "b, which turns a bound on the cost into one on the gain (6.17)", func(b bounds) float64 { return b.DistanceFactor }),
		convex("convex_gradient_norm", "‖∇h‖ at the final gain", func(v lqr.ConvexView) float64 { return v.GradientNorm }),
		convex("convex_curvature_least", "the least curvature of h at the final gain", func(v lqr.ConvexView) float64 { return v.LeastCurvature }),
		convex("convex_curvature_greatest", "the greatest one", func(v lqr.ConvexView) float64 { return v.GreatestCurvature }),
		convex("convex_distance", "‖Y − Y*‖² at the final gain", func(v lqr.ConvexView) float64 { return v.DistanceSquared }),
		{
			Name: "nonconvex_cost", Args: []string{"x", "y"}, Help: "the cost of K = [−1 x; y −1] in the example of appendix D.1",
			At: func(w *task.Work, _ problem, args []float64) float64 { return nonconvexCost(w, args[0], args[1]) },
		},
	}
}
