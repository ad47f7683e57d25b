package datafile

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
)

// Table is a rectangle of finite numbers, dense or sparse as the file had it.
type Table struct {
	Rows, Columns int
	Headings      []string  // of the columns, where the file names each
	Values        []float64 // of a dense table, row after row
	Entries       []Entry   // of a sparse one, by row and then by column
	Symmetric     bool      // Entries holds the lower triangle alone

	// ZeroMayBeHeader says that a list starts with 0 in a form that pandas gives to the header of a series.
	ZeroMayBeHeader bool

	account
}

// Entry is a place in a sparse table, counted from 0, and its value.
type Entry struct {
	Row, Column int32
	line        int32
	mirrored    bool // the file gave it in the upper triangle
	Value       float64
}

// sortedEntries empties a pile into order, with the entries of one place side by side as they came.
func sortedEntries(p *pile[Entry], rows int) []Entry {
	blocks, next := append(p.full, p.last), make([]int, rows+1)
	*p = pile[Entry]{}
	for _, block := range blocks {
		for _, e := range block {
			next[e.Row+1]++
		}
	}
	for i := range rows {
		next[i+1] += next[i]
	}
	entries := make([]Entry, next[rows])
	for _, block := range blocks {
		for _, e := range block {
			entries[next[e.Row]] = e
			next[e.Row]++
		}
	}
	start := 0
	for _, end := range next[:rows] {
		slices.SortFunc(entries[start:end], func(a, b Entry) int { return cmp.Or(int(a.Column-b.Column), int(a.line-b.line)) })
		start = end
	}
	return entries
}

func (e Entry) samePlace(other Entry) bool { return e.Row == other.Row && e.Column == other.Column }

// Dense returns every value, row after row.
func (t *Table) Dense() []float64 {
	if t.Values != nil {
		return t.Values
	}
	values := make([]float64, t.Rows*t.Columns)
	for _, e := range t.Entries {
		values[int(e.Row)*t.Columns+int(e.Column)] = e.Value
		if t.Symmetric {
			values[int(e.Column)*t.Columns+int(e.Row)] = e.Value
		}
	}
	return values
}

// IsList reports whether the table is one row or one column.
func (t *Table) IsList() bool { return t.Rows == 1 || t.Columns == 1 }

// Summary says in one line what a Hessian's file held, in which form, and what was left out.
func (t *Table) Summary() string {
	if t.IsWeighted() {
		return t.describe(count(t.Rows, "weighted eigenvalue"))
	} else if t.IsList() {
		return t.describe(count(t.Rows*t.Columns, "eigenvalue"))
	}
	return t.describe(fmt.Sprintf("%d×%d symmetric matrix", t.Rows, t.Columns))
}

// ReadHessian reads a list, a weighted list or a square matrix from delimited text, JSON, Matrix Market, .npy or .npz.
// progress, which may be nil, is called with a share that rises to 1.
func ReadHessian(ctx context.Context, name string, r io.Reader, progress func(done float64)) (*Table, error) {
	return read(ctx, name, r, MaxBytes, progress, func(in *source) (*Table, error) {
		t, rs, err := readAny(in)
		if err == nil && rs != nil {
			t, err = readDelimited(rs)
		}
		switch {
		case err != nil:
			return nil, err
		case t.IsWeighted():
			return t, t.checkWeights()
		case len(t.Headings) == 2 && eigenvalueName.matches(t.Headings[0]) && t.Columns == 2:
			return nil, fault(0, "the column %s is not read: write the header eigenvalue,weight if it holds weights, or else remove it", quote(t.Headings[1]))
		case t.IsList():
		case t.Rows != t.Columns:
			return nil, t.notSquare(0, fmt.Sprint(t.Rows))
		}
		return t, nil
	})
}

func (t *Table) notSquare(at int, rows string) error {
	advice := map[int]string{2: ", with decimal points. Weights need the header eigenvalue,weight", 3: ". Rows of i, j and a value need the first two lines of Matrix Market"}[t.Columns]
	return fault(at, "the table has %s rows and %d columns: give a square matrix, or one row or one column of eigenvalues%s", rows, t.Columns, advice)
}

// checkSize refuses a shape that is past the limits both as a matrix and as a list.
func checkSize(at, rows, columns int) error {
	const widestList = 3 // an edge and its weight
	switch short, long := min(rows, columns), max(rows, columns); {
	case short > widestList && long > MaxRows:
		return tooManyRows(at)
	case long > MaxEigenvalues:
		return fault(at, "the list is too long: the limit is %d entries", MaxEigenvalues)
	}
	return nil
}

// checkSparseSize is checkSize for a table that holds only some of its entries.
func checkSparseSize(at, rows, columns, entries int) error {
	switch {
	case min(rows, columns) == 1:
		return checkSize(at, rows, columns)
	case max(rows, columns) > MaxSparseRows:
		return fault(at, "the matrix is too large: the limit is %d rows", MaxSparseRows)
	case entries > MaxEntries:
		return tooManyEntries(at)
	}
	return nil
}

func tooManyEntries(at int) error { return fault(at, "too many entries: the limit is %d", MaxEntries) }

func tooManyRows(at int) error {
	return fault(at, "the matrix is too large: the limit is %d rows, or %d in a sparse format", MaxRows, MaxSparseRows)
}

func ragged(at, width, firstWidth int) error {
	return fault(at, "this row has %s but the first has %d: all rows must be equally long", count(width, "cell"), firstWidth)
}

// pile gathers values in blocks, since growing one slice would take four times the memory.
type pile[T any] struct {
	full [][]T
	last []T
}

const pileBlock = 1 << 16

func (p *pile[T]) add(value T) {
	if len(p.last) == pileBlock {
		p.full, p.last = append(p.full, p.last), make([]T, 0, pileBlock)
	}
	p.last = append(p.last, value)
}

func (p *pile[T]) all() []T { return slices.Concat(append(p.full, p.last)...) }
