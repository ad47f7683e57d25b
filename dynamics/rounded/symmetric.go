package rounded

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Symmetrise replaces a by its symmetric part, if it differs from that only by rounding.
func Symmetrise(n int, a []float64) error { return precisionOf(a, typedDigits).symmetrise(n, a) }

func (p precision) symmetrise(n int, a []float64) error {
	// The arithmetic that made an entry errs in proportion to the largest in its row and column.
	roots := make([]float64, n)
	for i := range roots {
		roots[i] = math.Sqrt(floats.Norm(a[i*n:][:n], math.Inf(1)))
	}
	share, floor := max(1e-10, 8*p.relative), roundOff*slices.Max(roots)*slices.Max(roots)
	for i := range n {
		for j := range i {
			lower, upper := a[i*n+j], a[j*n+i]
			if lower == upper {
				continue
			}
			if math.Abs(lower-upper) > floor+share*roots[i]*roots[j]+p.of(lower)+p.of(upper) {
				return fmt.Errorf("the matrix is not symmetric: entry (%d, %d) is %v but (%[2]d, %[1]d) is %[4]v; save the whole of (H + Hᵀ)/2",
					i+1, j+1, lower, upper)
			}
			a[i*n+j] = lower/2 + upper/2
			a[j*n+i] = a[i*n+j]
		}
	}
	return nil
}

// scaled returns SAS for the diagonal matrix S of scales.
func scaled(a, scales []float64) []float64 {
	n, product := len(scales), make([]float64, len(a))
	for i, s := range scales {
		for j, x := range a[i*n:][:n] {
			product[i*n+j] = x * s * scales[j]
		}
	}
	return product
}
