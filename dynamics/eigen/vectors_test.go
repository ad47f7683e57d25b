package eigen

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func TestVectorsAreOrthonormalAndDiagonalise(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{1, 2, 3, 17, 140} {
		for _, density := range []float64{0, 0.02, 1} {
			a := mat.NewDense(n, n, nil)
			for i := range n {
				for j := range i + 1 {
					if r.Float64() < density {
						a.Set(i, j, 1e20*r.NormFloat64())
						a.Set(j, i, a.At(i, j))
					}
				}
			}
			values, vectors, err := Vectors(t.Context(), n, slices.Clone(a.RawMatrix().Data))
			if err != nil {
				t.Fatal(err)
			}
			v := mat.NewDense(n, n, slices.Concat(vectors...))
			var rebuilt, gram mat.Dense
			rebuilt.Product(v.T(), mat.NewDiagDense(n, values), v)
			rebuilt.Sub(&rebuilt, a)
			gram.Mul(v, v.T())
			gram.Sub(&gram, mat.NewDiagDense(n, slices.Repeat([]float64{1}, n)))
			if off, skew := mat.Norm(&rebuilt, 2), mat.Norm(&gram, 2); !(off <= 1e-13*mat.Norm(a, 2) && skew < 1e-12) {
				t.Errorf("n = %d, density %v: the residual is %v, and the vectors are skew by %v", n, density, off, skew)
			}
		}
	}
}
