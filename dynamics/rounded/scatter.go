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

// zeros counts the lowest eigenvalues that may be moved zeros, and says whether they may as well be true.
// A matrix that is indefinite whatever the rounding has none.
func (m *scatter) zeros() (count int, doubtful bool) {
	p, n := m.precision, len(m.values)
	stray, tiny := -m.values[0], roundOff*m.values[n-1]
	if stray > max(m.worst, tiny) {
		return 0, false
	}
	sure := upTo(m.values, max(tiny, min(stray, m.reach(n))))
	if stray > tiny {
		count = m.group(sure, narrowGap)
		return count, p.digits > 0 && p.digits <= typedDigits || !m.standsClear(count)
	}
	if !p.computed && (!p.varied || sure > 0) || m.values[0] > m.reach(n) || m.isGrounded() {
		return sure, false
	}
	count = m.group(sure, wideGap)
	if sure > 0 {
		return count, count > sure && !m.standsClear(count)
	}
	v := m.lowestMode()
	switch {
	case m.values[0] > m.sway(p, v):
		return 0, false
	case count == 0 && (p.computed || p.digits >= typedDigits && !slices.Contains(m.a, 0)): // a full matrix is rarely typed
		return m.group(1, narrowGap), true
	case p.digits > 0: // digits cannot prove that the arithmetic was in single precision
		p.relative = doubleError
	}
	lone := count == 1 && p.digits > 0 && p.digits < 6 && !p.fractions // so few digits hide many a true eigenvalue
	return count, lone || !p.computed || m.values[0] > m.sway(p, v) || !m.standsClear(count)
}

// group counts the most eigenvalues that rounding can reach and that lie under a gap, or else returns least.
func (m *scatter) group(least int, gap float64) int {
	for k := len(m.values) - 1; k > least; k-- {
		if m.values[k-1] <= m.reach(k) && m.values[k] >= gap*m.values[k-1] {
			return k
		}
	}
	return least
}

// standsClear reports whether the gap above the lowest k eigenvalues is wider than the next three gaps together.
// Otherwise they may just continue a falling spectrum, such as a beam's or a Hilbert matrix's.
func (m *scatter) standsClear(k int) bool {
	n := len(m.values)
	if k == 0 || k == n {
		return true
	}
	return m.values[k]/max(-m.values[0], m.values[k-1]) > narrowGap*m.values[min(k+3, n-1)]/m.values[k]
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

// lowestMode finds the eigenvector of the least eigenvalue, which is positive, by inverse iteration. It is nil on failure.
func (m *scatter) lowestMode() []float64 {
	n := len(m.scales)
	var factor mat.Cholesky
	if !factor.Factorize(mat.NewSymDense(n, scaled(m.a, m.scales))) {
		return nil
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
	return v
}

// sway is how far the errors E of a precision move vᵀEv: four standard deviations, unless they repeat,
// and never more than if all were at their worst.
func (m *scatter) sway(p precision, v []float64) float64 {
	if v == nil {
		return m.worst
	}
	sum, variance := 0.0, 0.0 // in units of the largest error
	for i := range v {
		for j := range i + 1 {
			term := math.Abs(v[i]*v[j]) * p.entry(len(v), m.a, i, j) * m.scales[i] * m.scales[j] / m.largest
			if i != j {
				term *= 2
			}
			sum, variance = sum+term, variance+term*term/3
		}
	}
	if p.fractions {
		return m.largest * sum
	}
	return m.largest * min(sum, 4*math.Sqrt(variance))
}
