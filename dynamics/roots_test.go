package dynamics

import (
	"math/cmplx"
	"math/rand/v2"
	"testing"
)

func TestRootsHaveTheSumAndProductOfTheirPolynomial(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	points := [][2]float64{{0, 0}, {-1, 0.25}, {0.5, 0}, {0, -1}, {0, 1}}
	for range 1000 {
		points = append(points, [2]float64{6*random.Float64() - 3, 4*random.Float64() - 2})
	}
	for _, point := range points {
		z := ModeAt(point[0], point[1]).Roots()
		miss := cmplx.Abs(z[0]+z[1]+complex(point[0], 0)) + cmplx.Abs(z[0]*z[1]-complex(point[1], 0))
		if !(miss < 1e-12) || cmplx.Abs(z[1]) > cmplx.Abs(z[0])+1e-12 || imag(z[0]) < 0 {
			t.Errorf("(b, a) = %v has the roots %v", point, z)
		}
	}
}
