// Package planttest makes random plants for tests and benchmarks.
package planttest

import (
	"math"
	"math/rand/v2"

	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/plant"
)

// Dense returns a stable plant with n states, m inputs and m outputs, in which no matrix has any structure.
func Dense(seed uint64, time linalg.Time, n, m int) *plant.Plant {
	rng := rand.New(rand.NewPCG(seed, 1))
	random := func(rows, cols int) *linalg.Matrix {
		return linalg.New(rows, cols).Fill(rng.NormFloat64).Scale(1 / math.Sqrt(float64(n)))
	}
	weight := func(size int) *linalg.Matrix {
		root := random(size, size)
		return linalg.Identity(size).Scale(0.5).AddSymTMul(1, root, root)
	}
	const decay = 0.1
	A := random(n, n)
	if excess := decay - time.SlowestDecay(linalg.Poles(A)); time == linalg.Discrete {
		A.Scale(math.Exp(-excess))
	} else {
		A.AddDiagonal(-excess)
	}
	return &plant.Plant{
		Time: time, A: A, B: random(n, m), C: random(m, n),
		Q: weight(n), R: weight(m), Omega: weight(n), W: weight(n), V: weight(m),
	}
}
