// Package labtest helps the labs' tests to pose scenarios, written as "kappa=100 method=nesterov".
package labtest

import (
	"slices"
	"strings"
	"testing"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

// Long skips the test with -short, which is for the race detector.
func Long(t testing.TB) {
	if testing.Short() {
		t.Skip("too long for -short")
	}
}

// Work waits for every task until the test ends.
func Work(t testing.TB) *task.Work { return task.Alone().Work(t.Context(), nil) }

// Parse sets the knobs by the command line's rules.
func Parse(t testing.TB, lab *model.Lab, knobs string) (model.Scenario, error) {
	var assignments []model.Assignment
	for field := range strings.FieldsSeq(knobs) {
		knob, text, _ := strings.Cut(field, "=")
		assignments = append(assignments, model.Assignment{Knob: knob, Text: text})
	}
	return lab.Default().Parse(Work(t), assignments...)
}

// Scenario is Parse for knobs that must be valid.
func Scenario(t testing.TB, lab *model.Lab, knobs string) model.Scenario {
	t.Helper()
	s, err := Parse(t, lab, knobs)
	if err != nil {
		t.Fatalf("%s: %v", knobs, err)
	}
	return s
}

// Pose is the problem of a scenario, which must be valid.
func Pose(t testing.TB, lab *model.Lab, knobs string) model.Problem {
	t.Helper()
	problem, _ := Scenario(t, lab, knobs).Pose() // Parse has posed it
	return problem
}

// Value is one value of a scenario.
func Value(t testing.TB, lab *model.Lab, knobs, name string) float64 {
	t.Helper()
	return Pose(t, lab, knobs).Value(Work(t), name)
}

// Sizes are a coarse and a fine resolution, at the end of the run.
var Sizes = [2]model.Request{{Resolution: 76, Playhead: model.End}, {Resolution: 200, Playhead: model.End}}

// Large is a figure of a scenario at the fine resolution.
func Large(t testing.TB, lab *model.Lab, knobs, name string) figure.Figure {
	t.Helper()
	return Pose(t, lab, knobs).Figure(Work(t), name, Sizes[1], nil)
}

// Series is the figure's series of that name, which must be there.
func Series(t testing.TB, f figure.Figure, name string) figure.Series {
	t.Helper()
	at := slices.IndexFunc(f.Series, func(s figure.Series) bool { return s.Name == name })
	if at < 0 {
		t.Fatalf("%q has no series %q", f.Title, name)
	}
	return f.Series[at]
}

// DrawAll draws every figure of a scenario coarsely and finely. It fails the test on an error, on a
// figure with nothing in it, and on a number that is not fit to be read.
func DrawAll(t testing.TB, lab *model.Lab, knobs string) {
	t.Helper()
	DrawScenario(t, Scenario(t, lab, knobs))
}

// DrawScenario is DrawAll for a scenario that has been posed before.
func DrawScenario(t testing.TB, s model.Scenario) {
	t.Helper()
	problem, _ := s.Pose()
	lab, knobs, w := s.Lab(), s.Caption(), Work(t)
	sentence, _ := problem.Sentence(w)
	texts := []string{sentence}
	for _, name := range lab.FigureNames() {
		for _, r := range Sizes {
			f := problem.Figure(w, name, r, nil)
			if len(f.Series)+len(f.Bars)+len(f.Table)+len(f.Notice) == 0 && f.Field == nil {
				t.Errorf("%s: %s is empty", knobs, name)
			}
			texts = append(texts, f.Title, f.Notice)
			for _, stat := range f.Stats {
				texts = append(texts, stat.Label+" "+stat.Shown()+" "+stat.Note)
			}
			for _, bar := range f.Bars {
				texts = append(texts, bar.Label+" "+bar.Shown()+" "+bar.Note)
			}
		}
	}
	for _, text := range texts {
		if strings.Contains(text, "NaN") || strings.Contains(text, "Inf") || strings.Contains(text, "%!") {
			t.Errorf("%s: the screen would say %q", knobs, text)
		}
	}
	if w.Err() != nil {
		t.Errorf("%s: %v", knobs, w.Err())
	}
}
