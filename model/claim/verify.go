package claim

import (
	"fmt"

	"rhoscope/model"
	"rhoscope/model/task"
)

// drawsPerSample is how many random points may be drawn for each one that must meet the conditions.
const drawsPerSample = 50

// Result is what verifying one check found.
type Result struct {
	Check   *Check
	Outcome Outcome // at the step's settings, or at the random point that failed
	Points  int     // random points that met the conditions
	Failure string  // "" if it passed
	Command string  // opens the scenario that failed
}

// Passed reports whether the check did as expected everywhere.
func (r Result) Passed() bool { return r.Failure == "" }

// Verify tests the check in s and, unless it is meant to fail, at random points of its ranges.
// The same seed gives the same points. The Work must be one that waits.
func (c *Check) Verify(w *task.Work, s model.Scenario, seed uint64) (Result, error) {
	outcome, err := c.decide(w, s)
	result := Result{Check: c, Outcome: outcome}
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
		last, err = c.try(w, s, c.randomPlaces(random))
		if err != nil {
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
