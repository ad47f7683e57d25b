package figure

import "slices"

// Priority says how soon a renderer that is short of room gives something up. A page shows all.
type Priority uint8

// The priorities.
const (
	Essential Priority = iota // the figure's point is lost without it
	Detail                    // worth showing in all but the smallest panes
	Fine                      // for a pane as wide as a small screen
	Finest                    // for a pane that fills a large screen
)

// Within returns the figure without the series, legend entries, labels and stats that come after
// a priority. Bars and table rows stay, since a renderer can tell exactly whether those fit.
func (f Figure) Within(last Priority) Figure {
	f.Series = slices.DeleteFunc(slices.Clone(f.Series), func(s Series) bool { return s.Priority > last })
	f.Labels = slices.DeleteFunc(slices.Clone(f.Labels), func(l Label) bool { return l.Priority > last })
	f.Stats = slices.DeleteFunc(slices.Clone(f.Stats), func(s Stat) bool { return s.Priority > last })
	for i, s := range f.Series {
		f.Series[i].Unlisted = s.Unlisted || s.Legend > last
	}
	return f
}
