package figure

import "slices"

// Finely returns the figure with its traces as lines, for a reader who studies their shape.
func (f Figure) Finely() Figure {
	f.Series = slices.Clone(f.Series)
	for i, s := range f.Series {
		if s.Kind == Trace {
			f.Series[i].Kind = Line
		}
	}
	return f
}
