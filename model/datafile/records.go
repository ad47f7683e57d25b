package datafile

import (
	"cmp"
	"io"
	"slices"
	"strings"
)

// The first lines of a text decide its separator and where its data starts.
const (
	sampleLines = 200
	sampleBytes = 1 << 20
)

// Separators that are not a character of the file.
const (
	spaces    = ' ' // any run of spaces and tabs
	oneColumn = '\n'
)

// record is a line cut into cells, without the empty ones at its end.
type record struct {
	line
	cells []string
}

// records yields the rows of delimited text.
type records struct {
	lines     *lines
	separator byte
	sample    []record // read ahead, and not yet yielded
	cells     []string
}

func newRecords(r io.Reader) (*records, error) {
	rs := &records{lines: newLines(r)}
	var head []line
	for size := 0; len(head) < sampleLines && size < sampleBytes; {
		next, ok := rs.lines.next()
		if !ok {
			break
		}
		head, size = append(head, next), size+len(next.text)
	}
	if rs.lines.err != nil {
		return nil, rs.lines.err
	}
	if len(head) == 0 {
		return nil, fault(0, "the file is empty: it has no data")
	}
	rs.cut(head, findSeparator(head))
	return rs, nil
}

// cut makes the sample from the first lines.
func (rs *records) cut(head []line, separator byte) {
	rs.separator, rs.sample = separator, nil
	for _, l := range head {
		// Counted first, since a row may hold millions of cells.
		cells := make([]string, 0, strings.Count(l.text, string(separator))+1)
		rs.sample = append(rs.sample, record{l, split(cells, l.text, separator)})
	}
}

// next returns a record whose cells last until the next call. After false, see lines.err.
func (rs *records) next() (record, bool) {
	if len(rs.sample) > 0 {
		first := rs.sample[0]
		rs.sample = rs.sample[1:]
		return first, true
	}
	l, ok := rs.lines.next()
	if isBare(l.text) {
		rs.cells = append(rs.cells[:0], l.text)
	} else {
		rs.cells = split(rs.cells[:0], l.text, rs.separator)
	}
	return record{l, rs.cells}, ok
}

// isBare reports whether a line has only the characters of a number, as in most long files.
func isBare(text string) bool {
	for i := range len(text) {
		if c := text[i]; c-'-' > '9'-'-' && c != 'e' && c != '+' {
			return false
		}
	}
	return true
}

// usualWidth is the commonest number of cells in the sample; later rows win a tie.
func (rs *records) usualWidth() int {
	rows, usual := map[int]int{}, 0
	for _, r := range rs.sample {
		if rows[len(r.cells)]++; rows[len(r.cells)] >= rows[usual] {
			usual = len(r.cells)
		}
	}
	return usual
}

func (rs *records) form() string {
	return map[byte]string{',': "CSV", ';': "semicolon-separated text", '\t': "TSV", spaces: "text", oneColumn: "text"}[rs.separator]
}

var (
	enclosed      = pattern(`"[^"]*"|\{.*\}|\([^)]*\)| #.*`)
	spacedNumbers = pattern(`[\d.] +[-+\d.]`)
)

// findSeparator prefers the evidence of lines of bare numbers, since titles and names hold punctuation.
func findSeparator(head []line) byte {
	var all, numeric []string
	for _, l := range head {
		text := enclosed().ReplaceAllString(l.text[:min(len(l.text), 400)], "0")
		if all = append(all, text); strings.Trim(text, "0123456789+-.eE,; \t") == "" {
			numeric = append(numeric, text)
		}
	}
	spaced := slices.ContainsFunc(numeric, spacedNumbers.MatchString)
	if 2*len(numeric) >= len(all) || len(numeric) > 0 && numeric[len(numeric)-1] == all[len(all)-1] && len(all) < 8 {
		all = numeric
	}
	for _, separator := range []byte("\t;,") {
		rows := 0
		for _, text := range all {
			if strings.IndexByte(strings.Trim(text, " \t"), separator) >= 0 {
				rows++
			}
		}
		if 2*rows >= len(all) && (separator == ';' || !spaced) {
			return separator
		}
	}
	return spaces
}

// split appends the cells of a line, trimmed and unquoted. Quotes keep a cell together, as do the
// brackets of a Python tuple or dictionary. A comment after the last cell is dropped.
func split(cells []string, text string, separator byte) []string {
	blank := func(c byte) bool { return c == ' ' || c == '\t' && separator != '\t' }
	for i := 0; i < len(text); i++ {
		for i < len(text) && blank(text[i]) {
			i++
		}
		if i == len(text) || text[i] == '#' && len(cells) > 0 && separator == spaces {
			break
		}
		start := i
		i += enclosure(text[i:])
		for ; i < len(text); i++ {
			if c := text[i]; c == separator || c == '\t' && separator == spaces {
				break
			} else if c == '#' && i > 0 && blank(text[i-1]) && strings.HasPrefix(text[i:], "# ") {
				text = text[:i]
				break
			}
		}
		cell := strings.TrimSpace(text[start:i])
		if n := len(cell); n >= 2 && cell[0] == '"' && cell[n-1] == '"' {
			cell = strings.TrimSpace(strings.ReplaceAll(cell[1:n-1], `""`, `"`))
		}
		cells = append(cells, cell)
	}
	for len(cells) > 1 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// enclosure is the length of the quoted or bracketed piece that text starts with, or 0.
func enclosure(text string) int {
	const longest = 4096 // so that a line of unmatched brackets is not searched once for each
	text = text[:min(len(text), longest)]
	switch text[0] {
	case '{':
		return cmp.Or(strings.LastIndexByte(text, '}')+1, len(text))
	case '(':
		return strings.IndexByte(text, ')') + 1
	case '"':
		for i := 1; i < len(text); i++ {
			if text[i] == '"' {
				if i++; i == len(text) || text[i] != '"' {
					return i
				}
			}
		}
	}
	return 0
}
