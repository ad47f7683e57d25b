package datafile

import (
	"bufio"
	"slices"
	"strings"
)

// table is a rectangle of finite numbers, with an account of how it was read.
type table struct {
	account
	rows, columns int
	entries       []float64 // row after row
	lines         []int     // of the first rows, where the format has lines
	written       numbers
	integers      bool // by the type that a binary file declares

	blocks [][]float64 // earlier entries, while reading: growing one slice would take four times the memory
}

const (
	blockEntries = 1 << 16
	widestList   = 3 // an edge and its weight
)

// account says what a file was, and what of it is not in the result.
type account struct {
	form    string
	leftOut []string
}

func (a *account) leave(what string) {
	if !slices.Contains(a.leftOut, what) {
		a.leftOut = append(a.leftOut, what)
	}
}

// describe completes a summary that starts with what was found.
func (a *account) describe(found string) string {
	found += " from " + a.form
	if len(a.leftOut) > 0 {
		found += "; left out: " + strings.Join(a.leftOut, ", ")
	}
	return found
}

// readTable reads any format but delimited text, whose layout depends on what it is expected to hold.
func readTable(in *bufio.Reader, f format) (*table, error) {
	switch f {
	case numpyArray:
		return readNumPy(in)
	case matrixMarket:
		return readMarket(in)
	}
	return readList(in, 1, 0)
}

// lineOf is the line of a row, or 0.
func (t *table) lineOf(row int) int {
	if row < len(t.lines) {
		return t.lines[row]
	}
	return 0
}

// add appends an entry to the row that is being read.
func (t *table) add(at int, text string) error {
	x, err := t.written.parse(at, text)
	if len(t.entries) == blockEntries {
		t.blocks, t.entries = append(t.blocks, t.entries), make([]float64, 0, blockEntries)
	}
	t.entries = append(t.entries, x)
	return err
}

// width is the number of entries in the row that is being read.
func (t *table) width() int { return len(t.blocks)*blockEntries + len(t.entries) - t.rows*t.columns }

// finish joins what add has gathered.
func (t *table) finish() {
	t.entries, t.blocks = slices.Concat(append(t.blocks, t.entries)...), nil
}

// endRow closes the row that is being read. It allows for one row and one column of numbered labels.
func (t *table) endRow(at int) error {
	width := t.width()
	if t.rows == 0 {
		t.columns = width
	}
	if width != t.columns {
		return ragged(at, width, t.lineOf(0), t.columns)
	}
	if t.rows++; t.rows <= MaxRows+1 {
		t.lines = append(t.lines, at)
		if t.columns <= MaxRows || t.columns == MaxRows+1 && (t.rows != widestList+1 || counts(t.entries, t.rows, t.columns)) {
			return nil
		}
	}
	return checkSize(at, t.rows, t.columns)
}

func ragged(at, width, firstLine, firstWidth int) error {
	return fault(at, "this row has %s but the one on line %d has %d: all rows must be equally long", count(width, "cell"), firstLine, firstWidth)
}

// checkSize refuses a shape that is past the limits both as a matrix and as a list.
func checkSize(at, rows, columns int) error {
	switch short, long := min(rows, columns), max(rows, columns); {
	case short > widestList && long > MaxRows:
		return tooManyRows(at)
	case long > MaxEigenvalues:
		return fault(at, "the list is too long: the limit is %d entries", MaxEigenvalues)
	}
	return nil
}

func tooManyRows(at int) error {
	return fault(at, "the matrix is too large: the limit is %d rows", MaxRows)
}

// counts reports whether n entries, a stride apart, run 0, 1, 2… or 1, 2, 3….
func counts(entries []float64, n, stride int) bool {
	for i := range n {
		if entries[i*stride] != entries[0]+float64(i) {
			return false
		}
	}
	return entries[0] == 0 || entries[0] == 1
}

func (t *table) dropFirstRow() {
	t.entries, t.lines, t.rows = t.entries[t.columns:], t.lines[1:], t.rows-1
}

func (t *table) dropFirstColumn() {
	kept := t.entries[:0]
	for row := range slices.Chunk(t.entries, t.columns) {
		kept = append(kept, row[1:]...)
	}
	t.entries, t.columns = kept, t.columns-1
}
