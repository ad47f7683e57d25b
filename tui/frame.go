package tui

import (
	"fmt"
	"image"
	"time"

	tea "charm.land/bubbletea/v2"

	"rhoscope/model/claim"
	"rhoscope/tui/canvas"
)

// framePatience is how long a frame waits for new tasks before it goes out without them.
const framePatience = 3 * time.Millisecond

// hallPatience takes its place while a whole hall works on a goal. Tasks then start late, and a second frame for each move would add to the load.
const hallPatience = 15 * time.Millisecond

// frame is one drawing of a scene: its cells, what answers a click, and where the caret stands.
type frame struct {
	*scene
	screen   canvas.Surface
	size     image.Point
	patience time.Time // until when it waits for tasks
	mouse    *mouse
	caret    *tea.Cursor
	outcomes []claim.Outcome // of the open goal
}

// target lets a part of the screen answer a click. Later targets lie over earlier ones.
func (f *frame) target(area image.Rectangle, press func(at image.Point)) {
	f.mouse.targets = append(f.mouse.targets, target{area, press})
}

// draw builds the view.
func (e *explorer) draw() {
	size, f := e.look.size, &e.frame
	*f = frame{scene: e.scene, screen: f.screen.Blank(e.look.theme, size.X, size.Y), size: size, patience: time.Now().Add(framePatience), mouse: &e.mouse}
	if e.class.role == atWork {
		f.patience = time.Now().Add(hallPatience)
	}
	e.mouse.targets = nil
	if atLeast(size, leastSize) {
		e.drawParts(f)
	} else {
		e.stopWatching()
		f.screen.Paragraph(0, fmt.Sprintf("rhoscope needs %d×%d; q quits", leastSize.X, leastSize.Y), canvas.Style{})
	}
	e.class.handIn(e.scene, e.lesson.outcomes)
	e.class.tell(e.scene, e.lesson.read)
	e.view = tea.View{Content: f.screen.String(), Cursor: f.caret, AltScreen: true, MouseMode: tea.MouseModeCellMotion}
	if e.mouse.free {
		e.view.MouseMode = tea.MouseModeNone
	}
}

func (e *explorer) drawParts(f *frame) {
	whole := newLayout(f.size, f.state, e.look.knobsHidden)
	l := f.overlays.top().draw(f, whole)
	progress := progressOf(e)
	l = e.lesson.draw(f, l, f.note.text != "" || progress != "" || f.state.Cursor.On)
	f.outcomes = e.lesson.outcomes
	if f.outcomes != nil {
		f.earn(f.outcomes)
		e.saving.keep(f.scene, false)
	}
	reachable := len(e.mouse.targets)
	drawStrip(f, l.strip)
	drawColumn(f, l.column)
	e.panes.draw(f, l, e.class.role == following)
	if f.still() {
		e.mouse.targets, e.mouse.dragging = e.mouse.targets[:reachable], nil
	}
	e.player.watch(f.scene)
	e.sentence.draw(f, l.sentence, progress, &e.panes[f.state.Pane])
	drawHeader(e, f, whole)
	drawFooter(f.screen.Sub(l.footer), hintsOf(e))
}

func (e *explorer) stopWatching() {
	for i := range e.panes {
		e.panes[i].hide()
	}
	e.sentence.Stop()
	e.player.timeline.Stop()
	e.lesson.stop()
}
