//go:build !purego

package simulate

import (
	"golang.org/x/sys/cpu"

	"rhoscope/dynamics"
)

var vectorised = cpu.X86.HasAVX

// stepDiagonal takes one step on a quadratic in count lanes, a positive multiple of 4. It rounds as tile.steps does.
//
//go:noescape
func stepDiagonal(x, v, sum, lambdas, noise *float64, count int, method dynamics.Parameters, sigma float64)
