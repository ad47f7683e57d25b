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

// Probe is a pair of roll-outs for each sample, which is read at one horizon, or at several that Horizons made.
type Probe struct {
	Radius   float64
	Horizons []float64
}

// Accuracies compares the estimates of each probe, at each of its horizons in turn, with Ĝ of the same samples.
// partial, unless it is nil, is offered after each batch a way to do so for the samples so far.
func (st *Study) Accuracies(ctx context.Context, probes []Probe, partial func(done float64, soFar func() []Accuracy)) ([]Accuracy, error) {
	var radii []float64
	for _, p := range probes {
		radii = append(radii, slices.Repeat([]float64{p.Radius}, len(p.Horizons))...)
	}
	if partial != nil {
		st.Progress = func(done float64) { partial(done, func() []Accuracy { return st.compare(radii, done) }) }
	}
	K := st.centre(ctx, st.problem.Start)
	unbiased, roundOff := len(radii), len(radii)+1 // where these follow the estimates
	st.system = linalg.System{Time: st.plant.Time} // its powers are not needed again
	_, err := st.average(ctx, firstDraw, len(radii)+2, func(w *worker, s *sample) {
		weights := s.weights[:0]
		for _, p := range probes {
			weights = w.appendDifferences(ctx, weights, K, &s.U, p)
		}
		s.weights[unbiased], s.weights[roundOff] = w.derivative(ctx, st.at, &s.U), 0
		if tiny := 1e-24 * K.Norm(); K.IsExtended() && tiny > 0 { // roll-outs this close differ by round-off alone
			s.weights[roundOff] = tiny * w.difference(ctx, K, &s.U, tiny, st.Horizon)
		}
	})
	if err != nil {
		return nil, err
	}
	return st.compare(radii, 1), nil
}

func (w *worker) appendDifferences(ctx context.Context, to []float64, K, U *linalg.Matrix, p Probe) []float64 {
	if len(p.Horizons) == 1 {
		return append(to, w.difference(ctx, K, U, p.Radius, p.Horizons[0]))
	}
	above, below := make([]linalg.Wide, len(p.Horizons)), make([]linalg.Wide, len(p.Horizons))
	w.simulator.Costs(ctx, above, w.gain.Copy(K).Add(p.Radius, U), &w.x, p.Horizons)
	w.simulator.Costs(ctx, below, w.gain.Copy(K).Add(-p.Radius, U), &w.x, p.Horizons)
	for j, cost := range below {
		to = append(to, above[j].Minus(cost)/(2*p.Radius))
	}
	return to
}

// compare reads the means, which hold that share of the samples: an estimate for each radius, then Ĝ, then round-off.
func (st *Study) compare(radii []float64, share float64) []Accuracy {
	const visibleRoundOff = 1e-7
	var scratch linalg.Matrix
	miss := func(G, ideal *linalg.Matrix, scale float64) float64 {
		return scratch.Copy(G).Add(-scale, ideal).Norm() / (scale * ideal.Norm())
	}
	unbiased, roundOff := &st.means[len(radii)], &st.means[len(radii)+1]
	all := make([]Accuracy, len(radii))
	for j, radius := range radii {
		all[j] = Accuracy{Bias: miss(&st.means[j], unbiased, 1), Error: miss(&st.means[j], st.problem.InitialGradient, share)}
		if floor := roundOff.Norm() / (radius * unbiased.Norm()); floor > visibleRoundOff && all[j].Bias < 100*floor {
			all[j].Bias, all[j].Drowned = math.NaN(), true
		}
	}
	return all
}

// AtRadii returns a probe for each radius, at the study's horizon.
func (st *Study) AtRadii(radii ...float64) (probes []Probe) {
	for _, r := range radii {
		probes = append(probes, Probe{r, []float64{st.Horizon}})
	}
	return probes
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
