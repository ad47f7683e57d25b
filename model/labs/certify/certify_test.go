package certify

import (
	"math"
	"slices"
	"strings"
	"testing"

	"rhoscope/dynamics/certify"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/labtest"
)

func TestEveryFigureAtTheEndsOfTheKnobs(t *testing.T) {
	labtest.Long(t)
	for _, knobs := range []string{
		"", "method=heavy-ball kappa=1 L=1e30", "method=triple-momentum kappa=1e12 L=1e-30 sigma=0 x0=0",
		"method=heavy-ball x0=1e6 x1=-1e6", "alpha=1e60 beta=1e308 gamma=-1e308", "method=custom alpha=1e-60",
	} {
		labtest.DrawAll(t, Lab, knobs)
	}
}

func TestSentenceTellsNoCertificateFromDivergence(t *testing.T) {
	for _, test := range []struct {
		knobs, want string
		alarm       bool
	}{
		{"", "at most 1.07× the worst quadratic's noise. The thesis's Lemma 2.2 allows 1.61×", false},
		{"kappa=1", "single quadratic", false},
		{"method=gradient", "no function is worse", false},
		{"alpha=0.1 beta=0.9 gamma=0", "no function is worse", false},
		{"method=triple-momentum", "lemmas give no bound", false},
		{"method=triple-momentum memory=0", "Raise memory", false},
		{"method=heavy-ball", "repeats 3 steps for ever", true},
		{"kappa=1e9 alpha=1e-8 beta=0.9999999999 gamma=0", "may or may not", false},
		{"alpha=1e-40 gamma=0", "too near the edge", false},
		{"alpha=3", "nothing to certify", true},
	} {
		if got, alarm := labtest.Pose(t, Lab, test.knobs).Sentence(labtest.Work(t)); !strings.Contains(got, test.want) || alarm != test.alarm {
			t.Errorf("%s: got %q, %v", test.knobs, got, alarm)
		}
	}
}

func TestRunOnAQuadraticSideMatchesItsClosedForm(t *testing.T) {
	// Left of its minimum one-sided has curvature m, where this method has the double root 0.8.
	want := 0.0
	for step := range 20 {
		want = max(want, float64(step)*math.Pow(0.8, float64(step-1)))
	}
	if got := labtest.Value(t, Lab, "x0=0 x1=-1", "run_peak"); math.Abs(got-want) > 1e-12 {
		t.Errorf("the peak is %g, want %g", got, want)
	}
	if end := labtest.Value(t, Lab, "", "run_end"); end > 1e-3 {
		t.Errorf("a certified run ends at %g", end)
	}
}

func TestSimulatedNoiseIsThatOfTheOnlyQuadraticWhenKappaIsOne(t *testing.T) {
	const knobs = "kappa=1 alpha=0.1 beta=0.5 n=1000 noise=gradient sigma=3"
	if got, want := labtest.Value(t, Lab, knobs, "J_simulated"), labtest.Value(t, Lab, knobs, "J_bound"); math.Abs(got/want-1) > 0.05 {
		t.Errorf("simulated %g, exact %g", got, want)
	}
}

func TestMapAgreesWithTheValuesWhereTheMarkIsDragged(t *testing.T) {
	w := labtest.Work(t)
	for _, knobs := range []string{"method=heavy-ball kappa=100", "alpha=1 beta=0 gamma=-0.25 memory=1"} {
		p := labtest.Pose(t, Lab, knobs)
		f := p.Figure(w, "map", model.Request{Resolution: 20}, nil)
		for i, cell := range f.Field.Values {
			step, beta := f.Field.Centre(i)
			there, err := p.Drag("map", "method", step, beta).Pose()
			if err != nil {
				t.Fatal(err)
			}
			want := certify.Open
			switch converges := there.Value(w, "converges"); {
			case converges == 1:
				want = certify.Proved
			case there.Value(w, "cycle_period") > 0 && converges == 0:
				want = certify.Cycles
			case converges == 0:
				want = certify.Diverges
			}
			if cell != float64(want) {
				t.Errorf("%s at (%g, %g): the map says %g, the values %d", knobs, step, beta, cell, want)
			}
		}
		if !f.Clickable || !slices.Contains(f.Field.Values, float64(certify.Cycles)) || !slices.Contains(f.Field.Values, float64(certify.Diverges)) {
			t.Errorf("%s: the map lacks a class, or takes no clicks", knobs)
		}
	}
}

func TestAPagesMapFindsTheEdgeOfStabilityWithinItsCells(t *testing.T) {
	field := labtest.Pose(t, Lab, "kappa=100").Figure(labtest.Work(t), "map", model.PageRequest, nil).Field
	width, edges := field.X.Max/float64(field.Cols), 0
	for _, b := range field.Borders {
		if step, beta := field.Centre(b.From); b.To == b.From+1 && beta > 0 && beta < 1 {
			edges++
			if got, want := step+b.Share*width, (2+2*beta)/(1+2*beta); math.Abs(got-want) > width/25 {
				t.Errorf("at β = %g the edge is at %g, want %g", beta, got, want)
			}
		}
	}
	if edges < field.Rows/2 {
		t.Errorf("only %d borders", edges)
	}
}

func TestTheCycleBreaksAsMomentumFalls(t *testing.T) {
	last := func(knobs string) (distance float64, program string) {
		f := labtest.Large(t, Lab, knobs, "cycle")
		run := labtest.Series(t, f, "run")
		return math.Hypot(run.X[len(run.X)-1], run.Y[len(run.Y)-1]), f.Program
	}
	if distance, program := last("method=heavy-ball"); distance < 1 || program == "" {
		t.Errorf("the trapped run ends %g from the minimum, with the program %q", distance, program)
	}
	if distance, program := last("alpha=1.9 beta=0.2 gamma=0"); distance > 1e-3 || program != "" {
		t.Errorf("the free run ends %g from the minimum, with the program %q", distance, program)
	}
}

func TestACycleIsDrawnOnceRound(t *testing.T) {
	run := labtest.Series(t, labtest.Large(t, Lab, "method=heavy-ball", "cycle"), "run")
	if len(run.X) != 4 || math.Hypot(run.X[3]-run.X[0], run.Y[3]-run.Y[0]) > 1e-12 {
		t.Errorf("the run is %v, %v", run.X, run.Y)
	}
}

func BenchmarkMap(b *testing.B) {
	kappa, window := 100.0, figure.Figure{X: figure.Axis{Max: 4}, Y: figure.Axis{Min: -0.5, Max: 1.1}}.Window()
	for b.Loop() {
		kappa++ // past the cache
		mappedPlane.Get(labtest.Work(b), plane{kappa: kappa, window: window, memory: certify.DefaultMemory, cols: 160, rows: 80})
	}
}

func TestWhatIsProvedLiesAboveTheRun(t *testing.T) {
	for _, knobs := range []string{"n=2", "x0=0 x1=2 objective=log-cosh", "method=gradient objective=cycle", "kappa=1e5"} {
		for name, pair := range map[string][2]string{"run": {"run", "proved slope"}, "certificate": {"Σ x² still to come", "V along the run"}} {
			f := labtest.Large(t, Lab, knobs, name)
			below, above := labtest.Series(t, f, pair[0]), labtest.Series(t, f, pair[1])
			for i, y := range below.Y {
				if y >= max(f.Y.Min, 1e-9*f.Y.Max) && !(y <= above.Y[i]*(1+1e-9)) {
					t.Fatalf("%s: at t = %v, %s is %v and %s only %v", knobs, below.X[i], pair[0], y, pair[1], above.Y[i])
				}
			}
		}
	}
}

func TestOneQuadraticHasItsOwnRate(t *testing.T) {
	if rate := labtest.Value(t, Lab, "kappa=1", "rate_bound"); rate != 0 {
		t.Errorf("a step that lands on the minimum has the proved rate %v", rate)
	}
}

func beside(t *testing.T, name, own, pinned string) figure.Figure {
	pin := model.Pin{Name: "pin", Problem: labtest.Pose(t, Lab, pinned)}
	return labtest.Pose(t, Lab, own).Figure(labtest.Work(t), name, model.Request{Resolution: 20}, []model.Pin{pin})
}

func TestAPinFromAnotherMapHasItsOwnVerdict(t *testing.T) {
	for pinned, want := range map[string]string{
		"method=gradient":             "proved at γ = 0", // its place diverges on this map
		"method=heavy-ball kappa=100": "cycles at κ = 100, γ = 0",
		"method=nesterov":             "",
	} {
		got := ""
		for _, label := range beside(t, "map", "", pinned).Labels {
			if label.Role == figure.Ghost {
				got = label.Text
			}
		}
		if got != want {
			t.Errorf("%s is labelled %q, want %q", pinned, got, want)
		}
	}
}

// What is left blank would look proved.
func TestTheMapFillsAnAxisThatAPinWidens(t *testing.T) {
	if f := beside(t, "map", "", "method=heavy-ball"); f.X.Max != 4 || f.Field.X.Max != 4 {
		t.Errorf("the axis ends at %g, and the shades at %g", f.X.Max, f.Field.X.Max)
	}
}

func TestAPinBeyondTheMapIsNotMovedOntoIt(t *testing.T) {
	series := beside(t, "map", "method=gradient", "alpha=0.1 beta=-0.8 gamma=0").Series
	if ghost := series[slices.IndexFunc(series, func(s figure.Series) bool { return s.GhostOf != "" })]; ghost.Y[0] != -0.8 {
		t.Errorf("the pin is at β = %g", ghost.Y[0])
	}
}

func TestAPinShowsItsTightBoundInTheSmallestPane(t *testing.T) {
	for _, pinned := range []string{"method=triple-momentum kappa=100", "method=gradient kappa=100", "kappa=100"} {
		f, want := beside(t, "bounds", "", pinned).Within(figure.Essential), labtest.Value(t, Lab, pinned, "J_tight")
		ghosts := slices.DeleteFunc(f.Series, func(s figure.Series) bool { return s.GhostOf == "" })
		if len(ghosts) != 2 || ghosts[0].Name != "pin tight" || slices.ContainsFunc(ghosts[0].Y, math.IsNaN) || ghosts[1].Y[0] != want {
			t.Errorf("%s, with J_tight %g, has the ghosts %+v", pinned, want, ghosts)
		}
	}
}

func TestExactBoundsAreShownAsTheyAre(t *testing.T) {
	for _, row := range labtest.Large(t, Lab, "kappa=1", "certificate").Table[1:4] {
		if row.Cells[1] != row.Cells[2] {
			t.Errorf("on one quadratic the bound and the truth differ: %q", row.Cells)
		}
	}
}
