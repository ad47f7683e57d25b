package linalg

import (
	"context"

	"rhoscope/dynamics/parallel"
)

// kernel is a way to multiply. A processor that has one has those before it too.
type kernel uint8

const (
	portable   kernel = iota // gonum's
	vector                   // AVX2, or NEON
	wideVector               // AVX-512
)

// cachedColumns is how many columns of b are used at a time, so that they stay in the cache.
const cachedColumns = 120

// A product of at least sharedWork multiplications is shared among the cores, at most sharedRows at a time.
// While they are idle, so is one of spareWork.
const sharedWork, spareWork, sharedRows = 6e6, 5e5, 56

// Apart is parallel.For for pieces of work on n×n matrices. Where their products use all cores by themselves, it
// takes one piece at a time, which is as quick and needs the memory of one.
func Apart(ctx context.Context, n, pieces int, do func(worker, i int)) error {
	if AtOnce(n) > 1 {
		return parallel.For(ctx, pieces, do)
	}
	for i := 0; i < pieces && parallel.Checkpoint(ctx) == nil; i++ {
		do(0, i)
	}
	return ctx.Err()
}

// AtOnce is how many pieces Apart takes at a time.
func AtOnce(n int) int {
	if n*n*n >= 4*sharedWork && n >= sharedRows*parallel.Workers() {
		return 1
	}
	return parallel.Workers()
}

func (m *Matrix) multiplyTiles(alpha float64, a, b *Matrix, how form) {
	if work := m.rows * m.cols * b.rows; work < spareWork || work < sharedWork && !parallel.Spare() {
		m.multiplyRows(alpha, a, b, how, 0, m.rows)
	} else {
		c, a, b := *m, *a, *b // only these copies escape to the heap
		each := min(sharedRows, padded((c.rows+1)/2))
		_ = parallel.For(context.Background(), (c.rows-1)/each+1, func(_, i int) {
			c.multiplyRows(alpha, &a, &b, how, i*each, min((i+1)*each, c.rows))
		})
	}
	if how&symmetric != 0 {
		for corner := 0; corner < len(m.data); corner += tile * (m.stride + 1) {
			d, s := m.data[corner:], m.stride
			d[s], d[2*s], d[3*s], d[2*s+1], d[3*s+1], d[3*s+2] = d[1], d[2], d[3], d[s+2], d[s+3], d[2*s+3]
		}
		for i, j := 0, tile; j < m.stride; i, j = j, j+tile {
			m.transposeBand(j*m.stride+i, m, i*m.stride+j, m.stride-j)
		}
	}
}

// multiplyRows calls a kernel for each band of tile rows. A kernel computes width columns of c = αab, or adds them
// to c. Entry (i, k) of a is at i·aRow + k·aInner; b and c share a stride. The width is a positive multiple of
// tile, and inner is positive.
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
			switch {
			case j >= right:
			case chosen == wideVector:
				multiplyBand512(&m.data[i*m.stride+j], &a.data[i*aRow], &b.data[j], aRow, aInner, m.stride, b.rows, right-j, alpha, how&added != 0)
			default:
				multiplyBand(&m.data[i*m.stride+j], &a.data[i*aRow], &b.data[j], aRow, aInner, m.stride, b.rows, right-j, alpha, how&added != 0)
			}
		}
	}
}
