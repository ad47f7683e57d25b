package linalg

import (
	"math"

	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/gonum"
)

// mostCancellation is the factor by which the terms of a square may exceed their sum.
const mostCancellation = 300

// cancels reports whether squaring D, of the given norm, would let round-off move its eigenvalues.
// It compares the trace of D² with the sizes of its terms, which no change of units affects.
func cancels(D *Matrix, norm float64) bool {
	n := float64(D.rows)
	if norm*norm <= mostCancellation*n {
		return false
	}
	var trace, terms float64
	for i := range D.rows {
		for j, entry := range D.Row(i) {
			term := entry * D.data[j*D.stride+i]
			trace, terms = trace+term, terms+math.Abs(term)
		}
	}
	return terms > mostCancellation*(n+math.Abs(trace))
}

// schur returns the real Schur form T of F after balancing, with F = VTV⁻¹, or nil if it cannot be found.
func schur(F *Matrix) (T, V, inverseV *Matrix) {
	if !F.Finite() {
		return nil, nil, nil
	}
	var impl gonum.Implementation
	n := F.rows
	units, tau, re, im, work := make([]float64, n), make([]float64, n-1), make([]float64, n), make([]float64, n), make([]float64, 64*n)
	T = F.Clone()
	lo, hi := impl.Dgebal(lapack.Scale, n, T.data, T.stride, units)
	impl.Dgehrd(n, lo, hi, T.data, T.stride, tau, work, len(work))
	V = T.Clone()
	impl.Dorghr(n, lo, hi, V.data, V.stride, tau, work, len(work))
	if impl.Dhseqr(lapack.EigenvaluesAndSchur, lapack.SchurOrig, n, lo, hi, T.data, T.stride, re, im, V.data, V.stride, work, len(work)) != 0 {
		return nil, nil, nil
	}
	for i := 2; i < n; i++ {
		clear(T.Row(i)[:i-1])
	}
	inverseV = Transposed(V)
	for i, unit := range units {
		V.scaleRow(i, unit)
		inverseV.scaleColumn(i, 1/unit)
	}
	return T, V, inverseV
}
