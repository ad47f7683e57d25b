package datafile

import (
	"fmt"
	"slices"
	"strings"
)

// readDelimited reads a list or a matrix from text, leaving out titles, a header and columns of labels.
func readDelimited(rs *records) (*table, error) {
	if hasDecimalCommasOnly(rs) {
		var head []line
		for _, r := range rs.sample {
			head = append(head, r.line)
		}
		rs.cut(head, oneColumn)
	}
	t := &table{account: account{form: rs.form()}}
	header, err := skipHeading(rs, &t.account)
	if err != nil {
		return nil, err
	}
	first := rs.sample[0]
	if len(header) > len(first.cells) && header[0] == "" && first.cells[0] != "" {
		return nil, notANumber(first.number, "")
	}
	labels, indexed := labelColumns(rs.sample, header, &t.account)
	for r, ok := rs.next(); ok; r, ok = rs.next() {
		if len(r.cells) == 2 && labels[0] && r.cells[0] >= "A" && summaryLabel.MatchString(r.cells[0]) {
			return nil, fault(r.number, "the row %s looks like a summary rather than an eigenvalue: remove it, or rename it", quote(r.cells[0]))
		}
		for j, cell := range r.cells {
			if j < len(labels) && labels[j] && (j == 0 && indexed || !isNumber(cell)) {
				continue
			}
			if err := t.add(r.number, cell); err != nil {
				return nil, err
			}
		}
		if err := t.endRow(r.number); err != nil {
			return nil, err
		}
		if t.rows == MaxRows+2 && t.columns > 1 && (t.columns > 2 || !counts(t.entries, t.rows, 2)) {
			return nil, t.notSquare(r.number, fmt.Sprint("more than ", MaxRows))
		}
	}
	if rs.lines.err != nil {
		return nil, rs.lines.err
	}
	if t.finish(); t.columns == 0 {
		return nil, fault(first.number, "the rows hold no numbers")
	}
	if t.written.comma.text != "" {
		t.form += ", with decimal commas"
	}
	if !slices.Contains(labels, true) {
		if err := t.dropNumbering(header, rs.separator); err != nil {
			return nil, err
		}
	}
	return t, t.written.checkMarks(rs.separator)
}

var (
	summaryLabel = pattern(`(?i)^((grand )?total|sum|mean|average):?$`)
	commaNumber  = pattern(`^-?\d+(,\d+)?([eE][-+]?\d+)?$`)
	surelyOne    = pattern(`^[^,]*$|,0\d|,\d{5}|[eE]`)
)

// hasDecimalCommasOnly recognises one column of numbers with decimal commas, as a spreadsheet saves it.
func hasDecimalCommasOnly(rs *records) bool {
	start := slices.IndexFunc(rs.sample, func(r record) bool { return len(r.cells) != 1 || !isName(r.cells[0]) })
	if rs.separator != ',' || start < 0 || len(rs.sample)-start < 3 {
		return false
	}
	sure, wholes := false, []float64(nil)
	for _, r := range rs.sample[start:] {
		text := strings.TrimSpace(r.text)
		if len(r.cells) > 2 || !commaNumber.MatchString(text) {
			return false
		}
		whole, _ := parseNumeral(r.cells[0])
		sure, wholes = sure || surelyOne.MatchString(text), append(wholes, whole.value)
	}
	return sure && !counts(wholes, len(wholes), 1)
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
	}
	if start > 0 {
		if header = rs.sample[start-1].cells; slices.Equal(header, []string{""}) {
			return nil, notANumber(rs.sample[start-1].number, "")
		}
		a.leave(describeHeading(rs.sample[:start]))
	}
	rs.sample = rs.sample[start:]
	return header, nil
}

func describeHeading(heading []record) string {
	if len(heading) == 1 {
		return "the heading " + quote(strings.TrimSpace(heading[0].text))
	}
	return fmt.Sprintf("the heading on lines %d to %d", heading[0].number, heading[len(heading)-1].number)
}

// isHeading reports whether a row above the data is a title or a header, in a table of this width.
func isHeading(r record, width int) bool {
	start := slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" })
	switch {
	case start < 0:
		return true
	case start == 1 && isNumbering(r.cells[1:]):
		return true // pandas numbers its columns, and leaves the corner empty
	case !isName(r.cells[start]) || damaged.MatchString(strings.TrimSpace(r.text[:min(len(r.text), 80)])) && width == 1:
		return false
	case len(r.cells) != width:
		return true
	}
	return !slices.ContainsFunc(r.cells, isNumber) && (start == width-1 || slices.ContainsFunc(r.cells[start+1:], isName))
}

func isNumbering(cells []string) bool {
	first, _ := parseNumeral(cells[0])
	for i, cell := range cells {
		if n, ok := parseNumeral(cell); !ok || n.value != first.value+float64(i) {
			return false
		}
	}
	return first.value == 0 || first.value == 1
}

// labelColumns marks the columns that hold no data. indexed says that the header declares the first
// to be an index, so that it may hold numbers: by an empty corner (pandas) or by lacking one (R).
func labelColumns(sample []record, header []string, a *account) (labels []bool, indexed bool) {
	width := len(sample[0].cells)
	labels = make([]bool, min(width, MaxRows+2))
	all := func(j int, is func(string) bool) bool {
		return !slices.ContainsFunc(sample, func(r record) bool { return j < len(r.cells) && !is(r.cells[j]) })
	}
	isEmpty := func(cell string) bool { return cell == "" }
	isIndex := func(cell string) bool { return isNumber(cell) || isName(cell) }
	indexed = width > 1 && all(0, isIndex) &&
		(len(header) == width && header[0] == "" || len(header) == width-1 && strings.HasPrefix(sample[0].text, `"`))
	margin := len(sample) > 1 || len(header) > 0
	for j := range labels {
		switch margin = margin && all(j, isEmpty); {
		case margin:
			labels[j] = true
		case (j == 0 || labels[j-1]) && j < width-1 && (j == 0 && indexed || all(j, isName)):
			labels[j] = true
			a.leave("the index column")
		case len(sample) > 1 && j < len(header) && all(j, func(cell string) bool { return cell == "" || isName(cell) }):
			labels[j] = true
			a.leave("the column " + quote(header[j]))
		}
	}
	return labels, indexed
}

var namesValues = pattern(`(?i)eig|lambda|λ|value`)

// dropNumbering drops a first row or column that counts, where only then a list or a square remains.
func (t *table) dropNumbering(header []string, separator byte) error {
	switch {
	case t.rows == t.columns || t.rows == 1 || t.columns == 1:
	case (t.rows == t.columns+1 || t.rows == 2) && header == nil && counts(t.entries, t.columns, 1):
		t.dropFirstRow()
		t.leave("the row of column numbers")
	case (t.columns == t.rows+1 || t.columns == 2) && counts(t.entries, t.rows, t.columns):
		if len(header) == t.columns && namesValues.MatchString(header[0]) {
			return nil
		}
		if t.columns == 2 && separator == ',' && len(header) != 2 && t.written.point.text == "" {
			return fault(t.lineOf(0), "the commas may be decimal or may follow row numbers: write decimal points, or add a header such as index,eigenvalue")
		}
		t.dropFirstColumn()
		t.leave("the index column")
	}
	return nil
}
