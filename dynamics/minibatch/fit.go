package minibatch

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics/eigen"
	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/spectrum"
)

// Why a task has no fit.
var (
	ErrSeparable = errors.New("the features separate the two classes, or a part of them, so the logistic loss has no minimiser")
	ErrScales    = errors.New("the features differ too much in scale")
	ErrRange     = errors.New("the numbers are too large to square")
	ErrNoFeature = errors.New("every feature is 0")
)

// Fit is a task at its minimiser, in the eigenvectors of its Hessian there. Runs start from x = 0.
type Fit struct {
	*features
	best  []float64 // the minimiser
	least float64   // the logistic loss there

	eigenvalues spectrum.Spectrum
	levels      []spectrum.Level
	flat        int
	vectors     [][]float64    // of the modes, signed so that the start is positive along the last alone
	whitening   *linalg.Matrix // its columns are those over √λ

	// Row i has the gradient residuals[i]·b + bbᵀe, less the means of both terms, where b is its block's row.
	roots, residuals []float64
	kept             []*linalg.Matrix // the blocks of b, unless they would take much memory
	mean, curvatures []float64        // of residual·b and of b²; with no ridge they are 0 and 1

	start   []float64      // the scaled error at x = 0
	spread  []float64      // S, packed
	squares *linalg.Matrix // T between diagonals
}

// keptBytes is the most that a fit spends on a second copy of its rows.
const keptBytes = 32 << 20

// NewFit finds the minimiser of a task with two or more rows, and the moments of the rows there.
func NewFit(ctx context.Context, t Task, progress func(float64)) (*Fit, error) {
	f := &Fit{features: newFeatures(t)}
	f.best = make([]float64, f.width)
	z := make([]float64, len(t.Rows))
	if f.width == 0 {
		return nil, ErrNoFeature
	} else if !(floats.Norm(t.Target, math.Inf(1)) < 1e30) {
		return nil, ErrRange
	}
	var err error
	done := 0.0
	if t.Logistic {
		done = 0.6
		if f.best, err = f.newton(ctx, z, func(share float64) { progress(done * share) }); err != nil {
			return nil, err
		}
	}
	stages := []func() error{
		func() error { return f.findModes(ctx, z) },
		func() error { return f.findMinimiser(z) },
		func() error { return f.findMoments(ctx, z) },
	}
	for i, stage := range stages {
		progress(done + (1-done)*[]float64{0.05, 0.5, 0.6}[i])
		if err := stage(); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// findModes takes each eigenvalue from the rows again, along its vector, which keeps the digits of the small ones.
func (f *Fit) findModes(ctx context.Context, z []float64) error {
	h, roots, err := f.curvature(ctx, z)
	if err != nil {
		return err
	}
	f.roots = roots
	_, vectors, err := eigen.Vectors(ctx, f.width, slices.Concat(h.ToRows()...))
	if err != nil {
		return err
	}
	turn := linalg.Transposed(linalg.FromRows(vectors))
	along, err := new(benches).mean(ctx, f.features, f.width, func(b *bench, block int) {
		b.turned.Mul(f.block(&b.raw, block, roots), turn)
		sums := b.sum.Row(0)
		for i := range b.turned.Rows() {
			for j, x := range b.turned.Row(i) {
				sums[j] += x * x
			}
		}
	})
	if err != nil {
		return err
	}
	bare, order := along.Row(0), make([]int, f.width)
	floats.Argsort(bare, order)
	largest := bare[f.width-1] + f.Ridge
	if bare[f.width-1] == 0 {
		return ErrNoFeature
	}
	const roundedZero = 1e-19
	isFlat := func(bare float64) bool { return bare+f.Ridge < max(f.FlatBelow, roundedZero)*largest }
	var lambdas []float64
	for j, lambda := range bare {
		if own := h.At(j, j); f.Strict && (isFlat(lambda) && lambda+f.Ridge > roundedZero*largest || isFlat(own) && own > 0) {
			return ErrScales
		} else if isFlat(lambda) {
			f.flat++
			continue
		}
		lambdas, f.vectors = append(lambdas, lambda+f.Ridge), append(f.vectors, vectors[order[j]])
		f.curvatures = append(f.curvatures, lambda/(lambda+f.Ridge))
	}
	f.eigenvalues, err = spectrum.NewList(lambdas).Spectrum(0, 0)
	f.levels = levelsOf(f.eigenvalues)
	return err
}

// findMinimiser takes Newton steps along the modes until the gradient has nothing left to gain.
func (f *Fit) findMinimiser(z []float64) error {
	const mostSteps = 8
	f.start = make([]float64, len(f.levels))
	place := make([]float64, len(f.levels))
	for j, v := range f.vectors {
		place[j] = floats.Dot(v, f.best)
	}
	scale := floats.Dot(f.Target, f.Target) / float64(len(z))
	for range mostSteps {
		clear(f.best)
		for j, v := range f.vectors {
			floats.AddScaled(f.best, place[j], v)
		}
		g, gain := f.gradient(f.best, f.predict(z, f.best)), 0.0
		for j, v := range f.vectors {
			slope, lambda := floats.Dot(v, g), f.levels[j].Lambda
			f.start[j] = -place[j] * math.Sqrt(lambda)
			place[j], gain = place[j]-slope/lambda, gain+slope*slope/lambda
		}
		if gain <= 1e-19*scale {
			return nil
		}
	}
	return ErrInexact
}

func (f *Fit) findMoments(ctx context.Context, z []float64) error {
	n := len(f.levels)
	f.whitening, f.mean, f.residuals = linalg.New(f.width, n), make([]float64, n), make([]float64, len(z))
	for j, v := range f.vectors {
		if (f.start[j] > 0) != (j == n-1) {
			f.start[j] = -f.start[j]
			floats.Scale(-1, v)
		}
		for k, x := range v {
			f.whitening.Set(k, j, x/math.Sqrt(f.levels[j].Lambda))
		}
		f.mean[j] = f.start[j] * f.Ridge / f.levels[j].Lambda // at the minimiser it balances the ridge
	}
	for i := range z {
		f.residuals[i] = f.slope(z[i], i) / f.roots[i]
	}
	if f.Logistic {
		f.least = f.logisticLoss(f.best, z)
	}
	if 8*len(z)*(n+3) <= keptBytes {
		kept := make([]*linalg.Matrix, f.blocks())
		for block := range kept {
			kept[block] = f.whitened(new(bench), block).Clone()
		}
		f.kept = kept
	}
	var room benches
	spread, err := f.weighted(ctx, &room, func(q []float64, _ *bench, _ *linalg.Matrix, first int) {
		residuals := f.residuals[first:][:len(q)]
		floats.MulTo(q, residuals, residuals)
	})
	if err != nil {
		return err
	}
	f.spread = pack(n, func(j, k int) float64 { return spread.At(j, k) - f.mean[j]*f.mean[k] })
	squares, err := room.mean(ctx, f.features, n, func(b *bench, block int) {
		rows := b.scaled.Copy(f.whitened(b, block))
		for i := range rows.Rows() {
			floats.Mul(rows.Row(i), rows.Row(i))
		}
		b.sum.AddSymTMul(1, rows, rows)
	})
	if err != nil {
		return err
	}
	f.squares = squares.Clone()
	for j, h := range f.curvatures {
		f.squares.Row(j)[j] -= h * h
	}
	return nil
}

// whitened is a block of the rows b.
func (f *Fit) whitened(b *bench, block int) *linalg.Matrix {
	if f.kept != nil {
		return f.kept[block]
	}
	return b.turned.Mul(f.block(&b.raw, block, f.roots), f.whitening)
}

// Spectrum is that of the Hessian at the minimiser, without its flat modes.
func (f *Fit) Spectrum() spectrum.Spectrum { return f.eigenvalues }

// Flat counts the modes that were left out.
func (f *Fit) Flat() int { return f.flat }

// Rows is the number of examples.
func (f *Fit) Rows() float64 { return float64(len(f.Target)) }

// Start is the error of x = 0 along the flattest and the steepest mode.
func (f *Fit) Start() (flat, steep float64) {
	return f.start[0] / math.Sqrt(f.eigenvalues.M()), f.start[len(f.start)-1] / math.Sqrt(f.eigenvalues.L())
}

// Bytes is what the fit keeps besides the table.
func (f *Fit) Bytes() int {
	return 8 * (len(f.kept)*f.blockRows()*len(f.levels) + 3*len(f.Target) + 4*f.width*f.width)
}

// Needs is what a calculation works in.
func (f *Fit) Needs() int { return Needs(len(f.Target), f.width) }

// Needs is about the bytes that a calculation on a table of some size works in.
func Needs(rows, columns int) int {
	return 8*(mostVectors+4*shares+12)*columns*columns + 8*4*rows + min(8*rows*columns, keptBytes)
}

func (f *Fit) sketch() sketch {
	n := len(f.levels)
	s := sketch{levels: f.levels, start: floats.MulTo(make([]float64, n), f.start, f.start)}
	s.covariance = func(dst, y []float64) {
		for j := range dst {
			dst[j] = f.spread[packed(j+1)-1] + floats.Dot(f.squares.Row(j), y)
		}
	}
	return s
}
