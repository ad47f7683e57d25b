package sweep_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"rhoscope/internal/sweep"
	"rhoscope/model"
	"rhoscope/model/task"
)

// root fails at 13, and at 14 waits until it is cancelled.
var root = task.Task[float64, float64]{Run: func(job *task.Job[float64], x float64) (float64, error) {
	switch x {
	case 13:
		return 0, errors.New("unlucky")
	case 14:
		<-job.Done()
	}
	return x, nil
}}

var lab = model.Define(model.Spec[model.Scenario]{
	Name: "toy", FirstKnob: model.NumberKnob("x"),
	Knobs: []*model.Knob{
		{Name: "x", Min: -1e6, Max: 1e6},
		{Name: "n", Kind: model.Integer, Default: model.Number(1), Min: 1, Max: 1000},
		{Name: "side", Kind: model.Choice, Default: model.Text("both"), Choices: []model.Option{{Name: "both"}, {Name: "right"}}},
	},
	Pose: func(s model.Scenario) (model.Scenario, error) {
		if s.Text("side") == "right" && s.Number("x") < 0 {
			return s, model.Impossible("x", "is on the left")
		}
		return s, nil
	},
	Values: []model.Value[model.Scenario]{
		{Name: "x", Of: func(_ *task.Work, s model.Scenario) float64 { return s.Number("x") }},
		{Name: "ratio", Of: func(_ *task.Work, s model.Scenario) float64 { return s.Number("n") / s.Number("x") }},
		{Name: "slow", OnRequest: true, Of: func(w *task.Work, s model.Scenario) float64 { x, _ := root.Get(w, s.Number("x")); return x }},
		{Name: "M", Kind: model.Matrix},
	},
})

// run takes over, values and fixed knobs as words, with a bar between the three.
func run(ctx context.Context, w io.Writer, words string) (sweep.Skipped, error) {
	parts := strings.Split(words+"||", "|")
	var fixed []model.Assignment
	for _, word := range strings.Fields(parts[2]) {
		knob, text, _ := strings.Cut(word, "=")
		fixed = append(fixed, model.Assignment{Knob: knob, Text: text})
	}
	s, err := sweep.New(task.Alone().Work(ctx, nil), lab, fixed, strings.Fields(parts[0]), strings.Fields(parts[1]))
	if err != nil {
		return sweep.Skipped{}, err
	}
	return s.Write(ctx, w, nil)
}

func TestTables(t *testing.T) {
	for words, want := range map[string]string{
		"x=-1:1:3":                 "x,ratio -1,-1 0, 1,1",
		"x=-0.1:0.4:6|x":           "x,x -0.1,-0.1 0,0 0.1,0.1 0.2,0.2 0.3,0.3 0.4,0.4",
		"x=1e4:1e-2:4:log":         "x,ratio 10000,0.0001 100,0.01 1,1 0.01,100",
		"n=1:10:3:log|x|x=2*n":     "n,x 1,2 3,6 10,20",
		"x=n:2*n:2||n=4":           "x,ratio 4,1 8,0.5",
		"x=0.3:0.3:3:log|x":        "x,x 0.3,0.3 0.3,0.3 0.3,0.3",
		"x=5:9:1":                  "x,ratio 5,0.2",
		"side=both,right x=-1,2e0": "side,x,ratio both,-1,-1 both,2,0.5 right,-1, right,2,0.5",
	} {
		var out strings.Builder
		skipped, err := run(t.Context(), &out, words)
		if got := strings.Join(strings.Fields(out.String()), " "); got != want || err != nil || skipped.Count != strings.Count(words, "right") {
			t.Errorf("%s: got %s, %v, %v; want %s", words, got, skipped, err, want)
		}
	}
}

func TestRefusedBeforeAnyOutput(t *testing.T) {
	for words, want := range map[string]string{
		"":                        "give it once",
		"x=1:2":                   "must read",
		"x=1:2:3:lin":             "must read",
		"sid=1:2:3":               "did you mean side?",
		"side=1:2:3":              "list its choices",
		"side=both,righ":          "did you mean right?",
		"x=1,nan":                 "not a finite number",
		"x=1:inf:3":               "finite",
		"x=0:1:3:log":             "positive",
		"x=1:2:0":                 "count",
		"x=1:2:99999 n=1:2:99999": "too large",
		"x=1:2:3 n=1:2000:3":      "n: must be",
		"n=1,0,2":                 "n: must be",
		"n=1,2.5,3 x=1:2:3":       "n: must be",
		"x=1:2:3 x=1:2:3":         "set twice",
		"x=1:2:3||x=1":            "set twice",
		"x=1:2:3|M":               "not a single number",
		"x=1:2:3|ration":          "did you mean ratio?",
	} {
		var out strings.Builder
		if _, err := run(t.Context(), &out, words); !model.IsBadInput(err) || !strings.Contains(err.Error(), want) || out.Len() > 0 {
			t.Errorf("%s: got %v after %q; want %s", words, err, out.String(), want)
		}
	}
}

func TestOrderOfManyRows(t *testing.T) {
	var got, want strings.Builder
	want.WriteString("x,x\n")
	for i := range 9000 {
		fmt.Fprintf(&want, "%d,%d\n", i, i)
	}
	if _, err := run(t.Context(), &got, "x=0:8999:9000|x"); err != nil || got.String() != want.String() {
		t.Errorf("the rows are out of order, or %v", err)
	}
}

func TestAFailureEndsTheTableAndTheWork(t *testing.T) {
	var out strings.Builder
	_, err := run(t.Context(), &out, "x=11:20:10|slow")
	if out.String() != "x,slow\n11,11\n12,12\n" || err == nil || err.Error() != "at --x 13: unlucky" {
		t.Errorf("got %q, %v", out.String(), err)
	}
}

type writerFunc func(p []byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestRowsComeOutWhileLaterOnesRun(t *testing.T) {
	gone := errors.New("the reader has gone")
	_, err := run(t.Context(), writerFunc(func(p []byte) (int, error) {
		if string(p) == "15,15\n" {
			return 0, gone
		}
		return len(p), nil
	}), "x=15,14|slow")
	if !errors.Is(err, gone) {
		t.Errorf("got %v", err)
	}
}
