package tui

import (
	"image"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
	"rhoscope/tui/canvas"
)

// note replaces the sentence under the panes until the next key.
type note struct {
	text  string
	alarm bool
	plain bool // it is no news, so it has no colour
	minor bool // it gives way to an alarm from the lab
}

func alarmOf(err error) note { return note{text: model.Printable(err.Error()), alarm: true} }

func (n note) draw(s canvas.Surface) {
	switch {
	case n.alarm:
		s.Paragraph(0, "! "+n.text, canvas.Bold(figure.Bad))
	case n.plain:
		s.Paragraph(0, n.text, canvas.Ink(figure.Plain))
	default:
		s.Paragraph(0, n.text, canvas.Ink(figure.Bound))
	}
}

// progressOf tells of the errand that the user waits for, if there is one.
func progressOf(e *explorer) string {
	const stop = " Press esc to stop."
	switch {
	case e.scene.errand != nil:
		return e.scene.errand.String() + stop
	case e.exports.latest() != nil:
		return e.exports.latest().String() + stop
	case len(e.recording.running) > 0:
		return e.recording.running[0].String()
	}
	return ""
}

// sentence is the lab's account of the scenario. It gives way to a note, an errand's progress and the cursor's numbers.
type sentence struct{ *task.Watcher }

func (watcher sentence) draw(f *frame, area image.Rectangle, progress string, focused *pane) {
	if area.Empty() {
		watcher.Stop()
		return
	}
	shown := note{plain: true}
	_, err := watcher.Ask(f.patience, func(w *task.Work) {
		if f.inSight().Sentence {
			shown.text, shown.alarm = f.posed.problem.Sentence(w)
		}
	})
	if err != nil {
		shown = alarmOf(err)
	}
	switch {
	case f.note.text != "" && (!f.note.minor || !shown.alarm):
		shown = f.note
	case progress != "":
		shown = note{text: progress}
	case f.state.Cursor.On && !f.still():
		shown = note{text: readout(focused.shown(), f.state.Cursor), plain: true}
	}
	shown.draw(f.screen.Sub(area))
}
