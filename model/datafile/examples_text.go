package datafile

import (
	"io"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// keptWords is enough to tell two classes from more.
const keptWords = 3

var (
	savedIndex   = pattern(`^(Unnamed: 0(\.\d+)*|\.\.\.1)$`) // what pandas and readr call one that they have read back
	idHeading    = pattern(`(?i:^(index|id)$|[_ .]id$)|[a-z]I[dD]$`)
	countHeading = pattern(`(?i)^(row|no\.?|#)$`)
	truth        = map[string]string{"true": "1", "True": "1", "TRUE": "1", "false": "0", "False": "0", "FALSE": "0"}
)

// isWord reports whether a cell is text that stands for no number.
func isWord(cell string) bool {
	return cell != "" && !isNumber(cell) && truth[cell] == "" && !missing.matches(cell)
}

// readDelimitedExamples leaves out titles, a header and an index. The first lines decide which columns hold words.
func readDelimitedExamples(rs *records) (*Examples, error) {
	e := &Examples{words: map[int][]string{}, account: account{form: rs.form()}}
	header, err := skipHeading(rs, &e.account)
	if err != nil {
		return nil, err
	}
	if header == nil && len(rs.sample) > 1 && namesColumns(rs.sample) {
		header = rs.skip(1, &e.account)[0].cells
	} else if header == nil {
		header = rs.commentedHeader()
	}
	width := rs.usualWidth()
	header = withCorner(header, rs.sample[0], width)
	first := e.firstColumn(rs.sample, header, width)
	if len(header) >= width {
		e.Headings, width = header[first:], len(header)
		e.keepHeadings()
	}
	for j := range min(width-first, MaxFeatures+1) {
		cells := columnOf(rs.sample, first+j)
		if slices.ContainsFunc(cells, isWord) && !slices.ContainsFunc(cells, isNumber) {
			e.words[j] = nil
		}
	}
	if err := countAhead(rs, width-first); err != nil {
		return nil, err
	}
	var written numbers
	for r, ok := rs.next(); ok; r, ok = rs.next() {
		if len(r.cells) > width {
			return nil, fault(r.number, "this row has %s but the table has %d columns: all rows must be equally long", count(len(r.cells), "cell"), width)
		}
		row, err := e.addRow(r.number, width-first, width-first)
		for j := 0; j < len(row) && err == nil; j++ {
			cell := ""
			if first+j < len(r.cells) {
				cell = r.cells[first+j]
			}
			row[j], err = e.parseCell(&written, r.number, j, cell)
		}
		if err != nil {
			return nil, err
		}
	}
	if rs.err != nil {
		return nil, rs.err
	} else if written.comma.text != "" {
		e.form += ", with decimal commas"
	}
	return e, written.checkMarks(rs.csv.Comma)
}

// countAhead refuses a file with too many rows before they are parsed, which takes far longer than counting them.
// It does so only if the length of the first rows says that the file is near the limit.
func countAhead(rs *records, columns int) error {
	in, sampled := rs.in, 1
	for _, r := range rs.sample {
		sampled += len(r.text) + 1
	}
	file, seekable := in.file.(io.ReaderAt)
	size := sizeOf(in.file)
	if likely := 1.02 * float64(unpackedSize(in.file, size)) / float64(sampled) * float64(len(rs.sample)); !seekable || fitsExamples(0, int(likely), columns) == nil {
		return nil
	}
	var tooMany error
	_, _ = read(in.ctx, "", io.NewSectionReader(file, 0, size), in.limit, nil, func(again *source) (*lines, error) { // parsing meets any other fault
		ls, rows := &lines{in: again}, 0
		for l, ok := ls.next(); ok && tooMany == nil; l, ok = ls.next() {
			if len(rs.sample) > 0 && l.number >= rs.sample[0].number {
				rows++
				tooMany = fitsExamples(l.number, rows, columns)
			}
		}
		return ls, nil
	})
	return tooMany
}

// addRow adds a row of zeros, if a table of so many columns may have another.
func (e *Examples) addRow(line, length, columns int) ([]float64, error) {
	if err := fitsExamples(line, len(e.Rows)+1, columns); err != nil {
		return nil, err
	}
	e.read.add(length)
	e.Rows = append(e.Rows, make([]float64, length))
	return e.Rows[len(e.Rows)-1], nil
}

func (e *Examples) parseCell(written *numbers, line, j int, cell string) (float64, error) {
	words, holdsWords := e.words[j]
	if !holdsWords {
		if bit := truth[cell]; bit != "" {
			cell = bit
		}
		if x, err := written.parse(line, cell); err == nil {
			return x, nil
		}
	} else if place := slices.Index(words, norm.NFC.String(cell)); place >= 0 {
		return float64(place), nil
	}
	switch {
	case cell == "" || missing.matches(cell):
		return 0, fault(line, "%s has a missing or infinite value (%s): fill it in or drop the row, as pandas' fillna and dropna do", e.column(j), quote(cell))
	case !holdsWords:
		return 0, fault(line, "%s holds numbers, but here it has %s: write numbers like 1234.5 or -1.2e-3", e.column(j), quote(cell))
	case len(words) < keptWords:
		e.words[j] = append(words, strings.Clone(norm.NFC.String(cell)))
	}
	return float64(len(words)), nil
}

// columnOf lists the cells of a column in the rows that reach it.
func columnOf(rows []record, j int) (cells []string) {
	for _, r := range rows {
		if j < len(r.cells) {
			cells = append(cells, r.cells[j])
		}
	}
	return cells
}

// namesColumns reports whether a first row that has numbers in it is a header all the same: it has a name over
// numbers, or it counts the columns as pandas does.
func namesColumns(sample []record) bool {
	var counted []string
	for j, cell := range sample[0].cells {
		if below := columnOf(sample[1:], j); isName(cell) && isWord(cell) && slices.ContainsFunc(below, isNumber) {
			return !slices.ContainsFunc(sample[0].cells, func(cell string) bool { return isNumber(cell) && wholeNumber(cell) < 0 })
		} else if isNumber(cell) {
			counted = append(counted, cell)
		}
	}
	if len(counted) < 2 || counted[0] != "0" || !isNumbering(counted) {
		return false
	}
	return len(counted) > 3 || slices.ContainsFunc(columnOf(sample[1:], 0), func(cell string) bool { return strings.Contains(cell, ".") })
}

// firstColumn is the first that holds data: it comes after any empty margin, and after an index that the header declares.
func (e *Examples) firstColumn(sample []record, header []string, width int) (first int) {
	named := func(j int) bool { return j < len(header) && header[j] != "" }
	for first < width-1 && !named(first) && strings.Join(columnOf(sample, first), "") == "" {
		first++
	}
	if first == width-1 || len(header) < width {
		return first
	}
	if !named(first) {
		e.leave("the index column")
		first++
	}
	for ; first < width-1 && isIndex(header[first], columnOf(sample, first)); first++ {
		e.leave("the index " + quote(header[first]))
	}
	return first
}

// isIndex reports whether a column only tells the rows apart. They may have been filtered or shuffled since it was made.
func isIndex(heading string, cells []string) bool {
	if idHeading.matches(heading) {
		different := slices.Compact(slices.Sorted(slices.Values(cells)))
		return len(different) == len(cells) && !slices.ContainsFunc(cells, func(cell string) bool { return strings.Trim(cell, "0123456789") != "" })
	}
	return savedIndex.matches(heading) || countHeading.matches(heading) && isNumbering(cells)
}
