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

// textCell keeps a spreadsheet from running text as a formula.
func textCell(text string) string {
	text = strings.TrimSpace(model.Printable(text))
	if _, err := strconv.ParseFloat(text, 64); err != nil && strings.IndexAny(text, "=+-@") == 0 {
		return "'" + text
	}
	return text
}

// writeCSV writes one table: the points and bars, or the figure's own table if it has neither.
func writeCSV(w io.Writer, f figure.Figure) error {
	f.Fit()
	rows := pointRows(f)
	switch plotted := len(rows) > 1; {
	case len(f.Bars) > 0 && !plotted:
		rows = [][]string{{"label", textCell(cmp.Or(f.BarScale.Label, "value"))}}
		for _, bar := range f.Bars {
			rows = append(rows, []string{textCell(bar.Label), Cell(bar.Value)})
		}
	case len(f.Bars) > 0:
		for i := range rows {
			rows[i] = append(rows[i], "")
		}
		last := len(rows[0]) - 1
		rows[0][last] = textCell(cmp.Or(f.BarScale.Label, "value") + " (bar)")
		for _, bar := range f.Bars {
			row := make([]string, last+1)
			row[0], row[last] = textCell(bar.Label), Cell(bar.Value)
			rows = append(rows, row)
		}
	case len(f.Table) > 0 && !plotted:
		rows = nil
		for _, row := range f.Table {
			cells := make([]string, columnsOf(f.Table))
			for j, text := range row.Cells {
				cells[j] = textCell(text)
			}
			rows = append(rows, cells)
		}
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
	}
	for _, s := range named {
		for _, column := range extras(s) {
			if !slices.Contains(more, column.Name) {
				more = append(more, column.Name)
			}
		}
	}
	header := append([]string{"series", cmp.Or(f.X.Label, "x"), y}, more...)
	for j := range header {
		header[j] = textCell(header[j])
	}
	rows := [][]string{header}
	add := func(name string, x, y float64) []string {
		row := make([]string, len(header))
		row[0], row[1], row[2] = name, Cell(x), Cell(y)
		rows = append(rows, row)
		return row[3:]
	}
	for _, s := range named {
		name, columns := textCell(s.Name), extras(s)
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
		if name == "" {
			continue
		}
		x, y := f.Field.Centre(cell)
		rest := add(textCell(name), x, y)
		if f.Field.Name != "" {
			rest[0] = Cell(f.Field.Values[cell])
		}
	}
	return rows
}
