package rounded

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"
)

// Semidefinite returns the positive semidefinite matrix nearest to a symmetric one, and whether rounding
// explains the difference. Distance is the Frobenius norm, after a change of units that makes the errors on
// the diagonal equal. Entries are exact if all are whole or have one digit.
func Semidefinite(n int, a []float64) (nearest []float64, explained bool) {
	p := precisionOf(a, 1)
	p.absolute = max(p.absolute, 1e-15*floats.Norm(a, math.Inf(1)), 1e-300)
	scales := p.scales(n, a)
	nearest = scaled(a, scales)
	vectors, values := mat.NewDense(n, n, scaled(a, scales)), make([]float64, n)
	// The least workspace keeps gonum from its blocked code, which is wrong on sparse matrices.
	work := make([]float64, 3*n)
	symmetric := mat.NewSymDense(n, vectors.RawMatrix().Data).RawSymmetric()
	symmetric.Uplo = blas.Lower
	if !lapack64.Syev(lapack.EVCompute, symmetric, values, work, len(work)) {
		return a, false
	}
	explained = true
	for k := 0; k < n && values[k] < 0; k++ {
		v := mat.Col(nil, k, vectors)
		reach := 0.0 // the most that rounding can take from vᵀAv
		for i := range n {
			floats.AddScaled(nearest[i*n:][:n], -values[k]*v[i], v)
			for j := range n {
				reach += math.Abs(v[i]*v[j]) * p.entry(n, a, i, j) * scales[i] * scales[j]
			}
		}
		explained = explained && -values[k] < 0.999*reach // not if every entry must be off by half a digit
	}
	for i := range n {
		for j := range i + 1 {
			nearest[i*n+j] /= scales[i] * scales[j]
			nearest[j*n+i] = nearest[i*n+j]
		}
	}
	return nearest, explained
}
