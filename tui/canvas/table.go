package canvas

import (
	"slices"

	"rhoscope/model/figure"
)

// table is rows of cells. A row of one cell spans the columns.
type table [][]string

// fitTable returns the rows up to a priority, and whether they fit the surface's width. If need be
// they are in their short forms, and an essential heading loses its last columns.
func (s Surface) fitTable(rows []figure.Row, last figure.Priority) (t table, fits bool) {
	if len(rows) == 0 {
		return nil, true
	}
	rows = slices.DeleteFunc(slices.Clone(rows), func(row figure.Row) bool { return row.Priority > last })
	tooWide := func(cells []string) bool { return len(cells) == 1 && s.Width(cells[0]) > s.W }
	short := slices.ContainsFunc(rows, func(row figure.Row) bool { return tooWide(row.Cells) })
	for _, row := range rows {
		if short && row.Short != "" {
			row.Cells = []string{row.Short}
		}
		t = append(t, row.Cells)
	}
	widths, spare := s.columns(t)
	for spare < len(widths)-1 && len(widths) > 2 && rows[0].Priority == figure.Essential {
		for i, cells := range t {
			t[i] = cells[:min(len(cells), len(widths)-1)]
		}
		widths, spare = s.columns(t)
	}
	return t, spare >= len(widths)-1 && !slices.ContainsFunc(t, tooWide)
}

// columns returns the widths of a table's columns, and the cells that they leave over.
func (s Surface) columns(t table) (widths []int, spare int) {
	for _, cells := range t {
		for i := 0; i < len(cells) && len(cells) > 1; i++ {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], s.Width(cells[i]))
		}
	}
	spare = s.W
	for _, width := range widths {
		spare -= width
	}
	return widths, spare
}

func (s Surface) table(t table) {
	widths, spare := s.columns(t)
	gap := max(1, min(spare/max(1, len(widths)-1), 3))
	for y, cells := range t {
		col, style := 0, Ink(figure.Plain)
		if y == 0 && len(cells) > 1 {
			style = Ink(figure.Guide)
		}
		for i, text := range cells {
			if i > 0 {
				col += widths[i-1] + gap
			}
			s.Write(col, y, s.Shorten(text, s.W-col), style)
		}
	}
	if len(t) > s.H {
		s.Write(s.W-s.Width(" …"), s.H-1, " …", Ink(figure.Guide))
	}
}
