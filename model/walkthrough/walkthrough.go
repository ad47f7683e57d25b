// Package walkthrough loads short lessons that set knobs, bring a figure forward and check claims against the
// live numbers (docs/walkthroughs.md). Once loaded, nothing here changes, so goroutines may share it.
package walkthrough

import (
	"fmt"
	"slices"
	"strings"

	"rhoscope/model"
	"rhoscope/model/claim"
	"rhoscope/model/task"
	"rhoscope/model/tomltree"
)

// Walkthrough is one lesson.
type Walkthrough struct {
	ID        string // a user's walkthrough has the name of its file
	Title     string
	Chapter   string // its heading in the list
	Summary   string
	File      string   // "" if it is built in
	Covers    []string // the other ids that open it
	DataFiles []string // those that its steps name
	Omits     []Omission
	Steps     []*Step
	// Corrections are those that no step shows.
	Corrections []*Correction

	source  string // where errors point
	chapter int
}

// Omission is a numbered result that has no walkthrough, and why.
type Omission struct{ ID, Reason string }

// Step is one screen of a walkthrough. Its texts are single lines that are safe to print.
type Step struct {
	Title, Text string
	Try         string // one thing to try
	Correction  *Correction
	Checks      []*claim.Check
	Covers      []string // the ids that open the walkthrough here

	line     int
	lab      *model.Lab
	reset    bool
	set      []model.Assignment
	setLines map[string]int // by knob
	marks    []model.Assignment
	pins     []pin // nil keeps the earlier step's, and an empty list removes them
	figures  []string
	knob     string
	zoom     bool
	playhead *int
	play     *bool
}

// pin is a step's pinned scenario, as changes from its own.
type pin struct {
	line           int
	label          string
	changes, marks []model.Assignment
}

// Correction is a place where the walkthrough departs from the printed thesis.
type Correction struct{ Where, Printed, Correct, Example string }

// String says it in one line.
func (c *Correction) String() string {
	return fmt.Sprintf("%s, as printed: %s. Corrected: %s.", c.Where, strings.TrimSuffix(c.Printed, "."), strings.TrimSuffix(c.Correct, "."))
}

// StepOf is the step that covers an id, or the first.
func (wt *Walkthrough) StepOf(id string) int {
	id = spelt(id, wt.ids)
	return max(0, slices.IndexFunc(wt.Steps, func(s *Step) bool { return slices.Contains(s.Covers, id) }))
}

// State is the screen of a step, with the settings of the earlier ones carried over. A step past
// either end stands for that end.
func (wt *Walkthrough) State(w *task.Work, step int) (model.State, error) {
	step = max(0, min(step, len(wt.Steps)-1))
	states, err := wt.states(w, step+1)
	if err != nil {
		return model.State{}, err
	}
	return states[step], nil
}

// states returns the screens of the first steps.
func (wt *Walkthrough) states(w *task.Work, count int) ([]model.State, error) {
	states := make([]model.State, count)
	st := model.Open(wt.Steps[0].lab.Default())
	for i, step := range wt.Steps[:count] {
		var err error
		st, err = step.after(w, st)
		if err != nil {
			return nil, tomltree.Locate(wt.source, err)
		}
		st.Walkthrough, st.Step = wt.ID, i
		states[i] = st
	}
	return states, nil
}

// start is the state that the step's own settings are applied to.
func (s *Step) start(previous model.State) model.State {
	st := previous.Switch(s.lab)
	if s.reset {
		return model.Open(st.Scenario.Reset())
	}
	return st
}

// Changed applies the set and the mark of a step, or of its pin.
func Changed(w *task.Work, s model.Scenario, changes, marks []model.Assignment) (model.Scenario, error) {
	s, err := s.Apply(w, changes...)
	if err != nil {
		return s, err
	}
	return s.Mark(w, marks...)
}

func (s *Step) after(w *task.Work, previous model.State) (model.State, error) {
	st := s.start(previous)
	scenario, err := Changed(w, st.Scenario, s.set, s.marks)
	if err != nil {
		return st, tomltree.Blame(err, s.setLines, s.line)
	}
	if s.knob != "" {
		st.Knob = s.knob
	}
	st = st.With(scenario)
	if s.pins != nil {
		st.Pins = model.Pins{}
	}
	for i, pin := range s.pins {
		pinned, err := Changed(w, scenario, pin.changes, pin.marks)
		if err != nil {
			return st, tomltree.Blame(err, nil, pin.line)
		}
		st.Pins[i] = model.Labelled{Scenario: pinned, Label: pin.label}
	}
	for _, name := range s.figures {
		st, err = st.Show(name)
		if err != nil {
			return st, tomltree.Blame(err, nil, s.line)
		}
	}
	opened := model.Open(scenario)
	st.Zoom, st.Playhead, st.Playing = s.zoom, opened.Playhead, opened.Playing
	if s.playhead != nil {
		st.Playhead, st.Playing = *s.playhead, false
	}
	if s.play != nil {
		st.Playing = *s.play
		if s.playhead == nil && st.Playing {
			st.Playhead = 0
		} else if s.playhead == nil {
			st.Playhead = model.End
		}
	}
	return st, nil
}
