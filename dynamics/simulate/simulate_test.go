package simulate

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"

	"rhoscope/dynamics"
	"rhoscope/dynamics/objective"
	"rhoscope/dynamics/parallel"
	"rhoscope/dynamics/spectrum"
)

func experiment(tuning dynamics.Tuning, s spectrum.Spectrum, steps, runs int) Experiment {
	return Experiment{
		Method: tuning.Method(s.Kappa(), s.L(), 3*math.Sqrt(s.Kappa())), Spectrum: s, Source: Quadratic{},
		Noise: dynamics.UnitNoise, Steps: steps, Runs: runs, Seed: 1,
	}
}

func run(t testing.TB, e Experiment, frames int) Result {
	t.Helper()
	result, err := e.Run(t.Context(), frames, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestRunsAverageToThePrediction(t *testing.T) {
	for i, e := range []Experiment{
		experiment(dynamics.Nesterov, spectrum.Geometric(100, 2, 7), 300, 300),
		experiment(dynamics.HeavyBall, spectrum.Low(30, 1, 700), 40, 60),
		experiment(dynamics.TripleMomentum, spectrum.Uniform(9, 1, 40_000), 6, 20),
		experiment(dynamics.Gradient, spectrum.High(50, 0.1, 3), 5, 30_000),
	} {
		e.X0, e.Noise = float64(i), dynamics.Noise{Model: dynamics.LangevinNoise, Sigma: 0.7}
		for _, frame := range run(t, e, 4).Frames[1:] {
			e.Steps = frame.T
			average, _ := e.Predicted(t.Context())
			var square float64
			for level := range e.Spectrum.All() {
				square += level.Count * e.Outlook(level, frame.T).Square()
			}
			for got, want := range map[Estimate]float64{frame.Average: average, frame.Square: square} {
				if !(math.Abs(got.Mean-want) < 4*got.Stderr && got.Stderr < 0.1*want) {
					t.Errorf("experiment %d, step %d: %v, predicted %v", i, frame.T, got, want)
				}
			}
		}
	}
}

func TestTheStandardErrorIsThatOfAChiSquare(t *testing.T) {
	for _, n := range []int{3, 600} { // x₂ is one draw of noise
		const runs = 2000
		got := run(t, experiment(dynamics.Gradient, spectrum.Uniform(5, 1, n), 2, runs), 1).Frames[0].Square.Stderr
		if want := math.Sqrt(2 * float64(n) / runs); math.Abs(got/want-1) > 0.1 {
			t.Errorf("n = %d: %v, want %v", n, got, want)
		}
	}
}

func TestOutlookAgreesWithTheRecurrence(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		s := spectrum.Geometric(math.Pow(10, 12*r.Float64()), 1, 4)
		tunings := dynamics.Tunings()
		e := experiment(tunings[r.IntN(len(tunings))], s, 1+int(math.Pow(30_000, r.Float64())), 1)
		e.X0 = float64(r.IntN(2))
		level := s.At(r.IntN(4))
		mode := e.Method.Mode(level)
		var want Outlook
		u, du, x, dx := 0.0, 1.0, e.X0, 0.0
		for step := 1; step <= e.Steps; step++ {
			want.Mean, want.Variance = x, want.Variance+u*u
			want.Average += want.Square() / float64(e.Steps)
			u += du
			du -= mode.H*du + min(mode.D, mode.L)*u
			dx -= mode.H*dx + mode.D*x
			x += dx
		}
		got := e.Outlook(level, e.Steps)
		tolerance := 1e-10
		if e.X0 != 0 {
			tolerance = 1e-6 // the recurrence of x loses digits near the root −1
		}
		if !scalar.EqualWithinAbsOrRel(got.Mean, want.Mean, 1e-6, 1e-6) || !scalar.EqualWithinRel(got.Variance, want.Variance, 1e-10) ||
			!scalar.EqualWithinRel(got.Average, want.Average, tolerance) {
			t.Errorf("%+v after %d steps: %v, want %v", mode, e.Steps, got, want)
		}
	}
}

func TestAVeryLongRunReachesTheSteadyState(t *testing.T) {
	for _, tuning := range dynamics.Tunings() {
		e := experiment(tuning, spectrum.Geometric(1e12, 1, 3), 500_000_000_000_000, 1)
		for level := range e.Spectrum.All() {
			if got, want := e.Outlook(level, e.Steps).Variance, e.Method.Mode(level).Variance(); !scalar.EqualWithinRel(got, want, 1e-10) {
				t.Errorf("%s at %v: %v, want %v", tuning, level.Lambda, got, want)
			}
		}
	}
}

func TestPredictedIsTheSumOverEveryMode(t *testing.T) {
	for _, steps := range []int{30, 340, 5000} {
		e := experiment(dynamics.HeavyBall, spectrum.Geometric(100, 1, 5000), steps, 1)
		e.X0 = 2
		var want float64
		for level := range e.Spectrum.All() {
			want += e.Outlook(level, steps).Average
		}
		if got, _ := e.Predicted(t.Context()); !scalar.EqualWithinRel(got, want, 1e-12) {
			t.Errorf("%d steps: %v, want %v", steps, got, want)
		}
	}
}

func TestAResultDependsOnTheSeedAlone(t *testing.T) {
	e := experiment(dynamics.Nesterov, spectrum.Geometric(100, 1, 300), 600, 3)
	want := run(t, e, 50).J()
	defer parallel.Pretend(1)()
	if got := run(t, e, 1).J(); got != want {
		t.Errorf("%v on one core with one frame, and otherwise %v", got, want)
	}
	e.Seed++
	if run(t, e, 1).J() == want {
		t.Error("another seed gives the same result")
	}
}

func TestCurvedObjectivesWithoutSpreadAreQuadratic(t *testing.T) {
	e := experiment(dynamics.Gradient, spectrum.Low(1, 2, 5), 100, 10)
	e.Method, e.X0 = dynamics.Custom(1, 2, 0.3, 0.5, 0.2), 3
	want := run(t, e, 1).J().Mean
	for _, shape := range objective.Shapes() {
		e.Source = Curved{shape}
		if got := run(t, e, 1).J().Mean; !scalar.EqualWithinRel(got, want, 1e-12) {
			t.Errorf("%s: %v, want %v", shape, got, want)
		}
	}
}

func TestRunsThatHaveWarmedUpAverageToTheSteadyState(t *testing.T) {
	e := experiment(dynamics.Nesterov, spectrum.Geometric(400, 1, 4), 10, 4000)
	e.Warmup = 100
	want, _ := e.Steady().J(t.Context())
	if got := run(t, e, 1).J(); math.Abs(got.Mean-want) > 4*got.Stderr {
		t.Errorf("got %+v, want %v", got, want)
	}
}

func TestHeavyBallIsTrappedInItsCycle(t *testing.T) {
	e := experiment(dynamics.HeavyBall, spectrum.Low(25, 25, 2), 300, 1)
	e.Source, e.Noise.Sigma, e.X0 = Curved{objective.Cycle}, 0, 3.3
	paths, _ := e.Plane(t.Context(), e.Steps, nil)
	got := slices.Concat(paths.Flat[297:]...)
	slices.Sort(got)
	for i, want := range []float64{-2208.0 / 1225, 792.0 / 1225, 2592.0 / 1225} {
		if math.Abs(got[i]-want) > 1e-9 {
			t.Errorf("the cycle is %v", got)
		}
	}
}

func TestDivergenceStopsARun(t *testing.T) {
	e := experiment(dynamics.Gradient, spectrum.Geometric(25, 1, 20), 1e10, 5)
	for _, alpha := range []float64{2.1, 1e200} {
		e.Method = dynamics.Custom(25, 1, alpha, 0, 0)
		result := run(t, e, 1000)
		paths, _ := e.Plane(t.Context(), 1000, nil)
		if result.Diverged == 0 || result.Diverged > 400 || paths.Diverged == 0 || !math.IsNaN(result.J().Mean) {
			t.Errorf("α = %v: stopped at %d and %d with %v", alpha, result.Diverged, paths.Diverged, result.J())
		}
	}
}

func TestABoundedSwingIsNotDivergence(t *testing.T) {
	e := experiment(dynamics.Gradient, spectrum.Low(25, 1, 2), 2000, 1)
	e.Method, e.Source, e.Noise.Sigma = dynamics.Custom(25, 1, 5, 0, 0), Curved{objective.LogCosh}, 1e-20
	if result := run(t, e, 1); !(result.J().Mean > 1) {
		t.Errorf("got %+v", result)
	}
}

func TestCancellingStopsARunThatHasReported(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	e := experiment(dynamics.Gradient, spectrum.Geometric(25, 1, 20), 1e9, 50)
	_, err := e.Run(ctx, 100, func(done float64, soFar func() Result) {
		if done <= 0 || len(soFar().Frames) != 1 {
			t.Errorf("reported %v and %v", done, soFar())
		}
		cancel()
	})
	if _, planeErr := e.Plane(ctx, 100, nil); !errors.Is(err, context.Canceled) || !errors.Is(planeErr, context.Canceled) {
		t.Errorf("got %v and %v", err, planeErr)
	}
}

func ExampleExperiment_Run() {
	e := Experiment{
		Method: dynamics.Nesterov.Method(100, 1, 0), Spectrum: spectrum.Geometric(100, 1, 10), Source: Quadratic{},
		Noise: dynamics.UnitNoise, Steps: 1000, Runs: 100, Seed: 1,
	}
	result, _ := e.Run(context.Background(), 1, nil)
	predicted, _ := e.Predicted(context.Background())
	fmt.Printf("%.0f ± %.0f, predicted %.0f\n", result.J().Mean, result.J().Stderr, predicted)
	// Output: 405 ± 4, predicted 398
}

func BenchmarkRun(b *testing.B) {
	for name, source := range map[string]Source{"quadratic": Quadratic{}, "one-sided": Curved{objective.OneSided}, "log-cosh": Curved{objective.LogCosh}} {
		e := experiment(dynamics.Nesterov, spectrum.Geometric(100, 1, 50), 1000, 200)
		e.Source = source
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run(b, e, 1)
			}
		})
	}
}

func TestTheVectorKernelTakesTheSameSteps(t *testing.T) {
	if !vectorised {
		t.Skip("this processor has no kernel")
	}
	e := experiment(dynamics.TripleMomentum, spectrum.Geometric(50, 2, 7), 100, 9)
	e.X0, e.Noise = 3, dynamics.Noise{Model: dynamics.LangevinNoise, Sigma: 0.7}
	got := run(t, e, 1).Frames
	vectorised = false
	defer func() { vectorised = true }()
	for i, want := range run(t, e, 1).Frames {
		if !scalar.EqualWithinRel(got[i].Square.Mean, want.Square.Mean, 1e-12) || !scalar.EqualWithinRel(got[i].Average.Mean, want.Average.Mean, 1e-12) {
			t.Errorf("at step %d the kernel gives %v, and Go %v", want.T, got[i].Square, want.Square)
		}
	}
}
