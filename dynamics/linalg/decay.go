package linalg

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"
)

// Decay returns how fast the mode of a pole dies out: its size goes like exp(−Decay·t).
func (time Time) Decay(pole complex128) float64 {
	if time == Discrete {
		return -math.Log(cmplx.Abs(pole))
	}
	return -real(pole)
}

// Slowest returns the pole with the least Decay, or NaN if there is none.
func (time Time) Slowest(poles []complex128) complex128 {
	if len(poles) == 0 {
		return cmplx.NaN()
	}
	return slices.MinFunc(poles, func(a, b complex128) int { return cmp.Compare(time.Decay(a), time.Decay(b)) })
}

// SlowestDecay returns the least Decay of the poles, or NaN if there is none.
func (time Time) SlowestDecay(poles []complex128) float64 { return time.Decay(time.Slowest(poles)) }
