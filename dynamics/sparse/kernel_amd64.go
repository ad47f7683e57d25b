//go:build !purego

package sparse

import "golang.org/x/sys/cpu"

var vectorised = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// multiplyRows needs first < end, and no empty row. It reads prefetched columns past the last row's.
//
//go:noescape
func multiplyRows(w, u *across, starts, columns *int32, values *float64, first, end int, p, q, dot *across)

// subtractRows needs rows > 0.
//
//go:noescape
func subtractRows(w, u *across, mix *float64, rows int, p *across, into *sketch, square *across)

func (a *Matrix) multiply(w, u []across, first, end int, p, q *across) (dot across) {
	if !vectorised {
		return a.multiplyPlainly(w, u, first, end, p, q)
	}
	multiplyRows(&w[0], &u[0], &a.starts[0], &a.columns[0], &a.values[0], first, end, p, q, &dot)
	return dot
}

func subtract(w, u []across, mix []float64, p *across, into *sketch) (square across) {
	if !vectorised {
		return subtractPlainly(w, u, mix, p, into)
	}
	subtractRows(&w[0], &u[0], &mix[0], len(w), p, into, &square)
	return square
}
