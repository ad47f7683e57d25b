package dynamics_test

import (
	"fmt"
	"math"
	"math/big"
	"math/cmplx"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics"
	"rhoscope/dynamics/internal/numtest"
	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/spectrum"
)

// coefficients are b and a by their definition, (3.18).
func coefficients(m dynamics.Method, lambda float64) (b, a float64) {
	return (1+m.Gamma)*m.Alpha*lambda - (1 + m.Beta), m.Beta - m.Gamma*m.Alpha*lambda
}

func radius(b, a float64) float64 {
	root := cmplx.Sqrt(complex(b*b-4*a, 0))
	return max(cmplx.Abs(complex(b, 0)+root), cmplx.Abs(complex(b, 0)-root)) / 2
}

// randomStable draws the ends of a segment from anywhere in the triangle.
func randomStable(rng *rand.Rand) dynamics.Method {
	for {
		kappa, l := math.Pow(10, 0.1+2*rng.Float64()), math.Pow(10, 2*rng.Float64()-1)
		alpha, beta, gamma := dynamics.Through(kappa, l, 2*rng.Float64()-1, 4*rng.Float64()-2, 2*rng.Float64()-1)
		if m := dynamics.Custom(kappa, l, max(alpha, 1e-3), beta, gamma); m.Stable() && m.Gap > 2e-3 {
			return m
		}
	}
}

// members is a tuning's methods at both ends and in the middle of its range.
func members(tuning dynamics.Tuning, kappa float64) []dynamics.Method {
	least, most := tuning.SettlingRange(kappa)
	most = min(most, 10*kappa)
	return []dynamics.Method{tuning.Method(kappa, 3, least), tuning.Method(kappa, 3, math.Sqrt(least*most)), tuning.Method(kappa, 3, most)}
}

func TestTuningsAgreeWithTheirOwnParameters(t *testing.T) {
	for _, tuning := range dynamics.Tunings() {
		for _, kappa := range []float64{1, 1.5, 9, 100, 3000} {
			for _, m := range members(tuning, kappa) {
				name := fmt.Sprintf("%s at κ = %v, Ts = %v", tuning, kappa, m.SettlingTime())
				rho := max(radius(coefficients(m, m.M())), radius(coefficients(m, m.L)))
				if !(math.Abs(rho-m.Rho) < 1e-7 && math.Abs(m.Rho+m.Gap-1) < 1e-15 && math.Abs(m.Slowest().Gap()-m.Gap) < 1e-7) {
					t.Errorf("%s: ρ = %v and gap %v, but its roots have size %v", name, m.Rho, m.Gap, rho)
				}
				for _, mode := range []dynamics.Mode{m.AtM, m.At((m.M() + m.L) / 2), m.AtL} {
					b, a := coefficients(m, mode.Lambda)
					if off := math.Abs(mode.B-b) + math.Abs(mode.A-a) + math.Abs(mode.D-(1+a+b)) + math.Abs(mode.H-(1-a)) + math.Abs(mode.L-(1+a-b)); !(off < 1e-12) {
						t.Errorf("%s: %+v, want b = %v and a = %v", name, mode, b, a)
					}
				}
			}
		}
	}
}

// wide is a number of 512 bits.
type wide struct{ *big.Float }

func w(x float64) wide         { return wide{new(big.Float).SetPrec(512).SetFloat64(x)} }
func (x wide) add(y wide) wide { return wide{new(big.Float).Add(x.Float, y.Float)} }
func (x wide) sub(y wide) wide { return wide{new(big.Float).Sub(x.Float, y.Float)} }
func (x wide) mul(y wide) wide { return wide{new(big.Float).Mul(x.Float, y.Float)} }
func (x wide) div(y wide) wide { return wide{new(big.Float).Quo(x.Float, y.Float)} }
func (x wide) sqrt() wide      { return wide{new(big.Float).Sqrt(x.Float)} }
func (x wide) round() float64  { f, _ := x.Float64(); return f }

// wideMode gives Ĵ by the Yule–Walker equations and 1−ρ by the quadratic formula.
func wideMode(d, beta, gamma wide) (variance, gap float64) {
	one := w(1)
	a := beta.sub(gamma.mul(d))
	b := one.add(gamma).mul(d).sub(one.add(beta))
	variance = one.add(a).div(one.sub(a).mul(one.add(a).mul(one.add(a)).sub(b.mul(b)))).round()
	square := b.mul(b).sub(w(4).mul(a))
	if square.Sign() < 0 {
		return variance, one.sub(a.sqrt()).round()
	}
	return variance, one.sub(wide{b.Abs(b.Float)}.add(square.sqrt()).div(w(2))).round()
}

func checkDigits(t *testing.T, name string, m dynamics.Method, alpha, beta, gamma wide) {
	t.Helper()
	j, gap := 0.0, 1.0
	low := w(m.L).div(w(m.Kappa))
	for i := range 5 {
		lambda := low.add(w(m.L).sub(low).mul(w(float64(i) / 4)))
		variance, modeGap := wideMode(alpha.mul(lambda), beta, gamma)
		j, gap = j+variance, min(gap, modeGap)
	}
	got, _ := dynamics.Settle(m, spectrum.Uniform(m.Kappa, m.L, 5), dynamics.UnitNoise).J(t.Context())
	numtest.Near(t, name+" J", got, j, 1e-12)
	numtest.Near(t, name+" gap", m.Gap, gap, 1e-12)
}

func TestTwelveDigitsUpToTheLargestKappa(t *testing.T) {
	one, two := w(1), w(2)
	for _, kappa := range []float64{1 + 1e-9, 2, 1e4, 3e8, 1e12} {
		k := w(kappa)
		s, q := k.sqrt(), w(3).mul(k).add(one).sqrt()
		rho := s.sub(one).div(s.add(one))
		look, standard := q.sub(two).div(q.add(two)), one.sub(one.div(s))
		triple := standard.mul(standard).div(two.sub(standard))
		ts := math.Sqrt(kappa) * 3
		slow, ratio := one.sub(one.div(w(ts))), w(ts).mul(two).sub(one)
		family := slow.mul(k.sub(ratio)).div(k.add(ratio))
		for tuning, p := range map[dynamics.Tuning][3]wide{
			dynamics.Gradient:         {two.mul(k).div(k.add(one)), w(0), w(0)},
			dynamics.HeavyBall:        {one.add(rho).mul(one.add(rho)), rho.mul(rho), w(0)},
			dynamics.Nesterov:         {w(4).mul(k).div(q.mul(q)), look, look},
			dynamics.NesterovStandard: {one, rho, rho},
			dynamics.TripleMomentum:   {one.add(standard), triple, triple.div(one.add(standard))},
			dynamics.HeavyBallReduced: {k.div(w(ts).mul(w(ts))), slow.mul(slow), w(0)},
			dynamics.HeavyBallFamily:  {two.mul(k).mul(one.add(family)).div(k.add(one)), family, w(0)},
		} {
			m := tuning.Method(kappa, 1, ts)
			checkDigits(t, fmt.Sprint(tuning, " at ", kappa), m, p[0], p[1], p[2])
			if typed := dynamics.Custom(kappa, 1, m.Alpha, m.Beta, m.Gamma); typed.Stable() {
				checkDigits(t, fmt.Sprint("typed ", tuning, " at ", kappa), typed, w(m.Alpha), w(m.Beta), w(m.Gamma))
			}
		}
	}
}

func TestNoiseMatchesALyapunovSolve(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		m := randomStable(rng)
		s := spectrum.Geometric(m.Kappa, m.L, 5)
		var j, weighted, low float64
		edges := s.Edges(3, true)
		for level := range s.All() {
			b, a := coefficients(m, level.Lambda)
			covariance, err := linalg.Lyapunov(t.Context(), linalg.Discrete, mat.NewDense(2, 2, []float64{0, 1, -a, -b}), mat.NewDiagDense(2, []float64{0, 1}))
			if err != nil {
				t.Fatal(err)
			}
			j, weighted = j+covariance.At(0, 0), weighted+level.Lambda*covariance.At(0, 0)
			if level.Lambda < edges[1] {
				low = j
			}
		}
		got, _ := dynamics.Settle(m, s, dynamics.Noise{Model: dynamics.GradientNoise, Sigma: 3}).J(t.Context())
		numtest.Near(t, "J", got, 9*m.Alpha*m.Alpha*j, 1e-9)
		got, _ = dynamics.Settle(m, s, dynamics.Noise{Model: dynamics.LangevinNoise, Sigma: 3}).JWeighted(t.Context())
		numtest.Near(t, "weighted J", got, 9*m.Alpha*weighted, 1e-9)
		shares, _ := dynamics.Settle(m, s, dynamics.UnitNoise).Shares(t.Context(), edges)
		numtest.Near(t, "share of the lowest bin", shares[0], low/j, 1e-9)
	}
}

func noiseRange(m dynamics.Method, n int, noise dynamics.Noise) dynamics.Range {
	return dynamics.Settle(m, m.Ends(n), noise).Range()
}

func TestRangeIsTheExtremesOverAGrid(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		m := randomStable(rng)
		least, most := math.Inf(1), 0.0
		for level := range spectrum.Uniform(m.Kappa, m.L, 4000).All() {
			least, most = min(least, m.Mode(level).Variance()), max(most, m.Mode(level).Variance())
		}
		ends, got := m.AtM.Variance()+m.AtL.Variance(), noiseRange(m, 7, dynamics.UnitNoise)
		numtest.Near(t, "J_min", got.Min, ends+5*least, 1e-6)
		numtest.Near(t, "J_max", got.Max, ends+5*most, 1e-12)
	}
	numtest.Near(t, "least of Nesterov at κ = 1e12", dynamics.Nesterov.Method(1e12, 1, 0).Quietest().Variance(), 1, 1e-12)
}

func TestBoundsHoldForRandomMethodsAndTheFamily(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for i := range 1500 {
		m := randomStable(rng)
		model := []dynamics.NoiseModel{dynamics.IterateNoise, dynamics.GradientNoise, dynamics.LangevinNoise}[i%3]
		class := dynamics.Class{Kappa: m.Kappa, L: m.L, N: 2 + rng.IntN(20), Noise: dynamics.Noise{Model: model, Sigma: 0.3}}
		ts, got := m.SettlingTime(), noiseRange(m, class.N, class.Noise)
		if floor := class.LowerExact(ts); got.Min < floor.Min || got.Max < floor.Max || got.Max > class.Upper(ts) || ts < dynamics.LeastSettlingTime(m.Kappa) {
			t.Errorf("%+v under %s noise: %+v is not within %+v and %v", m, model, got, floor, class.Upper(ts))
		}
		got = noiseRange(dynamics.HeavyBallFamily.Method(m.Kappa, m.L, ts), class.N, class.Noise)
		if ceiling := class.FamilyUpper(ts); got.Min > ceiling.Min || got.Max > ceiling.Max {
			t.Errorf("the family at %+v, Ts = %v: %+v is above %+v", class, ts, got, ceiling)
		}
		fastest := dynamics.HeavyBall.Method(m.Kappa, m.L, 0)
		numtest.Near(t, "heavy-ball's J_max", noiseRange(fastest, class.N, class.Noise).Max, class.Upper(fastest.SettlingTime()), 1e-12)
	}
}

func TestHeadroomEndsWhereDivergenceBegins(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for range 300 {
		m := randomStable(rng)
		share, edge := m.Headroom()
		if edge == dynamics.EdgeL {
			numtest.Near(t, "the longest step", m.StableAlphas().Max, m.Alpha*(1+share), 1e-12)
		}
		grown := func(by float64) dynamics.Method {
			return dynamics.Custom(m.Kappa*(1+by), m.L*(1+by), m.Alpha, m.Beta, m.Gamma)
		}
		if beyond := grown(share * 1.0001); !grown(share*0.9999).Stable() || beyond.Slowest().Crossed() != edge || beyond.Rho <= 1 {
			t.Errorf("%+v: headroom %v through edge %v, but beyond it %+v", m, share, edge, beyond.AtL)
		}
	}
}

func TestThroughInvertsTheEnds(t *testing.T) {
	m := dynamics.TripleMomentum.Method(40, 2, 0)
	alpha, beta, gamma := dynamics.Through(40, 2, m.AtM.A, m.AtL.B, m.AtL.A)
	numtest.Near(t, "α", alpha, m.Alpha, 1e-14)
	numtest.Near(t, "β", beta, m.Beta, 1e-14)
	numtest.Near(t, "γ", gamma, m.Gamma, 1e-14)
}

func TestAModesRateIsThatOfItsCharacteristicEquation(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for range 1000 {
		b, a := 6*rng.Float64()-3, 4*rng.Float64()-2
		mode := dynamics.ModeAt(b, a)
		if mode.Real() != (b*b >= 4*a) || mode.Stable() != (radius(b, a) < 1) || math.Abs(mode.Gap()+radius(b, a)-1) > 1e-9 {
			t.Errorf("%+v has the gap %v, and its roots the size %v", mode, mode.Gap(), radius(b, a))
		}
	}
}

func TestHugeParametersAreUnstableAndNeverNaN(t *testing.T) {
	sizes := []float64{-math.MaxFloat64, -1e160, -0.5, 0, 0.5, 1e20, 1e160, math.MaxFloat64}
	s := spectrum.Geometric(1e6, 10, 5)
	for _, alpha := range []float64{1e-200, 0.01, 1e160, math.MaxFloat64} {
		for _, beta := range sizes {
			for _, gamma := range sizes {
				m := dynamics.Custom(1e6, 10, alpha, beta, gamma)
				noise := dynamics.Noise{Model: dynamics.GradientNoise, Sigma: 0}
				j, _ := dynamics.Settle(m, s, noise).J(t.Context())
				peak, _ := m.Peak(t.Context(), s)
				responses := m.Responses(s.Sample(5))
				all := []float64{j, peak.Value, m.Rho, m.SettlingTime(), m.StepsTo(1e-6, s), noiseRange(m, 5, noise).Min, m.At(1).Rho(), responses.Growth(1e6), responses.Balanced(7)}
				for i, x := range all {
					if math.IsNaN(x) {
						t.Errorf("α, β, γ = %v, %v, %v: result %d is NaN", alpha, beta, gamma, i)
					}
				}
				if m.Stable() && alpha > 1 {
					t.Errorf("α, β, γ = %v, %v, %v is stable", alpha, beta, gamma)
				}
			}
		}
	}
}

func BenchmarkJ(b *testing.B) {
	for b.Loop() {
		_, _ = dynamics.Settle(dynamics.Nesterov.Method(1e4, 1, 0), spectrum.Uniform(1e4, 1, 1e5), dynamics.UnitNoise).J(b.Context())
	}
}

func BenchmarkCustom(b *testing.B) {
	for b.Loop() {
		dynamics.Custom(1e4, 1, 1.3, 0.9, 0.2)
	}
}
