package dynamics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"rhoscope/dynamics"
	"rhoscope/dynamics/internal/numtest"
	"rhoscope/dynamics/spectrum"
)

func stepsOfARun(m dynamics.Method, s spectrum.Spectrum) float64 {
	steps := 1.0
	for level := range s.All() {
		b, a := coefficients(m, level.Lambda)
		iterate(b, a, int(30*m.SettlingTime()), func(t, _, _, fromRest float64) {
			if math.Abs(fromRest) > 1e-6 {
				steps = max(steps, t) // x at t + 1 comes after t steps
			}
		})
	}
	return steps
}

func TestStepsToSixDigitsAreThoseOfARun(t *testing.T) {
	numtest.Long(t)
	rng := rand.New(rand.NewPCG(7, 7))
	var methods []dynamics.Method
	for _, tuning := range dynamics.Tunings() {
		for _, kappa := range []float64{1.001, 25, 90} {
			methods = append(methods, members(tuning, kappa)...)
		}
	}
	for range 300 {
		methods = append(methods, randomStable(rng))
	}
	methods = append(methods, dynamics.HeavyBall.Method(1, 1, 0), dynamics.Custom(1, 1, 1.5, 0.5, 0), dynamics.Nesterov.Method(1e5, 1, 0))
	for i, m := range methods {
		s := spectrum.Geometric(m.Kappa, m.L, []int{2, 20, 200}[i%3])
		if got, want := m.StepsTo(1e-6, s), stepsOfARun(m, s); got != want {
			t.Errorf("%+v at κ = %v, n = %d: %v steps, and a run takes %v", m.Parameters, m.Kappa, s.N(), got, want)
		}
	}
}

func TestStepsOnALongSpectrumAreThoseOfItsLatestMode(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	for range 40 {
		friction := math.Pow(10, -1-4*rng.Float64())
		m := dynamics.Custom(1e4, 1, math.Pow(10, -6*rng.Float64()), 1-friction, float64(rng.IntN(2))*rng.Float64()/2)
		s, want := spectrum.Geometric(m.Kappa, m.L, 3000), 0.0
		for level := range s.All() {
			alone := dynamics.Method{AtM: m.Mode(level), AtL: m.Mode(level)}
			want = max(want, alone.StepsTo(1e-6, spectrum.Low(1, 1, 2)))
		}
		numtest.Near(t, "the steps", m.StepsTo(1e-6, s), want, 2e-7)
	}
}

func BenchmarkStepsTo(b *testing.B) {
	s := spectrum.Geometric(1e6, 1, 1e7)
	for name, m := range map[string]dynamics.Method{
		"gradient": dynamics.Gradient.Method(1e6, 1, 0), "heavy-ball": dynamics.HeavyBall.Method(1e6, 1, 0),
		"nesterov": dynamics.Nesterov.Method(1e6, 1, 0), "swinging": dynamics.Custom(1e6, 1, 1, 0.9999, 0),
		"barely damped": dynamics.Custom(1e6, 1, 1e-3, 1-1e-12, 0), "short step": dynamics.Custom(1e6, 1, 1e-5, 1-1e-6, 0),
		"crawling": dynamics.Custom(1e6, 1, 1e-50, 0.5, 0), "reduced": dynamics.HeavyBallReduced.Method(1e6, 1, 1e5),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				m.StepsTo(1e-6, s)
			}
		})
	}
}
