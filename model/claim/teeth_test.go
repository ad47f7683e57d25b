package claim

import (
	"fmt"
	"slices"
	"testing"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/formula"
	"rhoscope/model/parts/labtest"
)

// MustHaveTeeth moves a side of each comparison until the check notices, and takes the lab's numbers away to
// show that the claim rests on them. If s is outside the check's conditions, one of the others may be inside.
func MustHaveTeeth(t *testing.T, c *Check, s model.Scenario, others []model.Scenario) {
	w := labtest.Work(t)
	unconditional := *c
	unconditional.when = nil
	if o := unconditional.worst((&evaluation{lets: c.lets}).env(s, nil), nil); o.Verdict == Holds && len(c.relations) > 0 {
		t.Errorf("%s holds without any number from the lab", where(c))
	}
	s = insideConditions(t, c, s, others)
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
}

func where(c *Check) string { return fmt.Sprint("line ", c.Line) }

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
func insideConditions(t *testing.T, c *Check, s model.Scenario, others []model.Scenario) model.Scenario {
	if c.Expect == Holds {
		return s
	}
	w, random := labtest.Work(t), c.random(1)
	for range 200 {
		if found, _ := c.try(w, s, c.randomPlaces(random)); found.outcome.Verdict == Holds {
			return found.scenario
		}
	}
	for _, other := range others {
		if outcome, _ := c.decide(w, other); outcome.Verdict == Holds {
			return other
		}
	}
	t.Fatalf("%s: neither its ranges nor any step meet its conditions", where(c))
	return s
}
