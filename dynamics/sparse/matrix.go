// Package sparse reduces a large sparse symmetric matrix to a weighted spectrum, in memory that grows with its entries.
//
// Each connected part takes the first of these routes that is quick enough: every eigenvalue from the dense
// matrix; counts of eigenvalues from sparse factorisations, for chains, trees and strips; or stochastic Lanczos
// quadrature (Ubaru, Chen and Saad, 2017), with the eigenvalues at both ends taken out exactly. Where that is
// slow to find the ends, it goes on through a lens that a sparse factorisation makes.
package sparse

import (
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Entry is a value that is not zero, at a place and at its mirror image.
type Entry struct {
	Row, Column int
	Value       float64
}

// Matrix is a symmetric matrix by rows. Its connected parts come one after another, the largest first, and
// in each the rows are roughly in breadth-first order, so that neighbours lie close in memory.
type Matrix struct {
	starts, columns []int32 // the first entry of a row is its diagonal
	values          []float64
	ends            []int // of each part
	laplacian       bool
}

// prefetched is how many entries ahead the vector kernel looks.
const prefetched = 128

// New takes one triangle of an n×n matrix. It goes through the entries several times.
func New(n int, entries iter.Seq[Entry]) *Matrix {
	sizes, place := make([]int32, n), make([]int32, n)
	total := n
	for e := range entries {
		if e.Row != e.Column {
			sizes[e.Row]++
			sizes[e.Column]++
			total += 2
		}
	}
	a := &Matrix{starts: make([]int32, n+1), columns: make([]int32, total, total+prefetched), values: make([]float64, total)}
	order := make([]int32, n)
	for i := range order {
		order[i] = int32(i)
	}
	fill := func() {
		for i, row := range order {
			place[row], a.starts[i+1] = int32(i), a.starts[i]+sizes[row]+1
			a.columns[a.starts[i]], a.values[a.starts[i]] = int32(i), 0
		}
		last := slices.Clone(a.starts)
		for e := range entries {
			i, j := place[e.Row], place[e.Column]
			if i == j {
				a.values[a.starts[i]] += e.Value
				continue
			}
			last[i]++
			last[j]++
			a.columns[last[i]], a.values[last[i]] = j, e.Value
			a.columns[last[j]], a.values[last[j]] = i, e.Value
		}
	}
	fill()
	order, a.ends = a.breadthFirst()
	fill()
	return a
}

// NewLaplacian takes the entries off the diagonal, which are negative, and makes each row add up to zero.
func NewLaplacian(n int, entries iter.Seq[Entry]) *Matrix {
	a := New(n, entries)
	a.laplacian = true
	for i := range n {
		a.values[a.starts[i]] = -a.rowSum(i)
	}
	return a
}

func (a *Matrix) rows() int { return len(a.starts) - 1 }

func (a *Matrix) row(i int) (columns []int32, values []float64) {
	return a.columns[a.starts[i]:a.starts[i+1]], a.values[a.starts[i]:a.starts[i+1]]
}

// rowSum keeps the digits of a sum that nearly cancels, as Neumaier does.
func (a *Matrix) rowSum(i int) float64 {
	sum, lost := 0.0, 0.0
	_, values := a.row(i)
	for _, x := range values {
		next := sum + x
		if math.Abs(sum) >= math.Abs(x) {
			lost += (sum - next) + x
		} else {
			lost += (x - next) + sum
		}
		sum = next
	}
	return sum + lost
}

// bound is no less than the size of any eigenvalue.
func (a *Matrix) bound() (most float64) {
	for i := range a.rows() {
		sum := 0.0
		for _, x := range a.values[a.starts[i]:a.starts[i+1]] {
			sum += math.Abs(x)
		}
		most = max(most, sum)
	}
	return most
}

// Dominant reports whether each row's diagonal entry covers the sizes of its others, but for the rounding of their sum.
func (a *Matrix) Dominant() bool {
	for i := range a.rows() {
		if _, values := a.row(i); floats.Norm(values[1:], 1) > values[0]*(1+1e-14) {
			return false
		}
	}
	return true
}

func (a *Matrix) breadthFirst() (order []int32, ends []int) {
	var parts [][]int32
	found, seen := make([]int32, 0, a.rows()), make([]bool, a.rows())
	for first := range seen {
		if seen[first] {
			continue
		}
		start := len(found)
		found, seen[first] = append(found, int32(first)), true
		for k := start; k < len(found); k++ {
			neighbours, _ := a.row(int(found[k]))
			for _, j := range neighbours {
				if !seen[j] {
					found, seen[j] = append(found, j), true
				}
			}
		}
		parts = append(parts, found[start:])
	}
	slices.SortStableFunc(parts, func(p, q []int32) int { return len(q) - len(p) })
	for _, part := range parts {
		for near := range slices.Chunk(part, 2048) { // the processor foresees the ends of rows that are equally long
			slices.SortStableFunc(near, func(i, j int32) int { return int(a.starts[j+1] - a.starts[j] - a.starts[i+1] + a.starts[i]) })
		}
		order = append(order, part...)
		ends = append(ends, len(order))
	}
	return order, ends
}

// Parts counts the connected parts.
func (a *Matrix) Parts() int { return len(a.ends) }

// Part is a connected part of a matrix.
type Part struct {
	of          *Matrix
	first, Rows int
}

func (a *Matrix) part(k int) Part {
	first := 0
	if k > 0 {
		first = a.ends[k-1]
	}
	return Part{a, first, a.ends[k] - first}
}

// leading is the matrix of the first parts.
func (a *Matrix) leading(parts int) *Matrix {
	starts := a.starts[:a.ends[parts-1]+1]
	entries := starts[len(starts)-1]
	return &Matrix{starts, a.columns[:entries], a.values[:entries], a.ends[:parts], a.laplacian}
}

// Upper yields the part's upper triangle, with its rows counted from 0.
func (p Part) Upper(yield func(Entry) bool) {
	for i := range p.Rows {
		columns, values := p.of.row(p.first + i)
		for k, column := range columns {
			if j := int(column) - p.first; j >= i && !yield(Entry{i, j, values[k]}) {
				return
			}
		}
	}
}

// Dense is the part's upper triangle, by rows.
func (p Part) Dense() []float64 {
	dense := make([]float64, p.Rows*p.Rows)
	for e := range p.Upper {
		dense[e.Row*p.Rows+e.Column] += e.Value
	}
	return dense
}
