package rounded

import (
	"fmt"
	"math"

	"rhoscope/dynamics/sparse"
	"rhoscope/dynamics/spectrum"
)

// Entries is the precision of a matrix that is too large to hold densely.
type Entries struct {
	precision
	roots   []float64 // of each row's largest entry
	largest float64   // of those

	typedLinks bool // the entries off the diagonal are exact
}

// OfEntries takes all the entries of an n×n matrix, or one triangle of them.
func OfEntries(n, count int, at func(k int) sparse.Entry) *Entries {
	const enough = 50_000
	var some, links []float64
	for k := 0; k < count; k += count/enough | 1 {
		e := at(k)
		some = append(some, e.Value)
		if e.Row != e.Column {
			links = append(links, e.Value)
		}
	}
	m := &Entries{precision: precisionOf(some, typedDigits), roots: make([]float64, n)}
	m.typedLinks = precisionOf(links, typedDigits) == precision{relative: doubleError}
	for k := range count {
		e := at(k)
		root := math.Sqrt(math.Abs(e.Value))
		m.roots[e.Row], m.roots[e.Column], m.largest = max(m.roots[e.Row], root), max(m.roots[e.Column], root), max(m.largest, root)
	}
	return m
}

// Mean is the symmetric part of the entries (i, j) and (j, i), if they differ only by rounding.
func (m *Entries) Mean(i, j int, lower, upper float64) (float64, error) {
	return m.mean(i, j, lower, upper, m.roots[i]*m.roots[j], m.largest)
}

// Doubtful is the size up to which the lowest eigenvalues may as well be zeros that rounding has moved, or 0.
// Those are within its reach, and lie under a wide gap. digits names the precision.
func (m *Entries) Doubtful(matrix *sparse.Matrix, list *spectrum.List) (size float64, digits string) {
	const entriesInARow = 30 // whose errors add up as if at their worst
	values := list.Values()
	if m.digits == 0 && m.relative < singleError {
		return 0, ""
	}
	if m.typedLinks && matrix.Dominant() { // as a Laplacian plus a small ridge is: a zero would need a short diagonal too
		return 0, ""
	}
	for k := 1; k < len(values) && max(-values[0], values[k-1]) <= entriesInARow*m.of(m.largest*m.largest); k++ {
		if reach := max(-values[0], values[k-1]); values[k] > wideGap*reach {
			size = reach
		}
	}
	return size, m.String()
}

// mean is for entries whose rows' largest have this geometric mean, in a matrix whose largest has this root.
// The arithmetic that made an entry errs in proportion to those.
func (p precision) mean(i, j int, lower, upper, scale, root float64) (float64, error) {
	if lower == upper {
		return lower, nil
	}
	if math.Abs(lower-upper) > roundOff*root*root+max(1e-10, 8*p.relative)*scale+p.of(lower)+p.of(upper) {
		return 0, fmt.Errorf("the matrix is not symmetric: entry (%d, %d) is %v but (%[2]d, %[1]d) is %[4]v; save the whole of (H + Hᵀ)/2",
			i+1, j+1, lower, upper)
	}
	return lower/2 + upper/2, nil
}
