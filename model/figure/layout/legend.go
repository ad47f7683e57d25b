package layout

import (
	"math"
	"slices"

	"rhoscope/model/figure"
)

// Entry is an item of a legend: a name, and the look of a series or else of a shade.
type Entry struct {
	Name   string
	Series figure.Series
	Shade  *figure.Shade
}

// Legend lists what a figure names and has within its axes, each name once and the most important first: the user's own
// scenario, the pins if they are to be named, the shades, and the other series.
func Legend(f figure.Figure, namePins bool) (entries []Entry) {
	add := func(e Entry) {
		if name, renamed := f.Renamed[e.Name]; renamed {
			e.Name = name
		}
		if e.Name != "" && !slices.ContainsFunc(entries, func(other Entry) bool { return other.Name == e.Name }) {
			entries = append(entries, e)
		}
	}
	f.Series = slices.DeleteFunc(slices.Clone(f.Series), func(s figure.Series) bool { return !inSight(s, f.X, f.Y) })
	if namePins && f.Own != "" {
		add(ownEntry(f))
	}
	for _, s := range f.Series {
		if !s.Unlisted && s.Role == figure.Main && !s.Dashed {
			add(Entry{Name: s.Name, Series: s})
		}
	}
	for _, pin := range f.Pins {
		at := slices.IndexFunc(f.Series, func(s figure.Series) bool { return s.GhostOf == pin && s.IsLine() })
		if at < 0 {
			at = slices.IndexFunc(f.Series, func(s figure.Series) bool { return s.GhostOf == pin })
		}
		if namePins && at >= 0 {
			add(Entry{Name: pin, Series: f.Series[at]})
		}
	}
	for _, shade := range usedShades(f.Field) {
		add(Entry{Name: shade.Name, Shade: &shade})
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

// ownEntry gives the scenario's name to the series that its pins are ghosts of: to a line, if one is.
// It keeps its own name too, where the legend has others to tell it from, and is not listed again.
func ownEntry(f figure.Figure) Entry {
	at := slices.IndexFunc(f.Series, func(s figure.Series) bool { return s.Pinned && s.IsLine() && s.Role == figure.Main })
	if at < 0 {
		at = slices.IndexFunc(f.Series, func(s figure.Series) bool { return s.Pinned })
	}
	if at < 0 {
		return Entry{}
	}
	own, name := &f.Series[at], f.Own
	if !own.Unlisted && own.Name != "" && own.Name != figure.OwnMethod && slices.ContainsFunc(f.Series, func(s figure.Series) bool { return !s.Unlisted && s.Name != "" && s.Name != own.Name }) {
		name += ": " + own.Name
	}
	own.Unlisted = true
	return Entry{Name: name, Series: *own}
}

// inSight reports whether a series may reach inside the axes.
func inSight(s figure.Series, x, y figure.Axis) bool {
	const brim = 0.01
	meets := func(a, b float64) bool { return min(a, b) <= 1+brim && max(a, b) >= -brim } // false for NaN
	lastAcross, lastUp := math.NaN(), math.NaN()
	for i := range min(len(s.X), len(s.Y)) {
		across, up := x.Share(s.X[i]), y.Share(s.Y[i])
		switch {
		case math.IsNaN(across + up):
		case s.Kind == figure.Area || s.Kind == figure.Band: // it may surround the axes
			return true
		case s.Kind == figure.Columns && meets(across, across) && up >= 0:
			return true
		case meets(across, across) && meets(up, up), s.IsLine() && meets(lastAcross, across) && meets(lastUp, up):
			return true
		}
		lastAcross, lastUp = across, up
	}
	return false
}

// usedShades lists the shades that some cell has.
func usedShades(field *figure.Field) (shades []figure.Shade) {
	if field == nil {
		return nil
	}
	used := make([]bool, len(field.Shades))
	for cell := range field.Values {
		if shade := field.ShadeOf(cell); shade >= 0 {
			used[shade] = true
		}
	}
	for i, shade := range field.Shades {
		if used[i] {
			shades = append(shades, shade)
		}
	}
	return shades
}

// ghostDashes tell the pins apart without colour.
var ghostDashes = [figure.Ghosts][]int{{3, 1}, {1, 1}, {1, 3}, {4, 2, 1, 2}, {8, 3}}

var dotted = []int{1, 1}

// Dashes is the lengths of a line's dashes and gaps by turns, in dots, or nil if it is solid.
func Dashes(s figure.Series) []int {
	switch {
	case !s.Dashed:
		return nil
	case s.Role < figure.Ghost:
		return dotted
	}
	return ghostDashes[s.Role-figure.Ghost]
}
