package certify

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"

	"rhoscope/dynamics"
	"rhoscope/dynamics/cycle"
	"rhoscope/dynamics/internal/numtest"
	"rhoscope/dynamics/lmi"
	"rhoscope/dynamics/objective"
)

// Table 2 of Van Scoy and Lessard (arXiv:2109.05059) bounds the look-ahead point under unit gradient noise.
func TestTightBoundReproducesThePublishedTable(t *testing.T) {
	m := dynamics.NesterovStandard.Method(100, 100, 0)
	for memory, want := range map[int]float64{1: 0.2007655549, 2: 0.1859086894, 3: 0.1837287416, 6: 0.1834913091, 10: 0.1834911054} {
		got, _ := lifted{m, memory, m.Gamma}.solve(ctx, true)
		numtest.Near(t, "the root of the bound", m.Alpha*math.Sqrt(got.Bound), want, 5e-8)
	}
}

func TestNoMemoryIsLemma21(t *testing.T) {
	for _, tuning := range []dynamics.Tuning{dynamics.HeavyBall, dynamics.NesterovStandard, dynamics.TripleMomentum} {
		m := tuning.Method(5, 7, 0)
		got, _ := TightNoise(ctx, m, 0)
		numtest.Near(t, string(tuning), got.Bound, SolveLemmas(ctx, m).Sector.Bound, 1e-7)
	}
}

func TestTightBoundIsOptimalUpToTheLargestKappa(t *testing.T) {
	for _, tuning := range []dynamics.Tuning{dynamics.NesterovStandard, dynamics.Nesterov, dynamics.TripleMomentum, dynamics.RobustMomentum, dynamics.RobustAccelerated} {
		for _, kappa := range []float64{1.5, 1e3, 1e8, 1e12} {
			m := tuning.Method(kappa, 1e-9, 3*math.Sqrt(kappa))
			got, ok := TightNoise(ctx, m, DefaultMemory)
			if !ok || got.Gap > 1e-6*got.Bound || got.Bound < m.AtM.Variance()*(1-1e-9) {
				t.Errorf("%s at κ = %g: got %+v, %v", tuning, kappa, got, ok)
			}
			if thesis := SolveLemmas(ctx, m).Best(); thesis != nil && got.Bound > thesis.Bound*(1+1e-7) {
				t.Errorf("%s at κ = %g: %g is above the thesis's %g", tuning, kappa, got.Bound, thesis.Bound)
			}
		}
	}
}

func TestRecheckRejectsWhatIsNoProof(t *testing.T) {
	l := lifted{dynamics.TripleMomentum.Method(1e10, 1, 0), 2, 0}
	cost, constraints := l.program()
	z := lmi.MinimizeWith(ctx, l.check, cost, constraints...).Z
	if _, ok := l.check(z); !ok {
		t.Fatal("the solver's own point is refused")
	}
	for i := range z {
		z[i] *= 1 - 1e-6
	}
	if _, ok := l.check(z); ok {
		t.Error("a bound under the optimum is accepted")
	}
}

// anyMethod is stable on quadratics, and is often heavy-ball.
func anyMethod(rng *rand.Rand) dynamics.Method {
	for {
		gamma := []float64{0, 0, rng.Float64() - 0.4}[rng.IntN(3)]
		if m := dynamics.Custom(math.Pow(10, 0.5+3*rng.Float64()), 2, 2*rng.Float64(), 1.3*rng.Float64()-0.3, gamma); m.Stable() {
			return m
		}
	}
}

func TestNoTuningHasBothAProofAndACycleAndFewHaveNeither(t *testing.T) {
	const trials = 400
	rng, counts := rand.New(rand.NewPCG(5, 5)), map[Verdict]int{}
	for range trials {
		m := anyMethod(rng)
		_, rotates := cycle.Rotation(m)
		_, mixes := cycle.Mixture(m)
		_, bounded := lifted{m, 3, 0}.solve(ctx, false)
		if (rotates || mixes) && (bounded || Converges(m)) || Converges(m) && !bounded {
			t.Errorf("%+v: rotates %v, mixes %v, bounded %v, has a rate %v", m, rotates, mixes, bounded, Converges(m))
		}
		verdict, _ := Judge(ctx, m, DefaultMemory)
		counts[verdict]++
	}
	if counts[Open] >= trials/100 || counts[Cycles] < trials/10 || counts[Proved] < trials/2 {
		t.Errorf("the verdicts are %v", counts)
	}
}

func TestHeavyBallsProofEndsWhereItsCycleBegins(t *testing.T) {
	edge := 9 + 4*math.Sqrt(5)
	below, _ := Judge(ctx, dynamics.HeavyBall.Method(edge*(1-1e-9), 1, 0), DefaultMemory)
	above, c := Judge(ctx, dynamics.HeavyBall.Method(edge*(1+1e-9), 1, 0), DefaultMemory)
	if below != Proved || above != Cycles || c.Period != 3 {
		t.Errorf("got %v, then %v with %+v", below, above, c)
	}
}

func TestNoSimulatedFunctionIsAboveItsBound(t *testing.T) {
	const steps, batches = 4000, 10
	rng, tried, nearest := rand.New(rand.NewPCG(6, 6)), 0, 0.0
	for i := range 60 {
		m := anyMethod(rng)
		bound, ok := TightNoise(ctx, m, 3)
		if !ok || m.SettlingTime() > steps/40 {
			continue
		}
		tried++
		// On the real line a polygon's function is steep in the middle and flat outside.
		polygon, size := cycle.Polygon(3+rng.IntN(4)), math.Sqrt(m.AtM.Variance())*rng.Float64()
		gradient := func(y float64) float64 { return m.M()*y + (m.L-m.M())*size*real(polygon.Nearest(complex(y/size, 0))) }
		if i%2 == 0 {
			gradient = Trial{m, objective.Shapes()[i/2%3]}.Function().Gradient
		}
		x, v, means := 0.0, 0.0, make([]float64, batches)
		for k := range steps * batches {
			v = m.Step(v, gradient(m.Ahead(x, v)), rng.NormFloat64())
			x += v
			means[k/steps] += x * x / steps
		}
		mean, deviation := stat.MeanStdDev(means, nil)
		if nearest = max(nearest, mean/bound.Bound); mean-4*deviation/math.Sqrt(batches) > bound.Bound {
			t.Errorf("%+v: simulated %g, proved %g", m, mean, bound.Bound)
		}
	}
	if tried < 20 || nearest < 0.7 {
		t.Errorf("%d methods were tried, and reached %g of their bounds at most", tried, nearest)
	}
}

func TestRobustAcceleratedHasItsRateOnTheWholeClass(t *testing.T) {
	for _, kappa := range []float64{1.5, 30, 1e4, 1e8} {
		for _, slower := range []float64{1, 1.5, 10} {
			ts := slower * math.Sqrt(kappa)
			rho, _ := Rate(dynamics.RobustAccelerated.Method(kappa, 3, ts))
			numtest.Near(t, "the proved settling time", 1/(1-rho), ts, 1e-5)
		}
	}
}

func BenchmarkTight(b *testing.B) {
	m := dynamics.NesterovStandard.Method(100, 1, 0)
	for b.Loop() {
		TightNoise(ctx, m, DefaultMemory)
	}
}
