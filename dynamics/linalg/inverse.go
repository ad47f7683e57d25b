package linalg

import (
	"errors"
	"math"
)

// ErrSingular reports a matrix that has no inverse.
var ErrSingular = errors.New("the matrix is singular")

// Inverter inverts matrices in place and keeps its scratch space. The zero value is ready.
type Inverter struct {
	row, column Matrix
	pivots      []int
	sizes       []float64
}

// Inverse returns a⁻¹.
func Inverse(a *Matrix) (*Matrix, error) {
	inverse := a.Clone()
	return inverse, new(Inverter).Invert(inverse)
}

// Invert replaces a by its inverse, by Gauss–Jordan elimination with partial pivoting.
func (v *Inverter) Invert(a *Matrix) error {
	n := a.rows
	mustFit(n == a.cols)
	row, column := v.row.Zero(1, n).Row(0), v.column.Zero(1, n).Row(0)
	v.pivots, v.sizes = v.pivots[:0], v.sizes[:0]
	for k := range n {
		for i := range column {
			at := i*a.stride + k
			column[i], a.data[at] = a.data[at], 0
		}
		p, size := k, 0.0
		for i := k; i < n; i++ {
			if s := math.Abs(column[i]); s > size {
				p, size = i, s
			}
		}
		if size == 0 || size > math.MaxFloat64 {
			return ErrSingular
		}
		v.pivots, v.sizes = append(v.pivots, p), append(v.sizes, size)

		scale := 1 / column[p]
		for j, entry := range a.Row(p) {
			row[j] = entry * scale
		}
		row[k] = scale
		copy(a.Row(p), a.Row(k))
		column[p] = column[k]
		a.AddTMul(-1, &v.column, &v.row)
		copy(a.Row(k), row)
	}
	for k := n - 1; k >= 0; k-- {
		if p := v.pivots[k]; p != k {
			for i := range n {
				r := a.Row(i)
				r[k], r[p] = r[p], r[k]
			}
		}
	}
	return nil
}

// meanModulus returns |det a|^(1/n), the geometric mean of the moduli of the eigenvalues, for the
// matrix that was last inverted.
func (v *Inverter) meanModulus() float64 {
	var sum float64
	for _, size := range v.sizes {
		sum += math.Log(size)
	}
	return math.Exp(sum / float64(len(v.sizes)))
}
