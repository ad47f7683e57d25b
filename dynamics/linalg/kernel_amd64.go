//go:build !purego

package linalg

import (
	"unsafe"

	"golang.org/x/sys/cpu"
	"gonum.org/v1/gonum/floats"
)

var chosen = bestKernel()

func bestKernel() kernel {
	switch {
	case !cpu.X86.HasAVX2 || !cpu.X86.HasFMA:
		return portable
	case !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512DQ:
		return vector
	}
	return wideVector
}

//go:noescape
func multiplyBand(c, a, b *float64, aRow, aInner, stride, inner, width int, alpha float64, add bool)

//go:noescape
func multiplyBand512(c, a, b *float64, aRow, aInner, stride, inner, width int, alpha float64, add bool)

func (m *Matrix) transposeBand(to int, a *Matrix, from, width int) {
	if chosen == portable {
		m.transposeBandPortably(to, a, from, width)
		return
	}
	transposeTiles(&m.data[to], &a.data[from], m.stride, a.stride, width)
}

//go:noescape
func transposeTiles(dst, src *float64, dstStride, srcStride, width int)

func addExtended(high, low, rowHigh, rowLow []float64, factor Wide) {
	if chosen == portable {
		addExtendedPortably(high, low, rowHigh, rowLow, factor)
		return
	}
	addExtendedTiles(&high[0], &low[0], &rowHigh[0], unsafe.SliceData(rowLow), factor.High, factor.Low, len(high))
}

//go:noescape
func addExtendedTiles(high, low, rowHigh, rowLow *float64, factorHigh, factorLow float64, width int)

// dot and addScaled take the storage of matrices of one shape, which is whole tiles.
func dot(a, b []float64) float64 {
	if chosen == portable || len(a) == 0 {
		return floats.Dot(a, b)
	}
	return dotTiles(&a[0], &b[0], len(a))
}

//go:noescape
func dotTiles(a, b *float64, count int) float64

func addScaled(dst []float64, alpha float64, src []float64) {
	if chosen == portable || len(dst) == 0 {
		floats.AddScaled(dst, alpha, src)
		return
	}
	addTiles(&dst[0], &src[0], alpha, len(dst))
}

//go:noescape
func addTiles(dst, src *float64, alpha float64, count int)
