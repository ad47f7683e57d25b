package linalg

import (
	"context"
	"math"

	"rhoscope/dynamics/parallel"
)

// Wide is a number of about 32 digits: the unevaluated sum of two doubles (Dekker, 1971).
type Wide struct{ High, Low float64 }

// exactSum returns a + b with its rounding error.
func exactSum(a, b float64) Wide {
	sum := a + b
	fromB := sum - a
	return Wide{sum, (a - (sum - fromB)) + (b - fromB)}
}

// Plus returns a + b.
func (a Wide) Plus(b Wide) Wide {
	sum := exactSum(a.High, b.High)
	return exactSum(sum.High, sum.Low+a.Low+b.Low)
}

// Minus returns a − b, rounded to a double.
func (a Wide) Minus(b Wide) float64 { return a.Plus(Wide{-b.High, -b.Low}).High }

func (a Wide) times(b Wide) Wide {
	product := float64(a.High * b.High) // the conversion keeps the compiler from fusing it into a sum
	return exactSum(product, math.FMA(a.High, b.High, -product)+a.High*b.Low+a.Low*b.High)
}

// IsExtended reports whether m's entries are Wide.
func (m *Matrix) IsExtended() bool { return len(m.low) > 0 }

// Extend makes m's entries Wide and returns m.
func (m *Matrix) Extend() *Matrix {
	if !m.IsExtended() {
		m.low = append(m.low, make([]float64, len(m.data))...)
	}
	return m
}

// Round rounds m's entries to doubles and returns m.
func (m *Matrix) Round() *Matrix {
	m.low = m.low[:0]
	return m
}

func (m *Matrix) wide(at int) Wide {
	if m.IsExtended() {
		return Wide{m.data[at], m.low[at]}
	}
	return Wide{High: m.data[at]}
}

func (m *Matrix) setWide(at int, w Wide) { m.data[at], m.low[at] = w.High, w.Low }

// lowPart returns the matrix of what rounding would drop, sharing its storage. m is extended.
func (m *Matrix) lowPart() *Matrix {
	return &Matrix{rows: m.rows, cols: m.cols, stride: m.stride, data: m.low}
}

// WideDot is Dot, with all the digits of extended matrices.
func (m *Matrix) WideDot(a *Matrix) (sum Wide) {
	if !m.IsExtended() && !a.IsExtended() {
		return Wide{High: m.plainDot(a)}
	}
	mustFit(m.rows == a.rows && m.cols == a.cols)
	for at := range m.data {
		sum = sum.Plus(m.wide(at).times(a.wide(at)))
	}
	return sum
}

// An extended product of at least this many multiplications is shared among the cores.
const sharedExtendedWork = 5e5

// multiplyExtended is multiply for an extended result.
func (m *Matrix) multiplyExtended(alpha float64, a, b *Matrix, how form) {
	if how&added == 0 {
		clear(m.data)
	}
	m.Extend()
	if m.rows*m.cols*b.rows < sharedExtendedWork {
		for i := range m.rows {
			m.addExtendedRow(alpha, a, b, how, i)
		}
	} else {
		c, a, b := *m, *a, *b // only these copies escape to the heap
		_ = parallel.For(context.Background(), c.rows, func(_, i int) { c.addExtendedRow(alpha, &a, &b, how, i) })
	}
	if how&symmetric != 0 {
		for i := range m.rows {
			for j := range i {
				m.setWide(i*m.stride+j, m.wide(j*m.stride+i))
			}
		}
	}
}

// addExtendedRow adds row i of the product to m, by the compensated sum of Ogita, Rump and Oishi.
func (m *Matrix) addExtendedRow(alpha float64, a, b *Matrix, how form, i int) {
	first, aRow, aInner := 0, a.stride, 1
	if how&symmetric != 0 {
		first = i - i%tile
	}
	if how&transposed != 0 {
		aRow, aInner = aInner, aRow
	}
	from, width := i*m.stride+first, m.stride-first
	high, low := m.data[from:][:width], m.low[from:][:width]
	for k := range b.rows {
		factor := a.wide(i*aRow + k*aInner)
		if factor.High == 0 {
			continue
		}
		if alpha != 1 {
			factor = factor.times(Wide{High: alpha})
		}
		var rowLow []float64
		if b.IsExtended() {
			rowLow = b.low[k*b.stride+first:][:width]
		}
		addExtended(high, low, b.data[k*b.stride+first:][:width], rowLow, factor)
	}
	for j := range high {
		m.setWide(from+j, exactSum(high[j], low[j]))
	}
}

// addExtendedPortably adds factor times a row to high, and the rounding errors to low. rowLow may be nil.
func addExtendedPortably(high, low, rowHigh, rowLow []float64, factor Wide) {
	for j, entry := range rowHigh {
		product := float64(factor.High * entry)
		sum := exactSum(high[j], product)
		high[j] = sum.High
		low[j] += sum.Low + (math.FMA(factor.High, entry, -product) + factor.Low*entry)
	}
	for j, entry := range rowLow {
		low[j] += factor.High * entry
	}
}
