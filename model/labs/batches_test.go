package labs_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/labs"
	"rhoscope/model/parts/labtest"
)

func TestMinibatchLabsDrawAtTheirExtremes(t *testing.T) {
	labtest.Long(t)
	sources := []string{
		"data=synthetic batch=1", "data=synthetic batch=512", "data=synthetic features=standard intercept=off ridge=1e6", "data=synthetic flat-below=1",
		"noise=minibatch n=3 sigma=0", "noise=minibatch n=2 kappa=1 batch=1e6", "noise=minibatch n=5 kappa=1e12 L=1e30 sigma=1e30 spectrum=low batch=1",
	}
	for name, variants := range map[string][]string{
		"momentum": {"method=heavy-ball", "method=nesterov-standard mode=1", "alpha=1e60 beta=-1e300", "alpha=1e-60 beta=1", "alpha=0.1/L beta=1.01 gamma=50"},
		"simulate": {"steps=30 runs=3", "steps=1 runs=1 alpha=0.1/L", "steps=300 runs=2 alpha=1e9/L"},
		"tradeoff": {"steps=1 restrict=nesterov", "steps=20", "ts=1e15 restrict=gradient"},
	} {
		for _, source := range sources {
			for _, variant := range variants {
				labtest.DrawAll(t, labs.Named(name), source+" "+variant)
			}
		}
	}
}

// A value or a figure that is new to a lab must not slip through with its number for white noise.
func TestWhatMinibatchesDoNotChangeIsWithheld(t *testing.T) {
	same := []string{"alpha", "beta", "gamma", "m", "L", "kappa", "n", "flat_modes", "stable"}
	for name, knobs := range map[string]string{"momentum": "alpha=0.5 beta=0.3", "simulate": "alpha=0.5 beta=0.3 steps=20 runs=2", "tradeoff": "ts=20 restrict=heavy-ball"} {
		lab, w := labs.Named(name), labtest.Work(t)
		s := labtest.Scenario(t, lab, knobs+" n=4 noise=minibatch batch=4")
		noisy, _ := s.Pose()
		for _, noise := range []string{"iterate", "gradient"} {
			white := labtest.Pose(t, lab, knobs+" n=4 noise="+noise)
			for _, v := range lab.Values {
				if v.Args == nil && !slices.Contains(same, v.Name) && noisy.Value(w, v.Name) == white.Value(w, v.Name) {
					t.Errorf("%s: %s is that of %s noise", name, v.Name, noise)
				}
			}
		}
		for _, f := range lab.Figures {
			drawn := noisy.Figure(w, f.Name, labtest.Sizes[0], nil)
			if why := f.Unfit.In(s); why != drawn.Notice || why == "" && !regexp.MustCompile(`batch|without noise|Tₛ = 20`).MatchString(drawn.Title) {
				t.Errorf("%s: %s has the title %q and the notice %q", name, f.Name, drawn.Title, drawn.Notice)
			}
		}
	}
}

func TestEveryCureOfAMinibatchWorksAsItIsShown(t *testing.T) {
	batch, step := regexp.MustCompile(`batch to (\d+),`), regexp.MustCompile(`(β and γ to 0 and )?α to (\S+)\.$`)
	rng, lab, raised := rand.New(rand.NewPCG(1, 1)), labs.Named("momentum"), 0
	for range 60 {
		knobs := fmt.Sprintf("%s batch=%d method=%s alpha=%v/L beta=%v", []string{"data=synthetic", "noise=minibatch"}[rng.IntN(2)],
			1+rng.IntN(6), []string{"heavy-ball", "nesterov"}[rng.IntN(2)], 2*rng.Float64(), 1.2*rng.Float64())
		sentence, alarm := labtest.Pose(t, lab, knobs).Sentence(labtest.Work(t))
		stable := func(change string) bool {
			var assignments []model.Assignment
			for field := range strings.FieldsSeq(change) {
				knob, text, _ := strings.Cut(field, "=")
				assignments = append(assignments, model.Assignment{Knob: knob, Text: text})
			}
			s, err := labtest.Scenario(t, lab, knobs).Change(labtest.Work(t), assignments...)
			problem, _ := s.Pose()
			return err == nil && problem.Value(labtest.Work(t), "stable") == 1
		}
		if alarm == stable("") {
			t.Errorf("%s: %s", knobs, sentence)
		}
		if found := batch.FindStringSubmatch(sentence); found != nil {
			raised++
			if !stable("batch="+found[1]) || stable("batch="+found[1]+"-1") {
				t.Errorf("%s: %s", knobs, sentence)
			}
		}
		if found := step.FindStringSubmatch(sentence); alarm && (found == nil || !stable("alpha="+found[2]+map[bool]string{true: " beta=0 gamma=0"}[found[1] != ""])) {
			t.Errorf("%s: %s", knobs, sentence)
		}
	}
	if raised < 15 {
		t.Errorf("only %d cures were of the batch", raised)
	}
}

func TestThePlanesEdgeIsWhereTheLeastBatchIsTheBatch(t *testing.T) {
	lab := labs.Named("momentum")
	edge := labtest.Series(t, labtest.Large(t, lab, "data=synthetic batch=8", "plane"), "edge for the L end")
	for i := 3; i < len(edge.X)-3; i += 4 {
		b, a := edge.X[i], edge.Y[i]
		knobs := "data=synthetic alpha=" + figure.Exact(1+a+b) + "/L beta=" + figure.Exact(a)
		if least := labtest.Value(t, lab, knobs, "batch_min"); math.Abs(least/8-1) > 0.01 {
			t.Errorf("at (%v, %v) the least batch is %v", b, a, least)
		}
	}
}

func TestMinibatchNoiseStaysOutOfOtherLabs(t *testing.T) {
	st := model.Open(labtest.Scenario(t, labs.Named("momentum"), "data=synthetic noise=minibatch batch=4"))
	there := st.Switch(labs.Named("certify"))
	if there.Scenario.Text("noise") != "iterate" || strings.Contains(there.Command(), "batch") {
		t.Errorf("certify opens as %s", there.Command())
	}
	if back := there.Switch(st.Lab()); back.Command() != st.Command() {
		t.Errorf("%s comes back as %s", st.Command(), back.Command())
	}
}
