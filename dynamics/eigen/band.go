package eigen

import (
	"context"

	"rhoscope/dynamics/parallel"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
)

// stride leaves room for the bulge, which doubles the band.
const stride = 2 * side

// band is the upper part of a symmetric band matrix. Entry (i, j) is at i·stride + j, so any block
// within 2·side diagonals is an ordinary row-major matrix.
type band struct {
	n    int
	data []float64
}

func (b band) from(i, j int) []float64 { return b.data[i*stride+j:] }

// diagonal copies a diagonal.
func (b band) diagonal(above int) []float64 {
	entries := make([]float64, max(0, b.n-above))
	for i := range entries {
		entries[i] = b.from(i, i+above)[0]
	}
	return entries
}

// reduce makes the matrix tridiagonal. A reflection clears one row, and the first row of each bulge
// that this raises is chased down the band; the rest of a bulge is met by the following sweeps.
func (b band) reduce(ctx context.Context, progress func(float64)) error {
	var (
		bl        gonum.Implementation
		vector, w [side]float64
	)
	for sweep := range b.n - 2 {
		if err := parallel.Checkpoint(ctx); err != nil {
			return err
		}
		for row, at := sweep, sweep+1; at < b.n; row, at = at, at+side {
			size := min(side, b.n-at)
			x, v := b.from(row, at)[:size], vector[:size]
			copy(v, x)
			var tau float64
			x[0], tau = lapack.Dlarfg(size, v[0], v[1:], 1)
			clear(x[1:])
			v[0] = 1
			if tau == 0 {
				continue
			}
			// With H = I − τvv′: the rest of the block above times H, HDH, and H times the block beside.
			if rows := at - row - 1; rows > 0 {
				above := b.from(row+1, at)
				bl.Dgemv(blas.NoTrans, rows, size, 1, above, stride, v, 1, 0, w[:], 1)
				bl.Dger(rows, size, -tau, w[:], 1, v, 1, above, stride)
			}
			reflectBothSides(b.from(at, at), v, tau)
			if columns := min(side, b.n-at-size); columns > 0 {
				beside := b.from(at, at+size)
				bl.Dgemv(blas.Trans, size, columns, 1, beside, stride, v, 1, 0, w[:], 1)
				bl.Dger(size, columns, -tau, v, 1, w[:], 1, beside, stride)
			}
		}
		if sweep%32 == 0 {
			left := 1 - float64(sweep)/float64(b.n)
			progress(1 - left*left)
		}
	}
	return nil
}

// reflectBothSides turns the upper triangle of D into that of HDH = D − vw′ − wv′, where p = τDv and
// w = p − ½τ(p′v)v.
func reflectBothSides(D, v []float64, tau float64) {
	var storage [side]float64
	w, pv := storage[:len(v)], 0.0
	for i, vi := range v {
		row := D[i*stride:][:len(v)]
		sum := row[i] * vi
		for j := i + 1; j < len(v); j++ {
			sum += row[j] * v[j]
			w[j] += row[j] * vi
		}
		w[i] = tau * (w[i] + sum)
		pv += w[i] * vi
	}
	for i, vi := range v {
		w[i] -= tau / 2 * pv * vi
	}
	for i, vi := range v {
		row, wi := D[i*stride:][:len(v)], w[i]
		for j := i; j < len(v); j++ {
			row[j] -= vi*w[j] + wi*v[j]
		}
	}
}
