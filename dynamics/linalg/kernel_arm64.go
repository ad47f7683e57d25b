//go:build !purego

package linalg

var chosen = vector // every arm64 has NEON

//go:noescape
func multiplyBand(c, a, b *float64, aRow, aInner, stride, inner, width int, alpha float64, add bool)
