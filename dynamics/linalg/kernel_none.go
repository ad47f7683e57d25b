//go:build !(amd64 || arm64) || purego

package linalg

var chosen = portable

func multiplyBand(_, _, _ *float64, _, _, _, _, _ int, _ float64, _ bool) {
	panic("linalg: no such kernel")
}
