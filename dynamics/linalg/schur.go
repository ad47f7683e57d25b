package linalg

import (
	"math"

	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/gonum"
)

// Gonum's blocked Householder routines go wrong on sparse vectors, in Dlarft. Each call here gets
// the least workspace that it accepts, which selects the unblocked ones.
var kernels gonum.Implementation

// backwardError is the share of a matrix by which a factorisation may miss it.
const backwardError = 1e-11

// schurForm is F = (UV)T(UV)⁻¹, where U is the diagonal matrix of units, V is orthogonal and T is
// triangular but for a 2×2 block at each complex pair of poles.
type schurForm struct {
	T, V  *Matrix
	units []float64
	poles []complex128
}

// schur returns the real Schur form of F, rounded to doubles, or nil if it fails its check.
func schur(F *Matrix) *schurForm {
	if !F.Finite() {
		return nil
	}
	n := F.rows
	units, tau, re, im, work := make([]float64, n), make([]float64, n-1), make([]float64, n), make([]float64, n), make([]float64, n)
	T := F.Clone().Round()
	lo, hi := kernels.Dgebal(lapack.Scale, n, T.data, T.stride, units)
	balanced := T.Clone()
	kernels.Dgehrd(n, lo, hi, T.data, T.stride, tau, work, n)
	V := T.Clone()
	kernels.Dorghr(n, lo, hi, V.data, V.stride, tau, work, n)
	if kernels.Dhseqr(lapack.EigenvaluesAndSchur, lapack.SchurOrig, n, lo, hi, T.data, T.stride, re, im, V.data, V.stride, work, n) != 0 {
		return nil
	}
	for i := 2; i < n; i++ {
		clear(T.Row(i)[:i-1])
	}
	if miss := Product(V, T, Transposed(V)).Add(-1, balanced).Norm(); !(miss <= backwardError*balanced.Norm()) {
		return nil
	}
	return &schurForm{T, V, units, complexes(re, im)}
}

func complexes(re, im []float64) []complex128 {
	all := make([]complex128, len(re))
	for i := range all {
		all[i] = complex(re[i], im[i])
	}
	return all
}

// turn returns the extended F in this basis. It is nearly triangular, and its small entries have
// all their digits, so rounding it hardly moves its poles.
func (s *schurForm) turn(F *Matrix) *Matrix {
	balanced := F.Clone()
	for i, unit := range s.units {
		balanced.scaleRow(i, 1/unit).scaleColumn(i, unit)
	}
	inverse := Transposed(s.V).Extend()
	polish(s.V, inverse)
	return Product(inverse, balanced, s.V)
}

// leftVectors returns the left eigenvector of each pole, of length 1, as two rows: its real and imaginary parts.
func (s *schurForm) leftVectors() []*Matrix {
	n, columns := s.T.rows, s.V.Clone()
	kernels.Dtrevc3(lapack.EVLeft, lapack.EVAllMulQ, nil, n, s.T.data, s.T.stride, columns.data, columns.stride, nil, 1, n, make([]float64, 3*n), 3*n)
	vectors := make([]*Matrix, n)
	for k, pole := range s.poles {
		if imag(pole) < 0 {
			vectors[k] = vectors[k-1] // but for a sign
			continue
		}
		w := New(2, n)
		for i, unit := range s.units {
			w.Set(0, i, columns.At(i, k)/unit)
			if imag(pole) > 0 {
				w.Set(1, i, columns.At(i, k+1)/unit)
			}
		}
		vectors[k] = w.Scale(1 / w.Norm())
	}
	return vectors
}

// Poles returns the eigenvalues of F, or nil if they fail their check: their sum and the sum of
// their squares must be the traces of F and F². An extended F, whose poles rounding would move, is
// first brought close to its Schur form.
func Poles(F *Matrix) []complex128 {
	for pass := 0; pass < 2 && F.IsExtended(); pass++ {
		form := schur(F)
		if form == nil {
			return nil
		}
		F = form.turn(F)
	}
	if !F.Finite() {
		return nil
	}
	n, a := F.rows, F.Clone().Round()
	trace, traceOfSquare, size := a.Trace(), a.Dot(Transposed(a)), a.Norm()
	re, im := make([]float64, n), make([]float64, n)
	if kernels.Dgeev(lapack.LeftEVNone, lapack.RightEVNone, n, a.data, a.stride, re, im, nil, 1, nil, 1, make([]float64, 3*n), 3*n) != 0 {
		return nil
	}
	for i := range re {
		trace, traceOfSquare = trace-re[i], traceOfSquare-(re[i]*re[i]-im[i]*im[i])
	}
	if !(math.Abs(trace) <= backwardError*size && math.Abs(traceOfSquare) <= backwardError*size*size) && size > 0 {
		return nil
	}
	return complexes(re, im)
}
