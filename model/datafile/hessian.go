package datafile

import (
	"context"
	"fmt"
	"io"
	"math"
	"strconv"

	"rhoscope/dynamics/eigen"
)

// Hessian is the spectrum of the user's quadratic.
type Hessian struct {
	// Eigenvalues holds all of them in ascending order, with any that are zero or negative.
	Eigenvalues []float64
	// Resolution is the size below which an eigenvalue cannot be told from zero, given the digits that
	// the file was saved with. It is 0 for exact entries, and when rounding explains none.
	Resolution float64

	summary string
}

// Summary says in one line what was read, in which form, and what was left out.
func (h *Hessian) Summary() string { return h.summary }

// readingShare is the part of the progress that reading takes, before the eigenvalues.
const readingShare = 0.2

// ReadHessian reads a row or a column of eigenvalues, or a symmetric matrix, from delimited text, JSON,
// Matrix Market or .npy. progress, which may be nil, is called with a share that rises from 0 to 1.
func ReadHessian(ctx context.Context, name string, r io.Reader, progress func(done float64)) (*Hessian, error) {
	t, err := readNumbers(meter(ctx, r, MaxBytes, span(progress, 0, readingShare)))
	if err != nil {
		return nil, named(name, err)
	}
	h, err := t.hessian(ctx, span(progress, readingShare, 1))
	return h, named(name, err)
}

func readNumbers(r io.Reader) (*table, error) {
	in, f, err := open(r)
	if err != nil {
		return nil, err
	}
	if f != delimited {
		return readTable(in, f)
	}
	rs, err := newRecords(in)
	if err != nil {
		return nil, err
	}
	return readDelimited(rs)
}

func (t *table) hessian(ctx context.Context, progress func(float64)) (*Hessian, error) {
	n := t.rows
	switch {
	case n == 1 || t.columns == 1:
		t.entries = sorted(t.entries)
		h := &Hessian{Eigenvalues: t.entries, summary: t.describe(count(len(t.entries), "eigenvalue"))}
		h.resolve(t.listResolution())
		progress(1)
		return h, ctx.Err()
	case n != t.columns:
		return nil, t.notSquare(t.lineOf(n-1), strconv.Itoa(n))
	case n > MaxRows:
		return nil, tooManyRows(0)
	}
	r := t.rounding()
	if err := t.symmetrise(r); err != nil {
		return nil, err
	}
	eigenvalues, err := eigen.Symmetric(ctx, n, t.entries, span(progress, 0, 0.95))
	if err != nil {
		return nil, err
	}
	if math.IsInf(eigenvalues[0], 0) || math.IsInf(eigenvalues[n-1], 0) {
		return nil, fault(0, "the eigenvalues overflow: scale the matrix down")
	}
	h := &Hessian{Eigenvalues: eigenvalues, summary: t.describe(fmt.Sprintf("%d×%d symmetric matrix", n, n))}
	if r != (rounding{}) && r.digits < 15 { // with more, rounding is no worse than the arithmetic
		resolution, err := r.resolution(ctx, t.entries, eigenvalues, span(progress, 0.95, 1))
		if err != nil {
			return nil, err
		}
		h.resolve(resolution, r)
	}
	progress(1)
	return h, nil
}

func (h *Hessian) resolve(resolution float64, r rounding) {
	if h.Resolution = resolution; resolution > 0 {
		h.summary += fmt.Sprintf("; with %v, eigenvalues up to %.2g in size are zero", r, resolution)
	}
}

func (t *table) notSquare(at int, rows string) error {
	advice := "give a square matrix, or one row or one column of eigenvalues"
	if t.columns == 2 && t.form == "CSV" && t.written.point.text == "" {
		advice += ", with decimal points"
	}
	return fault(at, "the table has %s rows and %d columns: %s", rows, t.columns, advice)
}
