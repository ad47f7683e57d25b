package datafile

import (
	"io"
	"slices"
	"strconv"
	"strings"
)

// market is what the first two lines of a Matrix Market file declare.
type market struct {
	coordinate, pattern, symmetric bool
	rows, columns, stored          int
}

const marketForm = "Matrix Market"

// readMarket reads the exchange format of Boisvert, Pozo and Remington (NISTIR 5935).
func readMarket(r io.Reader) (*table, error) {
	ls := newLines(r)
	m, err := readMarketHeader(ls)
	if err != nil {
		return nil, err
	}
	t := &table{account: account{form: marketForm}, rows: m.rows, columns: m.columns, entries: make([]float64, m.rows*m.columns)}
	given := make([]bool, len(t.entries))
	var cells []string
	i, j, read := 0, 0, 0
	for l, ok := ls.next(); ok; l, ok = ls.next() {
		if read++; read > m.stored {
			return nil, fault(l.number, "there are more entries than the %d that the size line declares", m.stored)
		}
		cells = split(cells[:0], l.text, spaces)
		if len(cells) != m.cells() {
			return nil, fault(l.number, "an entry of this file needs %s, not %d", count(m.cells(), "number"), len(cells))
		}
		if m.coordinate {
			i, j = wholeNumber(cells[0])-1, wholeNumber(cells[1])-1
			if i < 0 || j < 0 || i >= m.rows || j >= m.columns {
				return nil, fault(l.number, "%s is not a place in the %d×%d matrix: rows and columns count from 1", quote(l.text), m.rows, m.columns)
			}
		}
		x := 1.0
		if !m.pattern {
			if x, err = t.written.parse(l.number, cells[len(cells)-1]); err != nil {
				return nil, err
			}
		}
		// Tools disagree on whether a repeated entry adds or replaces.
		at, mirror := i*m.columns+j, j*m.columns+i
		if given[at] && !m.pattern || m.symmetric && given[mirror] && t.entries[mirror] != x {
			return nil, fault(l.number, "the entry (%d, %d) is given twice: sum the duplicates before saving", i+1, j+1)
		}
		if t.entries[at], given[at] = x, true; m.symmetric {
			t.entries[mirror] = x
		}
		// An array runs down each column, from the diagonal if it is symmetric.
		if i++; i == m.rows {
			if i, j = 0, j+1; m.symmetric {
				i = j
			}
		}
	}
	if ls.err != nil {
		return nil, ls.err
	}
	if read < m.stored {
		return nil, fault(ls.number, "the file ends after %d of its %d entries: is it cut short?", read, m.stored)
	}
	return t, t.written.checkMarks(spaces)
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
	banner, more := "", true
	for more && strings.TrimSpace(banner) == "" {
		banner, more = ls.raw()
	}
	words := strings.Fields(strings.ToLower(strings.TrimLeft(banner, "% \t")))
	if ls.err != nil {
		return m, ls.err
	}
	if len(words) < 5 {
		return m, fault(ls.number, "the banner must read like %%%%MatrixMarket matrix coordinate real symmetric")
	}
	for i, allowed := range [][]string{{"matrix"}, {"coordinate", "array"}, {"real", "integer", "pattern", "double", "unsigned-integer"}, {"general", "symmetric"}} {
		if !slices.Contains(allowed, words[i+1]) {
			return m, fault(ls.number, "%s in the banner is not read: it must be %s", quote(words[i+1]), strings.Join(allowed[:min(3, len(allowed))], " or "))
		}
	}
	m = market{coordinate: words[2] == "coordinate", pattern: words[3] == "pattern", symmetric: words[4] == "symmetric"}
	if m.pattern && !m.coordinate {
		return m, fault(ls.number, "a pattern must be in coordinate form")
	}

	l, _ := ls.next()
	if ls.err != nil {
		return m, ls.err
	}
	var size []int
	for _, cell := range split(nil, l.text, spaces) {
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

// wholeNumber is the value of a cell of digits, and otherwise negative.
func wholeNumber(cell string) int {
	n, err := strconv.Atoi(cell)
	if err != nil {
		return -1
	}
	return n
}
