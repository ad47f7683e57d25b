package lqr

import (
	"testing"

	"rhoscope/dynamics/internal/numtest"
	"rhoscope/dynamics/plant"
)

// With A = −I, B = bI, Q = qI, R = rI and Ω = ωI every norm in the constants is known:
// 𝒜(X) = −2X, so ‖𝒜⁻¹‖ = 1/2 and ‖𝒜⁻¹ℬ‖ = b, and the start costs a = nqω/2. The expected
// values are (6.10), (6.14b), (6.17), (6.18) and Lemma 6.3 in rational arithmetic.
func TestBoundsOnTheLeakyPlant(t *testing.T) {
	for _, c := range []struct {
		n              int
		b, q, r, omega float64
		want           Bounds
	}{
		{1, 1, 1, 1, 1, Bounds{144, 4.0 / 9, 1.0 / 24, 1.0 / 1296, 4, 6}},
		{3, 2, 9, 0.25, 5, Bounds{111520227.0 / 5, 3.37719464884e-08, 5.0 / 475566, 3.73314196494e-18, 1521, 61575.0 / 4}},
	} {
		p := plant.Leaky(c.n)
		p.B.Scale(c.b)
		p.Q.Scale(c.q)
		p.R.Scale(c.r)
		p.Omega.Scale(c.omega)
		got, err := pose(t, p).Bounds(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		numtest.Near(t, "L", got.ConvexSmoothness, c.want.ConvexSmoothness, 1e-9)
		numtest.Near(t, "μ", got.ConvexModulus, c.want.ConvexModulus, 1e-9)
		numtest.Near(t, "c", got.GradientRatio, c.want.GradientRatio, 1e-9)
		numtest.Near(t, "μf", got.Dominance, c.want.Dominance, 1e-9)
		numtest.Near(t, "b", got.DistanceFactor, c.want.DistanceFactor, 1e-9)
		numtest.Near(t, "Lf", got.Smoothness, c.want.Smoothness, 1e-9)
	}
}
