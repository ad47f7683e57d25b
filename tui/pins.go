package tui

import (
	"fmt"

	"rhoscope/model/figure"
	"rhoscope/tui/canvas"
)

func pin(s *scene) {
	before := s.state.Pins.Count()
	s.attempt(s.state.TogglePin())
	switch count := s.state.Pins.Count(); {
	case count <= before:
	case count == 1:
		s.say("Pinned. Now change something: this scenario stays as a dotted ghost, and each number shows its ratio to it.")
	default:
		s.say(fmt.Sprintf("Pinned as %s, beside the earlier ones. P removes the last pin.", canvas.PinMark(count-1)))
	}
}

func unpin(s *scene) {
	if st := s.state; st.Pins.Count() > 0 {
		st.Pins = st.Pins.Without(st.Pins.Count() - 1)
		s.change(st)
	}
}

// pinStatus is the pins for the header: by name if that fits the room, and else by their marks.
func pinStatus(f *frame, s canvas.Surface, room int) []canvas.Span {
	if pins := f.posed.pinned; len(pins) == 1 && room > 8 {
		return []canvas.Span{{Text: "  " + s.Shorten(canvas.PinMark(0)+" "+pins[0].Caption(f.state.Scenario), room), Style: canvas.Ink(figure.Ghost)}}
	}
	var named []canvas.Span
	marks := []canvas.Span{{Text: "  "}}
	for i, pin := range f.posed.pinned {
		mark := canvas.Span{Text: canvas.PinMark(i), Style: canvas.Ink(figure.GhostRole(i))}
		named, marks = append(named, canvas.Span{Text: "  " + mark.Text + " " + pin.Name, Style: mark.Style}), append(marks, mark)
	}
	if s.SpansWidth(named...) <= room {
		return named
	}
	return append(marks, canvas.Span{Text: " pinned", Style: canvas.Ink(figure.Ghost)})
}

// drawPins lists the pins at the foot of a surface, and returns the rows that they took. Several have a row each.
func drawPins(f *frame, s canvas.Surface) (rows int) {
	pins := f.posed.pinned
	if len(pins) == 1 {
		text := canvas.PinMark(0) + " " + pins[0].Caption(f.state.Scenario)
		rows = min(len(s.Wrap(text, s.W)), max(1, s.H/2))
		s.Sub(canvas.Box(0, s.H-rows, s.W, rows)).Paragraph(0, text, canvas.Ink(figure.Ghost))
		return rows
	}
	for i, pin := range pins {
		s.Write(0, s.H-len(pins)+i, s.Shorten(canvas.PinMark(i)+" "+pin.Name, s.W), canvas.Ink(figure.GhostRole(i)))
	}
	return len(pins)
}
