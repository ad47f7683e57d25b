package minibatch

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/parallel"
)

// Task is a linear model to be fitted to a table. The rows are never changed or copied whole.
type Task struct {
	Rows   [][]float64
	Skip   int       // the column that holds the target and is no feature, or the rows' length
	Target []float64 // 0 or 1 if Logistic

	Logistic  bool // the loss is log(1 + eᶻ) − yz, in place of (z − y)²
	Standard  bool // each feature is centred and divided by its standard deviation
	Intercept bool // a last feature is 1
	Ridge     float64

	// FlatBelow is the share of L under which an eigenvalue is left out. If Strict, one that is there only
	// because the features differ in scale is ErrScales.
	FlatBelow float64
	Strict    bool
}

// features is a task's rows as the model sees them.
type features struct {
	Task
	width         int       // with the intercept
	centre, scale []float64 // of each column that is a feature
}

func newFeatures(t Task) *features {
	f := &features{Task: t}
	before, after := f.parts(0)
	count, rows := len(before)+len(after), float64(len(t.Rows))
	f.width, f.centre, f.scale = count, make([]float64, count), make([]float64, count)
	floats.AddConst(1, f.scale)
	if t.Intercept {
		f.width++
	}
	if !t.Standard {
		return f
	}
	row, sum := make([]float64, f.width), make([]float64, count)
	f.centre = append(append(f.centre[:0], before...), after...) // a constant column then sums to exactly 0
	for i := range t.Rows {
		floats.Add(sum, f.row(row, i)[:count])
	}
	floats.AddScaled(f.centre, 1/rows, sum)
	clear(sum)
	for i := range t.Rows {
		for j, x := range f.row(row, i)[:count] {
			sum[j] += x * x
		}
	}
	for j, squares := range sum {
		f.scale[j] = 0
		if squares > 0 {
			f.scale[j] = math.Sqrt(rows/squares) + 0*squares // NaN if the squares overflow, which the fit reports
		}
	}
	return f
}

// parts are the cells of a row on either side of the target.
func (f *features) parts(i int) (before, after []float64) {
	row := f.Rows[i]
	return row[:f.Skip], row[min(f.Skip+1, len(row)):]
}

// row writes the features of row i to dst, and returns it.
func (f *features) row(dst []float64, i int) []float64 {
	before, after := f.parts(i)
	copy(dst[copy(dst, before):], after)
	if f.Standard {
		for j, centre := range f.centre {
			dst[j] = (dst[j] - centre) * f.scale[j]
		}
	}
	if f.Intercept {
		dst[f.width-1] = 1
	}
	return dst
}

// slope is the derivative of row i's loss at the prediction z.
func (f *features) slope(z float64, i int) float64 {
	if f.Logistic {
		sign := 1 - 2*f.Target[i]
		return sign * sigmoid(sign*z)
	}
	return 2 * (z - f.Target[i])
}

// root is the square root of its second derivative, kept above 0.
func (f *features) root(z float64) float64 {
	if f.Logistic {
		return 0.5 / math.Cosh(min(math.Abs(z), 400)/2)
	}
	return math.Sqrt2
}

// predict sets z to the prediction for each row.
func (f *features) predict(z, x []float64) []float64 {
	row := make([]float64, f.width)
	for i := range z {
		z[i] = floats.Dot(f.row(row, i), x)
	}
	return z
}

// gradient is that of the whole loss at x, whose predictions are z.
func (f *features) gradient(x, z []float64) []float64 {
	row, sum := make([]float64, f.width), make([]float64, f.width)
	for i := range z {
		floats.AddScaled(sum, f.slope(z[i], i)/float64(len(z)), f.row(row, i))
	}
	floats.AddScaled(sum, f.Ridge, x)
	return sum
}

// logisticLoss is the whole loss at x, whose predictions are z.
func (f *features) logisticLoss(x, z []float64) (loss float64) {
	for i, y := range f.Target {
		wrong := (1 - 2*y) * z[i]
		loss += max(wrong, 0) + math.Log1p(math.Exp(-math.Abs(wrong)))
	}
	return loss/float64(len(z)) + f.Ridge/2*floats.Dot(x, x)
}

// The rows are taken a block at a time, in a fixed number of shares, so that sums do not depend on the cores.
const shares = 4

// blockRows is enough that adding a block's product to the sum costs little beside making it.
func (f *features) blockRows() int { return max(128, f.width/2) }

func (f *features) blocks() int { return (len(f.Rows)-1)/f.blockRows() + 1 }

// block sets dst to a block of the features, each row times its weight.
func (f *features) block(dst *linalg.Matrix, index int, weights []float64) *linalg.Matrix {
	first := index * f.blockRows()
	dst.Zero(min(f.blockRows(), len(f.Rows)-first), f.width)
	for i := range dst.Rows() {
		floats.Scale(weights[first+i], f.row(dst.Row(i), first+i))
	}
	return dst
}

// bench is the scratch space of one share of the rows.
type bench struct {
	raw, turned, scaled, front, panel, sum linalg.Matrix
	weights                                []float64
}

type benches [shares]bench

// mean is the mean over the rows of the size×size matrices that add puts on a bench's sum. It lasts until the next.
func (b *benches) mean(ctx context.Context, f *features, size int, add func(b *bench, block int)) (*linalg.Matrix, error) {
	const sharedWork = 1e7 // multiplications; less is done sooner than another core wakes
	used := min(shares, f.blocks())
	if float64(len(f.Rows))*float64(size*size) < sharedWork {
		used = 1
	}
	err := parallel.For(ctx, used, func(_, share int) {
		b[share].sum.Zero(size, size)
		for block := share; block < f.blocks() && parallel.Checkpoint(ctx) == nil; block += used {
			add(&b[share], block)
		}
	})
	if err != nil {
		return nil, err
	}
	for share := 1; share < used; share++ {
		b[0].sum.Add(1, &b[share].sum)
	}
	return b[0].sum.Scale(1 / float64(len(f.Rows))), nil
}

// curvature is the Hessian without the ridge where the predictions are z, and each row's weight in it.
func (f *features) curvature(ctx context.Context, z []float64) (*linalg.Matrix, []float64, error) {
	roots := make([]float64, len(z))
	for i := range z {
		roots[i] = f.root(z[i])
	}
	h, err := new(benches).mean(ctx, f, f.width, func(b *bench, block int) {
		rows := f.block(&b.raw, block, roots)
		b.sum.AddSymTMul(1, rows, rows)
	})
	if err == nil && !(h.Trace() < 1e60) {
		err = ErrRange
	}
	return h, roots, err
}
