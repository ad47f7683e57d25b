package quadratic

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics/spectrum"
	"rhoscope/model"
	"rhoscope/model/figure"
)

// EigenvalueAxis runs from m to L, with both ends named. It is logarithmic unless the eigenvalues
// lie close together or about evenly.
func EigenvalueAxis(s spectrum.Spectrum) figure.Axis {
	m, l := s.M(), s.L()
	if s.Kappa() < 1+1e-9 {
		return figure.Axis{Label: "λ", Min: 0, Max: 2 * l, Ticks: []figure.Tick{{At: l, Text: "m = L = " + figure.Number(l)}}}
	}
	axis := figure.Axis{Label: "λ", Min: m, Max: l}
	axis.Log = s.Kappa() > 3 && (s.Len() < 3 || s.At(s.Len()/2).W < 0.45 || s.Len() < 6 && s.Kappa() > 100)
	axis.Ticks, axis.Between = []figure.Tick{{At: m, Text: "m=" + figure.Number(m)}, {At: l, Text: "L=" + figure.Number(l)}}, true
	return axis
}

// Shown returns all of a spectrum's levels if there are at most count, and otherwise those
// nearest to count places spread along the axis. The spectrum must be one with a Len.
func Shown(s spectrum.Spectrum, axis figure.Axis, count int) []spectrum.Level {
	if s.Len() <= count {
		return s.Sample(max(count, 2))
	}
	levels, last := []spectrum.Level{s.At(0)}, 0
	for _, lambda := range axis.Samples(count) {
		if i := s.Search(lambda); i > last && i < s.Len()-1 {
			levels, last = append(levels, s.At(i)), i
		}
	}
	return append(levels, s.At(s.Len()-1))
}

// Picture draws a column for each eigenvalue's noise, on a log scale. total is their sum, the first stat.
func Picture(s spectrum.Spectrum, r model.Request, total float64, noise func(spectrum.Level) float64) figure.Figure {
	f := figure.Figure{X: EigenvalueAxis(s), Y: figure.Axis{Label: "Ĵ(λ)", Log: true}}
	columns := figure.Series{Name: "Ĵ(λ)", Kind: figure.Columns, Role: figure.Main, Pinned: true, Unlisted: true,
		Extra: []figure.Column{{Name: "modes"}, {Name: "share of J"}}}
	for _, level := range Shown(s, f.X, r.Resolution) {
		value := noise(level)
		columns.Append(level.Lambda, value, level.Count, level.Count*value/total)
	}
	least, most := math.Inf(1), 0.0
	for _, level := range Shown(s, f.X, 24) { // the scale is the same at every resolution
		if value := noise(level); f.Y.Holds(value) {
			least, most = min(least, value), max(most, value)
		}
	}
	if most > 0 {
		// Room above lets noise grow before the scale moves.
		f.Y = f.Y.Spanning(least, most)
		if most < 30*f.Y.Min {
			f.Y.Max = 30 * f.Y.Min
		}
	}
	f.Add(columns)
	f.Stats = []figure.Stat{{Label: "J", Value: total, Role: figure.Main}}
	return f
}

// MarkUnbounded paints the modes of a Picture that have no steady state, and says so beside J.
func MarkUnbounded(f *figure.Figure) {
	f.Fit()
	unbounded := figure.Series{Name: "unbounded", Kind: figure.Columns, Role: figure.Bad}
	for i, noise := range f.Series[0].Y {
		if !model.Finite(noise) {
			unbounded.Append(f.Series[0].X[i], f.Y.Max)
		}
	}
	f.Add(unbounded)
	f.Stats[0].Role, f.Stats[0].Note = figure.Bad, "the noise has no steady state"
}

// LightColumn paints the column of a Picture that is nearest to an eigenvalue, up to that one's noise.
func LightColumn(f *figure.Figure, lambda, noise float64, role figure.Role) {
	all := f.Series[0].X // the gaps keep it as wide as the others
	lit := figure.Series{Kind: figure.Columns, Role: role, X: all, Y: slices.Repeat([]float64{math.NaN()}, len(all))}
	lit.Y[floats.NearestIdx(all, lambda)] = min(noise, f.Y.Max)
	f.Add(lit)
}

// NoNoise is the notice of a figure about noise when there is none.
const NoNoise = "no noise: σ is 0"
