package presets

import (
	"fmt"
	"slices"

	"rhoscope/model"
)

// drawsPerSample is how many random points may be drawn for each one that must meet the conditions.
const drawsPerSample = 50

// Result is what verifying one check found.
type Result struct {
	Check   *Check
	Step    int
	Outcome Outcome // at the step's settings, or at the random point that failed
	Points  int     // random points that met the conditions
	Failure string  // "" if it passed
	Command string  // opens the scenario that failed
}

// Passed reports whether the check did as expected everywhere.
func (r Result) Passed() bool { return r.Failure == "" }

// Passed reports whether all the checks passed.
func Passed(results []Result) bool {
	return !slices.ContainsFunc(results, func(r Result) bool { return !r.Passed() })
}

// Source is the walkthrough's file, for messages that point into it.
func (wt *Walkthrough) Source() string { return model.Printable(wt.source) }

// Verify tests every check at its step's settings and, unless it is meant to fail, at random points of its
// ranges. The same seed gives the same points. The Work must be one that waits.
func (wt *Walkthrough) Verify(w *model.Work, seed uint64) ([]Result, error) {
	states, err := wt.states(w, len(wt.Steps))
	if err != nil {
		return nil, err
	}
	var results []Result
	for i, step := range wt.Steps {
		for _, c := range step.Checks {
			result, err := c.verify(w, states[i].Scenario, seed)
			if err != nil {
				return nil, fmt.Errorf("%s:%d: %w", wt.Source(), c.Line, err)
			}
			results = append(results, result)
		}
	}
	return results, nil
}

func (c *Check) verify(w *model.Work, s model.Scenario, seed uint64) (Result, error) {
	outcome, err := c.decide(w, s)
	result := Result{Check: c, Step: c.step, Outcome: outcome}
	if err != nil {
		return result, err
	}
	if outcome.Verdict != c.Expect {
		result.Failure, result.Command = "at the step's settings", model.Open(s).Command()
		if c.Expect != Holds {
			result.Failure = fmt.Sprintf("at the step's settings, where it should read %q", c.Expect)
		}
		return result, nil
	}
	if c.Expect == FailsAsIntended || !c.CanHunt() || c.samples == 0 {
		return result, nil
	}
	random, last := c.random(seed), trial{}
	for draws := 0; result.Points < c.samples && draws < drawsPerSample*c.samples; draws++ {
		if last, err = c.try(w, s, c.randomPlaces(random)); err != nil {
			return result, err
		}
		switch last.outcome.Verdict {
		case Outside:
		case Holds:
			result.Points++
		default:
			result.Outcome, result.Failure, result.Command = last.outcome, "at a random point", model.Open(last.scenario).Command()
			return result, nil
		}
	}
	if result.Points == 0 && c.Expect == Holds {
		result.Outcome, result.Failure = last.outcome, "because no random point of its ranges meets its conditions"
	}
	return result, nil
}
