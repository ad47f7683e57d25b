package tradeoff

import (
	"math"
	"slices"
	"strings"
	"testing"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/labs/momentum"
	"rhoscope/model/parts/labtest"
)

var lab = New(momentum.Lab)

var small = model.Request{Resolution: 76}

func TestEveryFigureAtTheEndsOfTheKnobs(t *testing.T) {
	for _, knobs := range []string{
		"n=2", "n=2 sigma=0", "kappa=1 ts=1", "kappa=1 noise=gradient restrict=nesterov margin=10 n=2",
		"kappa=1e12 ts=1e15 n=2 L=1e-30 sigma=1e30 noise=gradient", "kappa=1e12 restrict=gradient margin=10 n=2",
		"spectrum=low n=1e9 noise=langevin", "spectrum=toeplitz n=3",
	} {
		labtest.DrawAll(t, lab, knobs)
	}
}

func TestAnAdoptedDesignHasItsNoiseAndRateInTheMomentumLab(t *testing.T) {
	for _, knobs := range []string{
		"kappa=100 ts=25 noise=gradient sigma=3", "kappa=1e12 ts=500000.5 n=4", "kappa=1e10 ts=1e6 restrict=nesterov margin=0.3", "spectrum=toeplitz",
	} {
		st, w, here := model.Open(labtest.Scenario(t, lab, knobs)), labtest.Work(t), labtest.Pose(t, lab, knobs)
		next, err := here.Act(w, "a", st)
		if err != nil || next.Lab() != momentum.Lab {
			t.Fatalf("%s: %v in %s", knobs, err, next.Lab().Name)
		}
		there, _ := next.Scenario.Pose()
		j, ts := there.Value(w, "J"), there.Value(w, "settling_time")
		if want := here.Value(w, "J_best"); math.Abs(j/want-1) > 1e-12 || ts > st.Scenario.Number("ts")*(1+1e-12) {
			t.Errorf("%s: J = %v, want %v, in %v", knobs, j, want, ts)
		}
	}
}

func TestTheMomentumLabsMethodAndAPinnedOneArePoints(t *testing.T) {
	st, _ := model.Open(labtest.Scenario(t, momentum.Lab, "n=3 method=nesterov")).TogglePin()
	st = st.With(st.Scenario.With("method", model.Text("triple-momentum"))).Switch(lab)
	problem, _ := st.Scenario.Pose()
	f := problem.Figure(labtest.Work(t), "front", small, st.Pinned())
	for name, method := range map[string]string{"momentum lab": "triple-momentum", st.Pinned()[0].Name + " momentum lab": "nesterov"} {
		at := slices.IndexFunc(f.Series, func(s figure.Series) bool { return s.Name == name })
		if want := labtest.Value(t, momentum.Lab, "n=3 method="+method, "J"); at < 0 || f.Series[at].Y[0] != want {
			t.Errorf("no point %q at J = %v", name, want)
		}
	}
}

func TestATimeThatIsTooShortNamesTheFastest(t *testing.T) {
	for knobs, least := range map[string]string{"ts=2.9": "3", "ts=12 restrict=gradient": "13", "kappa=49 ts=5 margin=3": "7.5"} {
		if _, err := labtest.Parse(t, lab, knobs); !model.IsBadInput(err) || !strings.Contains(err.Error(), least) {
			t.Errorf("%s: got %v", knobs, err)
		}
	}
}

func TestThePyTorchArgumentsOnScreenKeepTheRate(t *testing.T) {
	for restrict, nesterov := range map[string]string{"heavy-ball": "False", "nesterov": "True"} {
		stats := labtest.Pose(t, lab, "kappa=1e8 ts=2e4 n=3 restrict="+restrict).Figure(labtest.Work(t), "design", small, nil).Stats
		typed := "kappa=1e8 method=" + restrict + " alpha=" + stats[0].Shown() + " beta=" + stats[1].Shown()
		if ts := labtest.Value(t, momentum.Lab, typed, "settling_time"); !(ts <= 1.01*2e4) || stats[2].Shown() != nesterov {
			t.Errorf("%s settles in %v, with nesterov %s", typed, ts, stats[2].Shown())
		}
	}
}

func TestANegativeLookAheadIsDrawnByItsSize(t *testing.T) {
	f := labtest.Large(t, lab, "", "parameters")
	size := slices.Max(labtest.Series(t, f, "−γ").Y)
	if gamma := labtest.Value(t, lab, "", "gamma"); !(gamma < 0 && -gamma <= size && f.Y.Min < size && size < f.Y.Max) {
		t.Errorf("γ is %v, and its curve reaches %v on an axis from %v to %v", gamma, size, f.Y.Min, f.Y.Max)
	}
}

func TestALargePaneWritesTheWholeCall(t *testing.T) {
	const knobs = "restrict=nesterov n=3 noise=gradient"
	var call string
	for _, row := range labtest.Large(t, lab, knobs, "design").Table {
		call += row.Cells[0]
	}
	for argument, value := range map[string]string{"lr=": "alpha", "momentum=": "beta"} {
		if want := argument + figure.Exact(labtest.Value(t, lab, knobs, value)) + ","; !strings.Contains(call, want) {
			t.Errorf("%q lacks %s", call, want)
		}
	}
}

func TestTheSearchsLastDigitsAreNotShownAsMomentum(t *testing.T) {
	if beta := labtest.Large(t, lab, "kappa=1", "design").Stats[1]; beta.Shown() != "0" {
		t.Errorf("%s is shown as %s", beta.Label, beta.Shown())
	}
}

func TestPyTorchArgumentsAreOfferedForFullBatchesOnly(t *testing.T) {
	f := labtest.Large(t, lab, "restrict=heavy-ball n=3 noise=gradient", "design")
	if !strings.Contains(f.Stats[0].Label, "full-batch") || !strings.Contains(f.Table[0].Cells[0], "full batches only") {
		t.Errorf("the pane shows %q and %q", f.Stats[0].Label, f.Table[0].Cells)
	}
}

func TestAFamilyThatTheBestDesignsHideIsNotDrawn(t *testing.T) {
	for knobs, want := range map[string]bool{"restrict=any": true, "restrict=nesterov": false} {
		for _, name := range []string{"front", "design"} {
			f := labtest.Pose(t, lab, knobs).Figure(labtest.Work(t), name, small, nil)
			if drawn := slices.ContainsFunc(f.Series, func(s figure.Series) bool { return s.Name == nesterovs.Name }); drawn != want {
				t.Errorf("%s, %s: the Nesterov family is drawn: %v, want %v", knobs, name, drawn, want)
			}
		}
	}
}
