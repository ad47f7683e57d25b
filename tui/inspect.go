package tui

import (
	"slices"
	"strings"

	"rhoscope/model/figure"
	"rhoscope/tui/canvas"
)

// inspector is a cursor on the focused pane. Its places are brought into range when they are
// used, since the figure under it keeps changing.
type inspector struct{ series, point int }

// readable lists the series that the cursor visits, the user's own first.
func readable(f figure.Figure) []figure.Series {
	series := slices.DeleteFunc(slices.Clone(f.Series), func(s figure.Series) bool {
		return s.Name == "" || len(s.X) == 0 || len(s.Y) < len(s.X) || s.Kind == figure.Area
	})
	slices.SortStableFunc(series, func(a, b figure.Series) int { return int(a.Role-figure.Main) - int(b.Role-figure.Main) })
	return series
}

func (e *explorer) startInspecting() { e.inspect = &inspector{} }

func (e *explorer) inspectKey(key string) (handled bool) {
	in := e.inspect
	series := readable(e.panes[e.state.Pane].figure)
	switch key {
	case "esc", "i":
		e.inspect = nil
	case "left", "h":
		in.point--
	case "right", "l":
		in.point++
	case "shift+left", "H":
		in.point -= 10
	case "shift+right", "L":
		in.point += 10
	case "up", "k":
		in.turn(series, -1)
	case "down", "j":
		in.turn(series, 1)
	default:
		return false
	}
	return true
}

// turn moves to another series, at the point nearest across.
func (in *inspector) turn(series []figure.Series, by int) {
	if len(series) == 0 {
		in.point += by
		return
	}
	from := in.settle(series)
	x := from.X[in.point]
	in.series = (in.series + by + len(series)) % len(series)
	xs := series[in.series].X
	in.point = 0
	for i := range xs {
		if max(xs[i]-x, x-xs[i]) < max(xs[in.point]-x, x-xs[in.point]) {
			in.point = i
		}
	}
}

func (in *inspector) settle(series []figure.Series) figure.Series {
	in.series = min(in.series, len(series)-1)
	s := series[in.series]
	in.point = max(0, min(in.point, len(s.X)-1))
	return s
}

func (in *inspector) cursor(f figure.Figure) (cursor canvas.Cursor, exists bool) {
	if series := readable(f); len(series) > 0 {
		s := in.settle(series)
		return canvas.Cursor{X: s.X[in.point], Y: s.Y[in.point], Bar: -1}, true
	}
	in.point = max(0, min(in.point, len(f.Bars)-1))
	return canvas.Cursor{Bar: in.point}, len(f.Bars) > 0
}

// readout is the numbers under the cursor.
func (e *explorer) readout() string {
	const digits = 6
	f, in := e.panes[e.state.Pane].figure, e.inspect
	cursor, exists := in.cursor(f)
	if !exists {
		return "This pane has no points to read off."
	}
	if cursor.Bar >= 0 {
		return f.Bars[cursor.Bar].Label + ": " + figure.Digits(f.Bars[cursor.Bar].Value, 10)
	}
	s := in.settle(readable(f))
	columns := append([]figure.Column{{Name: f.X.Label, Values: s.X}, {Name: f.Y.Label, Values: s.Y}, {Name: "other edge", Values: s.Y2}}, s.Extra...)
	var parts []string
	for _, column := range columns {
		if in.point < len(column.Values) {
			parts = append(parts, strings.TrimPrefix(column.Name+" = ", " = ")+figure.Digits(column.Values[in.point], digits))
		}
	}
	return s.Name + ": " + strings.Join(parts, ", ")
}
