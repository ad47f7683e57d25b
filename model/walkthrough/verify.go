package walkthrough

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"rhoscope/model"
	"rhoscope/model/claim"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

// students is how many sets of numbers are drawn for a walkthrough that varies.
const students = 64

// Result is what verifying one check of a step found, or one demand on its question or its goal.
type Result struct {
	claim.Result
	Step int
	Text string // what was found, in a line
}

// Passed reports whether all the checks passed.
func Passed(results []Result) bool {
	return !slices.ContainsFunc(results, func(r Result) bool { return !r.Passed() })
}

// Source is the walkthrough's file, for messages that point into it.
func (wt *Walkthrough) Source() string { return model.Printable(wt.source) }

// Verify verifies every check, guess and goal at its step's settings, and then with students' own numbers.
func (wt *Walkthrough) Verify(w *task.Work, seed uint64) ([]Result, error) {
	states, err := wt.states(w, len(wt.Steps))
	if err != nil {
		return nil, err
	}
	classes, err := wt.drawnStates(w, seed)
	if err != nil {
		return nil, err
	}
	var results []Result
	for i, step := range wt.Steps {
		var own []Result
		for _, c := range step.Checks {
			result, err := c.Verify(w, states[i].Scenario, seed)
			if err != nil {
				return nil, fmt.Errorf("%s:%d: %w", wt.Source(), c.Line, err)
			}
			own = append(own, Result{Result: result, Text: result.Outcome.String()})
		}
		own = append(own, wt.verifyExercise(w, step, states[i].Scenario, "at the step's settings")...)
		for _, drawn := range classes {
			if !drawn[i].Scenario.Equal(states[i].Scenario) {
				wt.verifyDrawn(w, step, drawn[i].Scenario, own)
			}
		}
		for _, r := range own {
			r.Step = i
			results = append(results, r)
		}
		if err := cmp.Or(w.Context().Err(), w.Err()); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", wt.Source(), step.line, err)
		}
	}
	return results, nil
}

// drawnStates is the screens of many students: at both ends of all ranges, at some corners and within.
func (wt *Walkthrough) drawnStates(w *task.Work, seed uint64) (all [][]model.State, err error) {
	if !slices.ContainsFunc(wt.Steps, func(s *Step) bool { return s.vary.Knobs() != nil }) {
		return nil, nil
	}
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range students {
		places := map[string]float64{}
		states, err := wt.drawnAt(func(knob string) float64 {
			if _, known := places[knob]; !known {
				places[knob] = random.Float64()
			}
			switch {
			case i < 2:
				return float64(i)
			case i < students/8:
				return math.Round(places[knob])
			}
			return places[knob]
		}).states(w, len(wt.Steps))
		if err != nil {
			return nil, err
		}
		all = append(all, states)
	}
	return all, nil
}

// verifyDrawn adds to a step's results what one student's numbers give.
func (wt *Walkthrough) verifyDrawn(w *task.Work, step *Step, s model.Scenario, results []Result) {
	const where = "with a student's own numbers"
	var drawn []Result
	for _, c := range step.Checks {
		outcome := c.Evaluate(w, s)
		drawn = append(drawn, demand(c, outcome, "", outcome.Verdict == c.Expect, where, s))
	}
	for i, r := range append(drawn, wt.verifyExercise(w, step, s, where)...) {
		switch {
		case !results[i].Passed():
		case r.Passed():
			results[i].Points++
		default:
			results[i] = r
		}
	}
}

func demand(c *claim.Check, outcome claim.Outcome, about string, passed bool, failure string, s model.Scenario) Result {
	r := Result{Result: claim.Result{Check: c, Outcome: outcome}, Text: about + outcome.String()}
	if !passed {
		r.Failure, r.Command = failure, model.Open(s).Command()
	}
	return r
}

// verifyExercise has the same number of results for a step, whatever its scenario.
func (wt *Walkthrough) verifyExercise(w *task.Work, step *Step, start model.Scenario, where string) []Result {
	if step.Ask != nil && step.Ask.Number != nil {
		truth, err := step.Ask.Number.In(w, start)
		c := &claim.Check{Formula: step.Ask.Number.String(), Line: step.line}
		outcome, exists := claim.Outcome{Verdict: claim.Holds, Left: truth, Right: truth}, err == nil && step.Ask.Near(truth, truth)
		if !exists {
			outcome.Verdict = claim.Undefined
		}
		r := demand(c, outcome, "", exists, where+", where there is no number to guess", start)
		r.Text = "the number to guess, " + c.Formula + ", is " + figure.Number(truth)
		return []Result{r}
	}
	g := step.Goal
	if g == nil {
		return nil
	}
	outcomes := g.Outcomes(w, start)
	unmet := max(0, firstUnmet(outcomes))
	results := []Result{demand(g.Claims[unmet], outcomes[unmet], "the start must miss the goal: ", !Met(outcomes), where+", where the goal is met already", start)}
	if wt.StudentCopy {
		return results
	}
	solution, err := g.Solution(w, start)
	for i, outcome := range g.Outcomes(w, solution) {
		r := demand(g.Claims[i], outcome, "the solution must meet ", outcome.Verdict == claim.Holds && err == nil, where+", where the solution misses the goal", solution)
		if err != nil {
			r.Text, r.Failure = "the solution must meet "+outcome.Claim, where+": "+model.Printable(err.Error())
		}
		results = append(results, r)
	}
	return results
}
