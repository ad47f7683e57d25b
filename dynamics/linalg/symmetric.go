package linalg

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack"
)

// Cholesky returns the upper triangular U with U′U = S, or ErrSingular unless S is positive definite.
func Cholesky(S *Matrix) (*Matrix, error) {
	U := S.Clone().Round()
	found := kernels.Dpotf2(blas.Upper, U.rows, U.data, U.stride)
	for i := range U.rows {
		clear(U.Row(i)[:i])
	}
	if !found || !(S.Clone().AddTMul(-1, U, U).Norm() <= backwardError*S.Norm()) {
		return nil, ErrSingular
	}
	return U, nil
}

// EigenRange returns the least and the greatest eigenvalue of a symmetric matrix, or NaN if the
// eigenvalues do not add up to its trace and its norm. Their error is round-off in the larger one.
func EigenRange(S *Matrix) (least, greatest float64) {
	n, size := S.rows, cmp.Or(S.RowSumNorm(), 1)
	a := S.Clone().Round().Scale(1 / size)
	if !a.Finite() {
		return math.NaN(), math.NaN()
	}
	trace, norm := a.Trace(), a.Norm()
	values, beside := make([]float64, n), make([]float64, n)
	kernels.Dsytd2(blas.Upper, n, a.data, a.stride, values, beside, make([]float64, n))
	found := kernels.Dsteqr(lapack.EVCompNone, n, values, beside, nil, 1, nil)
	if !found || !(math.Abs(floats.Sum(values)-trace)+math.Abs(floats.Norm(values, 2)-norm) <= backwardError*float64(n)) {
		return math.NaN(), math.NaN()
	}
	return size * values[0], size * values[n-1]
}

// DefiniteRange is EigenRange for a positive definite matrix. It takes the least eigenvalue from
// the inverse, so that it has all its digits however small it is. That is NaN if S is singular.
func DefiniteRange(S *Matrix) (least, greatest float64) {
	_, greatest = EigenRange(S)
	inverse, err := Inverse(S)
	if err != nil {
		return math.NaN(), greatest
	}
	lowest, highest := EigenRange(inverse.AddTranspose().Scale(0.5))
	if !(-lowest < Accuracy*highest) {
		return math.NaN(), greatest
	}
	return 1 / highest, greatest
}

// SpectralNorm returns the greatest singular value.
func SpectralNorm(a *Matrix) float64 {
	_, greatest := EigenRange(new(Matrix).TMul(a, a))
	return math.Sqrt(greatest)
}

// Operator is a linear map on matrices. It returns a new matrix.
type Operator func(*Matrix) (*Matrix, error)

const lanczosSteps = 200

// OperatorRange returns the least and the greatest eigenvalue of a self-adjoint operator on
// rows×cols matrices, by the Lanczos iteration. Each is uncertain by its residual, and by noise,
// the operator's own error, times the larger of them. It is rounded to the digits that this
// leaves, or is NaN if there are none.
func OperatorRange(ctx context.Context, rows, cols int, noise float64, apply Operator) (least, greatest float64, err error) {
	next := New(rows, cols).Fill(rand.New(rand.NewPCG(1, 1)).NormFloat64)
	var (
		basis           []*Matrix
		diagonal, below []float64
	)
	for size := next.Norm(); len(basis) < min(rows*cols, lanczosSteps); {
		v := next.Scale(1 / size)
		basis = append(basis, v)
		next, err = apply(v)
		if err != nil || ctx.Err() != nil {
			return math.NaN(), math.NaN(), cmp.Or(err, ctx.Err())
		}
		diagonal = append(diagonal, next.Round().Dot(v))
		image := next.Norm()
		for range 2 { // twice is enough for orthogonality
			for _, u := range basis {
				next.Add(-next.Dot(u), u)
			}
		}
		size = next.Norm()
		below = append(below, size)
		if !(size > 1e-12*image) {
			break
		}
	}
	k := len(diagonal)
	vectors := New(k, k)
	if !next.Finite() || !kernels.Dsteqr(lapack.EVTridiag, k, diagonal, slices.Clone(below), vectors.data, vectors.stride, make([]float64, 2*k)) {
		return math.NaN(), math.NaN(), nil
	}
	floor := noise * max(-diagonal[0], diagonal[k-1])
	checked := func(i int) float64 { return ToDigits(diagonal[i], floor+math.Abs(below[k-1]*vectors.At(k-1, i))) }
	return checked(0), checked(k - 1), nil
}

// ToDigits rounds x to the first decimal place that is certain, or returns NaN if that leaves nothing.
func ToDigits(x, uncertainty float64) float64 {
	if uncertainty <= Accuracy*math.Abs(x) {
		return x
	}
	if !(uncertainty < math.Abs(x)/10) {
		return math.NaN()
	}
	return Significant(x, int(math.Log10(math.Abs(x)/uncertainty)))
}

// Significant rounds x to so many digits.
func Significant(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
	return rounded
}
