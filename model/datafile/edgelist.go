package datafile

import (
	"slices"
	"strings"
)

// The names that headers give to columns.
var (
	sourceName = pattern(`(?i)^(source|src|from|start|tail|origin|node[ _]?[1a])([ _]?(node)?[ _]?(id|name)?)$`)
	targetName = pattern(`(?i)^(target|tgt|dst|dest|destination|to|end|head|node[ _]?[2b])([ _]?(node)?[ _]?(id|name)?)$`)
	weightName = pattern(`(?i)^((edge[ _]?)?weights?|w|value|strength|conductance|[vx]3|2)( ?[(\[].*)?$`)
	otherName  = pattern(`(?i)^(id|index|key|label|type|name|notes?|comments?|date|time|timestamp|year)$`)
	plainNames = pattern(`(?i)^(u v|i j|a b|x y|v1 v2|x1 x2|id1 id2|row col(umn)?)$`)
)

// layout says which cell of a row holds what. weight is negative when there is none.
type layout struct{ from, to, weight, width int }

// isAdjacency reports whether the text is a matrix: too wide for edges, or 3×3 and hollow.
func isAdjacency(rs *records) bool {
	if headerOfEdges(rs.sample) >= 0 {
		return false
	}
	last := rs.sample[len(rs.sample)-1].cells
	if len(last) < 3 || slices.ContainsFunc(last[1:], func(cell string) bool { return !isNumber(cell) }) {
		return false
	}
	if len(rs.sample) > 8 || len(last) > 4 {
		return rs.usualWidth() > 4 || rs.usualWidth() == 4 && len(rs.sample) <= 8
	}
	// The sample is the whole of so short a file, so it can be tried.
	t, err := readDelimited(&records{lines: newLines(strings.NewReader("")), separator: rs.separator, sample: rs.sample})
	return err == nil && t.rows == t.columns && (t.rows > 3 || t.isHollow())
}

// headerOfEdges finds the row that names a source and a target column, or returns −1.
func headerOfEdges(sample []record) int {
	return slices.IndexFunc(sample[:min(len(sample), 12)], func(r record) bool {
		return len(r.cells) < 100 && slices.ContainsFunc(r.cells, sourceName.MatchString) && slices.ContainsFunc(r.cells, targetName.MatchString)
	})
}

func isDictionary(cell string) bool { return strings.HasPrefix(cell, "{") }

// addRecords reads a list of edges from text.
func (b *builder) addRecords(rs *records) error {
	b.form = rs.form()
	width := rs.usualWidth()
	start := headerOfEdges(rs.sample) + 1
	// "start end" below other edges is an edge.
	if start > 1 && len(rs.sample[start-2].cells) == width && !slices.Contains(rs.sample[start-2].cells, "") &&
		slices.ContainsFunc(rs.sample[start:], func(r record) bool { return slices.Contains(r.cells, rs.sample[start-2].cells[0]) }) {
		start = 0
	}
	declared := start > 0
	if !declared {
		start = slices.IndexFunc(rs.sample, func(r record) bool { return !isEdgeHeading(r, width, rs.sample[len(rs.sample)-1]) })
	}
	if start < 0 || start == len(rs.sample) {
		return fault(rs.sample[len(rs.sample)-1].number, "no edges were found up to here: give two nodes and an optional weight on each row")
	}
	heading := rs.sample[:start]
	rs.sample = rs.sample[start:]
	var header record
	if start > 0 {
		header = heading[start-1]
		b.leave(describeHeading(heading))
	}
	cols, err := b.findLayout(header, declared, rs.sample, width)
	if err != nil {
		return err
	}

	// Two names on the first row are an edge if either comes again, so that row waits until the end.
	var doubtful *record
	if first := rs.sample[0]; start == 0 && len(rs.sample) > 1 && len(first.cells) == 2 && isName(first.cells[0]) && isName(first.cells[1]) {
		doubtful, rs.sample = &first, rs.sample[1:]
	}
	var weights numbers
	for r, ok := rs.next(); ok; r, ok = rs.next() {
		if err := b.addRecord(r, cols, &weights); err != nil {
			return err
		}
	}
	if rs.lines.err != nil {
		return rs.lines.err
	}
	for _, r := range heading {
		if !declared && len(r.cells) <= 3 && b.knows(r.cells[0]) || len(r.cells) == 2 && width == 3 && b.knows(r.cells[1]) {
			return b.malformed(r, cols)
		}
	}
	if doubtful != nil {
		switch {
		case b.knows(doubtful.cells[0]) || b.knows(doubtful.cells[1]):
			err = b.addRecord(*doubtful, cols, &weights)
		case plainNames.MatchString(strings.Join(doubtful.cells, " ")) && !b.knows("c") || !slices.ContainsFunc(b.names, isName):
			b.leave(describeHeading([]record{*doubtful}))
		default:
			err = fault(doubtful.number, "%s may be a header or an edge: if it is an edge, put the header source%ctarget above it; if not, put # before it",
				quote(doubtful.text), rs.separator)
		}
	}
	if err != nil {
		return err
	}
	return weights.checkMarks(rs.separator)
}

func (b *builder) knows(cell string) bool {
	_, ok := b.index[nodeName(cell)]
	return ok
}

// isEdgeHeading reports whether a row above the edges is a title or a header, by comparing it with a later one.
func isEdgeHeading(r record, width int, later record) bool {
	switch last := len(r.cells) - 1; {
	case last > 1 && r.cells[0] == "" && (isNumbering(r.cells[1:]) || isName(r.cells[1])):
		return true
	case isDictionary(r.cells[last]) || !isName(r.cells[0]):
		return false
	}
	return len(r.cells) != width || width > 2 && isName(r.cells[2]) && len(later.cells) > 2 && isNumber(later.cells[2])
}

// findLayout places the columns by the header where it names them, and otherwise in order.
func (b *builder) findLayout(header record, declared bool, sample []record, width int) (layout, error) {
	names, first := header.cells, sample[0]
	if len(names) == width-1 && strings.HasPrefix(first.text, `"`) && width > 2 {
		names = append([]string{""}, names...) // R gives its column of row names no heading
	}
	if !declared && len(names) != width {
		if width < 2 || width > 3 {
			return layout{}, fault(first.number, "the rows have %s: give two nodes and an optional weight on each, or a header with source, target and weight", count(width, "cell"))
		}
		cols := layout{0, 1, -1, width}
		if width == 3 {
			cols.weight = 2
		}
		return cols, nil
	}
	cols := layout{0, 1, -1, len(names)}
	if declared {
		cols.from, cols.to = slices.IndexFunc(names, sourceName.MatchString), slices.IndexFunc(names, targetName.MatchString)
	} else if names[0] == "" {
		cols.from, cols.to = 1, 2
	}
	var unknown []string
	for j, name := range names {
		switch {
		case j == cols.from || j == cols.to:
		case name == "" && j == 0:
			b.leave("the index column")
		case weightName.MatchString(name) && cols.weight < 0:
			cols.weight = j
		default:
			if !otherName.MatchString(name) && j < len(first.cells) && isNumber(first.cells[j]) {
				unknown = append(unknown, name)
			}
			if len(b.leftOut) < 8 {
				b.leave("the column " + quote(name))
			}
		}
	}
	if cols.weight < 0 && len(unknown) > 0 {
		return cols, fault(header.number, "the column %s may or may not hold the weights: name it weight, or remove it", quote(unknown[0]))
	}
	return cols, nil
}

var dictionaryWeight = pattern(`['"]weight['"] *: *(?:(?:np|numpy)\.\w+\()?['"]?([^,)}'"]*)`)

func (b *builder) addRecord(r record, cols layout, weights *numbers) error {
	weight, text := 1.0, ""
	switch n := len(r.cells); {
	case n == 3 && isDictionary(r.cells[2]): // as networkx writes it
		if !strings.HasSuffix(r.cells[2], "}") {
			return fault(r.number, "%s lacks its closing brace: is the file cut short?", quote(r.cells[2]))
		}
		if text = "1"; strings.Contains(r.cells[2], "weight") {
			if found := dictionaryWeight().FindStringSubmatch(r.cells[2]); found != nil {
				text = strings.TrimSpace(found[1])
			}
		}
	case n <= max(cols.from, cols.to, cols.weight) || n > cols.width:
		return b.malformed(r, cols)
	case cols.weight >= 0:
		text = r.cells[cols.weight]
	}
	if len(r.cells) <= max(cols.from, cols.to) {
		return b.malformed(r, cols)
	}
	if text != "" || cols.weight >= 0 {
		var err error
		if weight, err = weights.parse(r.number, text); err != nil {
			return err
		}
	}
	return b.add(r.number, nodeName(r.cells[cols.from]), nodeName(r.cells[cols.to]), weight)
}

func (b *builder) malformed(r record, cols layout) error {
	need := "two nodes"
	if cols.weight >= 0 {
		need += " and a weight"
	}
	return fault(r.number, "%s has %s where the other rows have %d: each needs %s", quote(r.text), count(len(r.cells), "cell"), cols.width, need)
}
