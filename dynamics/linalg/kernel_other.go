//go:build !amd64 || purego

package linalg

var vectorised = false

func (m *Matrix) multiplyTiles(float64, *Matrix, *Matrix, form) { panic("linalg: no vector kernel") }

func (m *Matrix) transposeTiles(*Matrix) { panic("linalg: no vector kernel") }

func addExtendedTiles(_, _, _, _ *float64, _, _ float64, _ int) { panic("linalg: no vector kernel") }
