package canvas

import (
	"slices"

	"rhoscope/model/figure"
)

// layers draws series one over another, and returns those that can be seen. A named line that later
// ones hide shows through them at every few cells.
func (r *raster) layers(all []figure.Series) (seen []figure.Series) {
	r.paleColumns = r.Theme.blends && slices.ContainsFunc(all, figure.Series.IsLine)
	reached := make([][]int, len(all))
	for i, s := range all {
		r.layer, r.reached = i+1, nil
		r.series(s)
		reached[i] = r.reached
	}
	for i, s := range all {
		kept := 0
		for _, at := range reached[i] {
			if r.owners[at] == i+1 {
				kept++
			}
		}
		if s.Name != "" && s.Role != figure.Faint && s.IsLine() && 8*kept < len(reached[i]) {
			kept += r.showThrough(reached[i], s.Role, i)
		}
		if kept > 0 || s.Kind == figure.Area || s.Kind == figure.Band {
			seen = append(seen, s)
		}
	}
	return seen
}

// showThrough gives some of a hidden line's cells its colour, and counts them. The turn keeps
// several hidden lines off each other's cells.
func (r *raster) showThrough(cells []int, role figure.Role, turn int) (shown int) {
	const period = 4
	for i, at := range cells {
		c := r.at(at%r.W, at/r.W)
		if (i+turn)%period == 0 && !r.taken[at] && !slices.Contains(eighthsUp, c.glyph) {
			c.style.Role = role
			shown++
		}
	}
	return shown
}

// paint gives a cell to the series that is being drawn. Over a column, the column stays as its background.
func (r *raster) paint(col, row int, glyph rune, style Style) {
	at := row*r.W + col
	if r.owners[at] != r.layer {
		r.owners[at], r.reached = r.layer, append(r.reached, at)
	}
	switch column := r.columnAt[at]; {
	case column == figure.Plain || slices.Contains(eighthsUp, glyph):
	case r.paleColumns:
		style.Over = column
	default:
		style = Style{Role: column, Reverse: true}
	}
	r.Set(col, row, glyph, style)
}
