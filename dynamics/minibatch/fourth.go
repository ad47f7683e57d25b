package minibatch

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics/linalg"
)

// A symmetric matrix is packed as its lower triangle, row after row, with the entries off the diagonal times √2.
// The dot product is then that of the whole matrices, and rounding cannot break the symmetry.

func packed(n int) int { return n * (n + 1) / 2 }

func pack(n int, at func(j, k int) float64) []float64 {
	p := make([]float64, 0, packed(n))
	for j := range n {
		for k := range j {
			p = append(p, math.Sqrt2*at(j, k))
		}
		p = append(p, at(j, j))
	}
	return p
}

func unpack(dst *linalg.Matrix, n int, p []float64) *linalg.Matrix {
	dst.Zero(n, n)
	for j := range n {
		row := floats.ScaleTo(dst.Row(j)[:j+1], 1/math.Sqrt2, p[packed(j):][:j+1])
		row[j] /= math.Sqrt2
	}
	return dst.AddTranspose()
}

// whitensSums reports whether a pass takes the rows as they stand, and whitens only their sum. That spares a product
// for each row, and loses the digits of κ.
func (f *Fit) whitensSums() bool {
	return f.kept == nil && f.eigenvalues.Kappa() < 1e5 && len(f.Target) > 8*f.width
}

// weighted is the mean of q·bbᵀ. weigh is given each block of the rows, whitened or not, and writes their q.
func (f *Fit) weighted(ctx context.Context, room *benches, weigh func(q []float64, b *bench, rows *linalg.Matrix, first int)) (*linalg.Matrix, error) {
	size, blockOf := len(f.levels), f.whitened
	if f.whitensSums() {
		size, blockOf = f.width, func(b *bench, block int) *linalg.Matrix { return f.block(&b.raw, block, f.roots) }
	}
	sum, err := room.mean(ctx, f.features, size, func(b *bench, block int) {
		rows, scaled := blockOf(b, block), &b.scaled
		b.weights = slices.Grow(b.weights[:0], rows.Rows())[:rows.Rows()]
		weigh(b.weights, b, rows, block*f.blockRows())
		if scaled.Rows() != rows.Rows() || scaled.Cols() != rows.Cols() {
			scaled.Copy(rows)
		}
		for i, q := range b.weights {
			floats.ScaleTo(scaled.Row(i), q, rows.Row(i))
		}
		b.sum.AddSymTMul(1, scaled, rows)
	})
	if err != nil || !f.whitensSums() {
		return sum, err
	}
	return linalg.New(len(f.levels), len(f.levels)).AddSymTMul(1, f.whitening, linalg.Product(sum, f.whitening)), nil
}

// quadratic is the form aᵀYa, as panels of the columns of Y. Each stops at the diagonal, and what lies above its own
// square counts twice, so a wide Y takes half the work.
type quadratic []linalg.Matrix

const panelWidth = 120

func (q *quadratic) set(y *linalg.Matrix) {
	if *q == nil {
		*q = make(quadratic, (y.Cols()-1)/panelWidth+1)
	}
	for p := range *q {
		left := p * panelWidth
		right := min(left+panelWidth, y.Cols())
		panel := (*q)[p].Block(y, 0, left, right, right-left)
		for j := range left {
			floats.Scale(2, panel.Row(j))
		}
	}
}

// add adds the form of each row to dst.
func (q quadratic) add(dst []float64, b *bench, rows *linalg.Matrix) {
	for p := range q {
		front, right := rows, q[p].Rows()
		if right < rows.Cols() {
			front = b.front.Block(rows, 0, 0, rows.Rows(), right)
		}
		b.panel.Mul(front, &q[p])
		for i := range dst {
			dst[i] += floats.Dot(b.panel.Row(i), rows.Row(i)[p*panelWidth:right])
		}
	}
}

// fourth applies T, at the cost of a pass through the rows. It belongs to one goroutine.
type fourth struct {
	*Fit
	ctx  context.Context
	room benches
	y    linalg.Matrix
	form quadratic
	err  error
}

// grown is what an error adds to the covariance of a row's gradient, given its second moment and, unless that is
// nil, its mean. After an error it is 0.
func (t *fourth) grown(second, mean []float64) []float64 {
	n, h := len(t.levels), t.curvatures
	y := unpack(&t.y, n, second)
	if mean == nil {
		mean = make([]float64, n)
	}
	square, linear := y, mean
	if t.whitensSums() {
		square, linear = linalg.Product(t.whitening, y, linalg.Transposed(t.whitening)), make([]float64, t.width)
		for k := range linear {
			linear[k] = floats.Dot(t.whitening.Row(k), mean)
		}
	}
	t.form.set(square)
	sum, err := t.weighted(t.ctx, &t.room, func(q []float64, b *bench, rows *linalg.Matrix, first int) {
		for i := range q {
			q[i] = 2 * t.residuals[first+i] * floats.Dot(linear, rows.Row(i))
		}
		t.form.add(q, b, rows)
	})
	if err != nil {
		t.err = err
		return make([]float64, len(second))
	}
	return pack(n, func(j, k int) float64 {
		return sum.At(j, k) - h[j]*h[k]*y.At(j, k) - t.mean[j]*h[k]*mean[k] - t.mean[k]*h[j]*mean[j]
	})
}
