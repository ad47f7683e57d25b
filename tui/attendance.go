package tui

import (
	"fmt"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/tui/canvas"
)

// attendance is this explorer's side of a class. Without a seat it stays apart.
type attendance struct {
	seat   Seat
	role   role
	status ClassStatus
	warned string // the last key, if it has to be pressed again to take effect
}

// classMsg says that the seat has a new status.
type classMsg struct{}

// takeSeat joins the lecture as it stands. Someone who chose a screen of their own keeps it.
func takeSeat(s *scene, seat Seat, chosen bool) attendance {
	a := attendance{seat: seat}
	if seat == nil {
		return a
	}
	a.status = seat.Status()
	if !chosen || !a.status.Presenting && a.status.designing() && SameStep(s.state, a.status.Lecture.State) {
		a.role = waiting
	}
	a.role, _ = a.role.after(a.status, false, true)
	a.shareWalkthrough(s)
	if a.role == following || a.role == atWork || a.role == presenting && !chosen && a.status.Lecture.State.Lab() != nil {
		a.keepUp(s)
		if a.role == presenting {
			s.say("The lecture goes on from where it was.")
		}
	}
	if a.role == presenting {
		s.say(strings.TrimSpace(s.note.text + " You are presenting. Press o to show how to join."))
	}
	a.takeUpAnswer(s, true)
	a.settle(s, s.state, false)
	a.tell(s, a.status.Lecture.Read)
	return a
}

// changed is nil, and so never signals, without a seat.
func (a *attendance) changed() <-chan struct{} {
	if a.seat == nil {
		return nil
	}
	return a.seat.Changed()
}

// pace is the least time between two changes of the class. A lecturer takes a hall's answers a frame at a time.
func (a *attendance) pace() time.Duration {
	if a.role == presenting {
		return frameTime
	}
	return 0
}

func (a *attendance) astray() bool { return a.role == apart && a.status.Live }

// attend catches up with the class.
func (a *attendance) attend(s *scene) {
	if a.seat == nil {
		return
	}
	was, now := a.status, a.seat.Status()
	recalled := now.Recalls != was.Recalls
	turned := now.Lecture.Step() != was.Lecture.Step() || now.Live != was.Live
	next, news := a.role.after(now, recalled, turned)
	a.status = now
	if was.Asking && !now.Asking {
		s.note = note{}
	}
	a.shareWalkthrough(s)
	arrives := next == atWork && (turned || a.role != atWork)
	switch {
	case arrives, next == following && (recalled || turned && now.Asking), next != a.role && (next == following || next == presenting):
		a.gather(s)
	case next == following:
		a.keepUp(s)
	}
	a.role = next
	a.takeUpAnswer(s, arrives || now.Own != was.Own)
	a.fillPoll(s)
	if news != "" {
		s.say(news)
	}
}

// shareWalkthrough makes the lecture's walkthrough this explorer's, which may have had only its first steps, or none.
func (a *attendance) shareWalkthrough(s *scene) {
	wt := a.status.Lecture.Walkthrough
	if wt == nil || a.role == presenting && s.walkthrough() != nil {
		return
	}
	if own, _ := s.walkthroughs().Find(wt.ID); own != wt {
		s.library = s.walkthroughs().With(wt)
	}
}

// rejoin catches up first, since those who are apart are not told of each move.
func (a *attendance) rejoin(s *scene) {
	a.attend(s)
	if a.astray() {
		a.gather(s)
		a.role, _ = following.after(a.status, false, true)
		a.takeUpAnswer(s, true)
	}
}

// gather drops whatever the user was doing for the lecture, so that undo returns from it.
func (a *attendance) gather(s *scene) {
	s.overlays = nil
	s.cancelErrand()
	if a.role != following && s.state != a.status.Lecture.State || a.role == atWork {
		s.history.record(s.state)
	}
	a.keepUp(s)
}

func (a *attendance) keepUp(s *scene) {
	if differs(a.status.Lecture.State, s.state) {
		s.note = note{}
	}
	s.show(a.status.Lecture.State)
}

// settle finds the explorer's role after a message, which took it from one state to the present one.
// A student who has changed the screen, or is busy changing it, goes off alone, as far as the lecture allows.
func (a *attendance) settle(s *scene, before model.State, busy bool) {
	if a.seat == nil {
		return
	}
	lecture := a.status.Lecture.State
	left := busy || s.state != before && s.state != lecture
	switch {
	case a.role == presenting:
	case a.status.Asking && (left || len(s.overlays) > 0):
		s.overlays = nil
		s.cancelErrand()
		s.show(lecture)
		s.say(heldBack)
	case a.ahead(s) && (s.state == before || a.role == following):
		a.keepUp(s)
		a.role, _ = following.after(a.status, false, a.role != following)
		a.takeUpAnswer(s, true)
		s.say(notReached)
	case a.ahead(s):
		s.show(before)
		s.say(notReached)
	case a.status.designing() && SameStep(s.state, lecture) && a.role != atWork && (left || a.role == apart):
		a.role = atWork
		a.takeUpAnswer(s, true)
		s.say("This is your own design again.")
	case a.role == atWork && SameStep(s.state, lecture):
	case left:
		a.role = apart
	}
	a.fillPoll(s)
}

const (
	heldBack   = "Everything else waits until the lecturer shows the answer."
	notReached = "The class has not reached that step yet."
)

// ahead reports whether a student has opened the lecture, by any name, at a step that is still held back.
func (a *attendance) ahead(s *scene) bool {
	wt := s.walkthrough()
	if wt == nil {
		return false
	}
	barrier, held := a.status.Barriers[wt.Title]
	return held && s.state.Step >= barrier && !SameStep(s.state, a.status.Lecture.State)
}

// tell reports what is on show. The lecturer hears at once what the class makes of a new step.
func (a *attendance) tell(s *scene, read float64) {
	if a.seat == nil {
		return
	}
	shown := Shown{s.state, s.walkthrough(), read}
	a.seat.Report(shown, a.role == following)
	if a.role == presenting && shown.Step() != a.status.Lecture.Step() {
		a.attend(s)
	}
}

// confirmed reports whether a key was pressed twice, and else warns of what it would do.
func (a *attendance) confirmed(s *scene, key, warning string) bool {
	if a.warned == key {
		return true
	}
	a.warned = key
	s.say(warning)
	return false
}

// quit leaves. A lecturer with students in the room has to ask twice.
func (a *attendance) quit(s *scene) tea.Cmd {
	if a.status.Here == 0 || a.confirmed(s, "q", "This ends the lecture for everyone here. Press q again to end it.") {
		return tea.Quit
	}
	return nil
}

// summary is for the header.
func (a *attendance) summary() []canvas.Span {
	var text string
	switch {
	case a.role == presenting && a.status.designing() && !a.status.Gathered:
		text = fmt.Sprintf("%d here", a.status.Here)
	case a.role == presenting:
		text = fmt.Sprintf("%d here, %d following", a.status.Here, a.status.Following)
	case a.role == atWork:
		text = "your own design"
	case a.role != following:
		return nil
	case a.status.Away:
		text = "waiting for the lecturer"
	default:
		text = "following the lecturer"
	}
	return []canvas.Span{{Text: "  " + text, Style: canvas.Ink(figure.Third)}}
}
