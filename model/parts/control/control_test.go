package control_test

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"rhoscope/model"
	"rhoscope/model/datafile"
	"rhoscope/model/labs/lqg"
	"rhoscope/model/labs/lqr"
	"rhoscope/model/task"
)

// pose takes settings as "knob=value"; a plant that starts with a brace is the text of a file.
func pose(t *testing.T, lab *model.Lab, settings string) (model.Problem, *task.Work) {
	t.Helper()
	var assignments []model.Assignment
	for setting := range strings.FieldsSeq(settings) {
		knob, text, _ := strings.Cut(setting, "=")
		a := model.Assignment{Knob: knob, Text: text}
		if strings.HasPrefix(text, "{") {
			data, err := datafile.ReadPlant(t.Context(), "plant.json", strings.NewReader(text))
			if err != nil {
				t.Fatal(err)
			}
			a.Text, a.Data = "plant.json", data
		}
		assignments = append(assignments, a)
	}
	w := task.Alone().Work(t.Context(), nil)
	s, err := lab.Default().Parse(w, assignments...)
	if err != nil {
		t.Fatal(err)
	}
	p, _ := s.Pose()
	return p, w
}

// Each scenario must have every value and figure, and its sentence must say what happened.
func TestOddScenariosAreExplained(t *testing.T) {
	const small = "masses=2 trials=20 "
	for _, c := range []struct {
		lab            *model.Lab
		settings, want string
		alarm          bool
	}{
		{lqr.Lab, small, "the optimum of the Riccati equation", false},
		{lqr.Lab, small + "iterations=0", "Raise the iterations", false},
		{lqr.Lab, small + "step=0.001 iterations=100", "each further digit", false},
		{lqr.Lab, small + "step=1e30", "Iteration 1 leads to a loop whose cost is lost in round-off", true},
		{lqr.Lab, small + "algorithm=kleinman step=50", "left the stable set", true},
		{lqr.Lab, small + "algorithm=random-search radius=0.5", "With the radius 0.005 it gets further", false},
		{lqr.Lab, small + "plant=pendula step=0.01", "left the stable set", true},
		{lqr.Lab, small + "algorithm=random-search iterations=20", "from the costs of 160 roll-outs", false},
		{lqr.Lab, small + "algorithm=random-search radius=1e6 horizon=1e9", "overflowed", true},
		{lqr.Lab, small + "algorithm=random-search horizon=1e-9 radius=1e-12 samples=1", "stalled", false},
		{lqr.Lab, "plant=leaky masses=1 trials=1 algorithm=convex", "the optimum of the Riccati equation", false},
		{lqr.Lab, `trials=20 plant={"A":-1,"B":1,"Q":0}`, "nothing to learn", false},
		{lqr.Lab, `trials=20 plant={"A":[[-1,0],[0,-1]],"B":[[0,0],[0,0]]}`, "nothing to learn", false},
		{lqr.Lab, `trials=20 plant={"A":[[0,0],[0,0]],"B":[1,1],"time":"discrete"}`, "nothing to learn", false},
		{lqr.Lab, `trials=20 algorithm=flow plant={"A":[[1e9,1e9],[0,-1e9]],"B":[1e-3,1e9]}`, "Gradient flow", false},
		{lqr.Lab, `trials=20 step=0.5 iterations=1 plant={"A":-1,"B":1,"Q":1e-8}`, "has not converged", false},
		{lqg.Lab, "masses=2 start=origin", "The origin is a saddle", true},
		{lqg.Lab, "masses=2 step=1e-9 iterations=20", "still on the plateau", false},
		{lqg.Lab, "masses=5 entry=1e-30 iterations=100", "then escapes", false},
		{lqg.Lab, "masses=2 step=1e6", "left the stable set", true},
		{lqg.Lab, `iterations=20 plant={"A":[[0,1],[0,0]],"B":[0,1],"C":[1,0]}`, "not converged: after 20 iterations", false},
		{lqg.Lab, `plant={"A":-1,"B":1,"C":1,"W":0}`, "", false},
	} {
		t.Run(c.lab.Name+" "+c.settings, func(t *testing.T) {
			p, w := pose(t, c.lab, c.settings)
			if text, alarm := p.Sentence(w); !strings.Contains(text, c.want) || alarm != c.alarm || len([]rune(text)) > 155 {
				t.Errorf("got %q, %v", text, alarm)
			}
			for _, v := range c.lab.Values {
				if v.Kind == model.Matrix {
					p.Matrix(w, v.Name)
					continue
				}
				for _, arg := range []float64{1, -1, math.NaN(), math.Inf(1)} {
					p.Value(w, v.Name, []float64{arg, arg}[:len(v.Args)]...)
				}
			}
			for _, name := range c.lab.FigureNames() {
				for _, playhead := range []int{0, 1, model.End} {
					f := p.Figure(w, name, model.Request{Resolution: 120, Playhead: playhead}, []model.Pin{{Name: "itself", Problem: p}})
					if axes := fmt.Sprint(f.X, f.Y); strings.Contains(axes, "NaN") || strings.Contains(axes, "Inf") ||
						strings.HasSuffix(f.Notice, "…") || (len(f.Series) == 0 && f.Notice == "") {
						t.Errorf("%s at %d: axes %s, %d series, notice %q", name, playhead, axes, len(f.Series), f.Notice)
					}
				}
			}
			if w.Err() != nil {
				t.Error(w.Err())
			}
		})
	}
}

func TestAReplayShowsWhatAShorterRunEndsWith(t *testing.T) {
	long, w := pose(t, lqr.Lab, "masses=3 algorithm=random-search iterations=40")
	short, _ := pose(t, lqr.Lab, "masses=3 algorithm=random-search iterations=7")
	for _, name := range []string{"gap", "poles", "response", "landscape"} {
		replayed := long.Figure(w, name, model.Request{Resolution: 120, Playhead: 7}, nil)
		ended := short.Figure(w, name, model.Request{Resolution: 120, Playhead: model.End}, nil)
		if !reflect.DeepEqual(replayed.Stats, ended.Stats) {
			t.Errorf("%s: %v, but %v", name, replayed.Stats, ended.Stats)
		}
	}
}

func TestALongRunEndsWithItsLastGain(t *testing.T) {
	p, w := pose(t, lqr.Lab, "plant=leaky masses=1 step=1e-5 iterations=5003")
	K := p.Matrix(w, "K")[0][0]
	if got, want := p.Value(w, "cost_final"), (1+K*K)/(2*(1+K)); math.Abs(got-want) > 1e-14 {
		t.Fatalf("the final cost is %v, and that of the final gain %v", got, want)
	}
}

func TestThePrimerKnowsThePlantsTime(t *testing.T) {
	for settings, want := range map[string]string{"plant=pendula": "x(t+1)", `plant={"A":0.5,"B":1,"time":"discrete"}`: "x(t+1)", "plant=leaky": "dx/dt"} {
		if p, _ := pose(t, lqr.Lab, settings); !strings.Contains(p.Primer(), want) {
			t.Errorf("%s: %q", settings, p.Primer())
		}
	}
}
