package momentum

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"rhoscope/dynamics/normal"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/labtest"
)

// plainRun is the iteration as the primer writes it, along one eigenvalue, with a number for each step.
func plainRun(s model.Scenario, lambda, start float64, stream uint64, steps int) []float64 {
	alpha, beta, gamma := s.Number("alpha"), s.Number("beta"), s.Number("gamma")
	kick := s.Number("sigma") * map[string]float64{"iterate": 1, "gradient": alpha, "langevin": math.Sqrt(alpha)}[s.Text("noise")]
	noise, run, before := normal.New(uint64(s.Number("seed")), stream), []float64{start}, start
	for i := range steps {
		x := run[i]
		run, before = append(run, x+beta*(x-before)-alpha*lambda*(x+gamma*(x-before))+kick*noise.Float64()), x
	}
	return run
}

func plainDescent(s model.Scenario, steps int) (flat, steep []float64) {
	l := s.Number("L")
	return plainRun(s, l/s.Number("kappa"), s.Number("start-flat"), 0, steps), plainRun(s, l, s.Number("start-steep"), 1, steps)
}

func TestTheTrailAndItsPinAreTheIterationUnderOneNoise(t *testing.T) {
	for _, c := range [][2]string{
		{"", "method=heavy-ball"},
		{"method=nesterov kappa=1e4 L=3 noise=langevin seed=7", "method=heavy-ball kappa=1e4 L=3 noise=langevin seed=7"},
		{"kappa=900 noise=gradient start-flat=40 start-steep=-900", "kappa=900 noise=gradient beta=0.97 sigma=3"},
		{"alpha=2.1", "beta=1.02"},
	} {
		pins := []model.Pin{{Name: "pinned", Problem: labtest.Pose(t, Lab, c[1])}}
		f := labtest.Pose(t, Lab, c[0]).Figure(labtest.Work(t), "valley", labtest.Sizes[0], pins)
		for i, name := range []string{"iterates", "pinned iterates"} {
			trail := labtest.Series(t, f, name)
			steps := trail.Extra[0].Values
			flat, steep := plainDescent(labtest.Scenario(t, Lab, c[i]), int(slices.Max(steps)))
			if len(steps) < 10 {
				t.Errorf("%s: only %d points", c[i], len(steps))
			}
			for k, step := range steps {
				if miss := math.Hypot(trail.X[k]-flat[int(step)], trail.Y[k]-steep[int(step)]); !(miss < 1e-8*f.X.Max) {
					t.Fatalf("%s: step %v is %v away from the iteration's", c[i], step, miss)
				}
			}
		}
	}
}

func shareInside(outline figure.Series, xs, ys []float64) (share float64) {
	across, up := slices.Max(outline.X), slices.Max(outline.Y)
	for i := range xs {
		share += model.Bool(math.Hypot(xs[i]/across, ys[i]/up) <= 1) / float64(len(xs))
	}
	return share
}

func TestTheEllipseHoldsNineteenTwentiethsOfALongRun(t *testing.T) {
	for _, knobs := range []string{"", "method=nesterov sigma=0.2", "method=heavy-ball noise=gradient L=5", "beta=0.9 noise=langevin"} {
		flat, steep := plainDescent(labtest.Scenario(t, Lab, knobs), 200_000)
		outline := labtest.Series(t, labtest.Large(t, Lab, knobs, "valley"), "95% of the noise")
		if share := shareInside(outline, flat[1000:], steep[1000:]); math.Abs(share-0.95) > 0.006 {
			t.Errorf("%s: the ellipse holds %v of the run", knobs, share)
		}
	}
}

func TestLeapsHoverInsideTheEllipseAtAnyKappa(t *testing.T) {
	const seeds = 40
	for _, knobs := range []string{"kappa=1e6", "kappa=1e12", "method=heavy-ball kappa=1e12", "method=nesterov kappa=1e12", "beta=0.999999"} {
		share := 0.0
		for seed := range seeds {
			f := labtest.Large(t, Lab, fmt.Sprint(knobs, " seed=", seed), "hover")
			dots := labtest.Series(t, f, "iterates")
			share += shareInside(labtest.Series(t, f, "95% of the noise"), dots.X, dots.Y) / seeds
		}
		if !(math.Abs(share-0.95) < 0.012) {
			t.Errorf("%s: the ellipse holds %v of the dots", knobs, share)
		}
	}
}

func TestTheZigzagStandsOutOfTheNoiseAndEndsInIt(t *testing.T) {
	for _, knobs := range []string{"", "kappa=100", "kappa=1e6", "kappa=1e12", "noise=gradient L=1e-3", "method=heavy-ball kappa=1e6"} {
		f := labtest.Large(t, Lab, knobs, "valley")
		trail, reach := labtest.Series(t, f, "iterates"), slices.Max(labtest.Series(t, f, "95% of the noise").Y)
		swings := 0
		for i, y := range trail.Y[1:] {
			if y*trail.Y[i] < 0 && math.Abs(y) > reach {
				swings++
			}
			if math.Abs(y) > f.Y.Max || trail.X[i] < f.X.Min || trail.X[i] > f.X.Max {
				t.Fatalf("%s: point %d is outside the axes", knobs, i)
			}
		}
		if hovering := labtest.Series(t, f, "hovering"); swings < 5 || len(hovering.X) < 10 {
			t.Errorf("%s: %d swings clear of the noise, and %d points that hover", knobs, swings, len(hovering.X))
		}
	}
}

func TestPlayingShowsTheRunSoFarOnFixedAxes(t *testing.T) {
	problem, w := labtest.Pose(t, Lab, "beta=0.3"), labtest.Work(t)
	whole := problem.Figure(w, "valley", labtest.Sizes[0], nil)
	for _, step := range []int{0, 1, 12} {
		f := problem.Figure(w, "valley", model.Request{Resolution: 76, Playhead: step}, nil)
		if !slices.Equal(labtest.Series(t, f, "iterates").X, labtest.Series(t, whole, "iterates").X[:step+1]) || f.X.Min != whole.X.Min || f.Y.Max != whole.Y.Max {
			t.Errorf("step %d is not the beginning of the whole picture", step)
		}
	}
	if last := slices.Max(labtest.Series(t, whole, "hovering").Extra[0].Values); float64(problem.Timeline(w).Steps) != last {
		t.Errorf("the timeline ends at %d, and the run at %v", problem.Timeline(w).Steps, last)
	}
}

func TestADraggedStartIsKeptAndOnlyThenShown(t *testing.T) {
	if caption := Lab.Default().Caption(); strings.Contains(caption, "start") {
		t.Errorf("before any drag the caption is %q", caption)
	}
	before := labtest.Large(t, Lab, "", "valley")
	dragged := labtest.Pose(t, Lab, "").Drag("valley", "start", -60.04, -12.51)
	if command := model.Open(dragged).Command(); !strings.Contains(command, "--start-flat -60 --start-steep -12.5") {
		t.Errorf("the copied command is %q", command)
	}
	if !strings.Contains(dragged.Caption(), "start m = -60") {
		t.Errorf("the caption is %q", dragged.Caption())
	}
	after := labtest.Large(t, Lab, "start-flat=-60 start-steep=-12.5", "valley")
	if trail := labtest.Series(t, after, "iterates"); trail.X[0] != -60 || trail.Y[0] != -12.5 || after.X.Min != before.X.Min || after.Y.Max != before.Y.Max {
		t.Errorf("the run starts at %v, %v, on axes that reach %v, %v", trail.X[0], trail.Y[0], after.X.Min, after.Y.Max)
	}
}

func TestExtremeRunsAreDrawn(t *testing.T) {
	for _, knobs := range []string{
		"kappa=1", "sigma=0", "sigma=0 start-flat=0 start-steep=0", "sigma=1e30 noise=gradient L=1e-30", "sigma=1e-200", "start-flat=1e60", "start-steep=1e-300 start-flat=0 sigma=0",
		"alpha=1e60", "alpha=1e-60", "alpha=2", "beta=1", "beta=-1", "beta=1e308", "gamma=-1e308", "beta=0.999999999999", "kappa=1e12 alpha=2.0000001",
	} {
		labtest.DrawAll(t, Lab, knobs)
		f := labtest.Large(t, Lab, knobs, "valley")
		if trail := labtest.Series(t, f, "iterates"); !model.Finite(slices.Concat(trail.X, trail.Y)...) || !(f.X.Share(trail.X[0]) >= 0 && f.Y.Share(trail.Y[0]) <= 1) {
			t.Errorf("%s: the trail is not finite, or starts out of sight", knobs)
		}
	}
}

func BenchmarkValley(b *testing.B) {
	for _, knobs := range []string{"kappa=25", "kappa=3100", "kappa=1e12", "kappa=1e6,beta=0.9999"} {
		b.Run(knobs, func(b *testing.B) {
			s, w := labtest.Scenario(b, Lab, strings.ReplaceAll(knobs, ",", " ")), labtest.Work(b)
			for b.Loop() {
				problem, _ := s.Pose()
				problem.Figure(w, "valley", labtest.Sizes[1], nil)
			}
		})
	}
}
