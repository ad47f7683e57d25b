package minibatch

import (
	"context"
	"math"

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

// weighted is the mean of q·bbᵀ. weights is given each block of the rows b, and returns q for the rows of that.
func (f *Fit) weighted(ctx context.Context, room *benches, weights func(b *bench, rows *linalg.Matrix, first int) func(i int) float64) (*linalg.Matrix, error) {
	return room.mean(ctx, f.features, len(f.levels), func(b *bench, block int) {
		rows := f.whitened(b, block)
		weight, scaled := weights(b, rows, block*f.blockRows()), &b.scaled
		if scaled.Rows() != rows.Rows() || scaled.Cols() != rows.Cols() {
			scaled.Copy(rows)
		}
		for i := range rows.Rows() {
			floats.ScaleTo(scaled.Row(i), weight(i), rows.Row(i))
		}
		b.sum.AddSymTMul(1, scaled, rows)
	})
}

// fourth applies T, at the cost of a pass through the rows. It belongs to one goroutine.
type fourth struct {
	*Fit
	ctx  context.Context
	room benches
	y    linalg.Matrix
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
	sum, err := t.weighted(t.ctx, &t.room, func(b *bench, rows *linalg.Matrix, first int) func(int) float64 {
		b.scaled.Mul(rows, y)
		return func(i int) float64 {
			return floats.Dot(b.scaled.Row(i), rows.Row(i)) + 2*t.residuals[first+i]*floats.Dot(mean, rows.Row(i))
		}
	})
	if err != nil {
		t.err = err
		return make([]float64, len(second))
	}
	return pack(n, func(j, k int) float64 {
		return sum.At(j, k) - h[j]*h[k]*y.At(j, k) - t.mean[j]*h[k]*mean[k] - t.mean[k]*h[j]*mean[j]
	})
}
