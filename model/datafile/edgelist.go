package datafile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// The names that headers give to columns.
var (
	sourceName = pattern(`(?i)^(source|src|from|start|tail|origin|node[ _]?[1a])([ _]?(node)?[ _]?(id|name)?)$`)
	targetName = pattern(`(?i)^(target|tgt|dst|dest|destination|to|end|head|node[ _]?[2b])([ _]?(node)?[ _]?(id|name)?)$`)
	weightName = pattern(`(?i)^((edge[ _]?)?weights?|w|value|strength|conductance|[vx]3|2)( ?[(\[].*)?$`)
	otherName  = pattern(`(?i)^(id|index|key|label|type|name|notes?|comments?|year|t|(unix|date)?[ _]?(date|time|timestamp|ts))$`)
	countLabel = pattern(`(?i)^(nodes|vertices|edges)[:=]?$`)
	plainNames = pattern(`(?i)^(u v|i j|a b|x y|v1 v2|x1 x2|id1 id2|row col(umn)?)$`)
)

// layout says which cell of a row holds what.
type layout struct {
	from, to, weight, width int      // weight is negative when there is none
	names                   []string // from a header, if there is one
	bipartite               bool     // the two columns count their nodes apart
}

// addText reads an adjacency matrix or a list of edges from text.
func (b *builder) addText(rs *records) error {
	header, declared := findHeader(rs)
	if !declared {
		if err := refuseNeighbourLists(rs); err != nil {
			return err
		}
	}
	width := rs.usualWidth()
	if !declared && width > 4 {
		t, err := readDelimited(rs)
		if err != nil {
			return fmt.Errorf("%w (rows this long are read as an adjacency matrix, unless a header names source and target)", err)
		}
		return b.addTable(t)
	}
	if !declared && len(rs.sample) <= 8 { // which is the whole file, so it can be tried
		trial := &records{lines: &lines{in: rs.in}, sample: slices.Clone(rs.sample)}
		trial.cut(rs.csv.Comma)
		if t, err := readDelimited(trial); err == nil && t.isAdjacency() {
			return b.addTable(t)
		}
	}
	last := rs.sample[len(rs.sample)-1]
	start := slices.IndexFunc(rs.sample, func(r record) bool { return r.number > header.number && (declared || !isEdgeHeading(r, width, last)) })
	if start < 0 {
		return fault(last.number, "no edges were found up to here: give two nodes and an optional weight on each row")
	}
	b.form = rs.form()
	heading := rs.skip(start, &b.account)
	if !declared && start > 0 {
		header = heading[start-1]
	}
	cols, err := b.findLayout(header, declared, rs.sample[0], width)
	if err != nil {
		return err
	}
	if cols.names == nil && width == 3 {
		if err := refuseShiftedColumns(rs); err != nil {
			return err
		}
	}
	cols.bipartite = len(rs.comments) > 0 && strings.HasPrefix(rs.comments[0].text, "% bip") // as KONECT says it
	return b.addRecords(rs, heading, cols)
}

// findHeader finds a row or a comment that names a source and a target column.
func findHeader(rs *records) (header record, found bool) {
	names := func(cells []string) bool {
		return len(cells) < 100 && slices.ContainsFunc(cells, sourceName.matches) && slices.ContainsFunc(cells, targetName.matches)
	}
	for _, r := range rs.sample[:min(len(rs.sample), 12)] {
		// "start end" is an edge if either is in another.
		shares := func(other record) bool {
			return len(r.cells) == len(other.cells) && (len(r.cells) == 2 || isNumber(r.cells[len(r.cells)-1])) && other.text != r.text &&
				(slices.Contains(other.cells, r.cells[0]) || slices.Contains(other.cells, r.cells[1]))
		}
		if names(r.cells) && !slices.ContainsFunc(rs.sample, shares) {
			return r, true
		}
	}
	first := rs.sample[0]
	for _, comment := range slices.Backward(rs.comments) {
		cells := strings.FieldsFunc(strings.TrimLeft(comment.text, "#%/"), func(c rune) bool { return strings.ContainsRune(" \t,;", c) })
		if comment.number < first.number && len(cells) > 2 && len(cells) == len(first.cells) && slices.ContainsFunc(first.cells, isNumber) {
			if names(cells) || slices.Contains([]string{"u v", "i j"}, cells[0]+" "+cells[1]) {
				return record{comment, cells}, true
			}
		}
	}
	return record{}, false
}

func isDictionary(cell string) bool { return strings.HasPrefix(cell, "{") }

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
func (b *builder) findLayout(header record, declared bool, first record, width int) (layout, error) {
	cols := layout{from: 0, to: 1, weight: -1, width: width}
	names := header.cells
	if len(names) == width-1 && strings.HasPrefix(first.text, `"`) && width > 2 {
		names = append([]string{""}, names...) // R gives its column of row names no heading
	}
	if !declared && len(names) != width {
		cols.width = max(2, width)
		if width == 3 {
			cols.weight = 2
		} else if width > 3 {
			return cols, fault(first.number, "the rows have %s: give two nodes and an optional weight on each, or name the columns in a header such as source target weight time; "+spacedNames,
				count(width, "cell"))
		}
		return cols, nil
	}
	cols.names, cols.width = names, len(names)
	if from, to := slices.IndexFunc(names, sourceName.matches), slices.IndexFunc(names, targetName.matches); from >= 0 && to >= 0 {
		cols.from, cols.to = from, to
	} else if names[0] == "" {
		cols.from, cols.to = 1, 2
	}
	var unknown []string
	for j, name := range names {
		switch {
		case j == cols.from || j == cols.to:
		case name == "" && j == 0:
			b.leave("the index column")
		case weightName.matches(name) && cols.weight < 0:
			cols.weight = j
		default:
			if !otherName.matches(name) && j < len(first.cells) && isNumber(first.cells[j]) {
				unknown = append(unknown, name)
			}
			b.leave("the column " + quote(name))
		}
	}
	if cols.weight < 0 && len(unknown) > 0 {
		return cols, fault(header.number, "the column %s may or may not hold the weights: name it weight, or remove it", quote(unknown[0]))
	}
	return cols, nil
}

// addRecords adds the rows below the heading. Without one, the first row waits until the others show what it is.
func (b *builder) addRecords(rs *records, heading []record, cols layout) error {
	var (
		weights numbers
		first   record
	)
	if cols.names == nil && len(rs.sample) > 1 {
		first, _ = rs.next()
	}
	for r, ok := rs.next(); ok; r, ok = rs.next() {
		if err := b.addRecord(r, cols, &weights); err != nil {
			return err
		}
	}
	if rs.err != nil {
		return rs.err
	}
	if first.cells != nil {
		if err := b.addFirst(first, cols, &weights); err != nil {
			return err
		}
	}
	if b.weightKey == "" && b.unknownKey.text != "" {
		return fault(b.unknownKey.number, "the key %s may or may not hold the weights: name it weight, or remove it", quote(b.unknownKey.text))
	}
	for _, r := range heading {
		n := len(r.cells)
		mayBeEdge := b.knows(r.cells[0]) || n > 1 && b.knows(r.cells[1]) && (n == 2 || isNumber(r.cells[2]))
		if mayBeEdge && n <= 3 && !slices.Equal(r.cells, cols.names) {
			return malformed(r, cols)
		}
	}
	if first.cells != nil && !isDictionary(first.cells[len(first.cells)-1]) { // nothing names the weights
		return cmp.Or(b.refuseTimes(), b.refuseTags(rs.comments), weights.checkMarks(rs.csv.Comma))
	}
	return cmp.Or(b.refuseTags(rs.comments), weights.checkMarks(rs.csv.Comma))
}

// addFirst adds a first row that is surely an edge, and leaves out one that is surely a header.
func (b *builder) addFirst(r record, cols layout, weights *numbers) error {
	const remedy = "if it is an edge, put a header with source and target above it; if not, put # before it"
	if !cols.bipartite && b.isCountLine(r.cells) {
		return fault(r.number, "%s may be an edge or may count the nodes and edges: %s", quote(r.text), remedy)
	}
	apart := len(r.cells) > 1 && !b.knows(r.cells[0]) && !b.knows(r.cells[1])
	numbered := !slices.ContainsFunc(b.names, isName)
	counts := countLabel.matches(r.cells[0]) && isNumber(r.cells[len(r.cells)-1]) && !b.knows(r.cells[0])
	title := numbered && len(r.cells) == 2 && isName(r.cells[0]) && isNumber(r.cells[1]) // such as "Network 1"
	pandas := r.text == "0,1" || r.text == "0,1,2"                                       // its header for unnamed columns, and the commonest first edge
	switch {
	case b.rows > 1 && (counts || title || pandas && apart): // refused below
	case pandas:
		b.remark = "; the first row, " + r.text + ", is taken as an edge: if it is pandas' header, put # before it"
		return b.addRecord(r, cols, weights)
	case !apart || len(r.cells) != 2 || !isName(r.cells[0]) || !isName(r.cells[1]):
		return b.addRecord(r, cols, weights)
	case plainNames.matches(r.cells[0]+" "+r.cells[1]) && !b.knows("c"), numbered:
		b.leaveHeading([]record{r})
		return nil
	}
	return fault(r.number, "%s may be a header or an edge: %s", quote(r.text), remedy)
}

func (b *builder) knows(cell string) bool {
	_, known := b.find(nodeName(cell))
	return known
}

// nodeName gives 12, 12.0 and 1.2e+01 one name, and so the two encodings of an accent.
func nodeName(cell string) string {
	if _, is := serial(cell); is {
		return cell
	}
	if strings.ContainsAny(cell, ".,+") {
		if x, ok := parseNumber(cell); ok && x == math.Trunc(x) && math.Abs(x) < 1<<53 {
			return strconv.FormatInt(int64(x), 10)
		}
	}
	return norm.NFC.String(cell)
}

func (b *builder) addRecord(r record, cols layout, weights *numbers) error {
	text := "1"
	switch n := len(r.cells); {
	case n <= max(cols.from, cols.to):
		return malformed(r, cols)
	case slices.Equal(r.cells, cols.names): // as where files were joined
		return nil
	case n == 3 && isDictionary(r.cells[2]): // as networkx writes it
		if !strings.HasSuffix(r.cells[2], "}") {
			return fault(r.number, "%s lacks its closing brace: is the file cut short?", quote(r.cells[2]))
		}
		var err error
		if text, err = b.dictionaryWeight(r); err != nil {
			return err
		}
	case n <= cols.weight || n > cols.width:
		return malformed(r, cols)
	case cols.weight >= 0:
		text = r.cells[cols.weight]
	}
	weight := 1.0
	if text != "1" {
		var err error
		if weight, err = weights.parse(r.number, text); err != nil {
			return err
		}
	}
	from, to := nodeName(r.cells[cols.from]), nodeName(r.cells[cols.to])
	if cols.bipartite {
		from, to = "left "+from, "right "+to
	}
	return b.add(r.number, from, to, weight)
}

func malformed(r record, cols layout) error {
	need := "two nodes"
	if cols.weight >= 0 {
		need += " and a weight"
	} else if cols.names == nil {
		need += ". It may be " + adjacencyList
	}
	return fault(r.number, "%s has %s where the other rows have %d: each needs %s", quote(r.text), count(len(r.cells), "cell"), cols.width, need)
}
