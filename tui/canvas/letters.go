package canvas

import (
	"cmp"
	"math"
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
		s.Name = letter + " " + cmp.Or(f.Renamed[s.Name], s.Name)
		f.Labels = append(f.Labels, labelOn(f, *s, letter, figure.Plain, float64(n+2)/float64(len(curves)+2))...)
	}
	return f
}

// withPinMarks returns the figure with each pin's mark on its curves, since dots and dashes in cells tell few apart.
func withPinMarks(f figure.Figure) figure.Figure {
	f.Labels = slices.Clone(f.Labels)
	for _, s := range f.Series {
		if pin := slices.Index(f.Pins, s.GhostOf); pin >= 0 && s.IsLine() {
			along := float64(pin+1) / float64(len(f.Pins)+1) / 2
			f.Labels = slices.Concat(f.Labels, labelOn(f, s, PinMark(pin), s.Role, along), labelOn(f, s, PinMark(pin), s.Role, along+0.5))
		}
	}
	return f
}

// labelOn puts a text on a curve, some way along the part that is in sight. Each curve is given its own way,
// so that neighbours do not collide.
func labelOn(f figure.Figure, s figure.Series, text string, role figure.Role, along float64) []figure.Label {
	var inside []int
	for k := range min(len(s.X), len(s.Y)) {
		if x, y := f.X.Share(s.X[k]), f.Y.Share(s.Y[k]); x >= 0 && x <= 1 && y >= 0 && y <= 1 {
			inside = append(inside, k)
		}
	}
	if len(inside) == 0 {
		return nil
	}
	place := along * float64(len(inside)-1)
	k := inside[int(place)]
	x, y := s.X[k], s.Y[k]
	if share := place - math.Floor(place); share > 0 && inside[int(place)+1] == k+1 { // a line of few points has room between them
		x = f.X.At((1-share)*f.X.Share(x) + share*f.X.Share(s.X[k+1]))
		y = f.Y.At((1-share)*f.Y.Share(y) + share*f.Y.Share(s.Y[k+1]))
	}
	return []figure.Label{{Text: text, X: x, Y: y, Side: figure.Over, Role: role}}
}
