package rounded

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Symmetrise replaces a by its symmetric part, if it differs from that only by rounding.
func Symmetrise(n int, a []float64) error { return precisionOf(a, typedDigits).symmetrise(n, a) }

func (p precision) symmetrise(n int, a []float64) error {
	roots := make([]float64, n)
	for i := range roots {
		roots[i] = math.Sqrt(floats.Norm(a[i*n:][:n], math.Inf(1)))
	}
	largest := slices.Max(roots)
	for i := range n {
		for j := range i {
			mean, err := p.mean(i, j, a[i*n+j], a[j*n+i], roots[i]*roots[j], largest)
			if err != nil {
				return err
			}
			a[i*n+j], a[j*n+i] = mean, mean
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
