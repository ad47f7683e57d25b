package tui

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/walkthrough"
	"rhoscope/tui/canvas"
)

// Seat is one explorer's place in a class. None of its methods may block.
type Seat interface {
	// Changed signals that Status has something new. Signals may be merged.
	Changed() <-chan struct{}
	Status() ClassStatus
	// Report tells the class what this explorer shows, and whether it is following.
	// What the lecturer's shows is the lecture.
	Report(shown model.State, open *walkthrough.Walkthrough, following bool)
	// Recall makes everyone follow again.
	Recall()
	Invitation() Invitation
}

// ClassStatus is the class as one seat sees it.
type ClassStatus struct {
	Presenting      bool                     // this is the lecturer's seat; another presenter may take it over
	Live            bool                     // there is a lecture
	Away            bool                     // its lecturer has dropped, and may come back
	Lecture         model.State              // the zero State if there is none to follow or resume
	Walkthrough     *walkthrough.Walkthrough // the lecture's, which may be a file that only the lecturer has
	Recalls         int                      // how often the lecturer has called everyone back
	Here, Following int                      // students; only the lecturer's seat has these
}

// Invitation tells a student how to join. It is safe to project.
type Invitation struct {
	Command string
	Code    string // "" if none is needed
	Notes   []string
}

// attendance is this explorer's side of a class.
type attendance struct {
	ClassStatus
	following bool
	inviting  bool // the invitation is on show
	touched   bool // the user has changed the screen, so a lecture that starts does not take it over
	quitting  bool // the last key asked to end the lecture
}

type classMsg struct{}

func presenting(e *explorer) bool { return e.class.Presenting }
func astray(e *explorer) bool     { return e.class.Live && !e.class.Presenting && !e.class.following }

var classBindings = []binding{
	{keys: []string{"f"}, shown: "f", help: "follow the lecturer", footer: "follow", when: astray,
		do: act((*explorer).rejoin)},
	{keys: []string{"F"}, shown: "F", help: "call everyone back to your screen", footer: "call back", rank: 1, when: presenting,
		do: act(func(e *explorer) {
			e.Seat.Recall()
			e.say("You called everyone back. Undo returns each to what they had.")
		})},
	{keys: []string{"o"}, shown: "o", help: "show how to join", footer: "invite", rank: 1, when: presenting,
		do: act(func(e *explorer) { e.class.inviting = !e.class.inviting })},
}

// takeSeat joins the lecture as it stands. Someone who asked for something of their own keeps it.
func (e *explorer) takeSeat() {
	if e.Seat == nil {
		return
	}
	e.class = attendance{ClassStatus: e.Seat.Status(), touched: e.Chosen}
	switch {
	case e.Chosen || e.class.Lecture.Lab() == nil:
	case e.class.Presenting:
		e.keepUp()
		e.say("The lecture goes on from where it was.")
	case e.class.Live:
		e.class.following = true
		e.keepUp()
	}
	if e.class.Presenting {
		e.say(strings.TrimSpace(e.note.text + " You are presenting. Press o to show how to join."))
	}
	e.report()
}

func (e *explorer) awaitClass() tea.Cmd {
	if e.Seat == nil {
		return nil
	}
	released := e.released
	return func() tea.Msg {
		select {
		case <-e.Seat.Changed():
			return classMsg{}
		case <-released:
			return nil
		}
	}
}

// attend catches up with the class.
func (e *explorer) attend() {
	before, now := e.class.ClassStatus, e.Seat.Status()
	e.class.ClassStatus = now
	switch {
	case now.Presenting && !before.Presenting:
		e.follow()
		e.class.following = false
		e.say("The other presenter has left, so you are presenting again.")
	case now.Presenting:
	case !now.Live:
		if e.class.following {
			e.say("The lecture has ended. This screen is yours to explore.")
		}
		e.class.following = false
	case before.Presenting:
		e.follow()
		e.say("Another presenter has taken over.")
	case now.Recalls != before.Recalls && e.class.following:
		e.follow()
	case now.Recalls != before.Recalls:
		e.follow()
		e.say("The lecturer called everyone back. Press u to return to what you had.")
	case e.class.following:
		e.keepUp()
	case !before.Live && !e.class.touched:
		e.follow()
	}
}

// rejoin catches up first, since those who do not follow are not told of each move.
func (e *explorer) rejoin() {
	e.attend()
	if astray(e) {
		e.follow()
	}
}

// follow joins the lecture, so that undo returns from it.
func (e *explorer) follow() {
	e.prompt, e.help, e.dragging, e.list, e.class.inviting = nil, nil, nil, nil, false
	e.cancelErrand()
	if !e.class.following && e.state != e.class.Lecture {
		e.history.record(e.state)
	}
	e.class.following = true
	e.keepUp()
}

func (e *explorer) keepUp() {
	lecture := e.class.Lecture
	if differs(lecture, e.state) {
		e.note = note{}
	}
	e.show(lecture)
	if wt := e.class.Walkthrough; wt != nil && wt != e.walkthrough() {
		e.Library = e.library().With(wt)
	}
}

// moved sends a student who has changed the screen, or is about to, off alone.
func (e *explorer) moved(before model.State) {
	if e.state != before || e.prompt != nil || e.errand != nil || e.dragging != nil {
		e.class.touched = true
		e.class.following = e.class.following && e.state == e.class.Lecture && e.state != before
	}
}

func (e *explorer) report() {
	if e.Seat != nil {
		e.Seat.Report(e.state, e.walkthrough(), e.class.following)
	}
}

// quit leaves. A lecturer with students in the room has to ask twice.
func (e *explorer) quit(string) tea.Cmd {
	if e.class.Here == 0 || e.class.quitting {
		return tea.Quit
	}
	e.class.quitting = true
	e.say("This ends the lecture for everyone here. Press q again to end it.")
	return nil
}

func (e *explorer) classStatus() []canvas.Span {
	var text string
	switch {
	case e.class.Presenting:
		text = fmt.Sprintf("%d here, %d following", e.class.Here, e.class.Following)
	case !e.class.following:
		return nil
	case e.class.Away:
		text = "waiting for the lecturer"
	default:
		text = "following the lecturer"
	}
	return []canvas.Span{{Text: text, Style: canvas.Ink(figure.Third)}}
}

// drawBanner takes the place of the labs' names for a student who has gone off alone.
func (e *explorer) drawBanner(s canvas.Surface) {
	text := " f: follow "
	for _, longer := range []string{" Press f to return to the lecturer. ", " On your own in " + e.state.Lab().Name + ". Press f to return to the lecturer. "} {
		if s.Width(longer) <= s.W {
			text = longer
		}
	}
	s.Write(0, 0, text+strings.Repeat(" ", s.W), canvas.Style{Role: figure.Bound, Reverse: true})
}

func (e *explorer) drawInvitation(s canvas.Surface) {
	s.Frame("join this class", true, canvas.Span{Text: "o closes", Style: canvas.Ink(figure.Guide)})
	invitation := e.Seat.Invitation()
	var rows []canvas.Span
	add := func(text string, style canvas.Style) {
		for _, row := range s.Wrap(text, s.W-4) {
			rows = append(rows, canvas.Span{Text: row, Style: style})
		}
		if s.H >= 16 {
			rows = append(rows, canvas.Span{})
		}
	}
	add("In a terminal, type", canvas.Ink(figure.Plain))
	add(invitation.Command, canvas.Bold(figure.Main))
	if invitation.Code != "" {
		add("and then the join code", canvas.Ink(figure.Plain))
		add(invitation.Code, canvas.Bold(figure.Second))
	}
	for _, text := range invitation.Notes {
		add(text, canvas.Ink(figure.Guide))
	}
	top := max(1, (s.H-len(rows)+1)/2)
	for i, row := range rows[:max(0, min(len(rows), s.H-1-top))] {
		s.WriteSpans((s.W-s.Width(row.Text))/2, top+i, row)
	}
}
