package rounded

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Moved zeros stand apart from the other eigenvalues: by wideGap, or by narrowGap if a negative one
// proves that there are some. The low modes of a chain, a beam or a mesh do not.
const narrowGap, wideGap = 3, 50

// scatter says how far rounding the entries of A moves the eigenvalues of SAS, for a diagonal S.
type scatter struct {
	precision      precision
	a, scales      []float64
	values         []float64 // of SAS, ascending
	largest, worst float64   // the largest error of an entry of SAS, and the largest sum of them in a row
}

func newScatter(p precision, a, scales, values []float64) *scatter {
	m := &scatter{precision: p, a: a, scales: scales, values: values}
	for i := range scales {
		sum := 0.0
		for j := range scales {
			e := m.errorAt(i, j)
			sum, m.largest = sum+e, max(m.largest, e)
		}
		m.worst = max(m.worst, sum)
	}
	return m
}

func (m *scatter) errorAt(i, j int) float64 {
	return m.precision.entry(len(m.scales), m.a, i, j) * m.scales[i] * m.scales[j]
}

// reach is how far independent errors take k zeros. Those become the eigenvalues of a random k×k matrix,
// which fill a semicircle of radius 2√k standard deviations.
func (m *scatter) reach(k int) float64 {
	if m.precision.fractions {
		return m.worst
	}
	return min(m.worst, m.largest*(2.5+1.2*math.Sqrt(float64(k))))
}

// zeros counts the lowest eigenvalues that are moved zeros. A matrix that is indefinite whatever the
// rounding has none.
func (m *scatter) zeros() int {
	n := len(m.values)
	stray, tiny := -m.values[0], roundOff*m.values[n-1]
	if stray > max(m.worst, tiny) {
		return 0
	}
	sure := upTo(m.values, max(tiny, min(stray, m.reach(n))))
	gap := float64(narrowGap)
	if stray <= tiny {
		if !m.precision.computed || m.isGrounded() {
			return sure
		}
		gap = wideGap
	}
	for k := n - 1; k > sure; k-- {
		if m.values[k-1] > m.reach(k) || m.values[k] < gap*m.values[k-1] {
			continue
		}
		if sure == 0 && !m.precision.fractions && m.values[0] > 4*m.deviation() {
			return 0
		}
		return k
	}
	return sure
}

// isGrounded reports whether every row's diagonal entry covers the others, and some row's does so by more
// than rounding. Independent errors would not keep that balance; it is that of springs tied to a wall.
func (m *scatter) isGrounded() bool {
	n, grounded := len(m.scales), false
	for i := range n {
		spare, doubt := 2*m.a[i*n+i]-floats.Norm(m.a[i*n:][:n], 1), 0.0
		if spare < -roundOff*m.a[i*n+i] {
			return false
		}
		for j := range n {
			doubt += m.precision.entry(n, m.a, i, j)
		}
		grounded = grounded || spare > doubt
	}
	return grounded
}

// deviation is the standard deviation that uniform errors give to the least eigenvalue, which is positive:
// that of vᵀEv, with v from inverse iteration.
func (m *scatter) deviation() float64 {
	n := len(m.scales)
	var factor mat.Cholesky
	if !factor.Factorize(mat.NewSymDense(n, scaled(m.a, m.scales))) {
		return m.largest
	}
	v := make([]float64, n)
	for i := range v {
		v[i] = math.Cos(float64(i * i))
	}
	for range 5 {
		// The only error is that the matrix is nearly singular, which is what makes the method work.
		_ = factor.SolveVecTo(mat.NewVecDense(n, v), mat.NewVecDense(n, slices.Clone(v)))
		floats.Scale(1/floats.Norm(v, 2), v)
	}
	variance := 0.0 // in units of the largest error
	for i := range n {
		for j := range i + 1 {
			term := v[i] * v[j] * m.errorAt(i, j) / m.largest
			if i != j {
				term *= 2
			}
			variance += term * term / 3
		}
	}
	return m.largest * math.Sqrt(variance)
}
