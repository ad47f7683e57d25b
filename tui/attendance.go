package tui

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"rhoscope/model/figure"
	"rhoscope/tui/canvas"
)

// attendance is this explorer's side of a class. Without a seat it stays apart.
type attendance struct {
	seat     Seat
	role     role
	status   ClassStatus
	quitting bool // the last key asked to end the lecture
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
	if !chosen {
		a.role = waiting
	}
	a.role, _ = a.role.after(a.status, false)
	if a.role == following || a.role == presenting && !chosen && a.status.Lecture.Lab() != nil {
		a.keepUp(s)
		if a.role == presenting {
			s.say("The lecture goes on from where it was.")
		}
	}
	if a.role == presenting {
		s.say(strings.TrimSpace(s.note.text + " You are presenting. Press o to show how to join."))
	}
	a.report(s, false, false)
	return a
}

// changed is nil, and so never signals, without a seat.
func (a *attendance) changed() <-chan struct{} {
	if a.seat == nil {
		return nil
	}
	return a.seat.Changed()
}

func (a *attendance) astray() bool { return a.role == apart && a.status.Live }

// attend catches up with the class.
func (a *attendance) attend(s *scene) {
	if a.seat == nil {
		return
	}
	now := a.seat.Status()
	recalled := now.Recalls != a.status.Recalls
	next, news := a.role.after(now, recalled)
	a.status = now
	switch {
	case next == following && recalled, next != a.role && (next == following || next == presenting):
		a.gather(s)
	case next == following:
		a.keepUp(s)
	}
	a.role = next
	if news != "" {
		s.say(news)
	}
}

// rejoin catches up first, since those who are apart are not told of each move.
func (a *attendance) rejoin(s *scene) {
	a.attend(s)
	if a.astray() {
		a.gather(s)
		a.role = following
	}
}

// gather drops whatever the user was doing for the lecture, so that undo returns from it.
func (a *attendance) gather(s *scene) {
	s.overlays = nil
	s.cancelErrand()
	if a.role != following && s.state != a.status.Lecture {
		s.history.record(s.state)
	}
	a.keepUp(s)
}

func (a *attendance) keepUp(s *scene) {
	if differs(a.status.Lecture, s.state) {
		s.note = note{}
	}
	s.show(a.status.Lecture)
	if wt := a.status.Walkthrough; wt != nil && wt != s.walkthrough() {
		s.library = s.walkthroughs().With(wt)
	}
}

// report tells the class what is on show. A student who has changed it, or is busy changing it, goes off alone.
func (a *attendance) report(s *scene, moved, busy bool) {
	if a.seat == nil {
		return
	}
	if a.role != presenting && (busy || moved && s.state != a.status.Lecture) {
		a.role = apart
	}
	a.seat.Report(s.state, s.walkthrough(), a.role == following)
}

// quit leaves. A lecturer with students in the room has to ask twice.
func (a *attendance) quit(s *scene) tea.Cmd {
	if a.status.Here == 0 || a.quitting {
		return tea.Quit
	}
	a.quitting = true
	s.say("This ends the lecture for everyone here. Press q again to end it.")
	return nil
}

// summary is for the header.
func (a *attendance) summary() []canvas.Span {
	var text string
	switch {
	case a.role == presenting:
		text = fmt.Sprintf("%d here, %d following", a.status.Here, a.status.Following)
	case a.role != following:
		return nil
	case a.status.Away:
		text = "waiting for the lecturer"
	default:
		text = "following the lecturer"
	}
	return []canvas.Span{{Text: text, Style: canvas.Ink(figure.Third)}}
}
