package planttest

import (
	"math"
	"math/rand/v2"

	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/plant"
)

// Kinds names the ways in which Awkward spoils a plant.
var Kinds = []string{"sparse", "mixed units", "cheap control", "dear control", "uneven weights", "stiff", "many unstable modes", "chain", "rotated chain"}

// Awkward returns a plant of up to six states that is hard on double precision in one way.
func Awkward(kind string, seed uint64) *plant.Plant {
	rng := rand.New(rand.NewPCG(seed, 2))
	time, n, m := linalg.Time(seed%2), 3+rng.IntN(4), 1+rng.IntN(2)
	p := Dense(seed, time, n, m)
	p.A.Scale(1.2).AddDiagonal(0.2)
	decades := func(from, to float64) float64 { return math.Pow(10, from+(to-from)*rng.Float64()) }
	diagonal := func(entry func() float64) *linalg.Matrix {
		d := linalg.New(n, n)
		for i := range n {
			d.Set(i, i, entry())
		}
		return d
	}
	turn := func(T, inverse *linalg.Matrix) {
		p.A, p.B, p.C = linalg.Product(T, p.A, inverse), linalg.Product(T, p.B), linalg.Product(p.C, inverse)
	}
	switch kind {
	case "sparse":
		for i := range n {
			for j := range n {
				if j != (i+1)%n && rng.IntN(3) > 0 {
					p.A.Set(i, j, 0)
				}
			}
			clear(p.B.Row(i)[:min(i, 1)])
		}
		p.Q = diagonal(func() float64 { return float64(rng.IntN(2)) })
		p.Q.Set(0, 0, 1)
	case "mixed units":
		T := diagonal(func() float64 { return decades(-4, 4) })
		inverse, _ := linalg.Inverse(T)
		turn(T, inverse)
	case "cheap control":
		p.R.Scale(decades(-16, -8))
		p.V.Scale(decades(-12, -4))
	case "dear control":
		p.R.Scale(decades(8, 16))
	case "uneven weights":
		p.Q = diagonal(func() float64 { return decades(-5, 8) })
		p.R.Scale(decades(-7, 0))
	case "stiff":
		p.A = diagonal(func() float64 {
			if time == linalg.Discrete {
				return 1 - decades(-9, 0)
			}
			return -decades(-5, 5)
		})
		turn(reflection(rng, n))
	case "many unstable modes":
		pole, spacing := 1.0, []float64{1, 0.1}[time]
		p.A = diagonal(func() float64 { pole += spacing * (0.5 + rng.Float64()); return pole })
		p.B, p.R = linalg.New(n, 1).Fill(func() float64 { return decades(-0.2, 0.2) }), linalg.Identity(1)
	default:
		p.A = diagonal(func() float64 { return -0.2 - 0.6*rng.Float64() })
		for i := 1; i < n; i++ {
			p.A.Set(i-1, i, decades(0, 1.5))
		}
		if kind == "rotated chain" {
			turn(reflection(rng, n))
		}
	}
	checked, err := plant.New(*p)
	if err != nil {
		panic(err)
	}
	return checked
}

// reflection returns a dense orthogonal matrix, and its inverse, which is the same.
func reflection(rng *rand.Rand, n int) (T, inverse *linalg.Matrix) {
	v := linalg.New(1, n).Fill(rng.NormFloat64)
	T = linalg.Identity(n).AddTMul(-2/v.Dot(v), v, v)
	return T, T
}
