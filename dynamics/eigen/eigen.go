// Package eigen finds all the eigenvalues of a dense symmetric matrix.
package eigen

import (
	"context"
	"errors"

	"gonum.org/v1/gonum/mat"
)

// Symmetric returns, in ascending order, the eigenvalues of the symmetric n×n matrix whose rows lie
// one after another in a. It reads the upper triangle alone, and may overwrite a. progress may be nil.
func Symmetric(ctx context.Context, n int, a []float64, progress func(done float64)) ([]float64, error) {
	var e mat.EigenSym
	if !e.Factorize(mat.NewSymDense(n, a), false) {
		return nil, errors.New("the eigenvalue iteration did not converge")
	}
	return e.Values(nil), ctx.Err()
}
