package momentum

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"strings"
	"testing"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/labtest"
)

// zᵗ must be a motion of the iteration, for every root z that is drawn.
func TestEveryDrawnRootIsAMotionOfTheIteration(t *testing.T) {
	for _, knobs := range []string{"", "method=heavy-ball", "method=nesterov L=4 kappa=1e6", "beta=0.3 gamma=-0.1", "alpha=2.2", "alpha=4", "beta=1.1"} {
		s, f := labtest.Scenario(t, Lab, knobs), labtest.Large(t, Lab, knobs, "roots")
		count, farthest := 0, 0.0
		for _, series := range f.Series {
			for i := 0; series.Kind == figure.Marks && series.Name != "" && i < len(series.X); i++ {
				z, pull := complex(series.X[i], series.Y[i]), complex(s.Number("alpha")*series.Extra[0].Values[i], 0)
				next := z + complex(s.Number("beta"), 0)*(z-1) - pull*(z+complex(s.Number("gamma"), 0)*(z-1))
				if cmplx.Abs(next-z*z) > 1e-12 || (cmplx.Abs(z) >= 1) != (series.Role == figure.Bad) {
					t.Errorf("%s: %v, among the %s, is followed by %v", knobs, z, series.Name, next)
				}
				count, farthest = count+1, max(farthest, cmplx.Abs(z))
			}
		}
		if count != 40 {
			t.Errorf("%s: %d roots of 20 modes", knobs, count)
		}
		if farthest < 1 && math.Abs(slices.Max(labtest.Series(t, f, "radius ρ").X)-farthest) > 1e-9 {
			t.Errorf("%s: the circle of ρ misses the farthest root, at %v", knobs, farthest)
		}
	}
}

func TestTheChosenModesResponseIsItsRunWithoutNoise(t *testing.T) {
	for _, knobs := range []string{"mode=1", "method=heavy-ball mode=20", "method=nesterov kappa=1e4 mode=7", "alpha=2.2 mode=20"} {
		s := labtest.Scenario(t, Lab, knobs+" sigma=0")
		lambda := math.Pow(s.Number("kappa"), (s.Number("mode")-20)/19)
		curve := labtest.Series(t, labtest.Large(t, Lab, knobs, "roots"), "its error from rest")
		steps, values := curve.Extra[0].Values, curve.Extra[1].Values
		run := plainRun(s, lambda, 1, 0, int(slices.Max(steps)))
		for i, step := range steps {
			if want := run[int(step)]; !(math.Abs(values[i]-want) < 1e-9*(1+math.Abs(want))) {
				t.Errorf("%s: %v after %v steps, not %v", knobs, values[i], step, want)
			}
		}
	}
}

func TestTheChosenModeIsLitWhereverItHasAPlace(t *testing.T) {
	for _, name := range []string{"plane", "corner", "noise", "roots", "valley"} {
		for knobs, want := range map[string]bool{"": false, "mode=1": true, "mode=20 alpha=2.2": true, "mode=7 n=1e6": name != "valley"} {
			lit := slices.ContainsFunc(labtest.Large(t, Lab, knobs, name).Series, func(s figure.Series) bool { return s.Role == chosenRole })
			if lit != want {
				t.Errorf("%s, %q: lit is %v", name, knobs, lit)
			}
		}
	}
	for _, knobs := range []string{"kappa=1 mode=1", "spectrum=low mode=2", "sigma=0 mode=3", "beta=1e308 mode=4", "alpha=1e-60 mode=1", "alpha=2 mode=20", "beta=1 mode=2", "kappa=1e12 mode=1"} {
		labtest.DrawAll(t, Lab, knobs)
	}
}

func TestTheKeyChoosesAModeAndLetsItGo(t *testing.T) {
	press := func(st model.State) model.State {
		problem, _ := st.Scenario.Pose()
		next, err := problem.Act(labtest.Work(t), "c", st)
		if err != nil {
			t.Fatal(err)
		}
		return next
	}
	first := model.Open(Lab.Default())
	chosen := press(first)
	if chosen.Knob != "mode" || chosen.FigureIn(chosen.Pane) != "roots" || !strings.Contains(chosen.Command(), "--mode 1") {
		t.Errorf("c leads to %q, with the knob %s", chosen.Command(), chosen.Knob)
	}
	if again := press(chosen); again.Knob != first.Knob || strings.Contains(again.Caption(), "mode") {
		t.Errorf("c again leaves %q, with the knob %s", again.Caption(), again.Knob)
	}
}

func TestDraggingToARootChoosesItsMode(t *testing.T) {
	for _, shape := range []string{"geometric", "uniform", "toeplitz"} {
		knobs := "method=heavy-ball spectrum=" + shape
		for mode := 1; mode <= 20; mode++ {
			all := labtest.Large(t, Lab, fmt.Sprint(knobs, " mode=", mode), "roots").Series
			lit := all[slices.IndexFunc(all, func(s figure.Series) bool { return s.Role == chosenRole })]
			if got := labtest.Pose(t, Lab, knobs).Drag("roots", "root", lit.X[0], lit.Y[0]).Number("mode"); got != float64(mode) {
				t.Errorf("%s: a drag to mode %d chooses %v", shape, mode, got)
			}
		}
	}
}

func TestNoFigureCallsAnUnstableMethodStable(t *testing.T) {
	for _, name := range []string{"plane", "corner", "roots", "valley", "hover"} {
		if text := fmt.Sprintf("%+v", labtest.Large(t, Lab, "alpha=2.3", name)); strings.Contains(text, " stable") {
			t.Errorf("%s says stable", name)
		}
	}
}
