package tui

import (
	"slices"

	"rhoscope/model"
	"rhoscope/tui/canvas"
)

// hint is a key and a word in the footer.
type hint struct {
	key, word string
	rank      int
}

func hintsOf(e *explorer) []hint {
	hints, reading := e.scene.overlays.top().hints(), inWalkthrough(e)
	if hints != nil {
		return hints
	}
	if e.scene.state.Cursor.On && !e.scene.still() {
		return []hint{{"←→", "move", 0}, {"↑↓", "series", 1}, {"tab", "next pane", 2}, {"esc", "done", 0}}
	}
	if e.lesson.draft.typed != "" {
		return []hint{{"enter", "answer", 0}, {"backspace", "erase", 1}, {"esc", "drop it", 0}}
	}
	for group, b := range e.bindings {
		switch {
		case reading && b.shown == "esc":
			hints = append(hints, hint{b.shown, "leave", 0})
		case b.footer == "" || b.always && e.scene.still():
		case b.shown == "s" && e.scene.state.Playing && e.panes.animated(e.scene.state):
			hints = append(hints, hint{b.shown, "pause", b.rank})
		case b.shown == "K" && e.look.knobsHidden:
			hints = append(hints, hint{b.shown, "show knobs", 1})
		case b.shown == "space" && e.lesson.continues():
			hints = append(hints, hint{b.shown, "more", b.rank})
		case b.shown == "space" && hasSequel(e.scene) && !e.scene.covered():
		case b.shown == "space" && e.scene.covered() && !e.scene.inHomework() && !e.scene.poll.held:
			hints = append(hints, hint{b.shown, "skip", 1})
		case b.shown == "F" && judging(e):
			hints = append(hints, hint{b.shown, b.footer, 0})
		case b.shown == "!" && leading(e):
			hints = append(hints, hint{b.shown, b.footer, 3})
		case b.shown == "E" && e.scene.step().Correction != nil:
			hints = append(hints, hint{b.shown, "erratum", 1})
		case b.shown == "g":
			hints = append(hints, pictureHint(e, reading)...)
		case b.shown == "tab" && !atLeast(e.look.size, gridSize): // the only way to the other panes
			hints = append(hints, hint{b.shown, b.footer, 1})
		case reading && (b.rank > 1 && group != walkthroughGroup || b.shown == "t" || b.shown == "q"):
			hints = append(hints, hint{b.shown, b.footer, b.rank + 3}) // the walkthrough's keys come first
		default:
			hints = append(hints, hint{b.shown, b.footer, b.rank})
		}
	}
	return hints
}

// pictureHint names the lab's picture while it is out of sight, and the way back while it hides the others.
func pictureHint(e *explorer, reading bool) []hint {
	switch st := e.scene.state; {
	case !e.panes[model.PicturePane].inSight() && (reading || leading(e)):
		return []hint{{"g", st.FigureIn(model.PicturePane), 4}}
	case !e.panes[model.PicturePane].inSight():
		return []hint{{"g", st.FigureIn(model.PicturePane), 0}}
	case !e.panes[0].inSight() && !reading:
		return []hint{{"g", "back", 0}}
	}
	return nil
}

func drawFooter(s canvas.Surface, hints []hint) {
	const gap = 2
	width := -gap
	widthOf := func(h hint) int { return s.Width(h.key) + 1 + s.Width(h.word) + gap }
	for _, h := range hints {
		width += widthOf(h)
	}
	for width > s.W {
		least := 0
		for i, h := range hints {
			if h.rank >= hints[least].rank {
				least = i
			}
		}
		width -= widthOf(hints[least])
		hints = slices.Delete(hints, least, least+1)
	}
	x := 0
	for _, h := range hints {
		x = s.WriteSpans(x, 0, keySpans(h.key, h.word)...) + gap
	}
}
