package walkthrough

import (
	"fmt"
	"slices"

	"rhoscope/model"
	"rhoscope/model/claim"
	"rhoscope/model/task"
)

// Result is what verifying one check of a step found.
type Result struct {
	claim.Result
	Step int
}

// Passed reports whether all the checks passed.
func Passed(results []Result) bool {
	return !slices.ContainsFunc(results, func(r Result) bool { return !r.Passed() })
}

// Source is the walkthrough's file, for messages that point into it.
func (wt *Walkthrough) Source() string { return model.Printable(wt.source) }

// Verify verifies every check at its step's settings.
func (wt *Walkthrough) Verify(w *task.Work, seed uint64) ([]Result, error) {
	states, err := wt.states(w, len(wt.Steps))
	if err != nil {
		return nil, err
	}
	var results []Result
	for i, step := range wt.Steps {
		for _, c := range step.Checks {
			result, err := c.Verify(w, states[i].Scenario, seed)
			if err != nil {
				return nil, fmt.Errorf("%s:%d: %w", wt.Source(), c.Line, err)
			}
			results = append(results, Result{result, i})
		}
	}
	return results, nil
}
