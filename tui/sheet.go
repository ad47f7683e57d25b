package tui

import (
	"fmt"
	"maps"
	"slices"

	"rhoscope/model"
	"rhoscope/model/claim"
	"rhoscope/model/task"
	"rhoscope/model/walkthrough"
)

// sheet is what this explorer's user has answered and seen. None of it is in the state, so undo and a class leave it alone.
type sheet struct {
	given map[string]walkthrough.Answers // by the walkthrough's ID
	hints map[*walkthrough.Step]int      // how often one was asked for
	met   map[*walkthrough.Step]bool     // whether the homework's answer meets the goal

	started *walkthrough.Step // the last whose start was needed
	start   model.Scenario
}

// takeUp enters the answers of an earlier sitting.
func (sh *sheet) takeUp(w *task.Work, hw *Homework) {
	sh.given[hw.Walkthrough.ID] = hw.Answers
	for _, step := range hw.Walkthrough.Steps {
		sh.met[step] = hw.Walkthrough.Meets(w, step.ID, hw.Answers.Given[step.ID])
	}
}

// answered counts a homework's questions that have an answer, and its goals that are met.
func (sh *sheet) answered(wt *walkthrough.Walkthrough) string {
	done, asked := 0, 0
	for _, step := range wt.Steps {
		if step.Asks() {
			asked++
		}
		if _, given := sh.given[wt.ID].To(step); given && (step.Goal == nil || sh.met[step]) {
			done++
		}
	}
	return fmt.Sprintf("%d of %d answered", done, asked)
}

// poll is what a class makes of the open step. Alone, it is the zero poll.
type poll struct {
	held       bool // only the lecturer reveals, and until then an answer can be changed
	revealed   bool
	presenting bool
	tally      *Tally // the class's answers, or nil where they are not to be seen
}

// question is the open step's, or nil.
func (s *scene) question() *walkthrough.Ask {
	if s.walkthrough() == nil {
		return nil
	}
	return s.step().Ask
}

// goal is the open step's, or nil.
func (s *scene) goal() *walkthrough.Goal {
	if s.walkthrough() == nil || s.step().Lab() != s.state.Lab() {
		return nil
	}
	return s.step().Goal
}

// answer is the one given to the open step, if there is one.
func (s *scene) answer() (walkthrough.Answer, bool) {
	if s.walkthrough() == nil {
		return walkthrough.Answer{}, false
	}
	return s.sheet.given[s.state.Walkthrough].To(s.step())
}

// give answers the open step.
func (s *scene) give(a walkthrough.Answer) {
	s.sheet.given[s.state.Walkthrough] = s.sheet.given[s.state.Walkthrough].With(s.step().ID, a)
}

// retract leaves the open step unanswered.
func (s *scene) retract() {
	all := s.sheet.given[s.state.Walkthrough]
	all.Given = maps.Clone(all.Given)
	delete(all.Given, s.step().ID)
	s.sheet.given[s.state.Walkthrough] = all
}

// covered reports whether a question is open, so that nothing may give it away.
func (s *scene) covered() bool {
	_, answered := s.answer()
	switch {
	case s.question() == nil:
		return false
	case s.inHomework():
		return true
	case s.poll.held:
		return !s.poll.revealed
	}
	return !answered
}

// still reports whether the knobs and the panes are out of reach: under a question, or a slide.
func (s *scene) still() bool { return s.covered() || s.walkthrough() != nil && s.step().TextOnly }

// inSight is the parts of the screen that the open step leaves uncovered.
func (s *scene) inSight() walkthrough.Parts {
	switch {
	case s.covered():
		shown := s.question().Shows
		shown.Figure = shown.Figure && !s.step().TextOnly
		return shown
	case s.still():
		return walkthrough.Parts{Checks: true}
	}
	return walkthrough.Parts{Knobs: true, Figure: true, Sentence: true, Checks: true}
}

// stepStart is the scenario that the open step begins with. Opening the step has worked out whatever is slow in it.
func (s *scene) stepStart() model.Scenario {
	if s.sheet.started != s.step() {
		st, err := s.walkthrough().State(s.tasks.Work(s.ctx, nil), s.state.Step)
		if err != nil {
			return s.step().Lab().Default()
		}
		s.sheet.started, s.sheet.start = s.step(), st.Scenario
	}
	return s.sheet.start
}

func (s *scene) locked(knob string) bool {
	g := s.goal()
	return g != nil && !slices.Contains(g.Free, knob)
}

// movesDesign reports whether a state is the open goal's with other knobs.
func (s *scene) movesDesign(st model.State) bool {
	return s.goal() != nil && SameStep(st, s.state) && st.Lab() == s.state.Lab() && st.Scenario != s.state.Scenario
}

// withinGoal holds a move to the free knobs, and makes its scenario the very one that will be marked.
func (s *scene) withinGoal(st model.State) (model.State, error) {
	if !s.movesDesign(st) {
		return st, nil
	}
	var err error
	st.Scenario, err = s.goal().Move(s.tasks.Work(s.ctx, nil), s.stepStart(), s.state.Scenario, st.Scenario)
	return st, err
}

// move shows a state that the user brought about. On a goal its knobs are the answer from then on,
// except that homework gives up a design that meets the goal only for another that does.
func (s *scene) move(st model.State) {
	designing := s.movesDesign(st) && !s.sheet.met[s.step()]
	s.show(st)
	if designing {
		s.give(s.goal().Design(s.state.Scenario))
	}
}

// earn makes the design on show the homework's answer, if its outcomes meet the goal.
func (s *scene) earn(outcomes []claim.Outcome) {
	if s.inHomework() && walkthrough.Met(outcomes) {
		s.sheet.met[s.step()] = true
		s.give(s.goal().Design(s.state.Scenario))
	}
}
