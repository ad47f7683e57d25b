// Package eigen finds all the eigenvalues of a dense symmetric matrix.
//
// It uses the two-stage reduction of Bischof, Lang and Sun: to a band by blocks of reflections, where
// nearly all the work is matrix products on every core, then to a tridiagonal matrix within the cache.
package eigen

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/gonum"
)

var lapack gonum.Implementation

// ErrNotFinite reports a matrix with an entry that is NaN or infinite.
var ErrNotFinite = errors.New("the matrix has an entry that is not finite")

// Symmetric returns, in ascending order, the eigenvalues of the symmetric n×n matrix whose rows lie one
// after another in a. It reads the upper triangle alone and changes nothing. Each eigenvalue is within a
// small multiple of 1e-16·‖A‖ of the true one, and is the same on any number of cores.
// They are checked against the trace and the Frobenius norm.
//
// progress, unless it is nil, is called with a share that rises to 1.
func Symmetric(ctx context.Context, n int, a []float64, progress func(done float64)) ([]float64, error) {
	if progress == nil {
		progress = func(float64) {}
	}
	largest := 0.0
	for i := range n {
		for _, x := range a[i*n+i : (i+1)*n] {
			largest = max(largest, math.Abs(x))
		}
	}
	if math.IsNaN(largest) || math.IsInf(largest, 1) {
		return nil, ErrNotFinite
	}
	// Scaling by a power of two is exact, and keeps the products within range.
	_, exponent := math.Frexp(largest)
	scale := math.Ldexp(1, -max(-1000, min(exponent, 1000)))

	const toBand, toTridiagonal = 0.65, 0.25 // shares of the time at 4,000 rows
	b, err := newBand(ctx, n, a, scale, func(done float64) { progress(toBand * done) })
	if err != nil {
		return nil, err
	}
	if err := b.reduce(ctx, func(done float64) { progress(toBand + toTridiagonal*done) }); err != nil {
		return nil, err
	}
	values, beside := b.diagonal(0), b.diagonal(1)
	converged := make(chan bool, 1)
	go func() { converged <- lapack.Dsterf(n, values, beside) }()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case ok := <-converged:
		if !ok {
			return nil, errors.New("the eigenvalue iteration did not converge")
		}
	}
	if !addUp(values, n, a, scale) {
		return nil, errors.New("the eigenvalues do not add up to the matrix's trace and norm")
	}
	for i := range values {
		values[i] /= scale
	}
	progress(1)
	return values, nil
}

// addUp reports whether values have the sum, and the sum of squares, that the eigenvalues of scale·A must.
func addUp(values []float64, n int, a []float64, scale float64) bool {
	var trace, squares float64
	for i := range n {
		diagonal, row := scale*a[i*n+i], 0.0
		for _, x := range a[i*n+i+1 : (i+1)*n] {
			row += (scale * x) * (scale * x)
		}
		trace, squares = trace+diagonal, squares+diagonal*diagonal+2*row
	}
	norm := math.Sqrt(squares)
	return math.Abs(floats.Sum(values)-trace)+math.Abs(floats.Norm(values, 2)-norm) <= 1e-14*float64(n)*norm
}
