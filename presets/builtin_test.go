package presets

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"unicode/utf8"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/formula"
	"rhoscope/model/labs/labtest"
)

// eachBuiltin runs a test for every embedded file, side by side.
func eachBuiltin(t *testing.T, test func(t *testing.T, wt *Walkthrough)) {
	if err := Builtin().Err(); err != nil {
		t.Fatal(err)
	}
	for _, wt := range Builtin().Search("") {
		t.Run(wt.ID, func(t *testing.T) {
			t.Parallel()
			test(t, wt)
		})
	}
}

// eachCheck visits the checks of a walkthrough with their steps' scenarios.
func eachCheck(t *testing.T, wt *Walkthrough, visit func(c *Check, s model.Scenario)) {
	states, err := wt.states(labtest.Work(t), len(wt.Steps))
	if err != nil {
		t.Fatal(err)
	}
	for i, step := range wt.Steps {
		for _, c := range step.Checks {
			visit(c, states[i].Scenario)
		}
	}
}

func where(c *Check) string { return fmt.Sprintf("%s:%d", c.tour.source, c.Line) }

func TestBuiltinChecksPass(t *testing.T) {
	eachBuiltin(t, func(t *testing.T, wt *Walkthrough) {
		results, err := wt.Verify(labtest.Work(t), 1)
		if err != nil || len(results) == 0 {
			t.Fatalf("%d checks, error %v", len(results), err)
		}
		for _, r := range results {
			if !r.Passed() {
				t.Errorf("%s failed %s: %s\n%s", where(r.Check), r.Failure, r.Outcome, r.Command)
			}
		}
	})
}

func TestBuiltinShape(t *testing.T) {
	eachBuiltin(t, func(t *testing.T, wt *Walkthrough) {
		if wt.Summary == "" || len(wt.Steps) < 4 || len(wt.Steps) > 8 {
			t.Errorf("it needs a summary and 4 to 8 steps, and has %d", len(wt.Steps))
		}
		if (wt.chapter == 0) != (wt.ID == "start") {
			t.Error("it needs a chapter")
		}
		for _, step := range wt.Steps {
			text, try := utf8.RuneCountInString(step.Text), utf8.RuneCountInString(step.Try)
			if step.Title == "" || text == 0 || text > 330 || try == 0 || try > 76 || len(step.Checks) > 3 {
				t.Errorf("%s:%d: a step needs a title, a text of up to 330 characters (%d), something to try in up to 76 (%d), and at most 3 checks",
					wt.source, step.line, text, try)
			}
		}
	})
}

func TestEveryIDOpensOneWalkthrough(t *testing.T) {
	owners := map[string]string{}
	for _, wt := range Builtin().Search("") {
		for _, id := range append([]string{wt.ID}, wt.Covers...) {
			if owner, taken := owners[id]; taken && owner != wt.ID {
				t.Errorf("%s opens both %s and %s", id, owner, wt.ID)
			}
			owners[id] = wt.ID
		}
	}
}

// TestEveryCheckCanFail moves a side of each comparison until the check notices, and takes the lab's
// numbers away to show that the claim rests on them.
func TestEveryCheckCanFail(t *testing.T) {
	eachBuiltin(t, func(t *testing.T, wt *Walkthrough) {
		w := labtest.Work(t)
		eachCheck(t, wt, func(c *Check, s model.Scenario) {
			if c.Expect == FailsAsIntended {
				return // TestBuiltinChecksPass has seen it fail
			}
			unconditional := *c
			unconditional.when = nil
			if o := unconditional.worst((&evaluation{lets: c.lets}).env(s, nil), nil); o.Verdict == Holds && len(c.relations) > 0 {
				t.Errorf("%s holds without any number from the lab", where(c))
			}
			s = insideConditions(t, c, s)
			if len(c.relations) == 0 && !failsAs(t, w, c, s, 0, "not (%s)") {
				t.Errorf("%s: its negation holds too", where(c))
			}
			for link, relation := range c.relations {
				if c.terms[link].Text() == c.terms[link+1].Text() {
					t.Errorf("%s compares a formula with itself", where(c))
				}
				if !slices.ContainsFunc(moves(c, link, relation), func(move string) bool { return failsAs(t, w, c, s, link+1, move) }) {
					t.Errorf("%s: comparison %d holds however its right side is moved", where(c), link+1)
				}
			}
		})
	})
}

// moves lists ever larger changes to the right side of a link, against its relation. An equality
// must notice a few times its tolerance; a bound may be as loose as its theorem is.
func moves(c *Check, link int, relation formula.Relation) []string {
	left, shift := c.terms[link].Text(), figure.Exact(4*c.tolerance.Absolute+1e-300)
	switch relation {
	case formula.Unequal:
		return []string{"(" + left + ") + 0*(%s)"}
	case formula.Equal:
		return []string{"(%[1]s) + " + figure.Exact(10*c.tolerance.Relative+1e-12) + "*abs(%[1]s) + " + shift}
	case formula.Less, formula.AtMost:
		return []string{"(%[1]s) - abs(%[1]s)/2", "(%[1]s) - 2*abs(%[1]s) - " + shift, "(%[1]s) - 1e6*abs(%[1]s) - 1e6"}
	}
	return []string{"(%[1]s) + abs(%[1]s)", "(%[1]s) + 1e6*abs(%[1]s) + " + shift, "(%[1]s) + 1e60*abs(%[1]s) + 1e6"}
}

// failsAs reports whether the check fails once one term is rewritten by a format.
func failsAs(t *testing.T, w *model.Work, c *Check, s model.Scenario, term int, format string) bool {
	moved, err := formula.Parse(fmt.Sprintf(format, c.terms[term].Text()))
	if err != nil {
		t.Fatal(err)
	}
	changed := *c
	changed.terms = slices.Clone(c.terms[max(0, term-1) : term+1])
	changed.terms[len(changed.terms)-1] = moved
	changed.relations = c.relations[max(0, term-1):term]
	outcome, err := changed.decide(w, s)
	if err != nil {
		t.Fatal(err)
	}
	return outcome.Verdict == Fails
}

// insideConditions is s if the check applies there, or else a scenario in which it does.
func insideConditions(t *testing.T, c *Check, s model.Scenario) model.Scenario {
	if c.Expect == Holds {
		return s
	}
	w, random := labtest.Work(t), c.random(1)
	for range 200 {
		if found, _ := c.try(w, s, c.randomPlaces(random)); found.outcome.Verdict == Holds {
			return found.scenario
		}
	}
	states, _ := c.tour.states(w, len(c.tour.Steps))
	for _, st := range states {
		if outcome, _ := c.decide(w, st.Scenario); outcome.Verdict == Holds {
			return st.Scenario
		}
	}
	t.Fatalf("%s: neither its ranges nor any step meet its conditions", where(c))
	return s
}

// TestKnobsCannotBreakATheorem does what a student does: it moves each knob of each step, a little and
// to both ends. A true claim must then hold, or name the condition that was left.
func TestKnobsCannotBreakATheorem(t *testing.T) {
	eachBuiltin(t, func(t *testing.T, wt *Walkthrough) {
		w := labtest.Work(t)
		eachCheck(t, wt, func(c *Check, s model.Scenario) {
			if c.lab.Name != "momentum" || c.Expect == FailsAsIntended {
				return // the other labs' runs are too long to try at their limits
			}
			for _, moved := range neighbours(s) {
				if o, err := c.decide(w, moved); err != nil || o.Verdict != Holds && o.Verdict != Outside {
					t.Errorf("%s: %s %v\n%s", where(c), o, err, model.Open(moved).Command())
				}
			}
		})
	})
}

func neighbours(s model.Scenario) []model.Scenario {
	var all []model.Scenario
	for _, k := range s.Visible() {
		for _, choice := range k.ChoiceNames() {
			if next, err := s.Apply(nil, model.Assignment{Knob: k.Name, Text: choice}); err == nil {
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
