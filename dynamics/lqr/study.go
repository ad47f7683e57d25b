package lqr

import (
	"context"
	"math"
	"slices"

	"rhoscope/dynamics/linalg"
)

// firstDraw is the draw of random search's first iteration, which the studies share.
const firstDraw = 1

// Study measures the estimate of the gradient at a problem's start. It is for one goroutine.
type Study struct {
	*Estimator
	problem *Problem
	at      *Loop
}

// NewStudy returns a Study of the estimate that s describes.
func (pr *Problem) NewStudy(ctx context.Context, s Sampling) (*Study, error) {
	at, err := pr.At(ctx, pr.Start)
	return &Study{pr.NewEstimator(s), pr, at}, err
}

// Accuracy is how far an estimate Ḡ is from its ideals. It is not finite if a roll-out overflowed.
type Accuracy struct {
	Bias  float64 // ‖Ḡ − Ĝ‖/‖Ĝ‖, which the horizon and the radius cause
	Error float64 // ‖Ḡ − ∇f‖/‖∇f‖, which is mostly the luck of the samples
	// Drowned marks a loop so sensitive that the bias is mostly round-off, even in extended
	// roll-outs. It is then NaN.
	Drowned bool
}

// accuracies compares estimates at the radii, whose weights around K weigh fills, with Ĝ of the same samples.
func (st *Study) accuracies(ctx context.Context, radii []float64, weigh func(w *worker, s *sample, K *linalg.Matrix)) ([]Accuracy, error) {
	const visibleRoundOff = 1e-7
	K, count := st.centre(ctx, st.problem.Start), len(radii)
	means, err := st.average(ctx, firstDraw, count+2, func(w *worker, s *sample) {
		weigh(w, s, K)
		s.weights[count], s.weights[count+1] = w.derivative(ctx, st.at, &s.U), 0
		if tiny := 1e-24 * K.Norm(); K.IsExtended() && tiny > 0 { // roll-outs this close differ by round-off alone
			s.weights[count+1] = tiny * w.difference(ctx, K, &s.U, tiny, st.Horizon)
		}
	})
	if err != nil {
		return nil, err
	}
	miss := func(G, ideal *linalg.Matrix) float64 { return G.Clone().Add(-1, ideal).Norm() / ideal.Norm() }
	all := make([]Accuracy, count)
	for j, radius := range radii {
		all[j] = Accuracy{Bias: miss(&means[j], &means[count]), Error: miss(&means[j], st.problem.InitialGradient)}
		if floor := means[count+1].Norm() / (radius * means[count].Norm()); floor > visibleRoundOff && all[j].Bias < 100*floor {
			all[j].Bias, all[j].Drowned = math.NaN(), true
		}
	}
	return all, nil
}

// OverHorizons returns the accuracy at each of the horizons, which Horizons made, for the same samples.
func (st *Study) OverHorizons(ctx context.Context, horizons []float64) ([]Accuracy, error) {
	r := st.Radius
	return st.accuracies(ctx, slices.Repeat([]float64{r}, len(horizons)), func(w *worker, s *sample, K *linalg.Matrix) {
		above, below := make([]linalg.Wide, len(horizons)), make([]linalg.Wide, len(horizons))
		w.simulator.Costs(ctx, above, w.gain.Copy(K).Add(r, &s.U), &w.x, horizons)
		w.simulator.Costs(ctx, below, w.gain.Copy(K).Add(-r, &s.U), &w.x, horizons)
		for j, cost := range below {
			s.weights[j] = above[j].Minus(cost) / (2 * r)
		}
	})
}

// OverRadii returns the accuracy at each of the radii, for the same samples.
func (st *Study) OverRadii(ctx context.Context, radii []float64) ([]Accuracy, error) {
	return st.accuracies(ctx, radii, func(w *worker, s *sample, K *linalg.Matrix) {
		for j, r := range radii {
			s.weights[j] = w.difference(ctx, K, &s.U, r, st.Horizon)
		}
	})
}

// Trial compares one draw of Ĝ with the gradient, as the events of (7.10) do.
type Trial struct {
	Alignment float64 // ⟨Ĝ, ∇f⟩/‖∇f‖², whose mean is 1; descent needs at least some μ₁ > 0
	Size      float64 // ‖Ĝ‖²/‖∇f‖²; a safe step needs at most some μ₂
}

// Trial returns the trial of that number, from 0 on, and its Ĝ, which is valid until the next call.
func (st *Study) Trial(ctx context.Context, number int) (Trial, *linalg.Matrix, error) {
	G, err := st.Unbiased(ctx, st.at, firstDraw+number)
	gradient := st.problem.InitialGradient
	squared := gradient.Dot(gradient)
	return Trial{G.Dot(gradient) / squared, G.Dot(G) / squared}, G, err
}

// Probes returns the greatest f(K ± rU)/f(K) over the samples, and the share of the pairs in
// which a gain does not stabilise.
func (st *Study) Probes(ctx context.Context) (worst, unstable float64, err error) {
	pr := st.problem
	loops := map[*worker]*Loop{}
	for _, w := range st.workers {
		loops[w] = NewLoop(pr.Plant)
	}
	err = st.each(ctx, firstDraw, 2, func(w *worker, s *sample) {
		for j, r := range []float64{st.Radius, -st.Radius} {
			loops[w].shift = st.at.shift // the same for every sample, whichever worker takes it
			s.weights[j], _ = loops[w].Cost(ctx, w.gain.Copy(pr.Start).Add(r, &s.U))
		}
	}, func(s *sample) {
		cost := max(s.weights[0], s.weights[1])
		worst = max(worst, cost/pr.InitialCost)
		if !(cost < math.Inf(1)) {
			unstable++
		}
	})
	return worst, unstable / float64(st.Samples), err
}

// SafeDistance returns ζ of Proposition 6.3: in continuous time, every gain within ζ of the start
// in the spectral norm stabilises. It is NaN in discrete time.
func (st *Study) SafeDistance() float64 {
	pr := st.problem
	if pr.Time == linalg.Discrete {
		return math.NaN()
	}
	leastOmega, _ := linalg.DefiniteRange(pr.Omega)
	_, greatestX := linalg.EigenRange(&st.at.X)
	return leastOmega / (2 * linalg.SpectralNorm(pr.B) * greatestX)
}
