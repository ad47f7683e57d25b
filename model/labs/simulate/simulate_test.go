package simulate

import (
	"math"
	"slices"
	"strings"
	"testing"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/labtest"
)

func TestEveryFigureAtTheEndsOfTheKnobs(t *testing.T) {
	for _, knobs := range []string{
		"runs=10", "sigma=0", "steps=1 runs=1", "steps=2 runs=2 x0=-1e30", "kappa=1 runs=2 sigma=0 x0=1", "alpha=1e60 runs=2", "beta=1 runs=2",
		"beta=1e308 gamma=-1e308 runs=2", "kappa=1e12 L=1e-30 sigma=1e30 noise=gradient method=heavy-ball runs=2", "n=3000 steps=5 runs=2",
		"objective=log-cosh runs=2", "objective=one-sided alpha=50 runs=2", "objective=cycle method=heavy-ball sigma=0 x0=3.3 runs=1",
	} {
		labtest.DrawAll(t, Lab, knobs)
	}
}

func TestThePanesShowTheNumbersThatEvalPrints(t *testing.T) {
	problem, w := labtest.Pose(t, Lab, "method=nesterov steps=1500 runs=5 x0=2"), labtest.Work(t)
	stats := problem.Figure(w, "variance", model.Request{Resolution: 76, Playhead: model.End}, nil).Stats
	for i, name := range []string{"J_simulated", "J_predicted", "J"} {
		if want := problem.Value(w, name); stats[i].Value != want {
			t.Errorf("%s is %v on screen and %v in eval", name, stats[i].Value, want)
		}
	}
}

func TestThePlayheadHidesWhatIsStillToCome(t *testing.T) {
	problem, w := labtest.Pose(t, Lab, "runs=5"), labtest.Work(t)
	for name, series := range map[string]string{"variance": "runs", "path": "along m", "distance": "Nesterov", "rivals": "gradient"} {
		f := problem.Figure(w, name, model.Request{Resolution: 76, Playhead: 17}, nil)
		if at := slices.IndexFunc(f.Series, func(s figure.Series) bool { return s.Name == series }); at < 0 || slices.Max(f.Series[at].X) != 17 {
			t.Errorf("%s in %s does not end at step 17", series, name)
		}
	}
}

func TestAPathAtRestShowsItsStartAndItsOvershoot(t *testing.T) {
	for _, steps := range []string{"60", "500", "1e5"} {
		f := labtest.Pose(t, Lab, "method=heavy-ball sigma=0 x0=1 runs=1 steps="+steps).Figure(labtest.Work(t), "path", labtest.Sizes[0], nil)
		steep := labtest.Series(t, f, "along L")
		if f.X.Min != 0 || steep.X[0] != 1 || steep.Y[0] != 1 {
			t.Errorf("of %s steps, it starts at step %v with %v", steps, steep.X[0], steep.Y[0])
		}
		if farthest := max(slices.Max(steep.Y), -slices.Min(steep.Y)); !(farthest > 1.5 && farthest <= f.Y.Max) {
			t.Errorf("of %s steps, it reaches %v on an axis up to %v", steps, farthest, f.Y.Max)
		}
	}
}

func TestADivergingRunStopsAndSaysSo(t *testing.T) {
	for _, objective := range []string{"quadratic", "cycle"} {
		problem, w := labtest.Pose(t, Lab, "alpha=2.5 steps=1e8 objective="+objective), labtest.Work(t)
		text, alarm := problem.Sentence(w)
		if at := problem.Value(w, "diverged_at"); !alarm || !(at < 200) || !strings.Contains(text, "step "+figure.Exact(at)) {
			t.Errorf("%s: stopped at %v: %s", objective, at, text)
		}
		if j := problem.Value(w, "J_simulated"); !math.IsNaN(j) || problem.Timeline(w).Steps > 200 {
			t.Errorf("%s: J_simulated is %v, on a timeline of %d steps", objective, j, problem.Timeline(w).Steps)
		}
	}
}

func TestOnlyATrappedMethodHasAPeriod(t *testing.T) {
	for knobs, want := range map[string]float64{"method=heavy-ball x0=3.3": 3, "method=heavy-ball x0=3": 0, "method=nesterov x0=3.3": 0, "kappa=1e12 x0=0.1": 0} {
		if got := labtest.Value(t, Lab, "objective=cycle "+knobs, "period"); got != want {
			t.Errorf("%s: period %v, want %v", knobs, got, want)
		}
	}
}

func TestTheLimitIsOnTheProduct(t *testing.T) {
	if _, err := labtest.Parse(t, Lab, "steps=1e6 runs=1e3 n=1000"); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if _, err := labtest.Parse(t, Lab, "steps=1e6 runs=1e3 n=1001"); !model.IsBadInput(err) || !strings.Contains(err.Error(), "1e12") {
		t.Errorf("past the limit: %v", err)
	}
}

func TestTheRacesBarsCountStepsUpToTheFinish(t *testing.T) {
	problem, w := labtest.Pose(t, Lab, "sigma=0 x0=1 runs=1"), labtest.Work(t)
	// Both ends of gradient descent shrink by ρ = 12/13 a step, from x₁ = x₀.
	finish := math.Ceil(math.Log(finishLine) / math.Log(12.0/13))
	for playhead, want := range map[int]float64{5: 5, model.End: finish} {
		bars := problem.Figure(w, "race", model.Request{Resolution: 76, Playhead: playhead}, nil).Bars
		if got := bars[len(bars)-1]; math.Abs(got.Value-want) > 1 || playhead == 5 && got.Text != figure.Waiting {
			t.Errorf("at step %d the bar is %+v, want %v", playhead, got, want)
		}
	}
}
