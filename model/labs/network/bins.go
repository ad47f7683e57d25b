package network

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics"
	"rhoscope/dynamics/spectrum"
	"rhoscope/model/figure"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

// binning asks for a histogram of a setup's eigenvalues, or of their noise if it has a method.
type binning struct {
	quadratic.Setup
	bins        int // 0 for the three bands
	logarithmic bool
}

// The bands of λ/L that hold the smooth modes and the jagged ones, with the rest between them.
const smoothBelow, jaggedAbove = 0.1, 0.9

func (b binning) edges() []float64 {
	if l := b.Spectrum.L(); b.bins == 0 {
		return []float64{0, smoothBelow * l, jaggedAbove * l, l}
	}
	return b.Spectrum.Edges(b.bins, b.logarithmic)
}

var histogram = task.Task[binning, []float64]{
	Label: "sorting the modes",
	Quick: func(b binning) bool { return b.Spectrum.N() <= 5000 },
	Run: func(job *task.Job[[]float64], b binning) ([]float64, error) {
		if b.Method.Stable() {
			return b.Steady(dynamics.UnitNoise).Shares(job, b.edges())
		}
		counts, err := b.Spectrum.Histogram(job, b.edges(), spectrum.Counts)
		floats.Scale(1/float64(b.Spectrum.N()), counts)
		return counts, err
	},
}

// modeShares is the share of the modes in each bin, and nil while it is being computed.
func (b binning) modeShares(w *task.Work) []float64 {
	b.Setup = quadratic.Setup{Spectrum: b.Spectrum}
	shares, _ := histogram.Get(w, b)
	return shares
}

// noiseShares is the share of J in each bin, and nil for an unstable method or while it is being computed.
func (b binning) noiseShares(w *task.Work) []float64 {
	if !b.Method.Stable() {
		return nil
	}
	shares, _ := histogram.Get(w, b)
	return shares
}

// binned returns an axis from m to L and the bins along it.
func (p problem) binned(logarithmic bool) (figure.Axis, binning) {
	const bins = 64
	b := binning{p.Setup, bins, logarithmic && p.Spectrum.Kappa() > 3}
	if p.Spectrum.Kappa() < 1+1e-9 {
		b.bins = 1
	}
	if !logarithmic && p.Spectrum.Kappa() > 3 {
		return figure.Axis{Label: "λ", Max: p.Spectrum.L()}, b
	}
	return quadratic.EigenvalueAxis(spectrum.Low(p.Spectrum.Kappa(), p.Spectrum.L(), 2)), b
}

// columns draws the bins that are not empty, each with the height scale times its share.
func (b binning) columns(name string, shares []float64, scale float64) figure.Series {
	s := figure.Series{Name: name, Kind: figure.Columns, Role: figure.Main, Pinned: true, Unlisted: true,
		Extra: []figure.Column{{Name: "λ from"}, {Name: "λ to"}}}
	edges := b.edges()
	for i, share := range shares {
		if share == 0 {
			continue
		}
		middle := figure.Axis{Min: edges[i], Max: edges[i+1], Log: b.logarithmic}.At(0.5)
		s.Append(middle, math.Round(share*scale*1e9)/1e9, edges[i], edges[i+1])
	}
	return s
}
