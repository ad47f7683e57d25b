package lqr

import (
	"cmp"
	"context"
	"math"

	"rhoscope/dynamics/linalg"
)

// Bounds are the constants that chapter 6 promises on the set of gains that cost no more than the
// start. They hold for every such gain, and so are far from tight on most plants.
type Bounds struct {
	ConvexSmoothness float64 // L of (6.10a): the curvature of h is at most this
	ConvexModulus    float64 // μ of (6.10b): and at least this
	GradientRatio    float64 // c of (6.14b): ‖∇f‖ ≥ c‖∇h‖
	Dominance        float64 // μf of (6.18): ‖∇f‖² ≥ 2μf(f − f*)
	DistanceFactor   float64 // b of (6.17)
	Smoothness       float64 // Lf of Lemma 6.3: the curvature of f is at most this
}

// Bounds returns the constants. They are NaN unless time is continuous, Q is definite and the
// start is 0.
func (pr *Problem) Bounds(ctx context.Context) (Bounds, error) {
	nan := math.NaN()
	none := Bounds{nan, nan, nan, nan, nan, nan}
	q, _ := linalg.DefiniteRange(pr.Q)
	if pr.Time == linalg.Discrete || pr.Start.Norm() != 0 || !(q > 0) {
		return none, nil
	}
	inverseNorm, responseNorm, err := pr.operatorNorms(ctx)
	if err != nil {
		return none, err
	}
	r, normR := linalg.DefiniteRange(pr.R)
	omega, _ := linalg.DefiniteRange(pr.Omega)
	a, normB := pr.InitialCost, linalg.SpectralNorm(pr.B)
	square := func(x float64) float64 { return x * x }

	nu := square(omega / (linalg.SpectralNorm(pr.A)/math.Sqrt(q) + normB/math.Sqrt(r)) / 2)
	w := math.Sqrt(nu * r)
	eta := 2 * normB / (q * omega * w) // the map Y ↦ BY + Y′B′ has the norm 2‖B‖₂
	b := Bounds{
		ConvexSmoothness: 2 * a * normR / nu * square(1+a*responseNorm/w),
		ConvexModulus:    2 * r * q / (a * square(1+a*a*eta)),
		GradientRatio:    nu * w / (2*a*a*inverseNorm*normB + a*w),
		DistanceFactor:   a * a * normR / (nu * r * q),
		Smoothness:       2*a*normR/q + 8*a*a*a*normB*(normB/omega+normR/w)/(q*q*omega),
	}
	b.Dominance = b.ConvexModulus * square(b.GradientRatio)
	return b, nil
}

// operatorNorms returns ‖𝒜⁻¹‖ and ‖𝒜⁻¹ℬ‖, where 𝒜(X) = AX + XA′ and ℬ(Y) = BY + Y′B′.
func (pr *Problem) operatorNorms(ctx context.Context) (inverse, response float64, err error) {
	c, err := pr.newConvexForm(ctx, nil)
	if err != nil {
		return 0, 0, err
	}
	m, n := pr.Inputs(), pr.States()
	_, inverse, err1 := linalg.OperatorRange(ctx, n, n, 0, func(Z *linalg.Matrix) (*linalg.Matrix, error) {
		image := new(linalg.Matrix)
		if err := c.solver.Covariance(ctx, &c.x, &c.base, Z.Clone().AddTranspose().Scale(0.5)); err != nil {
			return nil, err
		}
		return image, c.solver.Value(ctx, image, &c.base, &c.x)
	})
	_, response, err2 := linalg.OperatorRange(ctx, m, n, 0, func(Y *linalg.Matrix) (*linalg.Matrix, error) {
		image := linalg.New(m, n)
		if err := c.response(ctx, &c.x, Y); err != nil {
			return nil, err
		}
		return image, c.addAdjointResponse(ctx, image, &c.x)
	})
	return math.Sqrt(inverse), math.Sqrt(response), cmp.Or(err1, err2)
}
