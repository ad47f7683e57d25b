package layout

import (
	"slices"

	"rhoscope/model/figure"
)

// namedRows is OnRows for an axis with ticks of its own. Those that are round ticks under other names
// are spaced evenly too.
func namedRows(a figure.Axis, most int) Rows {
	plain := a
	plain.Ticks = nil
	even := OnRows(plain, most)
	named := slices.DeleteFunc(slices.Clone(a.Ticks), func(own figure.Tick) bool {
		return !slices.ContainsFunc(even.Ticks, func(round figure.Tick) bool { return round.At == own.At })
	})
	if !a.Log || len(named) < 2 {
		return Rows{a, most, Ticks(a, most)}
	}
	even.Axis.Ticks, even.Ticks = a.Ticks, named
	return even
}
