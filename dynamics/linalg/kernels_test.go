package linalg

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// beside times a kernel of this package, and what it replaces in gonum, on the same random matrices.
func beside(b *testing.B, ours func(dst, x *Matrix), gonum func(dst, x *mat.Dense)) {
	for _, n := range []int{20, 40, 100, 400} {
		x := random(rand.New(rand.NewPCG(1, 1)), n, n).Scale(1 / math.Sqrt(float64(n)))
		b.Run(fmt.Sprint(n, "/ours"), func(b *testing.B) {
			for dst := new(Matrix); b.Loop(); {
				ours(dst, x)
			}
		})
		b.Run(fmt.Sprint(n, "/gonum"), func(b *testing.B) {
			for dst := new(mat.Dense); b.Loop(); {
				gonum(dst, x.Dense())
			}
		})
	}
}

func BenchmarkProduct(b *testing.B) {
	beside(b, func(dst, x *Matrix) { dst.Mul(x, x) }, func(dst, x *mat.Dense) { dst.Mul(x, x) })
}

func BenchmarkInvert(b *testing.B) {
	var inverter Inverter
	beside(b, func(dst, x *Matrix) { _ = inverter.Invert(dst.Copy(x)) }, func(dst, x *mat.Dense) { _ = dst.Inverse(x) })
}

func BenchmarkExp(b *testing.B) {
	beside(b, func(_, x *Matrix) { Exp(x) }, func(dst, x *mat.Dense) { dst.Exp(x) })
}
