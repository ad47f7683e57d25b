package canvas

import (
	"slices"

	"rhoscope/model/figure"
)

// lettered returns the figure with a letter on each curve of its legend, and in the curve's name,
// if there are two that would look alike without colour.
func lettered(f figure.Figure) figure.Figure {
	var curves []int
	alike := map[bool]int{}
	for i, s := range f.Series {
		if s.Name != "" && !s.Unlisted && (s.Kind == figure.Line || s.Kind == figure.Trace) {
			curves = append(curves, i)
			alike[s.Dashed]++
		}
	}
	if max(alike[false], alike[true]) < 2 {
		return f
	}
	slices.Reverse(curves) // the one on top, which is the user's own, gets the first letter
	f.Series, f.Labels = slices.Clone(f.Series), slices.Clone(f.Labels)
	for n, i := range curves {
		s, letter := &f.Series[i], string(rune('a'+n%26))
		s.Name = letter + " " + s.Name
		var inside []figure.Label
		for k := range min(len(s.X), len(s.Y)) {
			if x, y := f.X.Share(s.X[k]), f.Y.Share(s.Y[k]); x >= 0 && x <= 1 && y >= 0 && y <= 1 {
				inside = append(inside, figure.Label{Text: letter, X: s.X[k], Y: s.Y[k], Side: figure.Over})
			}
		}
		if len(inside) > 0 { // each at its own place along the way, so that neighbours do not collide
			f.Labels = append(f.Labels, inside[len(inside)*(n+2)/(len(curves)+2)])
		}
	}
	return f
}
