package canvas

import (
	"slices"

	"rhoscope/model/figure"
)

// leastPlot is the fewest rows of a plot under bars or a table.
const leastPlot = 5

// stack is what fits of a figure's bars, table and plot, one above the other.
type stack struct {
	bars  []int // their indexes
	table table
	plot  bool
}

// rows is the height of the bars and the table, with a gap between them.
func (st stack) rows() int {
	return len(st.bars) + len(st.table) + min(len(st.bars), len(st.table), 1)
}

// stack shares a height out by priority. What is essential is kept even if it overflows.
func (s Surface) stack(f figure.Figure, height int) (st stack) {
	for priority := range figure.Finest + 1 {
		for i, bar := range f.Bars {
			if bar.Priority == priority && (priority == figure.Essential || st.rows() < height) {
				st.bars = append(st.bars, i)
			}
		}
		more := st
		var fits bool
		more.table, fits = s.fitTable(f.Table, priority)
		if priority == figure.Essential || fits && more.rows() <= height {
			st = more
		}
	}
	slices.Sort(st.bars)
	st.plot = f.HasPlot() && (st.rows() == 0 || st.rows()+1+leastPlot <= height)
	return st
}

// drawStack draws the bars and the table, and returns the row at which the plot starts.
func (s Surface) drawStack(f figure.Figure, cursor *Cursor) int {
	st := s.stack(f, s.H)
	top, pitch := 0, 1
	if spare := s.H - st.rows() - len(st.bars); spare >= 0 && len(st.bars) > 0 && !f.HasPlot() {
		top, pitch = min((spare+1)/2, 2), 2
	}
	s.Sub(Box(0, top, s.W, s.H)).bars(f, st.bars, pitch, cursor)
	top += pitch*len(st.bars) + min(len(st.bars), len(st.table), 2-pitch)
	s.Sub(Box(0, top, s.W, s.H)).table(st.table)
	return top + len(st.table) + min(st.rows(), 1)
}
