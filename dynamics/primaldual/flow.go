// Package primaldual measures how much noise the proximal primal-dual flow lets through. The flow
// minimises f(x) + g(Tx), for an m-strongly convex f, a convex g and a k×n matrix T:
//
//	dx = −(∇f(x) + Tᵀ(Tx + μν − z)/μ)dt + dw₁,   dν = (Tx − z)dt + dw₂,   z = prox_μg(Tx + μν)
//
// J is the steady-state mean of ‖x − x*‖². Equation numbers are those of chapter 5 of H. Mohammadi,
// "Robustness of gradient methods for data-driven decision making" (USC, 2022).
package primaldual

import (
	"context"
	"math"

	"rhoscope/dynamics/spectrum"
)

// Flow holds the penalty parameter μ > 0 and the intensities of w₁ and w₂.
type Flow struct{ Mu, S1, S2 float64 }

// Bound is (5.14): it is at least J for every such f and g, with n variables and k rows in T.
func (f Flow) Bound(m, n, k float64) float64 { return (n*f.S1 + k*f.S2) / (2 * m) }

// Free is the variance along a direction that T does not see, when f has curvature m.
func (f Flow) Free(m float64) float64 { return f.S1 / (2 * m) }

// Constrained is the variance along an eigenvector of TᵀT with eigenvalue λ > 0, when f has
// curvature m and g enforces Tx = 0.
func (f Flow) Constrained(m, lambda float64) float64 { return (f.S1 + f.S2) / (2 * (m + lambda/f.Mu)) }

// Poles returns the two poles of that mode, the slower first.
func (f Flow) Poles(m, lambda float64) (slow, fast complex128) {
	half, root := (m+lambda/f.Mu)/2, math.Sqrt(lambda)
	spread := math.Sqrt(math.Abs(half-root)) * math.Sqrt(half+root)
	if half < root {
		return complex(-half, spread), complex(-half, -spread)
	}
	return complex(-lambda/(half+spread), 0), complex(-half-spread, 0)
}

// Network returns the two parts of J on a graph (Proposition 5.1): the variance of the average of
// each connected part, and that of the deviations from those averages. s is the Laplacian's spectrum.
func (f Flow) Network(ctx context.Context, m float64, s spectrum.Spectrum) (average, deviation float64, err error) {
	deviation, err = s.SumSmooth(ctx, func(levels []spectrum.Level) float64 { return f.Sum(m, levels) })
	return float64(s.Flat()) * f.Free(m), deviation, err
}

// Sum adds up Constrained over some eigenvalues of TᵀT.
func (f Flow) Sum(m float64, levels []spectrum.Level) (sum float64) {
	for _, level := range levels {
		sum += level.Count * f.Constrained(m, level.Lambda)
	}
	return sum
}
