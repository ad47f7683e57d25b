package tui

import (
	"cmp"
	"math"
	"slices"

	tea "charm.land/bubbletea/v2"

	"rhoscope/model/claim"
	"rhoscope/model/figure"
	"rhoscope/model/walkthrough"
)

// atExercise reports whether the explorer is at the lecture's step, and that takes an answer.
func (a *attendance) atExercise(s *scene) bool {
	step := a.status.Lecture.Step()
	return a.status.Live && step != nil && step.Asks() && SameStep(s.state, a.status.Lecture.State)
}

// voting reports whether this is a student under the lecture's open question, who can only answer it or quit.
func (a *attendance) voting() bool { return a.status.Asking && a.role != presenting }

// withheld reports whether a key is kept from such a student.
func withheld(e *explorer, group string, b *binding) bool {
	pages := b.shown == "space" && e.lesson.continues() || b.shown == "backspace" && e.lesson.page > 0
	return e.class.voting() && group != exerciseGroup && b.shown != "q" && !pages
}

// fillPoll tells the lesson what the class makes of its step.
func (a *attendance) fillPoll(s *scene) {
	s.poll = poll{presenting: a.role == presenting, held: a.role == presenting}
	if !a.atExercise(s) {
		return
	}
	s.poll.held, s.poll.revealed = true, !a.status.Asking
	if a.role != atWork {
		s.poll.tally = a.status.Tally
	}
}

// takeUpAnswer makes the answer that the class holds for a student the one on their sheet, since that is
// what counts. If asked to, it also puts their design on the screen.
func (a *attendance) takeUpAnswer(s *scene, show bool) {
	if a.role == presenting || !a.atExercise(s) {
		return
	}
	own := a.status.Own
	if own != nil && s.step().Misfit(own.Answer) == "" {
		s.give(own.Answer)
	} else {
		s.retract()
	}
	if a.role != atWork || !show {
		return
	}
	given, _ := s.answer()
	design, _ := a.status.Lecture.Step().Goal.Scenario(s.tasks.Work(s.ctx, nil), s.stepStart(), given) // the start, if the goal has changed
	s.show(s.state.With(design))
}

// handIn gives the class a student's answer, if it is new. The outcomes are those of their design, as last drawn.
func (a *attendance) handIn(s *scene, outcomes []claim.Outcome) {
	given, answered := s.answer()
	if !answered || !a.atExercise(s) || !a.voting() && a.role != atWork {
		return
	}
	entry, last := &Entry{Answer: given}, a.status.Own
	if a.role == atWork {
		entry.scenario, entry.dots = s.state.Scenario, map[string]figure.Series{}
		entry.judge(outcomes, last)
	}
	if last == nil || !last.Answer.Equal(given) || last.met != entry.met || last.slack != entry.slack {
		a.seat.Hand(s.state, entry)
		a.status.Own = entry
	}
}

// judge keeps the last verdict while the new one is being worked out, so that the count does not flicker.
func (e *Entry) judge(outcomes []claim.Outcome, last *Entry) {
	e.slack = math.Inf(-1)
	if outcomes == nil || slices.ContainsFunc(outcomes, func(o claim.Outcome) bool { return o.Verdict == claim.Computing }) {
		if last != nil {
			e.met, e.slack = last.met, last.slack
		}
		return
	}
	e.met = walkthrough.Met(outcomes)
	if !slices.ContainsFunc(outcomes, func(o claim.Outcome) bool { return math.IsNaN(o.Slack) }) {
		e.slack = slices.MinFunc(outcomes, func(a, b claim.Outcome) int { return cmp.Compare(a.Slack, b.Slack) }).Slack
	}
}

func revealing(e *explorer) bool { return leading(e) && e.class.status.Asking && !e.lesson.continues() }

// reveal cannot be undone, so it asks twice while a class has yet to give its first answer.
func reveal(e *explorer, key string) tea.Cmd {
	e.class.attend(e.scene)
	tally := e.class.status.Tally
	unanswered := tally != nil && tally.Students > 0 && len(tally.Entries) == 0
	if !unanswered || e.class.confirmed(e.scene, key, "Nobody has answered yet. Press the key again to reveal all the same.") {
		e.class.warned = ""
		e.Seat.Reveal()
		e.class.attend(e.scene)
	}
	return nil
}

func judging(e *explorer) bool {
	return leading(e) && e.scene.goal() != nil && e.scene.poll.tally != nil
}
