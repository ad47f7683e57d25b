package linalg

import (
	"cmp"
	"context"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/lapack/gonum"
	"gonum.org/v1/gonum/mat"
)

// Poles returns the eigenvalues of F, or nil if they cannot be found.
func Poles(F *Matrix) []complex128 {
	var eigen mat.Eigen
	if !F.Finite() || !eigen.Factorize(F.Dense(), mat.EigenNone) {
		return nil
	}
	return eigen.Values(nil)
}

// Decay returns how fast the mode of a pole dies out: its size goes like exp(−Decay·t).
func (time Time) Decay(pole complex128) float64 {
	if time == Discrete {
		return -math.Log(cmplx.Abs(pole))
	}
	return -real(pole)
}

// Slowest returns the pole with the least Decay, or NaN if there is none.
func (time Time) Slowest(poles []complex128) complex128 {
	if len(poles) == 0 {
		return cmplx.NaN()
	}
	return slices.MinFunc(poles, func(a, b complex128) int { return cmp.Compare(time.Decay(a), time.Decay(b)) })
}

// SlowestDecay returns the least Decay of the poles, or NaN if there is none.
func (time Time) SlowestDecay(poles []complex128) float64 { return time.Decay(time.Slowest(poles)) }

// Symmetric returns gonum's view of a symmetric matrix, sharing its storage.
func (m *Matrix) Symmetric() *mat.SymDense {
	return mat.NewSymDense(m.stride, m.data).SliceSym(0, m.rows).(*mat.SymDense)
}

// EigenRange returns the least and the greatest eigenvalue of a symmetric matrix, or NaN.
func EigenRange(S *Matrix) (least, greatest float64) {
	var eigen mat.EigenSym
	if !S.Finite() || !eigen.Factorize(S.Symmetric(), false) {
		return math.NaN(), math.NaN()
	}
	values := eigen.RawValues()
	return values[0], values[len(values)-1]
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
// rows×cols matrices, by the Lanczos iteration. They are exact for up to 200 entries; with more,
// they lie inside the true range.
func OperatorRange(ctx context.Context, rows, cols int, apply Operator) (least, greatest float64, err error) {
	next := New(rows, cols).Fill(rand.New(rand.NewPCG(1, 1)).NormFloat64)
	var (
		basis           []*Matrix
		diagonal, below []float64
	)
	for size := next.Norm(); len(basis) < min(rows*cols, lanczosSteps); {
		v := next.Scale(1 / size)
		basis = append(basis, v)
		if next, err = apply(v); err != nil || ctx.Err() != nil {
			return math.NaN(), math.NaN(), cmp.Or(err, ctx.Err())
		}
		diagonal = append(diagonal, next.Dot(v))
		image := next.Norm()
		for range 2 { // twice is enough for orthogonality
			for _, u := range basis {
				next.Add(-next.Dot(u), u)
			}
		}
		if size = next.Norm(); !(size > 1e-12*image) {
			break
		}
		below = append(below, size)
	}
	if !next.Finite() || !(gonum.Implementation{}).Dsterf(len(diagonal), diagonal, below) {
		return math.NaN(), math.NaN(), nil
	}
	return diagonal[0], diagonal[len(diagonal)-1], nil
}
