package primaldual

import (
	"context"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/gonum"
	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/parallel"
)

// Only unblocked routines are called: gonum's blocked QR, LQ and SVD reach Dlarft, which is wrong on sparse vectors.
var lapack gonum.Implementation

var errInexact = errors.New("the singular vectors of T failed their check")

// axes returns the singular values of t that are not zero, in descending order, and all its right
// singular vectors as the columns of v.
//
// A weak row counts in full, so the rank and the null space are those of the rows scaled to one length.
func axes(ctx context.Context, t *mat.Dense) (singular []float64, v *linalg.Matrix, err error) {
	k, n := t.Dims()
	unit, shortest, longest := mat.DenseCopyOf(t), math.Inf(1), 0.0
	for i := range k {
		if length := floats.Norm(t.RawRowView(i), 2); length > 0 {
			shortest, longest = min(shortest, length), max(longest, length)
			for j, entry := range t.RawRowView(i) {
				unit.Set(i, j, entry/length)
			}
		}
	}
	even := longest < 100*shortest
	if even {
		unit = t
	}
	singular, v, err = decompose(ctx, unit)
	if err != nil {
		return nil, nil, err
	}
	zero := 2 * float64(max(n, k)) * epsilon * singular[0]
	rank := floats.Count(func(s float64) bool { return s > zero }, singular[:min(n, k)])
	if rank > 0 && singular[rank-1] < leastAngle*singular[0] {
		return nil, nil, fmt.Errorf("some rows of T are dependent to %.0e but not exactly, so their digits do not settle J: "+
			"leave out the redundant ones, or save T with 17 digits", singular[rank-1]/singular[0])
	}
	if even || rank == 0 {
		return singular[:rank], v, nil
	}
	seen := new(linalg.Matrix).Block(v, 0, 0, n, rank)
	singular, turn, err := decompose(ctx, linalg.Product(linalg.From(t), seen).Dense())
	if err != nil {
		return nil, nil, err
	}
	return singular, v.Paste(0, 0, linalg.Product(seen, turn)), nil
}

// decompose returns a singular value and a right singular vector for each column of t. It checks that
// the vectors are orthonormal, and that t takes them to orthogonal vectors of those lengths.
func decompose(ctx context.Context, t *mat.Dense) (singular []float64, v *linalg.Matrix, err error) {
	r, err := compressed(ctx, t)
	if err != nil {
		return nil, nil, err
	}
	n, a := r.RawMatrix().Cols, r.RawMatrix().Data
	singular, beside, tauQ, tauP, work := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, 4*n)
	lapack.Dgebd2(n, n, a, n, singular, beside, tauQ, tauP, work)
	vt := linalg.Identity(n).Dense()
	if n > 1 {
		lapack.Dorgl2(n-1, n-1, n-1, a[1:], n, tauP[:n-1], work)
		vt.Slice(1, n, 1, n).(*mat.Dense).Copy(r.Slice(0, n-1, 1, n))
	}
	converged := lapack.Dbdsqr(blas.Upper, n, n, 0, 0, singular, beside, vt.RawMatrix().Data, vt.RawMatrix().Stride, nil, 1, nil, 1, work)

	v = linalg.From(vt.T())
	size := max(singular[0], 1e-300)
	images := linalg.Product(linalg.From(t).Scale(1/size), v)
	gram := new(linalg.Matrix).TMul(images, images)
	for i, s := range singular {
		gram.Set(i, i, gram.At(i, i)-(s/size)*(s/size))
	}
	if !converged || !(gram.Norm()+linalg.Identity(n).AddTMul(-1, v, v).Norm() <= 1e-13*float64(n)) {
		return nil, nil, errInexact
	}
	return singular, v, ctx.Err()
}

// compressed returns a new square matrix with the singular values and right singular vectors of t.
// For a tall t it is R of t = QR, which takes in a block of rows at a time by Householder
// reflections, so that it can stop when ctx ends.
func compressed(ctx context.Context, t *mat.Dense) (*mat.Dense, error) {
	const blockRows = 256
	k, n := t.Dims()
	r := mat.NewDense(n, n, nil)
	if k <= n {
		r.Copy(t)
		return r, ctx.Err()
	}
	for first := 0; first < k; first += blockRows {
		columns := mat.DenseCopyOf(t.Slice(first, min(first+blockRows, k), 0, n).T())
		for j := range n {
			if err := parallel.Checkpoint(ctx); err != nil {
				return nil, err
			}
			row, v := r.RawRowView(j), columns.RawRowView(j)
			var tau float64
			row[j], tau = lapack.Dlarfg(len(v)+1, row[j], v, 1)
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
