package datafile

import (
	"encoding/csv"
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
	oneColumn = '\x1f'
)

// record is a line cut into cells, without the empty ones at its end.
type record struct {
	line
	cells []string
}

// records yields the rows of delimited text.
type records struct {
	*lines
	sample []record // read ahead, and not yet yielded
	csv    *csv.Reader
	feed   strings.Reader // gives csv one line at a time, so that a stray quote cannot swallow the next
	single [1]string
	plain  []string
}

func newRecords(in *source) (*records, error) {
	rs := &records{lines: &lines{in: in}}
	for size := 0; len(rs.sample) < sampleLines && size < sampleBytes; {
		next, ok := rs.lines.next()
		if !ok {
			break
		}
		rs.sample, size = append(rs.sample, record{line: next}), size+len(next.text)
	}
	if rs.err == nil && len(rs.sample) == 0 {
		return nil, fault(0, "the file is empty: it has no data")
	}
	rs.cut(findSeparator(rs.sample))
	return rs, rs.err
}

// cut sets the separator, and cuts the sample into cells.
func (rs *records) cut(separator rune) {
	rs.csv = csv.NewReader(&rs.feed)
	rs.csv.Comma, rs.csv.TrimLeadingSpace = separator, separator != '\t'
	rs.csv.FieldsPerRecord, rs.csv.LazyQuotes, rs.csv.ReuseRecord = -1, true, true
	for i, r := range rs.sample {
		rs.sample[i].cells = slices.Clone(rs.split(r.text))
	}
}

// next returns a record whose cells last until the next call. After false, see err.
func (rs *records) next() (record, bool) {
	if len(rs.sample) > 0 {
		first := rs.sample[0]
		rs.sample = rs.sample[1:]
		return first, true
	}
	l, ok := rs.lines.next()
	return record{l, rs.split(l.text)}, ok && rs.err == nil
}

var (
	lastComment = pattern(`[ \t]#([ \t][^"]*)?$`)
	tuple       = pattern(`\([^()"]*\)`)
)

// split returns at least one cell, trimmed and unquoted. A comment after the last is dropped. Python's
// tuples and a final dictionary, which networkx does not quote, are each one cell.
func (rs *records) split(text string) []string {
	rs.single[0] = text
	if isBare(text) {
		return rs.single[:]
	}
	if rs.splitPlain(text) {
		return rs.plain
	}
	separator := string(rs.csv.Comma)
	if len(text) > 2*MaxEigenvalues && strings.Count(text, separator) > MaxEigenvalues+1 {
		rs.err = checkSize(rs.number, 1, MaxEigenvalues+1)
		return rs.single[:]
	}
	if rs.csv.Comma == spaces {
		text, _, _ = strings.Cut(strings.ReplaceAll(text, "\t", " "), " #")
	} else if strings.Contains(text, "#") {
		text = lastComment().ReplaceAllString(text, "")
	}
	if text, dictionary, found := strings.Cut(text, "{"); found && strings.HasSuffix(text, separator) && !strings.Contains(text, `"`) {
		return append(rs.split(text), "{"+strings.TrimSpace(dictionary))
	}
	if strings.HasPrefix(text, "(") {
		text = tuple().ReplaceAllString(text, `"$0"`)
	}
	rs.feed.Reset(strings.TrimRight(text, " "))
	cells, err := rs.csv.Read()
	if err != nil { // with these settings, only for a line that has nothing left
		return rs.single[:]
	}
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	for len(cells) > 1 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// splitPlain cuts a short row of bare numbers with one separator between each two, as in most long lists of edges.
func (rs *records) splitPlain(text string) bool {
	const most = 8
	rs.plain = rs.plain[:0]
	start := 0
	for i := range len(text) {
		switch c := rune(text[i]); {
		case isNumeral(text[i]):
		case i > start && len(rs.plain) < most && (c == rs.csv.Comma || c == '\t' && rs.csv.Comma == spaces):
			rs.plain, start = append(rs.plain, text[start:i]), i+1
		default:
			return false
		}
	}
	rs.plain = append(rs.plain, text[start:])
	return start < len(text)
}

func isNumeral(c byte) bool { return '-' <= c && c <= '9' || c == 'e' || c == '+' }

// isBare reports whether a line has only the characters of a number, as in most long files.
func isBare(text string) bool {
	for i := range len(text) {
		if !isNumeral(text[i]) {
			return false
		}
	}
	return true
}

// usualWidth is the commonest number of cells in the sample; later rows win a tie.
func (rs *records) usualWidth() int {
	rows, usual := map[int]int{}, 0
	for _, r := range rs.sample {
		rows[len(r.cells)]++
		if rows[len(r.cells)] >= rows[usual] {
			usual = len(r.cells)
		}
	}
	return usual
}

func (rs *records) form() string {
	return map[rune]string{',': "CSV", ';': "semicolon-separated text", '\t': "TSV", spaces: "text", oneColumn: "text"}[rs.csv.Comma]
}

// skip leaves out the first rows of the sample as the heading, and returns them.
func (rs *records) skip(rows int, a *account) (heading []record) {
	heading, rs.sample = rs.sample[:rows], rs.sample[rows:]
	a.leaveHeading(heading)
	return heading
}

var (
	enclosed      = pattern(`"[^"]*"|\{.*\}|\([^)]*\)| #.*`)
	spacedNumbers = pattern(`[\d.] +[-+\d.]`)
)

// findSeparator prefers the evidence of lines of bare numbers, since titles and names hold punctuation.
func findSeparator(sample []record) rune {
	var all, numeric []string
	for _, r := range sample {
		text := enclosed().ReplaceAllString(r.text[:min(len(r.text), 400)], "0")
		all = append(all, text)
		if strings.Trim(text, "0123456789+-.eE,; \t") == "" {
			numeric = append(numeric, text)
		}
	}
	spaced := slices.ContainsFunc(numeric, spacedNumbers.matches)
	if 2*len(numeric) >= len(all) || len(numeric) > 0 && numeric[len(numeric)-1] == all[len(all)-1] && len(all) < 8 {
		all = numeric
	}
	for _, separator := range "\t;," {
		rows := 0
		for _, text := range all {
			if strings.ContainsRune(strings.Trim(text, " \t"), separator) {
				rows++
			}
		}
		if 2*rows >= len(all) && (separator == ';' || !spaced) {
			return separator
		}
	}
	return spaces
}
