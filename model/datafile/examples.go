package datafile

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
)

// The limits on a table of examples.
const (
	MaxExamples = 1_000_000
	MaxFeatures = 1000
	MaxCells    = 100_000_000 // rows × features
)

// Examples is a table with a row for each example.
type Examples struct {
	Rows     [][]float64 // equally long
	Headings []string    // of the columns, if the file names them
	Labels   []float64   // the target, if the file keeps it apart from the rows

	// words has the first few different words of each column that holds words. Its cells are places in that list.
	words map[int][]string
	read  tidier
	account
}

// Columns is the length of a row.
func (e *Examples) Columns() int { return len(e.Rows[0]) }

// Summary says in one line what the file held, and what was left out.
func (e *Examples) Summary() string {
	if e.Labels != nil {
		return e.describe(count(len(e.Rows), "labelled row"))
	}
	return e.describe(count(len(e.Rows), "row") + " of " + count(e.Columns(), "column"))
}

// ReadExamples reads a table from delimited text, JSON, Matrix Market, .npy, .npz or LIBSVM text.
// progress, which may be nil, is called with a share that rises to 1.
func ReadExamples(ctx context.Context, name string, r io.Reader, progress func(done float64)) (*Examples, error) {
	return read(ctx, name, r, MaxBytes, progress, func(in *source) (*Examples, error) {
		e, err := readExamples(in)
		if err == nil && len(e.Rows) < 2 {
			return nil, fault(0, "the table has %s: give two or more examples, one to a row", count(len(e.Rows), "row"))
		}
		return e, err
	})
}

func readExamples(in *source) (*Examples, error) {
	switch {
	case strings.HasPrefix(in.start, numpyMagic):
		return examplesOf(readNumPy(in, fitsExamples))
	case in.isArchive():
		return readLabelledArchive(in)
	case libsvmRow.matches(in.start):
		return readLIBSVM(in)
	case strings.HasPrefix(strings.TrimSpace(in.start), "["):
		return examplesOf(readJSON(in, fitsExamples))
	}
	t, rs, err := readAny(in)
	if err != nil || rs == nil {
		return examplesOf(t, err)
	}
	return readDelimitedExamples(rs)
}

// fitsExamples refuses a shape past the limits. One of the columns may be the target.
func fitsExamples(at, rows, columns int) error {
	switch {
	case columns > MaxFeatures+1:
		return fault(at, "too many columns: the limit is %d features and the target, with a row for each example", MaxFeatures)
	case rows > MaxExamples:
		return fault(at, "too many rows: the limit is %d; a random sample of them has about the same noise", MaxExamples)
	case rows*(columns-1) > MaxCells:
		return fault(at, "the table is too large: with %d columns the limit is %d rows; a random sample of them has about the same noise", columns, MaxCells/(columns-1))
	}
	return nil
}

func examplesOf(t *Table, err error) (*Examples, error) {
	if err == nil {
		err = fitsExamples(0, t.Rows, t.Columns)
	}
	if err != nil {
		return nil, err
	}
	return &Examples{Rows: slices.Collect(slices.Chunk(t.Dense(), t.Columns)), account: t.account}, nil
}

// readLabelledArchive reads the arrays X and y, in either case, or else the only table.
func readLabelledArchive(in *source) (*Examples, error) {
	a, err := openArchive(in)
	if err != nil {
		return nil, err
	}
	names := a.names()
	named := func(name string) int {
		return slices.IndexFunc(names, func(own string) bool { return strings.EqualFold(own, name) })
	}
	x, y := named("X"), named("y")
	switch {
	case a.isSparse():
		return examplesOf(a.sparse())
	case len(names) == 1:
		return examplesOf(a.table(names[0], fitsExamples))
	case x < 0 || y < 0:
		return nil, fault(0, "the file holds %s, but not X and y: save it with numpy.savez(FILE, X=X, y=y)", quote(strings.Join(names, ", ")))
	}
	e, err := examplesOf(a.table(names[x], func(at, rows, columns int) error { return fitsExamples(at, rows, columns+1) }))
	if err != nil {
		return nil, err
	}
	labels, err := a.table(names[y], func(_, rows, columns int) error {
		if min(rows, columns) != 1 || max(rows, columns) != len(e.Rows) {
			return fault(0, "the shape is %d×%d, but X has %s: give one number for each", rows, columns, count(len(e.Rows), "row"))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	e.Labels = labels.Values
	for _, name := range names {
		if name != names[x] && name != names[y] {
			e.leave("the array " + quote(name))
		}
	}
	return e, nil
}

// column names a column in a message.
func (e *Examples) column(j int) string {
	if j < len(e.Headings) && e.Headings[j] != "" {
		return "the column " + quote(e.Headings[j])
	}
	return fmt.Sprint("column ", j+1)
}
