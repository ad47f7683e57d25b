package tui

import (
	"math"
	"slices"
	"strings"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/tui/canvas"
)

// readable lists the series that the cursor visits, the user's own first.
func readable(f figure.Figure) []figure.Series {
	series := slices.DeleteFunc(slices.Clone(f.Series), func(s figure.Series) bool {
		return s.Name == "" || len(s.X) == 0 || len(s.Y) < len(s.X) || s.Kind == figure.Area
	})
	slices.SortStableFunc(series, func(a, b figure.Series) int { return int(a.Role-figure.Main) - int(b.Role-figure.Main) })
	return series
}

// reading is what the cursor rests on: a point of a series or, in a figure that has none, a bar.
type reading struct {
	series       *figure.Series
	point, count int
}

func read(f figure.Figure, cursor model.Cursor) reading {
	r := reading{count: len(f.Bars)}
	if series := readable(f); len(series) > 0 {
		r.series = &series[(cursor.Series%len(series)+len(series))%len(series)]
		r.count = len(r.series.X)
	}
	r.point = int(math.Round(cursor.Along * float64(max(r.count-1, 0))))
	return r
}

// along is the cursor's place for a point, or for the nearest end.
func (r reading) along(point int) float64 {
	return max(0, min(float64(point)/float64(max(r.count-1, 1)), 1))
}

func (r reading) mark() canvas.Cursor {
	if r.series == nil {
		return canvas.Cursor{Bar: r.point}
	}
	return canvas.Cursor{X: r.series.X[r.point], Y: r.series.Y[r.point], Bar: -1}
}

var cursorMoves = map[string]int{"left": -1, "h": -1, "right": 1, "l": 1, "shift+left": -10, "H": -10, "shift+right": 10, "L": 10}

func moveCursor(cursor *model.Cursor, f figure.Figure, key string) (taken bool) {
	from := read(f, *cursor)
	switch turn := map[string]int{"up": -1, "k": -1, "down": 1, "j": 1}[key]; {
	case key == "esc" || key == "i":
		*cursor = model.Cursor{}
	case cursorMoves[key] != 0 || turn != 0 && from.series == nil:
		cursor.Along = from.along(from.point + cursorMoves[key] + turn)
	case turn != 0: // to the next series, at the point nearest across
		cursor.Series += turn
		to, x := read(f, *cursor), from.mark().X
		least := math.Inf(1)
		for i, other := range to.series.X {
			if distance := math.Abs(other - x); distance < least {
				least, cursor.Along = distance, to.along(i)
			}
		}
	default:
		return false
	}
	return true
}

// readout is the numbers under the cursor.
func readout(f figure.Figure, cursor model.Cursor) string {
	r := read(f, cursor)
	if r.count == 0 {
		return "This pane has no points to read off."
	}
	if r.series == nil {
		return f.Bars[r.point].Label + ": " + figure.Digits(f.Bars[r.point].Value, 10)
	}
	s := r.series
	columns := []figure.Column{{Name: f.X.Label, Values: s.X}, {Name: f.Y.Label, Values: s.Y}, {Name: "other edge", Values: s.Y2}}
	var parts []string
	for _, column := range append(columns, s.Extra...) {
		if r.point < len(column.Values) {
			parts = append(parts, strings.TrimPrefix(column.Name+" = ", " = ")+figure.Digits(column.Values[r.point], 6))
		}
	}
	return s.Name + ": " + strings.Join(parts, ", ")
}
