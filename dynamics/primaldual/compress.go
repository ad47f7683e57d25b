package primaldual

import (
	"context"

	"rhoscope/dynamics/parallel"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/gonum"
	"gonum.org/v1/gonum/mat"
)

// compressed returns a matrix with the singular values and right singular vectors of t, and no more
// rows than columns. For a tall t it is R of t = QR, which takes in a block of rows at a time by
// Householder reflections, so that it can stop when ctx ends.
func compressed(ctx context.Context, t *mat.Dense) (*mat.Dense, error) {
	const blockRows = 256
	k, n := t.Dims()
	if k <= n {
		return t, ctx.Err()
	}
	r := mat.NewDense(n, n, nil)
	for first := 0; first < k; first += blockRows {
		columns := mat.DenseCopyOf(t.Slice(first, min(first+blockRows, k), 0, n).T())
		for j := range n {
			if err := parallel.Checkpoint(ctx); err != nil {
				return nil, err
			}
			row, v := r.RawRowView(j), columns.RawRowView(j)
			var tau float64
			row[j], tau = gonum.Implementation{}.Dlarfg(len(v)+1, row[j], v, 1)
			for c := j + 1; c < n; c++ {
				column := columns.RawRowView(c)
				w := tau * (row[c] + floats.Dot(v, column))
				row[c] -= w
				floats.AddScaled(column, -w, v)
			}
		}
	}
	return r, nil
}
