package tui

import (
	"fmt"
	"image"
	"time"

	tea "charm.land/bubbletea/v2"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/tui/canvas"
)

// framePatience is how long a frame waits for new tasks before it goes out without them.
const framePatience = 3 * time.Millisecond

// draw builds the view.
func (e *explorer) draw() {
	e.patience, e.targets, e.view.Cursor = time.Now().Add(framePatience), nil, nil
	screen := e.screen.Blank(e.theme, e.size.X, e.size.Y)
	e.screen = screen
	if e.atLeast(leastSize) {
		e.drawAll(screen)
	} else {
		e.stopWatching()
		screen.Paragraph(0, fmt.Sprintf("rhoscope needs %d×%d; q quits", leastSize.X, leastSize.Y), canvas.Style{})
	}
	e.view.Content, e.view.MouseMode = screen.String(), tea.MouseModeCellMotion
	if e.mouseFree {
		e.view.MouseMode = tea.MouseModeNone
	}
}

func (e *explorer) drawAll(screen canvas.Surface) {
	l := e.layout()
	e.drawHeader(screen, l.header)
	switch {
	case e.help != nil:
		l = e.drawHelp(screen, l)
	case e.class.inviting:
		e.drawInvitation(screen.Sub(l.whole()))
		l = l.covered()
	case e.list != nil:
		e.drawList(screen, l.whole())
		l = l.covered()
	}
	if inTour(e) && !l.body.Empty() {
		l = e.drawStep(screen, l)
	} else {
		e.tour.checks.Stop()
	}
	if !l.strip.Empty() {
		e.drawStrip(screen, l.strip)
	}
	if !l.column.Empty() {
		e.drawColumn(screen, l.column)
	}
	next := l.panes[e.state.Focus(1).Pane]
	for i, area := range l.panes {
		e.drawPane(screen, i, area, next.Empty())
	}
	if e.state.Lab().Timed {
		e.askTimeline() // so that it lets go of an earlier scenario's run
	} else {
		e.timeline.Stop()
	}
	e.drawSentence(screen, l.sentence)
	e.drawFooter(screen.Sub(l.footer))
}

// whole is everything between the header and the footer.
func (l layout) whole() image.Rectangle {
	return image.Rect(0, l.header.Max.Y, l.header.Max.X+1, l.footer.Min.Y)
}

// covered is the layout under something that takes the whole screen.
func (l layout) covered() layout { return layout{header: l.header, footer: l.footer} }

// sentenceNeeded reports whether something other than the lab's own sentence wants its place.
func (e *explorer) sentenceNeeded() bool {
	return e.prompt != nil || e.note.text != "" || e.errand != nil || len(saving(e)) > 0 || e.state.Cursor.On
}

func (e *explorer) drawSentence(screen canvas.Surface, area image.Rectangle) {
	if area.Empty() {
		e.sentence.Stop()
		return
	}
	var explained note
	if _, err := e.sentence.Ask(e.patience, func(w *model.Work) { explained.text, explained.alarm = e.posed.problem.Sentence(w) }); err != nil {
		explained = alarmOf(err)
	}
	s := screen.Sub(area)
	switch {
	case e.prompt != nil:
		e.view.Cursor = tea.NewCursor(area.Min.X+e.prompt.draw(s), area.Min.Y)
	case e.note.text != "" && (!e.note.minor || !explained.alarm):
		e.note.draw(s, figure.Bound)
	case e.errand != nil:
		note{text: e.errand.String() + " Press esc to stop."}.draw(s, figure.Bound)
	case len(e.exports.running) > 0:
		note{text: e.exports.running[len(e.exports.running)-1].String() + " Press esc to stop."}.draw(s, figure.Bound)
	case len(e.recording.running) > 0:
		note{text: e.recording.running[0].String()}.draw(s, figure.Bound)
	case e.state.Cursor.On:
		note{text: e.readout()}.draw(s, figure.Plain)
	default:
		explained.draw(s, figure.Plain)
	}
}

func (n note) draw(s canvas.Surface, role figure.Role) {
	if n.alarm {
		s.Paragraph(0, "! "+n.text, canvas.Bold(figure.Bad))
	} else {
		s.Paragraph(0, n.text, canvas.Ink(role))
	}
}
