package canvas

import (
	"math"
	"strings"

	"github.com/guptarohit/asciigraph"

	"rhoscope/model/figure"
)

// trace draws a series with asciigraph. That library has no log axis, does not clip, samples
// narrow peaks away and panics on extreme ranges, so it is given only row numbers: for each
// column, the extreme that the series reaches there.
func (r *raster) trace(s figure.Series) {
	lows, highs := r.rowsReached(s)
	rows := make([]float64, r.W+1)
	previous := math.NaN()
	for col := range r.W {
		next := highs[col]
		if math.Abs(lows[col]-previous) > math.Abs(next-previous) {
			next = lows[col]
		}
		rows[col+1], previous = next, next
	}
	rows[0] = rows[1]
	const margin = 2 // an empty label and the axis
	plot := asciigraph.Plot(rows, asciigraph.Height(max(1, r.H-1)), asciigraph.Offset(margin),
		asciigraph.LowerBound(0), asciigraph.UpperBound(float64(max(1, r.H-1))),
		asciigraph.YAxisValueFormatter(func(float64) string { return "" }))
	lines := strings.Split(plot, "\n")
	for row, line := range lines[max(0, len(lines)-r.H):] {
		for col, glyph := range []rune(line)[margin:] {
			if s.Dashed && glyph == '─' {
				glyph = '╌'
			}
			if glyph != ' ' {
				r.put(col, row, glyph, Ink(s.Role))
			}
		}
	}
}

// rowsReached returns, for each column, the lowest and highest row that the series touches,
// counted from the foot. They are NaN where it is absent or outside the plot.
func (r *raster) rowsReached(s figure.Series) (lows, highs []float64) {
	lows, highs = make([]float64, r.W), make([]float64, r.W)
	for col := range lows {
		lows[col], highs[col] = math.NaN(), math.NaN()
	}
	reach := func(p point) {
		col, row := p.cell()
		if r.at(col, row) == nil {
			return
		}
		height := float64(r.H - 1 - row)
		if !(lows[col] <= height) {
			lows[col] = height
		}
		if !(highs[col] >= height) {
			highs[col] = height
		}
	}
	var last point
	joined := false
	for i := range s.X {
		next, exists := r.place(s.X[i], s.Y[i])
		if from, to, visible := r.clip(last, next); exists && joined && visible {
			reach(from)
			for x := math.Ceil((from.x-0.5)/2)*2 + 0.5; x < to.x; x += dotsAcross {
				reach(from.towards(to, (x-from.x)/(to.x-from.x)))
			}
			reach(to)
		}
		last, joined = next, exists
	}
	return lows, highs
}
