//go:build !amd64 || purego

package simulate

import "rhoscope/dynamics"

var vectorised = false

func stepDiagonal(_, _, _, _, _ *float64, _ int, _ dynamics.Parameters, _ float64) {
	panic("simulate: no vector kernel")
}
