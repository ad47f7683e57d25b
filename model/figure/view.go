package figure

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// View is what a user asks of an axis. The zero View leaves it as it is.
type View struct {
	Label    string
	Min, Max *float64
	Log      *bool
}

// Moves reports whether the view changes where anything lies.
func (v View) Moves() bool { return v.Min != nil || v.Max != nil || v.Log != nil }

// Of returns a fitted axis as the view has it. On another scale, its own ends are chosen afresh to hold the data.
func (v View) Of(a Axis, data ...[]float64) (Axis, error) {
	a.Label = cmp.Or(v.Label, a.Label)
	if v.Log != nil && *v.Log != a.Log {
		var shown []float64
		for _, value := range slices.Concat(data...) {
			if share := a.Share(value); share > -1e-9 && share < 1+1e-9 || a.Log && value <= 0 {
				shown = append(shown, value)
			}
		}
		if *v.Log && len(shown) > 0 && slices.Max(shown) <= 0 {
			return a, errors.New("a log scale would show nothing, since no value is positive")
		}
		a.Min, a.Max, a.Log = 0, 0, *v.Log
		a = a.fitted([][]float64{shown})
	}
	a.Min, a.Max = *cmp.Or(v.Min, &a.Min), *cmp.Or(v.Max, &a.Max)
	switch {
	case a.Log && min(a.Min, a.Max) <= 0:
		return a, errors.New("the scale is logarithmic, so both ends must be positive")
	case !a.usable():
		return a, fmt.Errorf("it would run from %s to %s: the first end must be clearly below the second", Number(a.Min), Number(a.Max))
	}
	named := slices.ContainsFunc(a.Ticks, func(t Tick) bool { return t.Text != Number(t.At) })
	if v.Moves() && len(a.Ticks) > 0 && !named { // round ones will suit the new ends better
		a.Ticks = nil
	}
	return a, nil
}

// Points lists the coordinates of all that a figure plots.
func (f Figure) Points() (xs, ys [][]float64) {
	for _, s := range f.Series {
		xs, ys = append(xs, s.X), append(ys, s.Y, s.Y2)
	}
	if f.Field != nil {
		xs, ys = append(xs, f.Field.X.Samples(2)), append(ys, f.Field.Y.Samples(2))
	}
	return xs, ys
}

// Lengths lists the values of the bars, and the 0 that they start from.
func (f Figure) Lengths() []float64 {
	lengths := []float64{0}
	for _, bar := range f.Bars {
		lengths = append(lengths, bar.Value)
	}
	return lengths
}

// On returns the figure on other axes. Lines that are straight on its own scales bend as they must on others.
func (f Figure) On(x, y Axis) Figure {
	const fewCorners, pieces = 8, 200
	f.Series = slices.Clone(f.Series)
	for i, s := range f.Series {
		if s.Name != "" && s.Name == f.Y.Label {
			f.Series[i].Name = y.Label
		}
		if (x.Log != f.X.Log || y.Log != f.Y.Log) && len(s.X) > 1 && len(s.X) <= fewCorners && (s.Kind == Line || s.Kind == Area || s.Kind == Band) {
			closed := s.Kind == Area
			f.Series[i].X, f.Series[i].Y, f.Series[i].Y2 = f.X.between(s.X, closed, pieces), f.Y.between(s.Y, closed, pieces), f.Y.between(s.Y2, closed, pieces)
			f.Series[i].Extra = nil
		}
	}
	f.Square = f.Square && x.Min == f.X.Min && x.Max == f.X.Max && y.Min == f.Y.Min && y.Max == f.Y.Max
	f.X, f.Y = x, y
	return f
}

// Without returns the figure without a series of its legend, or without the pin that this comes from. The marks
// and labels in its colour go too, unless that colour has other uses.
func (f Figure) Without(gone Series) Figure {
	f.Series = slices.DeleteFunc(slices.Clone(f.Series), func(s Series) bool {
		return s.GhostOf == gone.GhostOf && (gone.GhostOf != "" || s.Name == gone.Name && (s.Name != "" || s.Pinned && s.Role == gone.Role))
	})
	orphaned := !slices.Contains([]Role{Plain, Main, Bad, Guide, Faint}, gone.Role) &&
		!slices.ContainsFunc(f.Series, func(s Series) bool { return s.Role == gone.Role && s.Name != "" })
	f.Series = slices.DeleteFunc(f.Series, func(s Series) bool { return orphaned && s.Role == gone.Role })
	f.Labels = slices.DeleteFunc(slices.Clone(f.Labels), func(l Label) bool { return l.Role == gone.Role && (orphaned || l.Text == gone.Name) })
	return f
}

// between cuts the way from each corner to the next into even pieces on this scale.
func (a Axis) between(corners []float64, closed bool, pieces int) (values []float64) {
	if closed && len(corners) > 0 {
		corners = append(slices.Clone(corners), corners[0])
	}
	for i := 1; i < len(corners); i++ {
		a.Min, a.Max = corners[i-1], corners[i]
		values = append(values, a.Samples(pieces+1)...)
	}
	return values
}
