package tui

import (
	"rhoscope/model"
	"rhoscope/model/walkthrough"
)

// Seat is one explorer's place in a class. None of its methods may block.
type Seat interface {
	// Changed signals that Status has something new. Signals may be merged.
	Changed() <-chan struct{}
	Status() ClassStatus
	// Report tells the class what this explorer shows, and whether it is following.
	// What the lecturer's shows is the lecture.
	Report(shown Shown, following bool)
	// Hand gives in a student's answer to the step of a state, in place of their last. It counts only
	// if the lecture is at that step, and for a question only until the reveal.
	Hand(at model.State, entry *Entry)
	// Reveal closes the lecture's question.
	Reveal()
	// Recall makes everyone follow again.
	Recall()
	Invitation() Invitation
}

// Shown is what is on an explorer's screen.
type Shown struct {
	State       model.State
	Walkthrough *walkthrough.Walkthrough // the open one, which may be a file that only this explorer has
	Read        float64                  // the share of the step's text that was paged through, which suits windows of any size
}

// Step is the open one, or nil.
func (s Shown) Step() *walkthrough.Step {
	if s.Walkthrough == nil {
		return nil
	}
	return s.Walkthrough.Steps[min(s.State.Step, len(s.Walkthrough.Steps)-1)]
}

// SameStep reports whether two states are at one step of one walkthrough, or both outside any.
func SameStep(a, b model.State) bool { return a.Walkthrough == b.Walkthrough && a.Step == b.Step }

// ClassStatus is the class as one seat sees it.
type ClassStatus struct {
	Presenting      bool   // this is the lecturer's seat; another presenter may take it over
	Live            bool   // there is a lecture
	Away            bool   // its lecturer has dropped, and may come back
	Lecture         Shown  // the zero Shown if there is none to follow or resume
	Recalls         int    // how often the lecturer has called everyone back
	Here, Following int    // students; only the lecturer's seat has these
	Reopen          string // once a lecture has ended, the command that opens its last step, or ""

	Barriers map[string]int // by the title of a lecture's walkthrough, the first step that students may not look ahead to

	Asking   bool   // the lecture's step is a question that has not been revealed
	Gathered bool   // everyone was called back during that step
	Own      *Entry // this student's answer to it, or nil
	Tally    *Tally // everyone's; nil if it takes none, and for students while Asking
}

// designing reports whether the lecture stands at a goal.
func (c ClassStatus) designing() bool {
	step := c.Lecture.Step()
	return c.Live && step != nil && step.Goal != nil
}

// role is where an explorer stands in a class.
type role uint8

const (
	apart   role = iota // it has a screen of its own, which only f, a recall or a question takes over
	waiting             // there is no lecture, and it will follow one that starts
	following
	atWork // alone on the lecture's goal, and it will follow to the next step
	presenting
)

// after is the role once the class has changed, and what to tell the user. Turned says that the lecture is at another step.
func (r role) after(now ClassStatus, recalled, turned bool) (next role, news string) {
	switch {
	case now.Presenting && r != presenting:
		return presenting, "The other presenter has left, so you are presenting again."
	case now.Presenting:
		return presenting, ""
	case !now.Live && (r == following || r == atWork) && now.Reopen != "":
		return waiting, "The lecture has ended. To reopen it at this step:\n  " + now.Reopen
	case !now.Live && (r == following || r == atWork):
		return waiting, "The lecture has ended. This screen is yours to explore."
	case !now.Live && r == presenting:
		return waiting, ""
	case !now.Live:
		return r, ""
	case r == presenting:
		return following, "Another presenter has taken over."
	case r == apart && now.Asking:
		return following, "The lecturer has a question for everyone. After it, u returns to what you had."
	case (r == apart || r == atWork) && recalled && !now.Asking:
		return following, "The lecturer called everyone back. Press u to return to what you had."
	case r == apart:
		return apart, ""
	case now.designing() && (turned && !now.Gathered || !turned && r == atWork):
		return atWork, ""
	}
	return following, ""
}
