package labs_test

import (
	"regexp"
	"strings"
	"testing"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/labs"
	"rhoscope/model/parts/labtest"
	"rhoscope/model/parts/lineup"
)

// eachFigure visits every figure of every lab, small and large, under gradient noise where there is a choice.
func eachFigure(t *testing.T, visit func(lab *model.Lab, name string, f figure.Figure)) {
	quick := map[string]string{
		"noise": "gradient", "method": "heavy-ball", "n": "3", "runs": "3", "steps": "50", "kappa": "9", "masses": "1", "iterations": "20", "trials": "20", "side": "3",
	}
	for _, lab := range labs.All {
		var knobs string
		for _, name := range lab.KnobNames() {
			if text, listed := quick[name]; listed && (name != "steps" || lab.Name != "tradeoff") {
				knobs += " " + name + "=" + text
			}
		}
		problem := labtest.Pose(t, lab, knobs)
		for _, name := range lab.FigureNames() {
			for _, r := range labtest.Sizes {
				visit(lab, name, problem.Figure(labtest.Work(t), name, r, nil))
			}
		}
	}
}

type named struct {
	text string
	role figure.Role
}

func namesIn(f figure.Figure) (all []named) {
	for _, s := range f.Series {
		all = append(all, named{s.Name, s.Role})
	}
	for _, b := range f.Bars {
		all = append(all, named{b.Label, b.Role})
	}
	for _, l := range f.Labels {
		all = append(all, named{strings.TrimSpace(l.Text), l.Role})
	}
	for _, s := range f.Stats {
		all = append(all, named{s.Label, s.Role})
	}
	return all
}

func TestLabsLookAlike(t *testing.T) {
	labtest.Long(t)
	initials, aboutJ := regexp.MustCompile(`\b(HB|NA|GD)\b`), regexp.MustCompile(`(^|\s)[JĴ]([^a-z]|$)`)
	var rivals, noisy int
	eachFigure(t, func(lab *model.Lab, name string, f figure.Figure) {
		where, showsJ := lab.Name+" "+name, aboutJ.MatchString(f.Y.Label)
		for _, item := range namesIn(f) {
			showsJ = showsJ || aboutJ.MatchString(item.text)
			if initials.MatchString(item.text) {
				t.Errorf("%s abbreviates %q", where, item.text)
			}
			for _, rival := range lineup.Classics {
				if !strings.HasPrefix(item.text, rival.Name) {
					continue
				}
				rivals++
				if item.role != rival.Role {
					t.Errorf("%s draws %q in role %d, not %d", where, item.text, item.role, rival.Role)
				}
			}
		}
		if showsJ && lab.Knob("noise") != nil {
			noisy++
			if !strings.Contains(f.Title, "gradient") {
				t.Errorf("%s shows J under the title %q, which names no noise model", where, f.Title)
			}
		}
		if f.Title == "" || len(f.Series) > 0 && (f.X.Label == "" || f.Y.Label == "") {
			t.Errorf("%s has the title %q and the axes %q and %q", where, f.Title, f.X.Label, f.Y.Label)
		}
	})
	if rivals == 0 || noisy == 0 {
		t.Errorf("met %d rivals and %d figures of J", rivals, noisy)
	}
}
