package dynamics_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"rhoscope/dynamics"
	"rhoscope/dynamics/internal/numtest"
	"rhoscope/dynamics/spectrum"
)

// iterate runs a mode's recurrence, and yields its impulse, growth and balanced responses at t = 0…steps.
func iterate(b, a float64, steps int, each func(t, impulse, growth, balanced float64)) {
	u, uNext, v, vNext := 0.0, 1.0, 1.0, 0.0
	for t := range steps + 1 {
		each(float64(t), u, math.Hypot(u, v), u+v)
		u, uNext, v, vNext = uNext, -b*uNext-a*u, vNext, -b*vNext-a*v
	}
}

func TestResponsesMatchTheIteration(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	points := [][2]float64{{0, 0}, {-1, 0.25}, {1, 0.25}, {0.5, 0}, {0, -0.5}, {0, 0.5}, {-2, 1}, {0, 1}}
	for range 300 {
		points = append(points, [2]float64{5*rng.Float64() - 2.5, 3*rng.Float64() - 1.5})
	}
	for _, p := range points {
		r := dynamics.ModeAt(p[0], p[1]).Response()
		iterate(p[0], p[1], 40, func(time, impulse, growth, balanced float64) {
			if off := math.Abs(r.Impulse(time)-impulse) + math.Abs(r.Growth(time)-growth) + math.Abs(r.Balanced(time)-balanced); !(off <= 1e-10*max(growth, 1e-3)) {
				t.Fatalf("(b, a) = %v at t = %v: %v %v %v, want %v %v %v", p, time, r.Impulse(time), r.Growth(time), r.Balanced(time), impulse, growth, balanced)
			}
		})
	}
}

// Squaring the mode's matrix in extended precision reaches times that no iteration could.
func TestResponsesKeepTheirDigitsAtLongTimes(t *testing.T) {
	for _, p := range [][3]float64{{1, 0.999998, 0.999998}, {3.99, 0.999996, 0}, {1.5, 0.3, 0}, {0.7, -0.4, 0}} {
		d := w(p[0]).div(w(1e12))
		a := w(p[1]).sub(w(p[2]).mul(d))
		power := [4]wide{w(0), w(1), w(0).sub(a), w(1).add(a).sub(d)}
		m := dynamics.Custom(1e12, 1, p[0], p[1], p[2])
		for time := 1.0; time < 4*m.SettlingTime(); time *= 2 {
			numtest.Near(t, fmt.Sprint("impulse of ", p, " at ", time), m.AtM.Response().Impulse(time), power[1].round(), 1e-10)
			numtest.Near(t, fmt.Sprint("balanced of ", p, " at ", time), m.AtM.Response().Balanced(time), power[0].add(power[1]).round(), 1e-10)
			trace, cross := power[0].add(power[3]), power[1].mul(power[2])
			power = [4]wide{power[0].mul(power[0]).add(cross), power[1].mul(trace), power[2].mul(trace), power[3].mul(power[3]).add(cross)}
		}
	}
}

func checkPeaks(t *testing.T, m dynamics.Method, s spectrum.Spectrum) {
	t.Helper()
	worst, rest := dynamics.Peak{Value: 1}, 1.0
	for level := range s.All() {
		b, a := coefficients(m, level.Lambda)
		iterate(b, a, 10+int(4*m.SettlingTime()), func(time, _, growth, balanced float64) {
			rest = max(rest, math.Abs(balanced))
			if growth > worst.Value {
				worst = dynamics.Peak{Value: growth, Time: time}
			}
		})
	}
	peak, _ := m.Peak(t.Context(), s)
	balanced, _ := m.PeakBalanced(t.Context(), s)
	name := fmt.Sprintf("κ, L, α, β, γ = %v, %v, %v, %v, %v: ", m.Kappa, m.L, m.Alpha, m.Beta, m.Gamma)
	numtest.Near(t, name+"peak", peak.Value, worst.Value, 1e-9)
	numtest.Near(t, name+"its time", peak.Time, worst.Time, 0)
	numtest.Near(t, name+"growth of its mode", m.At(peak.Lambda).Response().Growth(peak.Time), peak.Value, 1e-9)
	numtest.Near(t, name+"balanced peak", balanced.Value, rest, 1e-9)
}

func TestPeaksMatchTheIteration(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	for i := range 1500 {
		m := randomStable(rng)
		checkPeaks(t, m, []func(float64, float64, int) spectrum.Spectrum{spectrum.Uniform, spectrum.Geometric}[i%2](m.Kappa, m.L, 2+rng.IntN(40)))
	}
	for _, tuning := range dynamics.Tunings() {
		for _, s := range []spectrum.Spectrum{spectrum.Geometric(3, 3, 9), spectrum.Toeplitz(30), spectrum.Torus(2, 9), spectrum.Uniform(200, 1, 3000)} {
			checkPeaks(t, tuning.Method(s.Kappa(), s.L(), 30), s)
		}
	}
}

// On a dense spectrum most levels are dismissed unseen.
func TestPeaksOnDenseSpectra(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	for tried := 0; tried < 60; {
		if m := randomStable(rng); m.SettlingTime() < 30 && min(m.AtM.H, m.AtL.H) < 0.3 {
			checkPeaks(t, m, spectrum.Uniform(m.Kappa, m.L, 2000))
			tried++
		}
	}
}

func TestPeaksBetweenTheEnds(t *testing.T) {
	s, _ := spectrum.NewList([]float64{0.5, 0.51, 1}).Spectrum(0, 0)
	m := dynamics.Custom(2, 1, 1.1716, 0.9999, 0)
	checkPeaks(t, m, s)
	if peak, _ := m.Peak(t.Context(), s); peak.Lambda != 0.51 {
		t.Errorf("the peak is %+v", peak)
	}
}

func TestPeakSaysWhenItGivesUp(t *testing.T) {
	m, s := dynamics.Custom(2, 1, 1.1715728752532, 0.999999999999, 0), spectrum.Low(2, 1, 2)
	if peak, err := m.Peak(t.Context(), s); err != nil || !peak.Capped || peak.Value < 1.7 {
		t.Errorf("peak %+v, error %v", peak, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := m.Peak(ctx, s); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling, the error is %v", err)
	}
}

func TestTunedMethodsMeetTheTransientBounds(t *testing.T) {
	for _, kappa := range []float64{5, 20, 1e3, 1e12} {
		for _, tuning := range []dynamics.Tuning{dynamics.HeavyBall, dynamics.Nesterov} {
			m, s := tuning.Method(kappa, 1, 0), spectrum.Geometric(kappa, 1, 50)
			peak, _ := m.Peak(t.Context(), s)
			numtest.Near(t, "growth at the peak", peak.Value, m.GrowthBound(peak.Time), 1e-12)
			height, time := m.PeakBounds()
			if at := max(peak.Time, 1); peak.Value < height.Min || peak.Value > height.Max || at < time.Min || at > time.Max {
				t.Errorf("%s at κ = %v: %+v is outside %v, %v", tuning, kappa, peak, height, time)
			}
		}
	}
}

func BenchmarkPeaks(b *testing.B) {
	s := spectrum.Geometric(1e12, 1, spectrum.MaxDistinct)
	for name, m := range map[string]dynamics.Method{
		"heavy-ball": dynamics.HeavyBall.Method(1e12, 1, 0), "nesterov": dynamics.Nesterov.Method(1e12, 1, 0), "untuned": dynamics.Custom(1e12, 1, 1, 0.9, 0),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _ = m.Peak(b.Context(), s)
				_, _ = m.PeakBalanced(b.Context(), s)
			}
		})
	}
}
