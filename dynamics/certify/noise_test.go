package certify

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics"
	"rhoscope/dynamics/lmi"
	"rhoscope/dynamics/objective"
)

var ctx = context.Background()

// randomMethod looks ahead (γ = β) two times in three, and is often unstable.
func randomMethod(rng *rand.Rand, decades float64) dynamics.Method {
	kappa, l := math.Pow(10, decades*rng.Float64()*rng.Float64()), math.Exp(5*rng.NormFloat64())
	beta := 1.4*rng.Float64() - 0.4
	gamma := beta
	if rng.IntN(3) == 0 {
		gamma = rng.Float64()
	}
	return dynamics.Custom(kappa, l, 2*rng.Float64()/l, beta, gamma)
}

func TestStandardTuningLiesBetweenTheQuadraticAndTheClosedForm(t *testing.T) {
	for kappa := 1.0; kappa <= 1e12; kappa *= 10 {
		m := dynamics.NesterovStandard.Method(kappa, 3, 0)
		c := SolveLemmas(ctx, m).Best()
		ok := c != nil
		point, _ := StandardMultipliers(kappa, 3)
		p := point.X2 + 3*point.Lambda2
		if !ok || c.Bound < m.AtM.Variance() || c.Bound < 0.8*p || c.Bound > p*(1+1e-6+1e-15*kappa) {
			t.Errorf("κ = %g: got %+v, %v; quadratic %g, closed form %g", kappa, c, ok, m.AtM.Variance(), p)
		}
	}
}

func TestClosedFormPointNeedsTheCorrectedMultiplier(t *testing.T) {
	m := dynamics.NesterovStandard.Method(100, 1, 0)
	point, divisor := StandardMultipliers(100, 1)
	if w := Inequality(m, point); !mat.EqualApprox(w, mat.NewDiagDense(3, []float64{0, 0, -point.Lambda1}), 1e-9) {
		t.Errorf("W = %v", mat.Formatted(w))
	}
	point.Lambda2 /= divisor
	if got := lmi.LargestEigenvalue(Inequality(m, point)); math.Abs(got-342) > 1 {
		t.Errorf("the printed multiplier gives the eigenvalue %g, want about 342", got)
	}
}

func TestGradientDescentClosedFormIsTheSolversOptimum(t *testing.T) {
	for _, kappa := range []float64{1, 2, 50, 1e4} {
		for _, step := range []float64{0.1, 1, 2 * kappa / (kappa + 1), 1.999} {
			m := dynamics.Custom(kappa, 2, step/2, 0, 0)
			c, ok := Noise(ctx, m, Sector)
			cost, constraints := noiseProgram(m, Objective)
			if want := lmi.Minimize(ctx, cost, constraints...).Cost; !ok || math.Abs(c.Bound/want-1) > 2e-6 {
				t.Errorf("κ = %g, αL = %g: got %g, %v; the solver gives %g", kappa, step, c.Bound, ok, want)
			}
		}
	}
	m := dynamics.Gradient.Method(1e12, 1, 0)
	if c := SolveLemmas(ctx, m).Best(); c == nil || c.Bound < m.AtM.Variance() || c.Bound > 1.001*m.AtM.Variance() {
		t.Errorf("κ = 1e12: got %+v", c)
	}
}

func TestEachTestFailsWhereItIsKnownTo(t *testing.T) {
	sector := func(m dynamics.Method) bool { return Feasible(ctx, m, Sector) }
	for _, test := range []struct {
		tuning dynamics.Tuning
		holds  func(dynamics.Method) bool
		limit  float64
	}{
		{dynamics.NesterovStandard, sector, 6 + 4*math.Sqrt2},
		{dynamics.HeavyBall, sector, 3 + 2*math.Sqrt2},
		{dynamics.TripleMomentum, sector, 8.178},
		{dynamics.Nesterov, func(m dynamics.Method) bool { return Feasible(ctx, m, Objective) }, 26.339},
		{dynamics.HeavyBall, Converges, 9 + 4*math.Sqrt(5)},
	} {
		if !test.holds(test.tuning.Method(0.999*test.limit, 1, 0)) || test.holds(test.tuning.Method(1.001*test.limit, 1, 0)) {
			t.Errorf("%s does not lose its certificate at κ = %g", test.tuning, test.limit)
		}
	}
}

func TestRoutesToFeasibilityAgree(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 400 {
		m := randomMethod(rng, 10)
		if SectorHolds(m) != Feasible(ctx, m, Sector) {
			t.Errorf("%+v: the circle criterion and the solver disagree", m)
		}
		c := SolveLemmas(ctx, m).Best()
		ok := c != nil
		if ok != (SectorHolds(m) || m.Gamma == m.Beta && Feasible(ctx, m, Objective)) || ok && (!Converges(m) || c.Bound < max(m.AtM.Variance(), m.AtL.Variance())) {
			t.Errorf("%+v: got %+v, %v", m, c, ok)
		}
	}
}

func TestCertificatesHoldOnNonQuadraticFunctions(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	tried := 0
	for i := range 150 {
		trial := Trial{randomMethod(rng, 4), objective.Shapes()[i%3]}
		c := SolveLemmas(ctx, trial.Method).Best()
		ok := c != nil
		if !ok {
			continue
		}
		tried++
		for range 20 {
			before, x := 2*rng.NormFloat64(), 2*rng.NormFloat64()
			if got := trial.Supply(c.Multipliers, before, x); got > c.Bound*(1+1e-9) {
				t.Errorf("%+v at (%g, %g): supply %g exceeds %g", trial, before, x, got, c.Bound)
			}
		}
	}
	if tried < 50 {
		t.Errorf("only %d methods were certified", tried)
	}
}

func TestExactCheckRejectsABoundJustUnderTheOptimum(t *testing.T) {
	for _, kappa := range []float64{4, 1e3, 1e9} {
		m := dynamics.NesterovStandard.Method(kappa, 1, 0)
		cost, constraints := noiseProgram(m, Objective)
		z := lmi.Minimize(ctx, cost, constraints...).Z
		for i := range z {
			z[i] *= 1 - 1e-5
		}
		if c, ok := fromVelocity(z).certify(m); ok {
			t.Errorf("κ = %g: accepted %+v", kappa, c)
		}
	}
}

func ExampleSolveLemmas() {
	m := dynamics.NesterovStandard.Method(100, 1, 0)
	c := SolveLemmas(ctx, m).Best()
	fmt.Printf("a quadratic has J = %.1f, and no function has more than %.1f\n", m.AtM.Variance(), c.Bound)
	// Output: a quadratic has J = 263.9, and no function has more than 481.6
}

func BenchmarkLemmas(b *testing.B) {
	m := dynamics.NesterovStandard.Method(1000, 1, 0)
	for b.Loop() {
		SolveLemmas(ctx, m)
	}
}
