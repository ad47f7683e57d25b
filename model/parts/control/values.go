package control

import (
	"context"
	"math"

	"rhoscope/dynamics/descent"
	"rhoscope/dynamics/linalg"
	"rhoscope/model"
	"rhoscope/model/parts/declare"
	"rhoscope/model/task"
)

// OfSetup declares a value that needs no run.
func OfSetup[P Subject](name, help string, of func(*task.Work, *Setup) float64) model.Value[P] {
	return model.Value[P]{Name: name, Help: help, Of: func(w *task.Work, p P) float64 {
		if s := p.Setup(w); s != nil {
			return of(w, s)
		}
		return math.NaN()
	}}
}

// OfRun declares a value of the finished run.
func OfRun[P Subject](name, help string, of func(*task.Work, *History) float64) model.Value[P] {
	return model.Value[P]{Name: name, Help: help, Of: func(w *task.Work, p P) float64 {
		if h := p.History(w); h != nil && h.Stop != descent.Running {
			return of(w, h)
		}
		return math.NaN()
	}}
}

// alongRun declares a value of the finished run that takes one argument.
func alongRun[P Subject](name, arg, help string, at func(h *History, x float64) float64) model.Value[P] {
	return model.Value[P]{Name: name, Help: help, Args: []string{arg}, At: func(w *task.Work, p P, args []float64) float64 {
		return OfRun[P]("", "", func(_ *task.Work, h *History) float64 { return at(h, args[0]) }).Of(w, p)
	}}
}

// Values are the results of any run.
func Values[P Subject]() []model.Value[P] {
	type work = *task.Work
	converged := OfRun[P]("converged", "whether the final cost is the optimal one, to nine digits", func(_ work, h *History) float64 {
		return model.Bool(h.Converged())
	})
	converged.Kind = model.Boolean
	return append([]model.Value[P]{
		OfSetup[P]("cost_initial", "the cost f at the start", func(_ work, s *Setup) float64 { return s.InitialCost }),
		OfSetup[P]("gradient_norm_initial", "‖∇f‖ at the start", func(_ work, s *Setup) float64 { return s.InitialGradient.Norm() }),
		OfSetup[P]("cost_optimal", "the least cost f*, from the Riccati equation", func(_ work, s *Setup) float64 { return s.OptimalCost }),
		OfRun[P]("cost_final", "the cost at the end of the run", func(_ work, h *History) float64 { return h.Points[h.Last()].Cost }),
		OfRun[P]("gap", "(final − optimal)/(initial − optimal); small after a poor start, however far the optimum is", func(_ work, h *History) float64 { return h.GapAt(h.Last()) }),
		OfRun[P]("cost_ratio", "final/optimal, f/f*: how much worse than the best the run's controller is", func(_ work, h *History) float64 {
			return h.Ratio(h.Points[h.Last()].Cost)
		}),
		converged,
		declare.Whole(OfRun[P]("iterations", "the iterations that the run took", func(_ work, h *History) float64 { return float64(h.Last()) })),
		declare.Whole(OfRun[P]("unstable_at", "the iteration that left the stable set, if one did", func(_ work, h *History) float64 {
			if h.Stop == descent.Unstable {
				return float64(h.Last())
			}
			return math.NaN()
		})),
	}, declare.OnRequest(append(runDetails[P](), probes[P]()...)...)...)
}

func runDetails[P Subject]() []model.Value[P] {
	type work = *task.Work
	return []model.Value[P]{
		OfSetup[P]("states", "the number of states, n", func(_ work, s *Setup) float64 { return float64(s.Plant.States()) }),
		OfRun[P]("stable", "1 if the run stayed in the stable set, else 0", func(_ work, h *History) float64 {
			return model.Bool(h.Stop != descent.Unstable)
		}),
		OfRun[P]("time", "the sum of the run's steps, which is how long a flow ran", func(_ work, h *History) float64 { return h.Points[h.Last()].Time }),
		OfRun[P]("gradient_norm_final", "‖∇f‖ at the end of the run", func(_ work, h *History) float64 {
			return math.Sqrt(h.Points[h.Last()].GradientSquared)
		}),
		OfRun[P]("distance_ratio", "the squared distance of the final gains from the optimal ones, over that of the start", func(_ work, h *History) float64 {
			return h.Points[h.Last()].DistanceSquared / h.Points[0].DistanceSquared
		}),
		OfRun[P]("dominance", "the least ‖∇f‖²/(f − f*) along the run", func(_ work, h *History) float64 { return h.Points[h.Last()].LeastDominance }),
		OfRun[P]("rate", "r in gap ∝ exp(−rk), fitted to the later half of the run", func(_ work, h *History) float64 { return h.Trend().PerIteration }),
		OfRun[P]("rate_in_time", "the same against the sum of the steps", func(_ work, h *History) float64 { return h.Trend().PerTime }),
		OfRun[P]("straightness", "R² of that fit: 1 for a straight line on a log scale", func(_ work, h *History) float64 { return h.Trend().Straightness }),
		alongRun[P]("gap_at", "k", "the gap at iteration k, or at the end of a shorter run", func(h *History, k float64) float64 {
			if !(k >= 0) {
				return math.NaN()
			}
			return h.GapAt(int(min(k, float64(h.Last()))))
		}),
		alongRun[P]("iterations_to", "gap", "the first iteration with at most this gap", func(h *History, gap float64) float64 {
			for k := range h.Points {
				if h.GapAt(k) <= gap {
					return float64(k)
				}
			}
			return math.Inf(1)
		}),
	}
}

var (
	curvatures = &measurement{descent.Curvatures}
	slopes     = &measurement{func(ctx context.Context, f descent.Objective, gains *linalg.Matrix) (float64, float64, error) {
		return descent.Slopes(ctx, f, gains, 1)
	}}
)

func probes[P Subject]() []model.Value[P] {
	type work = *task.Work
	return []model.Value[P]{
		OfSetup[P]("curvature_least", "the least eigenvalue of the cost's Hessian at the start", func(w work, s *Setup) float64 {
			return curvatures.at(w, s, s.Start)[0]
		}),
		OfSetup[P]("curvature_greatest", "the greatest one", func(w work, s *Setup) float64 { return curvatures.at(w, s, s.Start)[1] }),
		OfSetup[P]("curvature_optimal", "the least eigenvalue of the Hessian at the optimum", func(w work, s *Setup) float64 {
			return curvatures.at(w, s, s.Optimum)[0]
		}),
		OfRun[P]("slope_by_gradient", "the cost's slope at the final gains along a fixed random direction, from the gradient", func(w work, h *History) float64 {
			return slopes.at(w, h.Setup, h.FinalGains())[0]
		}),
		OfRun[P]("slope_by_difference", "the same slope, from a central difference of the cost", func(w work, h *History) float64 {
			return slopes.at(w, h.Setup, h.FinalGains())[1]
		}),
	}
}

// Gains declares the final, the optimal and the found value of a gain, which part takes from all of them.
func Gains[P Subject](name, what string, part func(*Setup, *linalg.Matrix) *linalg.Matrix) []model.Value[P] {
	matrix := func(suffix, help string, pick func(*task.Work, P, *Setup) *linalg.Matrix) model.Value[P] {
		return model.Value[P]{Name: name + suffix, Help: help, Kind: model.Matrix, Rows: func(w *task.Work, p P) [][]float64 {
			if s := p.Setup(w); s != nil {
				if gains := pick(w, p, s); gains != nil {
					return part(s, gains).ToRows()
				}
			}
			return nil
		}}
	}
	return []model.Value[P]{
		matrix("", "the "+what+" at the end of the run", func(w *task.Work, p P, _ *Setup) *linalg.Matrix {
			if h := p.History(w); h != nil {
				return h.FinalGains()
			}
			return nil
		}),
		matrix("_optimal", "the optimal "+what, func(_ *task.Work, _ P, s *Setup) *linalg.Matrix { return s.Optimum }),
		matrix("_found", "the "+what+" at the start, if the plant is unstable and a start had to be found", func(_ *task.Work, _ P, s *Setup) *linalg.Matrix {
			if s.StartFound {
				return s.Start
			}
			return nil
		}),
	}
}
