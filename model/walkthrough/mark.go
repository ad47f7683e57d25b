package walkthrough

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

// MarkColumns head a table of marks, before the steps' ids.
var MarkColumns = []string{"student", "score", "out_of"}

// Mark is what an answer earns.
type Mark struct {
	Right  bool
	Points float64
	// Fault says why the answer could not have come from the explorer. It is "" for one that is merely wrong.
	Fault string
}

// Mark judges an answer to a step that Asks, by the lecturer's file; for homework, call it on wt.For(student).
// An error is the file's fault or the Work's, never the answer's. The Work must be one that waits.
func (wt *Walkthrough) Mark(w *task.Work, step int, a Answer) (Mark, error) {
	if wt.StudentCopy {
		return Mark{}, model.BadInput("", "%s is a student's copy, which has no answers: mark with the lecturer's file", wt.Source())
	}
	s := wt.Steps[step]
	start, err := wt.State(w, step)
	if err != nil {
		return Mark{}, err
	}
	m := Mark{Fault: s.Misfit(a)}
	switch {
	case m.Fault != "":
	case s.Goal != nil:
		designed, refusal := s.Goal.Scenario(w, start.Scenario, a)
		if refusal != nil {
			m.Fault = model.Printable(refusal.Error())
		} else {
			m.Right = Met(s.Goal.Outcomes(w, designed))
		}
	case s.Ask.Choices != nil:
		m.Right = a.Number == float64(s.Ask.Answer)
	default:
		var truth float64
		truth, err = s.Ask.Number.In(w, start.Scenario)
		m.Right = s.Ask.Near(a.Number, truth)
	}
	if m.Right {
		m.Points = s.Points
	}
	return m, cmp.Or(w.Context().Err(), w.Err(), err)
}

// Meets reports whether an answer is a design that meets the goal of the step with an id. It needs no solution.
func (wt *Walkthrough) Meets(w *task.Work, id string, a Answer) bool {
	step := slices.IndexFunc(wt.Steps, func(s *Step) bool { return s.ID == id })
	if step < 0 || wt.Steps[step].Goal == nil || a.Design == nil {
		return false
	}
	start, err := wt.State(w, step)
	if err != nil {
		return false
	}
	goal := wt.Steps[step].Goal
	designed, err := goal.Scenario(w, start.Scenario, a)
	return err == nil && Met(goal.Outcomes(w, designed))
}

// Judge is Meets for one student's homework.
type Judge func(id string, a Answer) bool

// Near reports whether a guess counts as right. One on the very edge does, whatever the rounding.
func (a *Ask) Near(guess, truth float64) bool {
	return !math.IsInf(truth, 0) && math.Abs(guess-truth) <= (a.Within+1e-9)*math.Abs(truth)
}

// Misfit says why an answer is not of the kind that the step takes, or is "".
func (s *Step) Misfit(a Answer) string {
	switch {
	case !s.Asks():
		return "the step asks for nothing"
	case s.Goal != nil && a.Design == nil:
		return "a goal takes a table of knobs, not a number"
	case s.Goal != nil:
	case a.Design != nil:
		return "a question takes a number, not a table of knobs"
	case s.Ask.Choices != nil && (a.Number < 1 || a.Number > float64(len(s.Ask.Choices)) || a.Number != math.Trunc(a.Number)):
		return fmt.Sprintf("the choices are 1 to %d, not %s", len(s.Ask.Choices), figure.Exact(a.Number))
	}
	return ""
}
