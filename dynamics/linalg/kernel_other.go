//go:build !amd64 || purego

package linalg

import "gonum.org/v1/gonum/floats"

func multiplyBand512(_, _, _ *float64, _, _, _, _, _ int, _ float64, _ bool) {
	panic("linalg: no such kernel")
}

func (m *Matrix) transposeBand(to int, a *Matrix, from, width int) {
	m.transposeBandPortably(to, a, from, width)
}

func addExtended(high, low, rowHigh, rowLow []float64, factor Wide) {
	addExtendedPortably(high, low, rowHigh, rowLow, factor)
}

func dot(a, b []float64) float64 { return floats.Dot(a, b) }

func addScaled(dst []float64, alpha float64, src []float64) { floats.AddScaled(dst, alpha, src) }
