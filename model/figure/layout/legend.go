package layout

import (
	"slices"

	"rhoscope/model/figure"
)

// Entry is an item of a legend: a name, and the look of a series or else of a shade.
type Entry struct {
	Name   string
	Series figure.Series
	Shade  *figure.Shade
}

// Legend lists what a figure names, each name once and the most important first: the user's own
// scenario, the pins if they are to be named, the shades, and the other series.
func Legend(f figure.Figure, namePins bool) (entries []Entry) {
	add := func(e Entry) {
		if e.Name != "" && !slices.ContainsFunc(entries, func(other Entry) bool { return other.Name == e.Name }) {
			entries = append(entries, e)
		}
	}
	for _, s := range f.Series {
		if !s.Unlisted && s.Role == figure.Main {
			add(Entry{Name: s.Name, Series: s})
		}
	}
	for _, s := range f.Series {
		if namePins {
			add(Entry{Name: s.GhostOf, Series: s})
		}
	}
	for i := 0; f.Field != nil && i < len(f.Field.Shades); i++ {
		add(Entry{Name: f.Field.Shades[i].Name, Shade: &f.Field.Shades[i]})
	}
	for priority := range figure.Finest + 1 {
		for _, s := range f.Series {
			if !s.Unlisted && s.Legend == priority {
				add(Entry{Name: s.Name, Series: s})
			}
		}
	}
	return entries
}

// ghostDashes tell the pins apart without colour.
var ghostDashes = [figure.Ghosts][]int{{1, 1}, {4, 2}, {1, 3}, {4, 2, 1, 2}, {8, 3}}

// Dashes is the lengths of a line's dashes and gaps by turns, in dots, or nil if it is solid.
func Dashes(s figure.Series) []int {
	if !s.Dashed {
		return nil
	}
	return ghostDashes[max(s.Role, figure.Ghost)-figure.Ghost]
}
