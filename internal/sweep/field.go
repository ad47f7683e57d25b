package sweep

import (
	"math"
	"slices"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/figure/layout"
)

// field is the map of the first value, with a cell around each point.
func (t Table) field(levels int, colours figure.View) (figure.Figure, error) {
	s, across, up := t.sweep, t.sweep.axes[0], t.sweep.axes[1]
	f := figure.Figure{X: across.scale(s.title(across.knob.Name)), Y: up.scale(s.title(up.knob.Name))}
	f.Field = &figure.Field{X: across.cells(), Y: up.cells(), Cols: across.count, Rows: up.count, Values: make([]float64, s.points)}
	var finite []float64
	for i, row := range t.rows {
		number := math.Inf(-1) // in the shade of those that have no value
		if (figure.Axis{}).Holds(row[0]) {
			number, finite = row[0], append(finite, row[0])
		}
		f.Field.Values[up.place(i%up.count)*across.count+across.place(i/up.count)] = number
	}
	scale, err := colourScale(s.title(s.values[0].Name), finite, colours)
	if err != nil {
		return f, model.BadInput("zrange", "%w", err)
	}
	f.Title, f.Field.Name = scale.Label, scale.Label
	f.Field.Shades = []figure.Shade{{From: math.Inf(-1), Name: "no finite value", Short: "none"}}
	if s.values[0].Kind == model.Boolean {
		f.Field.Shades = []figure.Shade{
			{From: math.Inf(-1), Name: "unknown"},
			{Name: scale.Label + ": false", Short: "false", Role: figure.Guide, Depth: 0.2},
			{From: 1, Name: scale.Label + ": true", Short: "true", Role: figure.Main, Depth: 1},
		}
	} else {
		f.Field.Shades = append(f.Field.Shades, grades(scale, levels)...)
	}
	return f, nil
}

// cells is the range with half a step more at each end.
func (a axis) cells() figure.Axis {
	return layout.Widened(figure.Axis{Min: min(a.from, a.to), Max: max(a.from, a.to), Log: a.log}, float64(a.count)/float64(a.count-1))
}

// place counts a range's values from the least.
func (a axis) place(i int) int {
	if a.from > a.to {
		return a.count - 1 - i
	}
	return i
}

// colourScale leaves the greatest fiftieth of the numbers to the last colour, since values grow without
// bound at the edge of stability.
func colourScale(name string, finite []float64, view figure.View) (figure.Axis, error) {
	slices.Sort(finite)
	finite = finite[:len(finite)-len(finite)/50]
	scale := scaleOf(finite)
	scale.Label, scale.Max = name, 1
	if len(finite) > 0 {
		scale.Min, scale.Max = finite[0], finite[len(finite)-1]
		scale.Log = scale.Min > 0 && scale.Max > 20*scale.Min
	}
	if scale.Max-scale.Min <= 1e-12*math.Abs(scale.Max) {
		scale = scale.Spanning(scale.Min, scale.Max)
	}
	return view.Of(scale, finite)
}

// grades cuts a scale at round numbers, into at most so many shades. The first and the last are open-ended.
func grades(scale figure.Axis, most int) []figure.Shade {
	var borders []figure.Tick
	for asked := 3 * most; asked > 0 && (borders == nil || len(borders) >= most); asked-- {
		borders = slices.DeleteFunc(roundLevels(scale, asked), func(t figure.Tick) bool { return scale.Share(t.At) < 1e-9 })
	}
	if len(borders) == 0 {
		borders = []figure.Tick{{At: figure.Rounded(scale.Max, 3), Text: figure.Number(figure.Rounded(scale.Max, 3))}}
	}
	shades := []figure.Shade{{From: -math.MaxFloat64, Name: "< " + borders[0].Text, Level: "-∞"}}
	for _, border := range borders {
		shades = append(shades, figure.Shade{From: border.At, Name: "≥ " + border.Text, Level: border.Text})
	}
	for i := range shades {
		shades[i].Role, shades[i].Depth = figure.Main, 0.2+0.8*float64(i)/float64(len(borders))
	}
	return shades
}

// roundLevels is about so many ticks. A short log scale has them at 1, 2 and 5, which are finer than an axis's.
func roundLevels(scale figure.Axis, count int) (ticks []figure.Tick) {
	if decades := math.Log10(scale.Max / scale.Min); !scale.Log || decades < 1 || 3*decades > float64(count) {
		return layout.Ticks(scale, count)
	}
	for at := figure.RoundUp(scale.Min); at <= scale.Max; at = figure.RoundUp(1.5 * at) {
		ticks = append(ticks, figure.Tick{At: at, Text: figure.Number(at)})
	}
	return ticks
}
