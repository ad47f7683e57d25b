package export

import (
	"cmp"
	"encoding/csv"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"rhoscope/model"
	"rhoscope/model/figure"
)

// Cell writes a number of a CSV file in full. One that is infinite or does not exist is empty.
func Cell(x float64) string {
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0):
		return ""
	case x == math.Trunc(x) && math.Abs(x) < 1e15:
		return strconv.FormatInt(int64(x), 10)
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}

// TextCell keeps a spreadsheet from running text as a formula.
func TextCell(text string) string {
	text = strings.TrimSpace(model.Printable(text))
	if _, err := strconv.ParseFloat(text, 64); err != nil && strings.IndexAny(text, "=+-@") == 0 {
		return "'" + text
	}
	return text
}

// writeCSV writes the points, the bars and the table as one table, each in rows and columns of its own.
func writeCSV(w io.Writer, f figure.Figure) error {
	f.Fit()
	rows := pointRows(f)
	value, plotted := cmp.Or(f.BarScale.Label, "value"), len(rows) > 1
	if plotted {
		value += " (bar)"
	} else if len(f.Bars)+len(f.Table) > 0 {
		rows = [][]string{{"label"}}
	}
	below := func(label string, columns int, cells ...string) {
		rows = append(rows, slices.Concat([]string{TextCell(label)}, make([]string, columns-1), cells))
	}
	for _, bar := range f.Bars {
		below(bar.Label, len(rows[0]), Cell(bar.Value))
	}
	if len(f.Bars) > 0 {
		rows[0] = append(rows[0], value)
	}
	for _, row := range f.Table {
		var cells []string
		for _, text := range row.Cells {
			cells = append(cells, TextCell(text))
		}
		below("table", len(rows[0]), cells...)
	}
	for i := range columnsOf(f.Table) {
		rows[0] = append(rows[0], "table "+strconv.Itoa(i+1))
	}
	for i, name := range rows[0] {
		rows[0][i] = TextCell(asciiName(name))
	}
	for i, row := range rows {
		rows[i] = append(row, make([]string, len(rows[0])-len(row))...)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func columnsOf(table []figure.Row) (columns int) {
	for _, row := range table {
		columns = max(columns, len(row.Cells))
	}
	return columns
}

// pointRows has a row for each point of each named series, and for the centre of each cell of a field.
func pointRows(f figure.Figure) [][]string {
	y := cmp.Or(f.Y.Label, "y")
	extras := func(s figure.Series) []figure.Column {
		if s.Y2 == nil {
			return s.Extra
		}
		return append([]figure.Column{{Name: y + ", other edge", Values: s.Y2}}, s.Extra...)
	}
	named := slices.DeleteFunc(slices.Clone(f.Series), func(s figure.Series) bool { return s.Name == "" })
	var more []string
	if f.Field != nil && f.Field.Name != "" {
		more = append(more, f.Field.Name)
		for _, column := range f.Field.Extra {
			more = append(more, column.Name)
		}
	}
	for _, s := range named {
		for _, column := range extras(s) {
			if !slices.Contains(more, column.Name) {
				more = append(more, column.Name)
			}
		}
	}
	header := append([]string{"series", cmp.Or(f.X.Label, "x"), y}, more...)
	rows := [][]string{header}
	add := func(name string, x, y float64) []string {
		row := make([]string, len(header))
		row[0], row[1], row[2] = name, Cell(x), Cell(y)
		rows = append(rows, row)
		return row[3:]
	}
	for _, s := range named {
		name, columns := TextCell(s.Name), extras(s)
		for i := range min(len(s.X), len(s.Y)) {
			rest := add(name, s.X[i], s.Y[i])
			for _, column := range columns {
				if i < len(column.Values) {
					rest[slices.Index(more, column.Name)] = Cell(column.Values[i])
				}
			}
		}
	}
	for cell := 0; f.Field != nil && cell < len(f.Field.Values); cell++ {
		name := f.Field.Name
		if shade := f.Field.ShadeOf(cell); shade >= 0 {
			name = cmp.Or(f.Field.Shades[shade].Name, name)
		}
		if name == "" || f.Field.Extra != nil && math.IsNaN(f.Field.Values[cell]) { // a gap between maps
			continue
		}
		x, y := f.Field.Centre(cell)
		rest := add(TextCell(name), x, y)
		if f.Field.Name != "" {
			rest[0] = Cell(f.Field.Values[cell])
			for i, column := range f.Field.Extra {
				rest[1+i] = Cell(column.Values[cell])
			}
		}
	}
	return rows
}
