package labs_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/figure/layout"
	"rhoscope/model/labs"
	"rhoscope/model/parts/labtest"
)

// pose keeps those of some knobs that the lab has, on top of ones that make it quick. It is nil if they do not go together.
func pose(t *testing.T, lab *model.Lab, knobs string) model.Problem {
	settings := map[string]string{}
	for field := range strings.FieldsSeq("runs=3 steps=200 masses=2 iterations=20 trials=20 side=5 " + knobs) {
		if name, _, _ := strings.Cut(field, "="); lab.Knob(name) != nil {
			settings[name] = field
		}
	}
	if lab.Name == "tradeoff" && settings["noise"] != "noise=minibatch" {
		delete(settings, "steps")
	}
	s, err := labtest.Parse(t, lab, strings.Join(slices.Sorted(maps.Values(settings)), " "))
	if err != nil {
		return nil
	}
	problem, _ := s.Pose() // Parse has posed it
	return problem
}

// said is a figure without what a resolution may refine: the inner points of its curves, the places
// of labels along them, and the cells of its field.
func said(f figure.Figure) string {
	var field figure.Field
	if f.Field != nil {
		field = figure.Field{Name: f.Field.Name, X: f.Field.X, Y: f.Field.Y, Shades: f.Field.Shades}
	}
	f.Field, f.Series, f.Labels = nil, slices.Clone(f.Series), slices.Clone(f.Labels)
	ends := func(values []float64) []float64 {
		return slices.Concat(values[:min(1, len(values))], values[max(0, len(values)-1):])
	}
	for i, s := range f.Series {
		f.Series[i].X, f.Series[i].Y, f.Series[i].Y2, f.Series[i].Extra = ends(s.X), ends(s.Y), ends(s.Y2), nil
	}
	for i := range f.Labels {
		f.Labels[i].X, f.Labels[i].Y = 0, 0
	}
	return fmt.Sprintf("%+v %+v", f, field)
}

func TestAFigureSaysTheSameAtEveryResolution(t *testing.T) {
	labtest.Long(t)
	for _, lab := range labs.All {
		for _, knobs := range []string{"", "method=heavy-ball kappa=1e4 n=300 x0=2 side=30", "method=nesterov noise=gradient runs=1", "beta=0.9 kappa=400", "beta=1", "noise=minibatch n=4 x0=1"} {
			problem, w := pose(t, lab, knobs), labtest.Work(t)
			for _, name := range lab.FigureNames() {
				if problem == nil {
					break
				}
				at := func(resolution int) string {
					return said(problem.Figure(w, name, model.Request{Resolution: resolution, Playhead: model.End}, nil))
				}
				coarse := at(50)
				for _, resolution := range []int{77, 130} {
					if fine := at(resolution); fine != coarse {
						t.Errorf("%s %s, %s: at 50 points\n%s\nand at %d\n%s", lab.Name, name, knobs, coarse, resolution, fine)
					}
				}
			}
		}
	}
}

// reachesRight reports whether a line goes on to the right edge of a figure.
func reachesRight(f figure.Figure, s figure.Series) bool {
	return (s.Kind == figure.Line || s.Kind == figure.Trace) && slices.ContainsFunc(s.X, func(x float64) bool { return f.X.Share(x) > 0.999 })
}

func TestCurvesGoOnWhenAPinWidensTheAxis(t *testing.T) {
	labtest.Long(t)
	ending := []string{"certify run", "certify energy", "certify certificate", "simulate distance", "simulate path"} // they show runs, which end
	widened := 0
	for _, lab := range labs.All {
		w, r := labtest.Work(t), labtest.Sizes[0]
		near, far := pose(t, lab, "method=nesterov kappa=9"), pose(t, lab, "method=nesterov kappa=4e4 mu=1e5")
		for _, name := range lab.FigureNames() {
			if slices.Contains(ending, lab.Name+" "+name) {
				continue
			}
			alone := near.Figure(w, name, r, nil)
			for prefix, both := range map[string]figure.Figure{
				"":      near.Figure(w, name, r, []model.Pin{{Name: "far", Problem: far}}),
				"near ": far.Figure(w, name, r, []model.Pin{{Name: "near", Problem: near}}),
			} {
				for _, s := range alone.Series {
					if s.Name == "" || !reachesRight(alone, s) || both.X.Max <= alone.X.Max || prefix != "" && !s.Pinned {
						continue
					}
					widened++
					if !reachesRight(both, labtest.Series(t, both, prefix+s.Name)) {
						t.Errorf("%s %s: %s%s stops before %v", lab.Name, name, prefix, s.Name, both.X.Max)
					}
				}
			}
		}
	}
	if widened < 20 {
		t.Errorf("only %d curves were on a widened axis", widened)
	}
}

func TestALabelNamesTheUsersMethodAmongRivalsThatAreNamedToo(t *testing.T) {
	f := labtest.Large(t, labNamed("momentum"), "", "settling").Called("mine")
	var legend []string
	for _, entry := range layout.Legend(f, true) {
		legend = append(legend, entry.Name)
	}
	if f.Bars[0].Label != "mine" || f.Table[1].Cells[0] != "mine" || !slices.Equal(legend, []string{"mine", "gradient", "Nesterov", "heavy-ball"}) {
		t.Errorf("the bar is %q, the row %q and the legend %q", f.Bars[0].Label, f.Table[1].Cells[0], legend)
	}
}
