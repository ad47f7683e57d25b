package linalg

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
)

// form says which product multiply computes.
type form uint8

const (
	transposed form = 1 << iota // use a′ in place of a
	added                       // add to c instead of overwriting it
	symmetric                   // the result is known to be symmetric, so half of it is computed and mirrored
)

// Product returns the product of its factors.
func Product(a, b *Matrix, more ...*Matrix) *Matrix {
	c := new(Matrix).Mul(a, b)
	for _, factor := range more {
		c = new(Matrix).Mul(c, factor)
	}
	return c
}

// Transposed returns a′.
func Transposed(a *Matrix) *Matrix { return new(Matrix).Transpose(a) }

// Mul sets m = ab and returns m. As in all products, m must not be one of the factors.
func (m *Matrix) Mul(a, b *Matrix) *Matrix { return m.multiply(1, a, b, 0) }

// TMul sets m = a′b and returns m.
func (m *Matrix) TMul(a, b *Matrix) *Matrix { return m.multiply(1, a, b, transposed) }

// AddMul sets m = m + αab and returns m.
func (m *Matrix) AddMul(alpha float64, a, b *Matrix) *Matrix { return m.multiply(alpha, a, b, added) }

// AddTMul sets m = m + αa′b and returns m.
func (m *Matrix) AddTMul(alpha float64, a, b *Matrix) *Matrix {
	return m.multiply(alpha, a, b, transposed|added)
}

// AddSymTMul is AddTMul at half the cost, for when m and a′b are both symmetric.
func (m *Matrix) AddSymTMul(alpha float64, a, b *Matrix) *Matrix {
	return m.multiply(alpha, a, b, transposed|added|symmetric)
}

// multiply is the one matrix product.
func (m *Matrix) multiply(alpha float64, a, b *Matrix, how form) *Matrix {
	rows, inner := a.rows, a.cols
	if how&transposed != 0 {
		rows, inner = inner, rows
	}
	if how&added == 0 {
		m.reshape(rows, b.cols)
	}
	mustFit(inner == b.rows && m.rows == rows && m.cols == b.cols && m != a && m != b)
	mustFit(how&symmetric == 0 || rows == b.cols)
	switch {
	case m.IsExtended() || a.IsExtended() || b.IsExtended():
		m.multiplyExtended(alpha, a, b, how)
	case chosen != portable:
		m.multiplyTiles(alpha, a, b, how)
	default:
		m.multiplyPortably(alpha, a, b, how)
	}
	return m
}

func (m *Matrix) multiplyPortably(alpha float64, a, b *Matrix, how form) {
	transA, beta := blas.NoTrans, 0.0
	if how&transposed != 0 {
		transA = blas.Trans
	}
	if how&added != 0 {
		beta = 1
	}
	gonum.Implementation{}.Dgemm(transA, blas.NoTrans, padded(m.rows), m.stride, b.rows,
		alpha, a.data, a.stride, b.data, b.stride, beta, m.data, m.stride)
	if how&symmetric != 0 {
		m.AddTranspose().Scale(0.5)
	}
}

// Transpose sets m = a′ and returns m, which must not be a.
func (m *Matrix) Transpose(a *Matrix) *Matrix {
	mustFit(m != a)
	m.reshape(a.cols, a.rows)
	if a.IsExtended() {
		m.Extend().lowPart().Transpose(a.lowPart())
	}
	for i := 0; i < a.rows; i += tile {
		m.transposeBand(i, a, i*a.stride, a.stride)
	}
	return m
}

// transposeBandPortably transposes tile rows and width columns, from one place in a's storage to one in m's.
func (m *Matrix) transposeBandPortably(to int, a *Matrix, from, width int) {
	for i := range tile {
		for j, v := range a.data[from+i*a.stride:][:width] {
			m.data[to+j*m.stride+i] = v
		}
	}
}
