package labs_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"rhoscope/model"
	"rhoscope/model/labs"
	"rhoscope/model/parts/labtest"
)

// withFile loads a text for a knob once, and sets it in any lab that has the knob.
func withFile(t *testing.T, knob, text string) func(*model.Lab) (model.Scenario, error) {
	var data model.Data
	return func(lab *model.Lab) (s model.Scenario, err error) {
		if data == nil {
			if data, err = lab.Knob(knob).Load(t.Context(), "file", strings.NewReader(text), nil); err != nil {
				t.Fatal(err)
			}
		}
		assignments := []model.Assignment{{Knob: knob, Text: "file", Data: data}}
		if lab.Knob("runs") != nil && lab.Knob("steps") != nil {
			assignments = append(assignments, model.Assignment{Knob: "runs", Text: "4"}, model.Assignment{Knob: "steps", Text: "20"})
		}
		return lab.Default().Parse(labtest.Work(t), assignments...)
	}
}

func labsWith(knob string) []*model.Lab {
	return slices.DeleteFunc(slices.Clone(labs.All), func(lab *model.Lab) bool { return lab.Knob(knob) == nil })
}

// agree compares every usual value of two scenarios, allowing for the first one's errors. It returns those that have one.
func agree(t *testing.T, got, want model.Scenario, within float64) (estimates []string) {
	w := labtest.Work(t)
	gotProblem, _ := got.Pose()
	wantProblem, _ := want.Pose()
	for _, v := range got.Lab().Values {
		if v.OnRequest || v.Kind == model.Matrix || v.Sampled && got.Estimated() {
			continue
		}
		x, y, stderr := gotProblem.Value(w, v.Name), wantProblem.Value(w, v.Name), got.ErrorOf(w, v.Name)
		if !(math.Abs(x-y) <= 5*stderr+within*math.Abs(y)) && fmt.Sprint(x) != fmt.Sprint(y) {
			t.Errorf("%s: %s is %v ± %v, want %v", got.Lab().Name, v.Name, x, stderr, y)
		}
		if stderr > 0 {
			estimates = append(estimates, v.Name)
		}
	}
	return estimates
}

func TestCountsAreAListWrittenShort(t *testing.T) {
	table := withFile(t, "hessian", "count,eigenvalue\n3,0.5\n2,0\n1,9\n0,20\n4,2\n")
	list := withFile(t, "hessian", "0.5 0.5 0.5 0 0 9 2 2 2 2\n")
	for _, lab := range labsWith("hessian") {
		got, err := table(lab)
		if err != nil {
			t.Fatal(err)
		}
		want, _ := list(lab)
		agree(t, got, want, 1e-6)
		labtest.DrawScenario(t, got)
	}
}

func TestADensityGivesJAndWithholdsWhatNeedsN(t *testing.T) {
	density := withFile(t, "hessian", "eigenvalue,weight\n1,0.25\n2,0.5\n3,0.25\n")
	for _, lab := range labsWith("hessian") {
		s, err := density(lab)
		want, takes := map[string]float64{"momentum": 0.5*4/3 + 0.5, "flow": 0.25*1.5 + 0.5*0.75 + 0.25*0.5}[lab.Name]
		if !takes {
			if !model.IsBadInput(err) || !strings.Contains(err.Error(), "whole counts") {
				t.Errorf("%s: got %v", lab.Name, err)
			}
			continue
		}
		if lab.Name == "flow" {
			s = s.With("method", model.Text("gradient"))
		}
		problem, _ := s.Pose()
		if j, most := problem.Value(labtest.Work(t), "J"), problem.Value(labtest.Work(t), "J_max"); math.Abs(j-want) > 1e-12 || !math.IsNaN(most) || lab.Value("J_max").Unfit.In(s) == "" {
			t.Errorf("%s: J is %v, want %v; J_max is %v", lab.Name, j, want, most)
		}
		labtest.DrawScenario(t, s)
	}
}

func TestEveryLabIsRightOnAnEstimate(t *testing.T) {
	labtest.Long(t)
	const dim, side, nodes = 4, 10, 10_000
	var edges, matrix, list strings.Builder
	fmt.Fprintln(&matrix, "%%MatrixMarket matrix coordinate real symmetric\n", nodes, nodes, (dim+1)*nodes)
	for i := range nodes {
		lambda := 0.5
		for stride := 1; stride < nodes; stride *= side {
			along := i / stride % side
			next := i + stride*((along+1)%side-along)
			lambda += 2 - 2*math.Cos(2*math.Pi*float64(along)/side)
			fmt.Fprintln(&edges, i, next)
			fmt.Fprintln(&matrix, i+1, next+1, -1)
		}
		fmt.Fprintln(&matrix, i+1, i+1, 2*dim+0.5)
		fmt.Fprintln(&list, lambda)
	}
	named := func(lab *model.Lab) (model.Scenario, error) { return labtest.Parse(t, lab, "graph=torus d=4 side=10") }
	for knob, pair := range map[string][2]func(*model.Lab) (model.Scenario, error){
		"edges":   {withFile(t, "edges", edges.String()), named},
		"hessian": {withFile(t, "hessian", matrix.String()), withFile(t, "hessian", list.String())},
	} {
		for _, lab := range labsWith(knob) {
			got, err := pair[0](lab)
			if err != nil || !got.Estimated() {
				t.Fatalf("%s: no estimate, and the error %v", lab.Name, err)
			}
			want, _ := pair[1](lab)
			estimates := agree(t, got, want, 1e-5)
			if slices.Contains(estimates, "kappa") || lab.Value("J") != nil && lab.Name != "certify" && lab.Name != "tradeoff" && !slices.Contains(estimates, "J") {
				t.Errorf("%s gives errors to %v", lab.Name, estimates)
			}
			problem, _ := got.Pose()
			if text, _ := problem.Sentence(labtest.Work(t)); strings.Contains(text, "J = ") {
				t.Errorf("%s gives J as exact: %s", lab.Name, text)
			}
			if lab.Name != "certify" && lab.Name != "tradeoff" { // whose curves take long, and are made from a summary of any spectrum
				labtest.DrawScenario(t, got)
			}
		}
	}
}
