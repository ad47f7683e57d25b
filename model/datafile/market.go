package datafile

import (
	"cmp"
	"slices"
	"strings"
)

// market is what the first two lines of a Matrix Market file declare.
type market struct {
	coordinate, pattern, symmetric bool
	rows, columns, stored          int
	cells                          int // in the line of one entry
}

const marketForm = "Matrix Market"

// readMarket reads the exchange format of Boisvert, Pozo and Remington (NISTIR 5935).
func readMarket(in *source) (*Table, error) {
	ls := &lines{in: in}
	m, err := readMarketHeader(ls)
	if err != nil {
		return nil, err
	}
	t := &Table{Rows: m.rows, Columns: m.columns, Symmetric: m.symmetric, account: account{form: marketForm}}
	if !m.coordinate {
		t.Values = make([]float64, m.rows*m.columns)
	}
	var (
		entries    pile[Entry]
		written    numbers
		cells      []string
		i, j, read int
	)
	for l, ok := ls.next(); ok; l, ok = ls.next() {
		cells, read = fields(cells[:0], l.text), read+1
		switch {
		case read > m.stored:
			return nil, fault(l.number, "there are more entries than the %d that the size line declares", m.stored)
		case len(cells) != m.cells:
			return nil, fault(l.number, "an entry of this file needs %s, not %d", count(m.cells, "number"), len(cells))
		case m.coordinate:
			i, j = wholeNumber(cells[0])-1, wholeNumber(cells[1])-1
		}
		if i < 0 || j < 0 || i >= m.rows || j >= m.columns {
			return nil, fault(l.number, "%s is not a place in the %d×%d matrix: rows and columns count from 1", quote(l.text), m.rows, m.columns)
		}
		x := 1.0
		if !m.pattern {
			if x, err = written.parse(l.number, cells[len(cells)-1]); err != nil {
				return nil, err
			}
		}
		switch {
		case m.coordinate && m.symmetric:
			entries.add(Entry{int32(max(i, j)), int32(min(i, j)), int32(l.number), i < j, x})
		case m.coordinate:
			entries.add(Entry{int32(i), int32(j), int32(l.number), false, x})
		case m.symmetric:
			t.Values[i*m.columns+j], t.Values[j*m.columns+i] = x, x
		default:
			t.Values[i*m.columns+j] = x
		}
		// An array runs down each column, from the diagonal if it is symmetric.
		i++
		if i == m.rows && m.symmetric {
			i, j = j+1, j+1
		} else if i == m.rows {
			i, j = 0, j+1
		}
	}
	if ls.err != nil {
		return nil, ls.err
	}
	if read < m.stored {
		return nil, fault(ls.number, "the file ends after %d of its %d entries: is it cut short?", read, m.stored)
	}
	if t.Entries, err = m.distinct(sortedEntries(&entries, m.rows)); err != nil {
		return nil, err
	}
	return t, written.checkMarks(spaces)
}

// fields appends the words of a line, up to a comment.
func fields(cells []string, text string) []string {
	text, _, _ = strings.Cut(text, "#")
	return slices.AppendSeq(cells, strings.FieldsSeq(text))
}

// distinct refuses a repeated entry, since tools disagree on whether it adds or replaces. A pattern may repeat,
// and a symmetric matrix may give both triangles.
func (m market) distinct(entries []Entry) ([]Entry, error) {
	for k := 1; k < len(entries) && !m.pattern; k++ {
		e, before := entries[k], entries[k-1]
		if e.samePlace(before) && (e.Value != before.Value || e.mirrored == before.mirrored) {
			return nil, fault(int(e.line), "the entry (%d, %d) is given twice: sum the duplicates before saving", e.Row+1, e.Column+1)
		}
	}
	return slices.CompactFunc(entries, Entry.samePlace), nil
}

var marketKind = pattern(`^% *%? *matrixmarket +matrix +(coordinate (real|double|integer|unsigned-integer|pattern)|array (real|double|integer|unsigned-integer)) (general|symmetric)\b`)

func readMarketHeader(ls *lines) (market, error) {
	l, _ := ls.next()
	if ls.err != nil {
		return market{}, ls.err
	}
	banner := append(ls.comments, l)[0]
	kind := strings.ToLower(strings.Join(strings.Fields(banner.text), " "))
	if !marketKind.matches(kind) {
		_, rest, _ := strings.Cut(kind, " matrix ")
		return market{}, fault(banner.number, "%s is not read: the banner must be %%%%MatrixMarket matrix, then coordinate or array; real, integer or pattern; general or symmetric", quote(cmp.Or(rest, banner.text)))
	}
	m := market{coordinate: strings.Contains(kind, " coordinate"), symmetric: strings.Contains(kind, " symmetric"), cells: 1}
	size := fields(nil, l.text)
	if m.coordinate {
		m.pattern, m.cells = strings.Contains(kind, " pattern"), 3
	}
	if len(size) != max(2, m.cells) || slices.ContainsFunc(size, func(cell string) bool { return wholeNumber(cell) < 0 }) {
		return m, fault(ls.number, "the size line must give the numbers of rows and columns and, in coordinate form, of entries")
	}
	m.rows, m.columns = wholeNumber(size[0]), wholeNumber(size[1])
	m.stored = m.rows * m.columns
	switch {
	case m.rows == 0 || m.columns == 0 || m.symmetric && m.rows != m.columns:
		return m, fault(l.number, "%s is not the size of such a matrix", quote(l.text))
	case m.coordinate:
		m.stored = wholeNumber(size[2])
	case m.symmetric:
		m.stored = m.rows * (m.rows + 1) / 2
	}
	if m.pattern {
		m.cells = 2
	}
	if m.coordinate {
		return m, checkSparseSize(l.number, m.rows, m.columns, m.stored)
	}
	return m, checkSize(l.number, m.rows, m.columns)
}
