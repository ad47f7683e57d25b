package primaldual

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics/linalg"
)

func BenchmarkSVD(b *testing.B) {
	for _, size := range [][2]int{{4, 400}, {140, 280}, {4000, 400}} {
		t := linalg.New(size[0], size[1]).Fill(rand.New(rand.NewPCG(1, 1)).NormFloat64).Dense()
		b.Run(fmt.Sprint(size[0], "x", size[1], "/ours"), func(b *testing.B) {
			for b.Loop() {
				if _, _, err := decompose(b.Context(), t); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(fmt.Sprint(size[0], "x", size[1], "/gonum"), func(b *testing.B) {
			for b.Loop() {
				new(mat.SVD).Factorize(t, mat.SVDFullV)
			}
		})
	}
}
