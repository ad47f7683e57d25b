package front

import (
	"math/rand/v2"
	"testing"

	"rhoscope/dynamics"
	"rhoscope/dynamics/certify"
	"rhoscope/dynamics/internal/numtest"
)

func TestASmoothDesignKeepsItsRateAndBeatsThePublishedMethodAndItsNeighbours(t *testing.T) {
	numtest.Long(t)
	rng := rand.New(rand.NewPCG(1, 1))
	for _, test := range []struct {
		Smooth
		ts, most float64 // most is a share of the robust accelerated method's J
	}{
		{Smooth{30, 2, dynamics.GradientNoise}, 11, 0.91},
		{Smooth{1e12, 1e-3, dynamics.IterateNoise}, 3e7, 1e-4},
		{Smooth{100, 1, dynamics.LangevinNoise}, 10, 1},
	} {
		best, err := test.Best(t.Context(), test.ts)
		m := best.Method
		rho, _ := certify.Rate(m)
		published := test.Priced(t.Context(), dynamics.RobustAccelerated.Method(test.Kappa, test.L, test.ts))
		if err != nil || !(1/(1-rho) <= test.ts*(1+1e-9)) || !(best.J <= test.most*published.J) {
			t.Errorf("%+v: got %+v with the rate %v, %v; the published method has %g", test, best, rho, err, published.J)
		}
		for range 40 {
			shake := func(x float64) float64 { return x * (1 + 0.03*rng.NormFloat64()) }
			other := dynamics.Custom(m.Kappa, m.L, shake(m.Alpha), 1-shake(1-m.Beta), shake(m.Gamma))
			if certify.HasRate(other, 1-1/test.ts) && test.Priced(t.Context(), other).J < 0.999*best.J {
				t.Errorf("%+v: %+v is quieter than %+v", test, other, best)
			}
		}
	}
}

// With one curvature, gradient noise is least for the double root at ρ.
func TestTheSmoothDesignForOneQuadraticIsCriticallyDamped(t *testing.T) {
	designs, _ := Smooth{1, 1, dynamics.GradientNoise}.Curve(t.Context(), []float64{5})
	damped := dynamics.HeavyBallReduced.Method(1, 1, 5)
	numtest.Near(t, "J", designs[0].J, damped.Alpha*damped.Alpha*damped.AtM.Variance(), 5e-3)
}

// Under iterate noise the optimum lies in a crease, where one simplex stalls 2% to 4% high.
func TestTheSmoothSearchFollowsACreaseToItsEnd(t *testing.T) {
	p := Smooth{100, 1, dynamics.IterateNoise}
	const least = 9.151 // which a far longer search does not lower
	best, _ := p.Best(t.Context(), 300)
	numtest.Near(t, "J at 300", best.J, least, 2e-3)
	drawn, _ := Smooth{80.58, 1, dynamics.IterateNoise}.Curve(t.Context(), []float64{65.11})
	numtest.Near(t, "the curve's J", drawn[0].J, 7.685, 5e-3)
}
