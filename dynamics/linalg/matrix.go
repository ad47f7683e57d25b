// Package linalg solves the matrix equations of linear systems (Lyapunov, Sylvester and
// Riccati) by doubling, which needs little besides one fast matrix product.
//
// Functions such as Lyapunov and Product return new matrices. Methods such as Matrix.Mul write
// into their receiver and reuse its storage, so that a loop allocates nothing. Shapes that do
// not fit are a programming error and panic.
//
// A matrix holds doubles or, once extended, numbers of 32 digits. A result is extended if an
// operand is, so one piece of code serves both: it runs on doubles, and again on extended input
// where a check finds that rounding has cost too much. Every solution is checked, and is good to
// about Accuracy or withheld with ErrInexact.
package linalg

import (
	"math"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// tile is the side of the blocks that the product works on.
const tile = 4

// Matrix is a dense matrix, stored by rows and padded with zeros to whole tiles. The zero value
// is ready to receive a result. It implements mat.Matrix.
type Matrix struct {
	rows, cols, stride int
	data               []float64
	low                []float64 // empty unless the matrix is extended; At, Row and Dense leave it out
}

func padded(n int) int { return (n + tile - 1) &^ (tile - 1) }

// New returns a matrix of zeros.
func New(rows, cols int) *Matrix { return new(Matrix).Zero(rows, cols) }

// Identity returns the n×n identity.
func Identity(n int) *Matrix { return New(n, n).AddDiagonal(1) }

// From returns a copy of a.
func From(a mat.Matrix) *Matrix {
	m := New(a.Dims())
	for i := range m.rows {
		for j := range m.cols {
			m.Set(i, j, a.At(i, j))
		}
	}
	return m
}

// FromRows returns a copy of rows, which must not be empty or ragged.
func FromRows(rows [][]float64) *Matrix {
	m := New(len(rows), len(rows[0]))
	for i, row := range rows {
		mustFit(len(row) == m.cols)
		copy(m.Row(i), row)
	}
	return m
}

func mustFit(fits bool) {
	if !fits {
		panic(mat.ErrShape)
	}
}

// reshape makes m a matrix of doubles and leaves its contents, padding included, for the caller to write.
func (m *Matrix) reshape(rows, cols int) {
	m.rows, m.cols, m.stride = rows, cols, padded(cols)
	size := padded(rows) * m.stride
	if cap(m.data) < size {
		m.data = make([]float64, size)
	}
	m.data, m.low = m.data[:size], m.low[:0]
}

// Dims returns the numbers of rows and columns.
func (m *Matrix) Dims() (rows, cols int) { return m.rows, m.cols }

// Rows returns the number of rows.
func (m *Matrix) Rows() int { return m.rows }

// Cols returns the number of columns.
func (m *Matrix) Cols() int { return m.cols }

// At returns the entry in row i and column j.
func (m *Matrix) At(i, j int) float64 { return m.Row(i)[j] }

// Set changes the entry in row i and column j of a matrix of doubles.
func (m *Matrix) Set(i, j int, v float64) { m.Row(i)[j] = v }

// T returns gonum's view of the transpose.
func (m *Matrix) T() mat.Matrix { return mat.Transpose{Matrix: m} }

// Row returns row i, sharing its storage.
func (m *Matrix) Row(i int) []float64 { return m.data[i*m.stride:][:m.cols] }

// Band returns count rows of doubles from first on, sharing their storage. Both are multiples of 4.
func (m *Matrix) Band(first, count int) Matrix {
	mustFit(first%tile == 0 && count%tile == 0)
	end := (first + count) * m.stride
	return Matrix{rows: count, cols: m.cols, stride: m.stride, data: m.data[first*m.stride : end : end]}
}

// Paste copies a into m, with its first entry at row i and column j, and returns m.
func (m *Matrix) Paste(i, j int, a *Matrix) *Matrix {
	for k := range a.rows {
		copy(m.Row(i + k)[j:][:a.cols], a.Row(k))
	}
	if m.IsExtended() || a.IsExtended() {
		m.Extend().lowPart().Paste(i, j, a.Clone().Extend().lowPart())
	}
	return m
}

// Block sets m to the rows×cols block of a that starts at row i and column j, and returns m.
func (m *Matrix) Block(a *Matrix, i, j, rows, cols int) *Matrix {
	m.Zero(rows, cols)
	for k := range rows {
		copy(m.Row(k), a.Row(i + k)[j:][:cols])
	}
	if a.IsExtended() {
		m.Extend().lowPart().Block(a.lowPart(), i, j, rows, cols)
	}
	return m
}

// Dense returns m as a gonum matrix that shares its storage.
func (m *Matrix) Dense() *mat.Dense {
	var d mat.Dense
	d.SetRawMatrix(blas64.General{Rows: m.rows, Cols: m.cols, Stride: m.stride, Data: m.data})
	return &d
}

// ToRows returns a copy of m as a list of rows.
func (m *Matrix) ToRows() [][]float64 {
	rows := make([][]float64, m.rows)
	for i := range rows {
		rows[i] = append(rows[i], m.Row(i)...)
	}
	return rows
}

// Fill sets each entry, row by row, to the next result of entry and returns m.
func (m *Matrix) Fill(entry func() float64) *Matrix {
	for i := range m.rows {
		row := m.Row(i)
		for j := range row {
			row[j] = entry()
		}
	}
	return m
}

// Clone returns a copy of m.
func (m *Matrix) Clone() *Matrix { return new(Matrix).Copy(m) }

// Zero makes m a matrix of zeros and returns it.
func (m *Matrix) Zero(rows, cols int) *Matrix {
	m.reshape(rows, cols)
	clear(m.data)
	return m
}

// Copy sets m = a and returns m.
func (m *Matrix) Copy(a *Matrix) *Matrix {
	m.reshape(a.rows, a.cols)
	copy(m.data, a.data)
	m.low = append(m.low, a.low...)
	return m
}

// Scale sets m = αm and returns m.
func (m *Matrix) Scale(alpha float64) *Matrix {
	if !m.IsExtended() {
		floats.Scale(alpha, m.data)
	}
	for at := range m.low {
		m.setWide(at, m.wide(at).times(Wide{High: alpha}))
	}
	return m
}

// Add sets m = m + αa and returns m.
func (m *Matrix) Add(alpha float64, a *Matrix) *Matrix {
	mustFit(m.rows == a.rows && m.cols == a.cols)
	if !m.IsExtended() && !a.IsExtended() {
		addScaled(m.data, alpha, a.data)
		return m
	}
	for at := range m.Extend().low {
		m.setWide(at, m.wide(at).Plus(a.wide(at).times(Wide{High: alpha})))
	}
	return m
}

// AddDiagonal sets m = m + αI and returns m.
func (m *Matrix) AddDiagonal(alpha float64) *Matrix {
	for i := range min(m.rows, m.cols) {
		if at := i*m.stride + i; m.IsExtended() {
			m.setWide(at, m.wide(at).Plus(Wide{High: alpha}))
		} else {
			m.data[at] += alpha
		}
	}
	return m
}

// AddTranspose sets the square matrix m = m + m′ and returns m.
func (m *Matrix) AddTranspose() *Matrix {
	mustFit(m.rows == m.cols)
	if m.IsExtended() {
		return m.Add(1, Transposed(m))
	}
	for i := range m.rows {
		row := m.Row(i)
		for j := i; j < len(row); j++ {
			row[j] += m.data[j*m.stride+i]
			m.data[j*m.stride+i] = row[j]
		}
	}
	return m
}

// Dot returns the inner product tr(m′a).
func (m *Matrix) Dot(a *Matrix) float64 { return m.WideDot(a).High }

func (m *Matrix) plainDot(a *Matrix) float64 {
	mustFit(m.rows == a.rows && m.cols == a.cols)
	return dot(m.data, a.data)
}

// DotTermsWithin reports whether the sizes of the terms of Dot add up to at most a limit.
func (m *Matrix) DotTermsWithin(a *Matrix, limit float64) bool {
	mustFit(m.rows == a.rows && m.cols == a.cols)
	if m.Norm()*a.Norm() <= limit {
		return true
	}
	for at, entry := range a.data {
		limit -= math.Abs(entry * m.data[at])
	}
	return limit >= 0
}

// Norm returns the Frobenius norm.
func (m *Matrix) Norm() float64 { return math.Sqrt(m.plainDot(m)) }

// RowSumNorm returns the largest sum of absolute values along a row.
func (m *Matrix) RowSumNorm() float64 {
	var norm float64
	for i := range m.rows {
		norm = max(norm, floats.Norm(m.Row(i), 1))
	}
	return norm
}

// Trace returns the sum of the diagonal.
func (m *Matrix) Trace() float64 {
	var sum float64
	for i := range min(m.rows, m.cols) {
		sum += m.data[i*m.stride+i]
	}
	return sum
}

// Finite reports whether the entries, and the sum of their squares, are finite.
func (m *Matrix) Finite() bool { return m.plainDot(m) <= math.MaxFloat64 }

// scaleRow multiplies a row by f, which must be a power of two if m is extended, and returns m.
func (m *Matrix) scaleRow(i int, f float64) *Matrix {
	floats.Scale(f, m.Row(i))
	if m.IsExtended() {
		m.lowPart().scaleRow(i, f)
	}
	return m
}

// scaleColumn is scaleRow for a column.
func (m *Matrix) scaleColumn(j int, f float64) {
	for i := range m.rows {
		m.data[i*m.stride+j] *= f
	}
	if m.IsExtended() {
		m.lowPart().scaleColumn(j, f)
	}
}
