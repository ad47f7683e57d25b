package rounded

import (
	"math"
	"slices"
	"testing"

	"rhoscope/dynamics/sparse"
	"rhoscope/dynamics/spectrum"
)

func TestATypedRidgeIsNoRoundedZero(t *testing.T) {
	const n, ridge = 50, 1e-6
	for doubted, weight := range map[bool]func(int) float64{
		false: func(int) float64 { return 1 },
		true:  func(i int) float64 { return math.Round(1e6*math.Sqrt(float64(1+i%n))) / 1e6 },
	} {
		var ring []sparse.Entry
		for i := range n {
			ring = append(ring, sparse.Entry{Row: i, Column: i, Value: saved([]float64{weight(i) + weight(i+1) + ridge}, "%.8e")[0]},
				sparse.Entry{Row: i, Column: (i + 1) % n, Value: -weight(i + 1)})
		}
		entries := OfEntries(n, len(ring), func(k int) sparse.Entry { return ring[k] })
		if size, _ := entries.Doubtful(sparse.New(n, slices.Values(ring)), spectrum.NewList([]float64{ridge, 0.01, 4})); (size > 0) != doubted {
			t.Errorf("eigenvalues up to %v are doubted; want that to be %v", size, doubted)
		}
	}
}
