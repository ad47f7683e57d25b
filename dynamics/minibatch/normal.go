package minibatch

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"rhoscope/dynamics"
	"rhoscope/dynamics/normal"
	"rhoscope/dynamics/parallel"
	"rhoscope/dynamics/spectrum"
)

// MaxNormal is the most dimensions of a Normal.
const MaxNormal = 10_000

// Normal is endless rows from a normal law whose covariance is the Hessian, with labels that are off by Sigma.
// Then S = σ²H and T(Y) = tr(HY)H + HYH, so only diagonals matter. Real rows have heavier tails.
type Normal struct {
	Eigenvalues spectrum.Spectrum
	Sigma       float64
	Start       Start
}

// Start is the error at rest along the flattest mode, the steepest, and each of the others.
type Start struct{ Flat, Steep, Others float64 }

// Spectrum is that of the Hessian.
func (n Normal) Spectrum() spectrum.Spectrum { return n.Eigenvalues }

// Rows is +Inf.
func (Normal) Rows() float64 { return math.Inf(1) }

// Bytes is next to nothing.
func (Normal) Bytes() int { return 0 }

// Needs is a few hundred bytes a mode.
func (n Normal) Needs() int { return 400 * n.Eigenvalues.N() }

type normalLoop struct {
	context.Context
	levels []spectrum.Level
	sigma  float64
}

func (n Normal) loop(ctx context.Context) loop {
	return normalLoop{ctx, levelsOf(n.Eigenvalues), n.Sigma}
}

func (l normalLoop) failure() error { return l.Err() }

func (l normalLoop) diagonal(m dynamics.Method, gap float64) ([]float64, bool) {
	g, finite := newGains(m, l.levels, gap)
	if !finite || parallel.Checkpoint(l) != nil {
		return nil, false
	}
	diagonal := make([]float64, len(l.levels))
	for j := range diagonal {
		diagonal[j] = g.between(j, j)
	}
	return diagonal, true
}

// returned is the share of tr(HY) that comes back round the loop.
func (l normalLoop) returned(g []float64, c float64) (share float64) {
	for j, level := range l.levels {
		share += level.Count * c * g[j] / (1 - c*g[j])
	}
	return share
}

// gain is 1/c for the c at which all comes back.
func (l normalLoop) gain(m dynamics.Method, gap, _ float64) float64 {
	g, finite := l.diagonal(m, gap)
	if !finite {
		return math.Inf(1)
	}
	return 1 / crossing(func(c float64) float64 { return 1 - l.returned(g, c) }, 0, 0.5/floats.Max(g), 1e-13)
}

func (l normalLoop) noise(m dynamics.Method, c, _ float64) []float64 {
	g, finite := l.diagonal(m, 0)
	if !finite {
		return nil
	}
	common := c * l.sigma * l.sigma / (1 - l.returned(g, c))
	for j := range g {
		g[j] = common / (1 - c*g[j])
	}
	return g
}

// start is the scaled error along each mode, repeats included, and the modes' eigenvalues.
func (n Normal) start() (errors, lambdas []float64) {
	for _, level := range levelsOf(n.Eigenvalues) {
		for range int(level.Count) {
			errors, lambdas = append(errors, n.Start.Others*math.Sqrt(level.Lambda)), append(lambdas, level.Lambda)
		}
	}
	errors[0], errors[len(errors)-1] = n.Start.Flat*math.Sqrt(lambdas[0]), n.Start.Steep*math.Sqrt(lambdas[len(errors)-1])
	return errors, lambdas
}

func (n Normal) sketch() sketch {
	errors, _ := n.start()
	s := sketch{levels: levelsOf(n.Eigenvalues)}
	for _, level := range s.levels {
		own := errors[:int(level.Count)]
		s.start, errors = append(s.start, floats.Dot(own, own)/level.Count), errors[len(own):]
	}
	s.covariance = func(dst, y []float64) {
		common := n.Sigma * n.Sigma
		for j, level := range s.levels {
			common += level.Count * y[j]
		}
		for j := range dst {
			dst[j] = common + y[j]
		}
	}
	return s
}

// curve takes the sketch step by step, which for normal rows leaves nothing out.
func (n Normal) curve(ctx context.Context, m dynamics.Method, c float64, times []int, progress func(float64)) ([]float64, error) {
	w := n.sketch().walk(m, c)
	return record(ctx, times, progress, w.stride, w.loss)
}

// normalRunner draws a batch's gradient from its exact law, at a cost that does not depend on the batch. The rows'
// residuals have a χ² sum of squares, and given those the rest of the gradient is normal.
type normalRunner struct {
	Normal
	batch   float64
	roots   []float64 // √λ
	squares distuv.ChiSquared
	normals normal.Stream
	scaled  []float64
}

func (n Normal) runner(e *Experiment) runner {
	scaled, roots := n.start()
	for j, lambda := range roots {
		roots[j] = math.Sqrt(lambda)
	}
	return &normalRunner{Normal: n, batch: float64(e.Batch), roots: roots, scaled: scaled}
}

func (r *normalRunner) begin(seed, run uint64) []float64 {
	r.squares, r.normals = distuv.ChiSquared{K: r.batch, Src: rand.NewPCG(seed, run)}, normal.New(seed, run)
	x, _ := r.start()
	floats.Div(x, r.roots)
	return x
}

func (r *normalRunner) gradient(dst, at []float64) {
	e := floats.MulTo(r.scaled, r.roots, at)
	r.normals.Fill(dst)
	spread, squares := math.Sqrt(floats.Dot(e, e)+r.Sigma*r.Sigma), r.squares.Rand()
	size := math.Sqrt(squares) / r.batch
	along := squares/r.batch - size*floats.Dot(e, dst)/max(spread+r.Sigma, 1e-300)
	for j, root := range r.roots {
		dst[j] = root * (size*spread*dst[j] + along*e[j])
	}
}

func (r *normalRunner) look(x []float64) Sight {
	e := floats.MulTo(r.scaled, r.roots, x)
	return Sight{floats.Dot(e, e) / 2, x[0], x[len(x)-1]}
}
