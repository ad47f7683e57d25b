package lqr

import (
	"context"
	"math"

	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/normal"
	"rhoscope/dynamics/plant"
)

// Sampling describes the two-point estimate of the gradient (Algorithms 1 and 2).
type Sampling struct {
	Samples int     // N, the pairs of roll-outs
	Radius  float64 // r
	Horizon float64 // τ
	Seed    uint64
}

// Estimator estimates gradients from random samples. A sample is a direction U, uniform on the
// sphere ‖U‖ = √(mn), and a start x with covariance Ω. It depends only on the seed, the number of
// the draw and its own place in the draw, so results do not depend on the number of cores.
type Estimator struct {
	Sampling
	Progress func(done float64) // if not nil, called between batches of samples

	plant   *plant.Plant
	root    *linalg.Matrix // Ω = root′·root
	system  linalg.System
	workers []*worker
	batch   []sample
	means   []linalg.Matrix
}

// A batch is the samples that are held at once: at most batchSize, and for a large gain about batchEntries in all.
const batchSize, batchEntries = 64, 1 << 18

type sample struct {
	U       linalg.Matrix
	weights []float64
}

// worker is one goroutine's scratch space.
type worker struct {
	simulator      *Simulator
	solver         linalg.Solver
	white, x, gain linalg.Matrix
	outer, product linalg.Matrix
	covariance     linalg.Matrix
}

// NewEstimator returns an Estimator for the problem's plant.
func (pr *Problem) NewEstimator(s Sampling) *Estimator {
	p := pr.Plant
	e := &Estimator{Sampling: s, plant: p, root: pr.root, system: linalg.System{Time: p.Time}}
	e.batch = make([]sample, min(batchSize, max(2*linalg.AtOnce(p.States()), batchEntries/(p.Inputs()*p.States()))))
	for range linalg.AtOnce(p.States()) {
		e.workers = append(e.workers, &worker{simulator: NewSimulator(p)})
	}
	return e
}

// draw sets U and w.x to one sample.
func (e *Estimator) draw(w *worker, U *linalg.Matrix, draw, index int) {
	stream := normal.New(e.Seed, uint64(draw)<<32|uint64(index))
	m, n := e.plant.Inputs(), e.plant.States()
	U.Zero(m, n)
	for i := range m {
		stream.Fill(U.Row(i))
	}
	U.Scale(math.Sqrt(float64(m*n)) / U.Norm())
	stream.Fill(w.white.Zero(1, n).Row(0))
	w.x.Mul(&w.white, e.root)
}

// each calls weigh for every sample of a draw, on all cores, to fill count weights, and then
// calls use for every sample in order.
func (e *Estimator) each(ctx context.Context, draw, count int, weigh func(*worker, *sample), use func(*sample)) error {
	for first := 0; first < e.Samples; first += len(e.batch) {
		batch := e.batch[:min(len(e.batch), e.Samples-first)]
		err := linalg.Apart(ctx, e.plant.States(), len(batch), func(worker, i int) {
			s := &batch[i]
			if len(s.weights) != count {
				s.weights = make([]float64, count)
			}
			e.draw(e.workers[worker], &s.U, draw, first+i)
			weigh(e.workers[worker], s)
		})
		if err != nil {
			return err
		}
		for i := range batch {
			use(&batch[i])
		}
		if e.Progress != nil {
			e.Progress(float64(first+len(batch)) / float64(e.Samples))
		}
	}
	return nil
}

// average returns, for each of count weights, the mean of weight·U over the samples of a draw.
// The results are valid until the next call.
func (e *Estimator) average(ctx context.Context, draw, count int, weigh func(*worker, *sample)) ([]linalg.Matrix, error) {
	if len(e.means) != count {
		e.means = make([]linalg.Matrix, count)
	}
	for j := range e.means {
		e.means[j].Zero(e.plant.Inputs(), e.plant.States())
	}
	return e.means, e.each(ctx, draw, count, weigh, func(s *sample) {
		for j, weight := range s.weights {
			e.means[j].Add(weight/float64(e.Samples), &s.U)
		}
	})
}

// centre returns K in the precision that roll-outs around it need. They differ by rBU, which
// the round-off in A − BK and in its squares must not drown.
func (e *Estimator) centre(ctx context.Context, K *linalg.Matrix) *linalg.Matrix {
	const mostMagnification = 1e4
	p := e.plant
	if e.system.FactorLoop(ctx, p.A, p.B, K) == nil && !e.system.F().IsExtended() {
		size := p.A.RowSumNorm()/p.B.RowSumNorm() + K.RowSumNorm()
		if size*e.system.Cancellation() <= mostMagnification {
			return K
		}
	}
	return K.Clone().Extend()
}

// doublesSuffice reports whether the first sample of a draw comes out the same around K as around its extended copy.
func (e *Estimator) doublesSuffice(ctx context.Context, K, extended *linalg.Matrix, draw int) bool {
	w, U := e.workers[0], &e.batch[0].U
	e.draw(w, U, draw, 0)
	exact := w.difference(ctx, extended, U, e.Radius, e.Horizon)
	return math.Abs(w.difference(ctx, K, U, e.Radius, e.Horizon)-exact) <= 1e-4*math.Abs(exact)
}

// difference returns (c⁺ − c⁻)/2r, where c± is the cost of a roll-out under K ± rU.
func (w *worker) difference(ctx context.Context, K, U *linalg.Matrix, radius, horizon float64) float64 {
	above := w.simulator.Cost(ctx, w.gain.Copy(K).Add(radius, U), &w.x, horizon)
	below := w.simulator.Cost(ctx, w.gain.Copy(K).Add(-radius, U), &w.x, horizon)
	return above.Minus(below) / (2 * radius)
}

// derivative returns ⟨EXᵢ, U⟩, the limit of difference for an endless horizon and a vanishing
// radius. Xᵢ is the X of the start x alone.
func (w *worker) derivative(ctx context.Context, at *Loop, U *linalg.Matrix) float64 {
	if w.solver.Covariance(ctx, &w.covariance, &at.system, w.outer.TMul(&w.x, &w.x)) != nil {
		return math.NaN()
	}
	return w.product.Mul(&at.E, &w.covariance).Dot(U)
}

// Estimate returns Ḡ, the estimate of ∇f(K) that sees the plant only through the costs of
// roll-outs. It is not finite if one of them overflows, and is valid until the next call.
func (e *Estimator) Estimate(ctx context.Context, K *linalg.Matrix, draw int) (*linalg.Matrix, error) {
	if centre := e.centre(ctx, K); centre.IsExtended() && !e.doublesSuffice(ctx, K, centre, draw) {
		K = centre
	}
	means, err := e.average(ctx, draw, 1, func(w *worker, s *sample) {
		s.weights[0] = w.difference(ctx, K, &s.U, e.Radius, e.Horizon)
	})
	return &means[0], err
}

// Unbiased returns Ĝ of (6.25) and (7.12), whose mean is ∇f, for the same samples as Estimate.
// It is valid until the next call.
func (e *Estimator) Unbiased(ctx context.Context, at *Loop, draw int) (*linalg.Matrix, error) {
	means, err := e.average(ctx, draw, 1, func(w *worker, s *sample) { s.weights[0] = w.derivative(ctx, at, &s.U) })
	return &means[0], err
}
