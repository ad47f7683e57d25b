package primaldual

import "gonum.org/v1/gonum/mat"

// Certificate is a point of the matrix inequality (5.19), with the storage function P·(‖x‖² + ‖ν‖²).
// Lambda1 weighs the sector of ∇f and Lambda2 that of the proximal operator.
type Certificate struct{ P, Lambda1, Lambda2 float64 }

// Certificate returns the point that proves Bound for curvatures in [m, l], l > m (Theorem 5.3).
// The printed proof leaves the factor P out of both multipliers, which fails unless P = 1.
func (f Flow) Certificate(m, l float64) Certificate {
	p := 1 / (2 * m)
	return Certificate{P: p, Lambda1: p / (l - m), Lambda2: p / f.Mu}
}

// Inequality returns the left side of (5.19) along a singular value t of T, on (x, ν, ∇f − mx, z).
// The certificate holds if this has no positive eigenvalue for any of them.
func (f Flow) Inequality(c Certificate, m, l, t float64) *mat.SymDense {
	form := mat.NewSymDense(4, nil)
	add := func(weight float64, p, q []float64) { // weight·2pq
		form.RankTwo(form, weight, mat.NewVecDense(4, p), mat.NewVecDense(4, q))
	}
	x, nu := []float64{1, 0, 0, 0}, []float64{0, 1, 0, 0}
	excess, z := []float64{0, 0, 1, 0}, []float64{0, 0, 0, 1}
	add(c.P, x, []float64{-m - t*t/f.Mu, -t, -1, t / f.Mu})
	add(c.P, nu, []float64{t, 0, 0, -1})
	add(0.5, x, x)
	add(c.Lambda1, excess, []float64{l - m, 0, -1, 0})
	add(c.Lambda2, z, []float64{t, f.Mu, 0, -1})
	return form
}
