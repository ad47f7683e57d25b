package datafile

import (
	"slices"
	"strings"
)

// market is what the first two lines of a Matrix Market file declare.
type market struct {
	coordinate, pattern, symmetric bool
	rows, columns, stored          int
}

const marketForm = "Matrix Market"

// readMarket reads the exchange format of Boisvert, Pozo and Remington (NISTIR 5935).
func readMarket(in *source) (*Table, error) {
	ls := &lines{in: in}
	m, err := readMarketHeader(ls)
	if err != nil {
		return nil, err
	}
	t := &Table{Rows: m.rows, Columns: m.columns, account: account{form: marketForm}}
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
		case len(cells) != m.cells():
			return nil, fault(l.number, "an entry of this file needs %s, not %d", count(m.cells(), "number"), len(cells))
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
		put := func(i, j int, mirrored bool) {
			if m.coordinate {
				entries.add(Entry{int32(i), int32(j), int32(l.number), mirrored, x})
			} else {
				t.Values[i*m.columns+j] = x
			}
		}
		put(i, j, false)
		if m.symmetric && i != j {
			put(j, i, true)
		}
		// An array runs down each column, from the diagonal if it is symmetric.
		if i++; i == m.rows && m.symmetric {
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
	if t.Entries, err = m.distinct(entries.all()); err != nil {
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
// and a symmetric matrix may give both triangles, so that each place off its diagonal has come twice.
func (m market) distinct(entries []Entry) ([]Entry, error) {
	sortEntries(entries)
	for k := 1; k < len(entries) && !m.pattern; k++ {
		e, before := entries[k], entries[k-1]
		if e.samePlace(before) && (!m.symmetric || e.Row == e.Column || e.Value != before.Value || e.mirrored == before.mirrored) {
			return nil, fault(int(e.line), "the entry (%d, %d) is given twice: sum the duplicates before saving", e.Row+1, e.Column+1)
		}
	}
	return slices.CompactFunc(entries, Entry.samePlace), nil
}

// cells is the number of cells in the line of one entry.
func (m market) cells() int {
	switch {
	case !m.coordinate:
		return 1
	case m.pattern:
		return 2
	}
	return 3
}

func readMarketHeader(ls *lines) (m market, err error) {
	l, _ := ls.next()
	if ls.err != nil {
		return m, ls.err
	}
	var banner line
	if len(ls.comments) > 0 {
		banner = ls.comments[0]
	}
	words := strings.Fields(strings.ToLower(strings.TrimLeft(banner.text, "% \t")))
	if len(words) < 5 {
		return m, fault(banner.number, "the banner must read like %%%%MatrixMarket matrix coordinate real symmetric")
	}
	for i, allowed := range [][]string{{"matrix"}, {"coordinate", "array"}, {"real", "integer", "pattern", "double", "unsigned-integer"}, {"general", "symmetric"}} {
		if !slices.Contains(allowed, words[i+1]) {
			return m, fault(banner.number, "%s in the banner is not read: it must be %s", quote(words[i+1]), strings.Join(allowed[:min(3, len(allowed))], " or "))
		}
	}
	m = market{coordinate: words[2] == "coordinate", pattern: words[3] == "pattern", symmetric: words[4] == "symmetric"}
	if m.pattern && !m.coordinate {
		return m, fault(banner.number, "a pattern must be in coordinate form")
	}
	var size []int
	for _, cell := range fields(nil, l.text) {
		size = append(size, wholeNumber(cell))
	}
	switch {
	case m.coordinate && (len(size) != 3 || size[2] < 0):
		return m, fault(ls.number, "the size line must give the numbers of rows, columns and entries")
	case !m.coordinate && len(size) != 2:
		return m, fault(ls.number, "the size line must give the numbers of rows and columns")
	case size[0] < 1 || size[1] < 1 || m.symmetric && size[0] != size[1]:
		return m, fault(l.number, "%s is not the size of a %s matrix", quote(l.text), words[4])
	}
	m.rows, m.columns = size[0], size[1]
	if err := checkSize(l.number, m.rows, m.columns); err != nil {
		return m, err
	}
	switch m.stored = m.rows * m.columns; {
	case m.coordinate && size[2] > MaxRows*MaxRows:
		return m, fault(l.number, "too many entries: the limit is %d", MaxRows*MaxRows)
	case m.coordinate:
		m.stored = size[2]
	case m.symmetric:
		m.stored = m.rows * (m.rows + 1) / 2
	}
	return m, nil
}
