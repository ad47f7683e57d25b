package tui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/tui/canvas"
)

// Seat is one explorer's place in a class. None of its methods may block.
type Seat interface {
	// Presenting reports whether this is the lecturer's seat.
	Presenting() bool
	// Changed signals that Status has something new. Signals may be merged.
	Changed() <-chan struct{}
	Status() ClassStatus
	// Follow tells the class whether this student is following.
	Follow(following bool)

	// Lead shows the lecturer's state to everyone who follows.
	Lead(model.State)
	// Recall makes everyone follow again.
	Recall()
	// Invitation is the lines that tell a student how to join. They are safe to project.
	Invitation() []string
}

// ClassStatus is the class as one seat sees it.
type ClassStatus struct {
	Live            bool // there is a lecture, though its lecturer may have dropped for the moment
	Lecture         model.State
	Recalls         int // how often the lecturer has called everyone back
	Here, Following int // students; only the lecturer's seat needs these
}

// attendance is this explorer's side of a class.
type attendance struct {
	status     ClassStatus
	presenting bool
	following  bool
	inviting   bool // the invitation is on show
}

type classMsg struct{}

const awayBanner = "You are exploring on your own. Press f to return to the lecturer."

func presenting(e *explorer) bool { return e.class.presenting }

var classBindings = []binding{
	{keys: []string{"f"}, shown: "f", help: "follow the lecturer", footer: "follow", do: act((*explorer).follow),
		when: func(e *explorer) bool { return e.class.status.Live && !e.class.presenting && !e.class.following }},
	{keys: []string{"F"}, shown: "F", help: "call everyone back to your screen", footer: "call back", rank: 1, when: presenting,
		do: act(func(e *explorer) { e.Seat.Recall(); e.say("Everyone is following again.") })},
	{keys: []string{"o"}, shown: "o", help: "show how to join", footer: "invite", rank: 1, when: presenting,
		do: act(func(e *explorer) { e.class.inviting = !e.class.inviting })},
}

// takeSeat joins the lecture as it stands. A student who asked for something of their own keeps it.
func (e *explorer) takeSeat() {
	if e.Seat == nil {
		return
	}
	e.class = attendance{status: e.Seat.Status(), presenting: e.Seat.Presenting()}
	switch joining := e.class.status.Live && !e.Chosen; {
	case e.class.presenting:
		if joining {
			e.show(e.class.status.Lecture)
		}
		e.Seat.Lead(e.state)
	case joining:
		e.follow()
	}
}

func (e *explorer) awaitClass() tea.Cmd {
	if e.Seat == nil {
		return nil
	}
	return func() tea.Msg {
		select {
		case <-e.Seat.Changed():
			return classMsg{}
		case <-e.ctx.Done():
			return nil
		}
	}
}

func (e *explorer) attend() {
	before := e.class.status
	e.class.status = e.Seat.Status()
	switch now := e.class.status; {
	case e.class.presenting:
	case !now.Live:
		e.setFollowing(false)
	case e.class.following:
		e.show(now.Lecture)
	case now.Recalls != before.Recalls:
		e.follow()
		e.say("The lecturer called everyone back. Press u to return to what you had.")
	case !before.Live && len(e.history.past) == 0 && !e.Chosen:
		e.follow()
	}
}

func (e *explorer) follow() {
	e.closeOverlays()
	e.change(e.class.status.Lecture)
	e.setFollowing(true)
}

func (e *explorer) closeOverlays() { e.prompt, e.help, e.inspect, e.dragging = nil, nil, nil, nil }

func (e *explorer) setFollowing(following bool) {
	e.class.following = following
	e.Seat.Follow(following)
}

// moved sends a student who has changed the screen off alone.
func (e *explorer) moved(before model.State) {
	if e.class.following && e.state != before && e.state != e.class.status.Lecture {
		e.setFollowing(false)
	}
}

func (e *explorer) lead(before model.State) {
	if e.class.presenting && e.state != before {
		e.Seat.Lead(e.state)
	}
}

func (e *explorer) classStatus() []canvas.Span {
	switch status := e.class.status; {
	case e.class.presenting:
		return []canvas.Span{{Text: fmt.Sprintf("%d here, %d following", status.Here, status.Following), Style: canvas.Ink(figure.Third)}}
	case e.class.following:
		return []canvas.Span{{Text: "following the lecturer", Style: canvas.Ink(figure.Third)}}
	}
	return nil
}

func (e *explorer) drawInvitation(s canvas.Surface) {
	s.Frame("join this class", true, canvas.Span{Text: "o closes", Style: canvas.Ink(figure.Guide)})
	var lines []string
	for _, text := range e.Seat.Invitation() {
		lines = append(append(lines, s.Wrap(text, s.W-4)...), "")
	}
	for i, text := range lines {
		s.Write((s.W-s.Width(text))/2, max(1, (s.H-len(lines)+1)/2)+i, text, canvas.Bold(figure.Plain))
	}
}
