package figure

import (
	"math"
	"slices"
)

// Append adds a point to the series, with its number for each of the Extra columns.
func (s *Series) Append(x, y float64, extra ...float64) {
	s.X, s.Y = append(s.X, x), append(s.Y, y)
	for i, number := range extra {
		s.Extra[i].Values = append(s.Extra[i].Values, number)
	}
}

// Ellipse is the outline around (x, y) with the half-axes across and up.
func Ellipse(name string, role Role, x, y, across, up float64) Series {
	s := Series{Name: name, Role: role}
	for _, angle := range (Axis{Max: 2 * math.Pi}).Samples(181) {
		sin, cos := math.Sincos(angle)
		s.Append(x+across*cos, y+up*sin)
	}
	return s
}

// WholeSamples is Samples rounded to whole numbers, each of them once.
func (a Axis) WholeSamples(count int) []float64 {
	values := a.Samples(count)
	for i, value := range values {
		values[i] = math.Round(value)
	}
	return slices.Compact(values)
}

// Centres returns the middles of count equal cells along the axis.
func (a Axis) Centres(count int) []float64 {
	values := make([]float64, count)
	for i := range values {
		values[i] = a.At((float64(i) + 0.5) / float64(count))
	}
	return values
}

// RoundDown returns the greatest of 1, 2 and 5 times a power of ten that is at most the positive x.
func RoundDown(x float64) float64 { return 1 / RoundUp(1/x) }
