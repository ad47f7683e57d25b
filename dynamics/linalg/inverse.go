package linalg

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/blas64"
)

// ErrSingular reports a matrix that has no inverse.
var ErrSingular = errors.New("the matrix is singular")

// Inverter inverts matrices in place and keeps its scratch space. The zero value is ready.
type Inverter struct {
	row, column, panel, band Matrix
	pivots                   []int
}

// Inverse returns a⁻¹, checked by its residual. It is extended if doubles leave too large a one.
func Inverse(a *Matrix) (*Matrix, error) {
	inverse := a.Clone()
	if err := new(Inverter).Invert(inverse); err != nil {
		return nil, err
	}
	if !(inverseResidual(a, inverse).Norm() <= Accuracy) && !(polish(a, inverse.Extend()) <= Accuracy) {
		return nil, ErrSingular
	}
	return inverse, nil
}

func inverseResidual(a, inverse *Matrix) *Matrix { return Identity(a.rows).AddMul(-1, inverse, a) }

// polish improves an extended inverse by Newton's method, which squares the residual, and returns
// the last correction as a share of the inverse.
func polish(a, inverse *Matrix) (share float64) {
	for range 8 {
		correction := Product(inverseResidual(a, inverse), inverse)
		share = correction.Norm() / inverse.Add(1, correction).Norm()
		if !(share > 1e-18) {
			break
		}
	}
	return share
}

// A matrix with more columns than widePanel is eliminated a panel at a time, so that most of the
// work is in products.
const panelWidth, widePanel = 8, 40

// Invert replaces a by its inverse, by Gauss–Jordan elimination with partial pivoting. It is for
// the inner steps of work whose result is checked; anything else calls Inverse.
func (v *Inverter) Invert(a *Matrix) error {
	if a.IsExtended() {
		original := a.Clone()
		if err := v.Invert(a.Round()); err != nil {
			return err
		}
		if !(polish(original, a.Extend()) <= roundOff) {
			return ErrSingular
		}
		return nil
	}
	n := a.rows
	mustFit(n == a.cols)
	v.pivots = v.pivots[:0]
	if n <= widePanel {
		if err := v.eliminate(a, 0); err != nil {
			return err
		}
	}
	for first := len(v.pivots); first < n; first += panelWidth {
		width := min(panelWidth, n-first)
		if err := v.eliminate(v.panel.Block(a, 0, first, n, width), first); err != nil {
			return err
		}
		for k := first; k < first+width; k++ {
			blas64.Implementation().Dswap(n, a.Row(k), 1, a.Row(v.pivots[k]), 1)
		}
		v.band.Block(a, first, 0, width, n)
		clear(a.data[first*a.stride : (first+width)*a.stride])
		a.AddMul(1, &v.panel, &v.band).Paste(0, first, &v.panel)
	}
	for k, p := range slices.Backward(v.pivots) {
		for i := 0; i < n && p != k; i++ {
			row := a.Row(i)
			row[k], row[p] = row[p], row[k]
		}
	}
	return nil
}

// eliminate pivots on each column of a panel, which holds the matrix's columns from first on.
// It leaves there the same columns of the matrix that does the elimination.
func (v *Inverter) eliminate(panel *Matrix, first int) error {
	n := panel.rows
	row, column := v.row.Zero(1, panel.cols).Row(0), v.column.Zero(1, n).Row(0)
	for j := range row {
		for i := range column {
			at := i*panel.stride + j
			column[i], panel.data[at] = panel.data[at], 0
		}
		k := first + j
		p, size := k, 0.0
		for i := k; i < n; i++ {
			if s := math.Abs(column[i]); s > size {
				p, size = i, s
			}
		}
		if size == 0 || size > math.MaxFloat64 {
			return ErrSingular
		}
		v.pivots = append(v.pivots, p)

		scale := 1 / column[p]
		for c, entry := range panel.Row(p) {
			row[c] = entry * scale
		}
		row[j] = scale
		copy(panel.Row(p), panel.Row(k))
		column[p] = column[k]
		panel.AddTMul(-1, &v.column, &v.row)
		copy(panel.Row(k), row)
	}
	return nil
}
