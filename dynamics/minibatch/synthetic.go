package minibatch

import (
	"math"

	"rhoscope/dynamics/normal"
)

// Synthetic is a small table that is the same every time: five features that are much alike, one row in fifty three times
// as large as the others, and last a target that is linear in them but for some noise.
func Synthetic() [][]float64 {
	const rows, features, alike, noise = 512, 5, 0.985, 0.3
	weights := [features]float64{3, -2, 2, -3, 1}
	random, table := normal.New(1, 0), make([][]float64, rows)
	for i := range table {
		row, size := make([]float64, features+1), 1.0
		if i%50 == 0 {
			size = 3
		}
		x := random.Float64()
		row[features] = 1 + noise*random.Float64()
		for j, weight := range weights {
			x = alike*x + math.Sqrt(1-alike*alike)*random.Float64()
			row[j] = size * x
			row[features] += weight * row[j]
		}
		table[i] = row
	}
	return table
}
