// Package walkthrough loads short lessons that set knobs, bring a figure forward and check claims against the
// live numbers (docs/walkthroughs.md). Once loaded, nothing here changes, so goroutines may share it.
package walkthrough

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rhoscope/model"
	"rhoscope/model/claim"
	"rhoscope/model/markup"
	"rhoscope/model/nearest"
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
	Next        string // what to read next: an id, or a file beside this one
	StudentCopy bool   // it has no answers and no solutions

	place   func(knob string) float64 // where a student's numbers lie in their ranges; nil draws none
	source  string                    // where errors point
	text    []byte                    // of its file
	chapter int
}

// Omission is a numbered result that has no walkthrough, and why.
type Omission struct{ ID, Reason string }

// Step is one screen of a walkthrough. Its texts are safe to print.
type Step struct {
	ID          string // its number, unless the file names it
	Title       string
	Body, Notes markup.Text
	Text        string // the body on one line
	TextOnly    bool
	Try         string // one thing to try
	Correction  *Correction
	Checks      []*claim.Check
	Covers      []string // the ids that open the walkthrough here
	Ask         *Ask     // at most one of Ask and Goal is set
	Goal        *Goal
	Points      float64

	vary     claim.Ranges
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
type Correction struct {
	Where, Printed, Correct, Example string
	Checks                           []*claim.Check // those that show it; they are the last of its step's
}

// LessonChecks are the step's checks without those of its correction.
func (s *Step) LessonChecks() []*claim.Check {
	if s.Correction == nil {
		return s.Checks
	}
	return s.Checks[:len(s.Checks)-len(s.Correction.Checks)]
}

// String says it in one line.
func (c *Correction) String() string {
	return fmt.Sprintf("%s, as printed: %s. Corrected: %s.", c.Where, strings.TrimSuffix(c.Printed, "."), strings.TrimSuffix(c.Correct, "."))
}

// Figures names those that the step brings forward.
func (s *Step) Figures() []string { return s.figures }

// Lab is the one that the step opens in.
func (s *Step) Lab() *model.Lab { return s.lab }

// StepOf is the step that covers an id, or the first.
func (wt *Walkthrough) StepOf(id string) int {
	id = spelt(id, wt.ids)
	return max(0, slices.IndexFunc(wt.Steps, func(s *Step) bool { return slices.Contains(s.Covers, id) }))
}

// StepNamed finds a step by its id or its number.
func (wt *Walkthrough) StepNamed(name string) (int, error) {
	var ids []string
	for i, step := range wt.Steps {
		number := strconv.Itoa(i + 1)
		if name == step.ID || name == number {
			return i, nil
		}
		if step.ID != number {
			ids = append(ids, step.ID)
		}
	}
	advice := fmt.Sprintf("give a number from 1 to %d", len(wt.Steps))
	if _, err := strconv.Atoi(name); err != nil && ids != nil {
		advice = nearest.Hint(name, ids)
	}
	return 0, model.BadInput("", "%s has no step %q: %s", model.Printable(wt.ID), name, advice)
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
		st, err = step.after(w, st, wt.place)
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

// scenario applies the step's settings. A student's own numbers take the place of set's, so its formulas see them.
func (s *Step) scenario(w *task.Work, from model.Scenario, place func(string) float64) (model.Scenario, error) {
	common, err := Changed(w, from, s.set, s.marks)
	varied := s.vary.Knobs()
	if err != nil || place == nil || varied == nil {
		return common, err
	}
	drawn, err := s.vary.Draw(w, common, place)
	if err != nil {
		return common, err
	}
	kept := slices.DeleteFunc(slices.Clone(s.set), func(a model.Assignment) bool { return slices.Contains(varied, a.Knob) })
	return Changed(w, from, append(kept, drawn...), s.marks)
}

func (s *Step) after(w *task.Work, previous model.State, place func(string) float64) (model.State, error) {
	st := s.start(previous)
	scenario, err := s.scenario(w, st.Scenario, place)
	if err != nil {
		return st, tomltree.Blame(err, s.setLines, s.line)
	}
	if err := s.Goal.checkFree(scenario); err != nil {
		return st, tomltree.Blame(err, nil, s.line)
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
