package front

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics"
	"rhoscope/dynamics/spectrum"
)

var (
	models       = []dynamics.NoiseModel{dynamics.IterateNoise, dynamics.GradientNoise, dynamics.LangevinNoise}
	restrictions = []Restriction{Any, HeavyBall, Nesterov, Gradient}
	shapes       = []func(kappa, l float64, n int) spectrum.Spectrum{spectrum.Geometric, spectrum.Uniform, spectrum.Low, spectrum.High}
)

func randomProblem(r *rand.Rand, mostKappa float64) (Problem, float64) {
	p := Problem{
		Spectrum: shapes[r.IntN(4)](math.Pow(mostKappa, max(0, 1.1*r.Float64()-0.1)), math.Pow(10, 4*r.Float64()-2), 2+r.IntN(8)),
		Noise:    models[r.IntN(3)], Restrict: restrictions[r.IntN(4)], Margin: max(0, r.Float64()-0.5),
	}
	return p, p.Fastest() * (1 + math.Pow(10, 4*r.Float64()-2))
}

func best(t testing.TB, p Problem, ts float64) Design {
	t.Helper()
	design, err := p.Best(t.Context(), ts)
	if err != nil {
		t.Fatal(err)
	}
	return design
}

// direct is J straight from α, β and γ, or +Inf if they miss the rate.
func direct(p Problem, ts, alpha, beta, gamma float64) (j float64) {
	mode := func(lambda float64) dynamics.Mode {
		return dynamics.ModeAt((1+gamma)*alpha*lambda-1-beta, beta-gamma*alpha*lambda)
	}
	if _, l := p.wide(); max(mode(p.Spectrum.M()).SettlingTime(), mode(l).SettlingTime()) > ts {
		return math.Inf(1)
	}
	for i := range p.Spectrum.Len() {
		j += p.Spectrum.At(i).Count * mode(p.Spectrum.At(i).Lambda).Variance()
	}
	return j * map[dynamics.NoiseModel]float64{dynamics.IterateNoise: 1, dynamics.GradientNoise: alpha * alpha, dynamics.LangevinNoise: alpha}[p.Noise]
}

func TestNoRandomMethodBeatsTheBest(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 40 {
		p, ts := randomProblem(r, 1e3)
		design, tried := best(t, p, ts), 0
		for range 3000 {
			reach, m := math.Pow(10, 1-4*r.Float64()), design.Method
			alpha, beta := m.Alpha*math.Exp(reach*r.NormFloat64()), 1-(1-m.Beta)*math.Exp(reach*r.NormFloat64())
			gamma := m.Gamma + (1+math.Abs(m.Gamma))*reach*r.NormFloat64()
			switch p.Restrict {
			case HeavyBall:
				beta, gamma = max(beta, 0), 0
			case Nesterov:
				beta, gamma = max(beta, 0), max(beta, 0)
			case Gradient:
				beta, gamma = 0, 0
			case Any:
			}
			j := direct(p, ts, alpha, beta, gamma)
			if j < design.J*(1-1e-5) {
				t.Fatalf("%+v, ts %v: J is %v at (%v, %v, %v) but the best is %+v", p, ts, j, alpha, beta, gamma, design)
			} else if !math.IsInf(j, 1) {
				tried++
			}
		}
		if tried == 0 {
			t.Errorf("%+v, ts %v: no rival had the rate", p, ts)
		}
	}
}

func TestTheRoundedDesignKeepsItsRateAndRestriction(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 60 {
		p, ts := randomProblem(r, 1e12)
		design := best(t, p, ts)
		m := design.Method
		kappa, l := p.wide()
		allowed := map[Restriction]bool{
			Any: true, HeavyBall: m.Gamma == 0 && m.Beta >= 0, Nesterov: m.Gamma == m.Beta && m.Beta >= 0, Gradient: m.Beta == 0 && m.Gamma == 0,
		}
		if got := dynamics.Custom(kappa, l, m.Alpha, m.Beta, m.Gamma).SettlingTime(); got > ts || !allowed[p.Restrict] {
			t.Errorf("%+v, ts %v: %+v settles in %v", p, ts, m, got)
		}
		class := dynamics.Class{Kappa: m.Kappa, L: m.L, N: p.Spectrum.N(), Noise: dynamics.Noise{Model: p.Noise, Sigma: 1}}
		if design.J < class.Lower(ts).Min || design.J > class.Upper(ts) {
			t.Errorf("%+v, ts %v: J = %v is outside the bounds", p, ts, design.J)
		}
		p.Restrict = Any
		if best(t, p, ts).J > design.J*(1+1e-4) {
			t.Errorf("%+v, ts %v: freedom costs noise: %v against %v", p, ts, best(t, p, ts).J, design.J)
		}
	}
}

func TestTheFastestDesignIsTheTunedMethod(t *testing.T) {
	for _, restrict := range restrictions {
		for _, kappa := range []float64{1, 30, 1e5} {
			p := Problem{Spectrum: spectrum.Geometric(kappa, 2, 5), Noise: dynamics.IterateNoise, Restrict: restrict}
			tuned, next := best(t, p, p.Fastest()), best(t, p, p.Fastest()*(1+1e-10))
			if math.Abs(tuned.Method.SettlingTime()/p.Fastest()-1) > 1e-14 || math.Abs(next.J/tuned.J-1) > 2e-3 {
				t.Errorf("%s at κ = %v: %+v, and just after it %+v", restrict, kappa, tuned, next)
			}
		}
	}
}

func TestSummariesLoseLittleOnALongSpectrum(t *testing.T) {
	for i, model := range models {
		p := Problem{Spectrum: shapes[i%2](1e4, 1, 300), Noise: model, Restrict: Any}
		times := []float64{60 + 900*float64(i)}
		curve, _ := p.Curve(t.Context(), times)
		for k, ts := range times {
			want, _ := p.Settle(p.design(t.Context(), p.Spectrum.Sample(300), ts, exactSteps)).J(t.Context())
			if got := best(t, p, ts).J; math.Abs(got/want-1) > 1e-5 || math.Abs(curve[k].J/want-1) > 5e-3 {
				t.Errorf("%s, ts %v: %v and %v on the curve, want %v", model, ts, got, curve[k].J, want)
			}
		}
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	p := Problem{Spectrum: spectrum.Geometric(100, 1, 20), Noise: dynamics.IterateNoise, Restrict: Any}
	_, err := p.Best(ctx, 20)
	if _, curveErr := p.Curve(ctx, []float64{20}); !errors.Is(err, context.Canceled) || !errors.Is(curveErr, context.Canceled) {
		t.Errorf("got %v and %v", err, curveErr)
	}
}

func ExampleProblem_Best() {
	p := Problem{Spectrum: spectrum.Geometric(100, 1, 20), Noise: dynamics.GradientNoise, Restrict: Any}
	for _, ts := range []float64{5.5, 10, 25, 500} {
		design, _ := p.Best(context.Background(), ts)
		fmt.Printf("%.4g ", design.J)
	}
	// Output: 2939 1089 360.1 15.33
}

func BenchmarkCurve(b *testing.B) {
	for _, n := range []int{20, 10_000_000} {
		p := Problem{Spectrum: spectrum.Geometric(1e4, 1, n), Noise: dynamics.IterateNoise, Restrict: Any}
		times := floats.LogSpan(make([]float64, 50), p.Fastest(), 1e5)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				if _, err := p.Curve(b.Context(), times); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
