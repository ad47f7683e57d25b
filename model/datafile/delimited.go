package datafile

import (
	"fmt"
	"slices"
	"strings"
)

var summaryLabel = pattern(`(?i)\b(total|sum|mean|average):?$`)

// readDelimited reads a table from text, leaving out titles, a header, columns of labels and a numbering.
func readDelimited(rs *records) (*Table, error) {
	if hasDecimalCommasOnly(rs) {
		rs.cut(oneColumn)
	}
	t := &Table{account: account{form: rs.form()}}
	header, err := skipHeading(rs, &t.account)
	if err != nil {
		return nil, err
	}
	if commented := rs.commentedHeader(); header == nil && isWeightedHeader(commented) {
		header = commented
	}
	first := rs.sample[0]
	if isWeightedHeader(header) && len(first.cells) == 1 {
		return nil, fault(first.number, "the column %s has no number here: fill it in, or remove its heading", quote(header[1]))
	}
	t.ZeroMayBeHeader = header == nil && first.text == "0" && !slices.ContainsFunc(rs.sample[1:], func(r record) bool { return wholeNumber(r.text) >= 0 })
	labels, indexed := t.labelColumns(rs.sample, header)
	var (
		values  pile[float64]
		written numbers
	)
	for r, ok := rs.next(); ok; r, ok = rs.next() {
		width := 0
		for j, cell := range r.cells {
			if j < len(labels) && labels[j] && (j == 0 && indexed || !isNumber(cell)) {
				continue
			}
			x, err := written.parse(r.number, cell)
			if err != nil {
				return nil, err
			}
			values.add(x)
			width++
		}
		if t.Rows == 0 {
			t.Columns = width
		}
		t.Rows++
		switch {
		case width == 0 && t.Columns > 0:
			return nil, notANumber(r.number, strings.TrimSpace(r.text))
		case width != t.Columns:
			return nil, ragged(r.number, width, t.Columns)
		case width == 1 && labels[0] && r.cells[0] >= "A" && summaryLabel.matches(r.cells[0]):
			return nil, fault(r.number, "the row %s may or may not be an eigenvalue: remove it, or rename it", quote(r.cells[0]))
		case t.Rows == MaxRows+2 && width > 1 && !t.IsWeighted() && (width > 2 || !counts(values.last, t.Rows, 2)):
			return nil, t.notSquare(r.number, fmt.Sprint("more than ", MaxRows))
		case t.Rows > MaxEigenvalues || width > MaxEigenvalues || t.Rows == 4 && width > MaxRows && (width > MaxRows+1 || !counts(values.last, 4, width)):
			return nil, checkSize(r.number, t.Rows, width)
		}
	}
	t.Values = values.all()
	switch {
	case rs.err != nil:
		return nil, rs.err
	case t.Columns == 0:
		return nil, fault(first.number, "the rows hold no numbers")
	case written.comma.text != "":
		t.form += ", with decimal commas"
	}
	if t.IsWeighted() { // its header is no mere heading
		t.keepHeadings()
	}
	numbered := !slices.Contains(labels, true) && t.dropNumbering(header)
	if numbered && t.Columns == 1 && rs.csv.Comma == ',' && len(header) != 2 && written.point.text == "" {
		return nil, fault(first.number, "the commas may be decimal or may follow row numbers: write decimal points, or add a header such as index,eigenvalue")
	}
	return t, written.checkMarks(rs.csv.Comma)
}

var (
	commaNumber = pattern(`^-?\d+(,\d+)?([eE][-+]?\d+)?$`)
	surelyOne   = pattern(`^[^,]*$|,0\d|,\d{5}|[eE]`)
)

// hasDecimalCommasOnly recognises one column of numbers with decimal commas, as a spreadsheet saves it.
func hasDecimalCommasOnly(rs *records) bool {
	start := slices.IndexFunc(rs.sample, func(r record) bool { return len(r.cells) != 1 || !isName(r.cells[0]) })
	if rs.csv.Comma != ',' || start < 0 || len(rs.sample)-start < 3 {
		return false
	}
	sure, wholes := false, []string(nil)
	for _, r := range rs.sample[start:] {
		text := strings.TrimSpace(r.text)
		if !commaNumber.matches(text) {
			return false
		}
		sure, wholes = sure || surelyOne.matches(text), append(wholes, r.cells[0])
	}
	return sure && !isNumbering(wholes)
}

// skipHeading moves past the titles and the header, and returns the cells of the last of them.
func skipHeading(rs *records, a *account) (header []string, err error) {
	width, last := rs.usualWidth(), rs.sample[len(rs.sample)-1]
	if isNumber(last.cells[len(last.cells)-1]) && len(rs.sample) < 4 {
		width = len(last.cells)
	}
	start := slices.IndexFunc(rs.sample, func(r record) bool { return !isHeading(r, width) })
	if start < 0 {
		return nil, fault(last.number, "no row of numbers was found up to here: the last reads %s", quote(last.text))
	} else if start == 0 {
		return nil, nil
	}
	if r := rs.sample[start-1]; start > 1 && r.cells[0] == "" && isWeightedHeader(rs.sample[start-2].cells) {
		return nil, notANumber(r.number, "") // ",1" is no header of pandas' there
	}
	header = rs.skip(start, a)[start-1].cells
	if first := rs.sample[0]; len(header) > len(first.cells) && header[0] == "" && first.cells[0] != "" {
		return nil, notANumber(first.number, "")
	} else if slices.Equal(header, []string{""}) {
		return nil, notANumber(first.number-1, "")
	}
	return header, nil
}

// commentedHeader is the names in a comment just above the first row, one for each column, as numpy.savetxt writes a header.
func (rs *records) commentedHeader() []string {
	first := rs.sample[0]
	at := slices.IndexFunc(rs.comments, func(comment line) bool { return comment.number == first.number-1 })
	if at < 0 {
		return nil
	}
	names := slices.Clone(rs.split(strings.TrimLeft(rs.comments[at].text, "#%/ ")))
	if len(names) != len(first.cells) { // savetxt leaves the header's own separator as it is
		names = strings.Fields(strings.ReplaceAll(strings.Join(names, " "), ",", " "))
	}
	if len(names) != len(first.cells) || slices.ContainsFunc(names, isNumber) || slices.ContainsFunc(names, isProse) {
		return nil
	}
	return names
}

// isProse knows the words that make a comment a remark, such as "target is last".
func isProse(word string) bool {
	return slices.Contains([]string{"is", "are", "comes", "the", "of", "first", "last", "column"}, strings.ToLower(strings.Trim(word, ".:")))
}

// keepHeadings takes back that they were left out.
func (a *account) keepHeadings() {
	a.leftOut = slices.DeleteFunc(a.leftOut, func(what string) bool { return strings.HasPrefix(what, `the heading "`) })
}

// withCorner adds to a header the empty cell over the rows' names, which R does not write.
func withCorner(header []string, first record, width int) []string {
	if len(header) == width-1 && strings.HasPrefix(first.text, `"`) {
		return append([]string{""}, header...)
	}
	return header
}

// isHeading reports whether a row above the data is a title or a header, in a table of this width.
func isHeading(r record, width int) bool {
	start := slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" })
	switch {
	case start < 0 || start == 1 && isNumbering(r.cells[1:]):
		return true // pandas numbers its columns, and leaves the corner empty
	case !isName(r.cells[start]) || width == 1 && damaged.matches(strings.TrimSpace(r.text)):
		return false
	case len(r.cells) > width && width > start+1 && isNumber(r.cells[start+1]) && isNumber(r.cells[width-1]):
		return false // it has a note
	case len(r.cells) != width:
		return true
	}
	return !slices.ContainsFunc(r.cells, isNumber) && (start == width-1 || slices.ContainsFunc(r.cells[start+1:], isName))
}

func isNumbering(cells []string) bool {
	values := make([]float64, len(cells))
	for i, cell := range cells {
		values[i] = float64(wholeNumber(cell))
	}
	return counts(values, len(values), 1)
}

// counts reports whether n values, a stride apart, run 0, 1, 2… or 1, 2, 3….
func counts(values []float64, n, stride int) bool {
	for i := range n {
		if values[i*stride] != values[0]+float64(i) {
			return false
		}
	}
	return values[0] == 0 || values[0] == 1
}

// labelColumns marks the columns that hold no data, and names the others. indexed says that the header declares
// the first to be an index, so that it may hold numbers: by an empty corner (pandas) or by lacking one (R).
func (t *Table) labelColumns(sample []record, header []string) (labels []bool, indexed bool) {
	width := len(slices.MaxFunc(sample, func(a, b record) int { return len(a.cells) - len(b.cells) }).cells)
	labels = make([]bool, min(width, MaxRows+2))
	all := func(j int, is func(string) bool) bool {
		return !slices.ContainsFunc(sample, func(r record) bool { return j < len(r.cells) && !is(r.cells[j]) })
	}
	header = withCorner(header, sample[0], width)
	indexed = width > 1 && len(header) == width && header[0] == "" && all(0, func(cell string) bool { return isNumber(cell) || isName(cell) })
	margin := len(sample) > 1 || len(header) > 0
	for j := range labels {
		margin = margin && all(j, func(cell string) bool { return cell == "" })
		switch {
		case margin:
			labels[j] = true
		case (j == 0 || labels[j-1]) && j < width-1 && (j == 0 && indexed || all(j, isName)):
			labels[j] = true
			t.leave("the index column")
		case len(sample) > 1 && j < len(header) && all(j, func(cell string) bool { return cell == "" || isName(cell) }):
			labels[j] = true
			t.leave("the column " + quote(header[j]))
		case len(header) >= width:
			t.Headings = append(t.Headings, header[j])
		}
	}
	return labels, indexed
}

var namesValues = pattern(`(?i)eig|lambda|λ|value`)

// dropNumbering drops a first row or column that counts, where only then a list or a square remains.
// It reports whether it was a column.
func (t *Table) dropNumbering(header []string) bool {
	switch {
	case t.Rows == t.Columns || t.IsList() || t.IsWeighted():
	case (t.Rows == t.Columns+1 || t.Rows == 2) && header == nil && counts(t.Values, t.Columns, 1):
		t.Values, t.Rows = t.Values[t.Columns:], t.Rows-1
		t.leave("the row of column numbers")
	case t.Headings != nil && namesValues.matches(t.Headings[0]):
	case (t.Columns == t.Rows+1 || t.Columns == 2) && counts(t.Values, t.Rows, t.Columns):
		kept := t.Values[:0]
		for row := range slices.Chunk(t.Values, t.Columns) {
			kept = append(kept, row[1:]...)
		}
		t.Values, t.Columns, t.Headings = kept, t.Columns-1, t.Headings[min(1, len(t.Headings)):]
		t.leave("the index column")
		return true
	}
	return false
}
