//go:build !purego

package linalg

import (
	"context"

	"golang.org/x/sys/cpu"

	"rhoscope/dynamics/parallel"
)

var vectorised = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// cachedColumns is how many columns of b are used at a time, so that they stay in the cache.
const cachedColumns = 120

// multiplyBand computes tile rows and width columns of c = αab, or adds them to c. Entry (i, k)
// of a is at i·aRow + k·aInner; b and c share a stride. The width is a positive multiple of tile
// and inner is positive.
//
//go:noescape
func multiplyBand(c, a, b *float64, aRow, aInner, stride, inner, width int, alpha float64, add bool)

// transposeBand writes the transpose of tile rows and width columns of src to dst. The width is
// a positive multiple of tile.
//
//go:noescape
func transposeBand(dst, src *float64, dstStride, srcStride, width int)

// addExtendedTiles is addExtended for a width that is a positive multiple of tile.
//
//go:noescape
func addExtendedTiles(high, low, rowHigh, rowLow *float64, factorHigh, factorLow float64, width int)

// A product of at least sharedWork multiplications is shared among the cores, sharedRows at a time.
const sharedWork, sharedRows = 6e6, 40

func (m *Matrix) multiplyTiles(alpha float64, a, b *Matrix, how form) {
	if m.rows*m.cols*b.rows < sharedWork {
		m.multiplyRows(alpha, a, b, how, 0, m.rows)
	} else {
		c, a, b := *m, *a, *b // only these copies escape to the heap
		_ = parallel.For(context.Background(), (c.rows-1)/sharedRows+1, func(_, i int) {
			c.multiplyRows(alpha, &a, &b, how, i*sharedRows, min((i+1)*sharedRows, c.rows))
		})
	}
	if how&symmetric != 0 {
		for corner := 0; corner < len(m.data); corner += tile * (m.stride + 1) {
			d, s := m.data[corner:], m.stride
			d[s], d[2*s], d[3*s], d[2*s+1], d[3*s+1], d[3*s+2] = d[1], d[2], d[3], d[s+2], d[s+3], d[2*s+3]
		}
		for i, j := 0, tile; j < m.stride; i, j = j, j+tile {
			transposeBand(&m.data[j*m.stride+i], &m.data[i*m.stride+j], m.stride, m.stride, m.stride-j)
		}
	}
}

func (m *Matrix) multiplyRows(alpha float64, a, b *Matrix, how form, from, to int) {
	aRow, aInner := a.stride, 1
	if how&transposed != 0 {
		aRow, aInner = aInner, aRow
	}
	for left := 0; left < m.stride; left += cachedColumns {
		right := min(left+cachedColumns, m.stride)
		for i := from; i < to; i += tile {
			j := left
			if how&symmetric != 0 {
				j = max(left, i)
			}
			if j < right {
				multiplyBand(&m.data[i*m.stride+j], &a.data[i*aRow], &b.data[j],
					aRow, aInner, m.stride, b.rows, right-j, alpha, how&added != 0)
			}
		}
	}
}

func (m *Matrix) transposeTiles(a *Matrix) {
	for i := 0; i < a.rows; i += tile {
		transposeBand(&m.data[i], &a.data[i*a.stride], m.stride, a.stride, a.stride)
	}
}
