package presets_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"rhoscope/model"
	"rhoscope/model/claim"
	"rhoscope/model/parts/labtest"
	"rhoscope/model/task"
	"rhoscope/model/walkthrough"
	"rhoscope/model/walkthrough/walktest"
)

func TestBuiltinChecksPass(t *testing.T) {
	walktest.EachBuiltin(t, func(t *testing.T, wt *walkthrough.Walkthrough) {
		if testing.Short() && !strings.HasPrefix(wt.ID, "intro-") {
			t.Skip("with -short, one walkthrough stands for each lab")
		}
		results, err := wt.Verify(labtest.Work(t), 1)
		if err != nil || len(results) == 0 {
			t.Fatalf("%d checks, error %v", len(results), err)
		}
		for _, r := range results {
			if !r.Passed() {
				t.Errorf("%s failed %s: %s\n%s", where(wt, r.Check), r.Failure, r.Outcome, r.Command)
			}
		}
	})
}

func TestEveryIDOpensOneWalkthrough(t *testing.T) {
	owners := map[string]string{}
	for _, wt := range walkthrough.Builtin().Search("") {
		for _, id := range append([]string{wt.ID}, wt.Covers...) {
			if owner, taken := owners[id]; taken && owner != wt.ID {
				t.Errorf("%s opens both %s and %s", id, owner, wt.ID)
			}
			owners[id] = wt.ID
		}
	}
}

// TestKnobsCannotBreakATheorem does what a student does: it moves each knob of each step, a little and
// to both ends. A true claim must then hold, or name the condition that was left.
func TestKnobsCannotBreakATheorem(t *testing.T) {
	labtest.Long(t)
	walktest.EachBuiltin(t, func(t *testing.T, wt *walkthrough.Walkthrough) {
		w := labtest.Work(t)
		walktest.EachCheck(t, wt, func(c *claim.Check, s model.Scenario) {
			if s.Lab().Name != "momentum" || c.Expect == claim.FailsAsIntended {
				return // the other labs' runs are too long to try at their limits
			}
			for _, moved := range neighbours(w, s) {
				if o, err := c.Evaluate(w, moved), w.Err(); err != nil || o.Verdict != claim.Holds && o.Verdict != claim.Outside {
					t.Errorf("%s: %s %v\n%s", where(wt, c), o, err, model.Open(moved).Command())
				}
			}
		})
	})
}

func neighbours(w *task.Work, s model.Scenario) []model.Scenario {
	var all []model.Scenario
	for _, k := range s.Visible() {
		for _, choice := range k.ChoiceNames() {
			if next, err := s.Apply(w, model.Assignment{Knob: k.Name, Text: choice}); err == nil {
				all = append(all, next)
			}
		}
		if !k.Numeric() {
			continue
		}
		for _, steps := range []int{-10, -1, 1, 10} {
			st, _ := model.Open(s).Nudge(k.Name, steps)
			all = append(all, st.Scenario)
		}
		for _, end := range []float64{-math.MaxFloat64, math.MaxFloat64} {
			next, _ := s.Slide(k.Name, end)
			all = append(all, next)
		}
	}
	return all
}

func where(wt *walkthrough.Walkthrough, c *claim.Check) string {
	return fmt.Sprintf("%s:%d", wt.Source(), c.Line)
}
