// Package claim checks what a file says of a scenario: at given settings, at random points of its ranges,
// and by a hunt for the tightest case. A Check never changes, so goroutines may share it.
package claim

import (
	"cmp"
	"math"
	"slices"

	"rhoscope/model"
	"rhoscope/model/formula"
	"rhoscope/model/labs"
	"rhoscope/model/task"
	"rhoscope/model/tomltree"
)

// Check is a claim about a scenario, with its conditions and the ranges that it holds over.
type Check struct {
	Claim   string  // as it should be read
	Formula string  // as it was written
	Line    int     // in its file
	Expect  Verdict // at its step's settings: Holds, FailsAsIntended or Outside

	Rules
	terms     []*formula.Formula
	relations []formula.Relation // one fewer than terms
}

// gridSizes is how many values each free variable takes, by their number.
var gridSizes = [maxFree + 1]int{0, 65, 17, 7}

type question struct {
	check    *Check
	scenario model.Scenario
}

var checking = task.Task[question, Outcome]{
	Label: "checking the claim",
	Run: func(job *task.Job[Outcome], q question) (Outcome, error) {
		return q.check.decide(job.Work(), q.scenario)
	},
}

// Evaluate tests the claim in a scenario as the check's lab sees it, at the worst values of its free
// variables. If w will not wait for the answer, or holds an error, the verdict is Computing.
func (c *Check) Evaluate(w *task.Work, s model.Scenario) Outcome {
	if outcome, ready := checking.Get(w, question{c, s}); ready {
		return outcome
	}
	return c.without(Computing, "")
}

// without is an outcome that has no numbers.
func (c *Check) without(verdict Verdict, condition string) Outcome {
	return Outcome{Claim: c.Claim, Verdict: verdict, Condition: condition, Left: math.NaN(), Right: math.NaN(), Slack: math.NaN()}
}

// rehearse looks up every name that the check uses, and counts its operations.
func (c *Check) rehearse(claim *tomltree.Node) (operations int, err error) {
	e := (&evaluation{lets: c.lets}).env(c.lab.Default(), nil)
	for _, s := range c.over {
		s.rehearse(e)
	}
	for _, s := range c.free {
		s.rehearse(e)
		e = e.bind(Binding{s.name, math.NaN()})
	}
	for _, condition := range c.when {
		e.value(condition.test, condition.source)
	}
	for _, term := range c.terms {
		e.value(term, claim)
	}
	return e.operations, e.err
}

func (s span) rehearse(e *env) {
	for _, f := range slices.Concat(s.values, s.ends) {
		e.value(f, s.source)
	}
}

// decide is Evaluate with a Work that waits.
func (c *Check) decide(w *task.Work, s model.Scenario) (Outcome, error) {
	if s.Lab() != c.lab {
		s = s.In(c.lab)
		if _, posed := s.Pose(); posed != nil {
			return c.without(Outside, "settings that the "+c.lab.Name+" lab accepts"), w.Err()
		}
	}
	e := (&evaluation{lets: c.lets, work: w}).env(s, nil)
	outcome := c.worst(e, c.free)
	if outcome.Verdict == Fails && c.Expect == FailsAsIntended {
		outcome.Verdict = FailsAsIntended
	}
	return outcome, cmp.Or(w.Context().Err(), w.Err(), e.err)
}

// worst tries the free variables that are not yet bound.
func (c *Check) worst(e *env, free []span) Outcome {
	if len(free) == 0 {
		return c.at(e)
	}
	var worst Outcome
	for i, x := range free[0].grid(e, gridSizes[len(c.free)]) {
		if outcome := c.worst(e.bind(Binding{free[0].name, x}), free[1:]); i == 0 || outcome.tighterThan(worst, rounding) {
			worst = outcome
		}
		if e.err != nil {
			break
		}
	}
	return worst
}

func (c *Check) at(e *env) Outcome {
	for _, condition := range c.when {
		if !formula.True(e.value(condition.test, condition.source)) {
			return c.without(Outside, condition.words)
		}
	}
	terms, source := make([]float64, len(c.terms)), &tomltree.Node{Line: c.Line}
	for i, term := range c.terms {
		terms[i] = e.value(term, source)
	}
	var tightest Outcome
	if len(c.relations) == 0 {
		tightest = truthOf(terms[0])
	}
	for i, relation := range c.relations {
		link := compare(terms[i], relation, terms[i+1], c.tolerance)
		if i == 0 || link.tighterThan(tightest, 0) {
			tightest = link
		}
	}
	tightest.Claim, tightest.terms, tightest.relations = c.Claim, terms, c.relations
	tightest.answers = c.answers(terms)
	tightest.At = slices.Clone(e.bound)
	slices.Reverse(tightest.At)
	return tightest
}

// answers reports whether the terms, which have these values, are each a yes or a no.
func (c *Check) answers(values []float64) bool {
	if len(c.relations) == 0 {
		return !math.IsNaN(values[0])
	}
	return !slices.ContainsFunc(values, func(x float64) bool { return x != 0 && x != 1 }) &&
		slices.ContainsFunc(c.terms, func(term *formula.Formula) bool { return c.isTruth(term, 0) })
}

func (c *Check) isTruth(f *formula.Formula, depth int) bool {
	return f.IsTruth(func(name string) bool {
		if value := c.lab.Value(name); value != nil {
			return value.Kind == model.Boolean
		}
		if d := c.lets[name]; d != nil {
			return d.body != nil && depth < maxDepth && c.isTruth(d.body, depth+1)
		}
		return slices.ContainsFunc(labs.All, func(lab *model.Lab) bool { // a value of a scenario in another lab
			return lab.Value(name) != nil && lab.Value(name).Kind == model.Boolean
		})
	})
}
