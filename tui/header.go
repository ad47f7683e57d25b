package tui

import (
	"image"
	"slices"
	"strconv"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/labs"
	"rhoscope/tui/canvas"
)

func keySpans(key, word string) []canvas.Span {
	return []canvas.Span{{Text: key, Style: canvas.Bold(figure.Plain)}, {Text: " " + word, Style: canvas.Ink(figure.Guide)}}
}

func (e *explorer) drawHeader(screen canvas.Surface, area image.Rectangle) {
	s := screen.Sub(area)
	status := e.classStatus()
	if e.posed.pinned != nil && e.layout().column.Empty() {
		pin := "○ pinned"
		if status == nil && !inTour(e) && !e.state.Lab().Timed {
			pin = s.Shorten("○ "+pinCaption(e.state), max(s.W-52, 8))
		}
		status = append(status, canvas.Span{Text: "  " + pin, Style: canvas.Ink(figure.Ghost)})
	}
	if st := e.state; st.Lab().Timed && st.Playing {
		status = append(status, canvas.Span{Text: "  ▶ playing", Style: canvas.Ink(figure.Third)})
	} else if st.Lab().Timed && st.Playhead != model.End {
		status = append(status, canvas.Span{Text: "  paused", Style: canvas.Bold(figure.Bound)})
	}
	if inTour(e) {
		status = append(status, canvas.Span{Text: "  " + e.stepCount(), Style: canvas.Bold(figure.Main)})
	}
	right := slices.Concat(status, []canvas.Span{{Text: "  "}}, keySpans("?", "help"))
	end := s.W - s.SpansWidth(right...)
	s.WriteSpans(end, 0, right...)
	e.target(canvas.Box(area.Max.X-6, area.Min.Y, 6, 1), func(image.Point) { e.help = &help{} })

	switch wt := e.walkthrough(); {
	case astray(e):
		e.drawBanner(s.Sub(canvas.Box(0, 0, end, 1)))
	case wt != nil:
		s.Write(0, 0, s.Shorten(tourHeading(wt), end), canvas.Bold(figure.Plain))
	default:
		e.drawLabs(s, area, end)
	}
}

// drawLabs writes the labs' numbers up to a column, and their names if there is room.
func (e *explorer) drawLabs(s canvas.Surface, area image.Rectangle, end int) {
	x := s.Write(0, 0, "rhoscope ", canvas.Bold(figure.Plain))
	named := x
	for _, lab := range labs.All {
		named += len(lab.Name) + 4
	}
	for i, lab := range labs.All {
		text, style := " "+strconv.Itoa(i+1), canvas.Ink(figure.Guide)
		if current := lab == e.state.Lab(); current || named <= end {
			text += " " + lab.Name + " "
			if current {
				style = canvas.Style{Role: figure.Main, Bold: true, Reverse: true}
				x += max(0, min(named-end, 1, i))
			}
		} else if x+2+len(e.state.Lab().Name)+4 > end && i < slices.Index(labs.All, e.state.Lab()) {
			continue // keep room for the lab on show
		}
		if x+len(text) <= end {
			e.target(canvas.Box(area.Min.X+x, area.Min.Y, len(text), 1), func(image.Point) { e.openLab(lab) })
			x = s.Write(x, 0, text, style)
		}
	}
}

// pinCaption says how the pin differs from the scenario on show.
func pinCaption(st model.State) string {
	if differences := st.PinDifferences(); differences != "" {
		return "pinned: " + differences
	}
	return "pinned"
}

// hint is a key and a word in the footer.
type hint struct {
	key, word string
	rank      int
}

func (e *explorer) hints() []hint {
	switch {
	case e.prompt != nil && (len(e.prompt.choices) > 0 || e.prompt.files != nil):
		return []hint{{"enter", "accept", 0}, {"tab", "complete", 1}, {"esc", "cancel", 0}}
	case e.prompt != nil:
		return []hint{{"enter", "accept", 0}, {"↑", "last entry", 1}, {"esc", "cancel", 0}}
	case e.help != nil:
		return []hint{{"↑↓", "scroll", 0}, {"tab", "next pane", 1}, {"v", "its next view", 2}, {"esc", "close", 0}}
	case e.list != nil:
		return []hint{{"↑↓", "choose", 0}, {"enter", "open", 0}, {"letters", "search", 1}, {"esc", "close", 0}}
	case e.state.Cursor.On:
		return []hint{{"←→", "move", 0}, {"↑↓", "series", 1}, {"tab", "next pane", 2}, {"esc", "done", 0}}
	}
	var hints []hint
	touring := inTour(e)
	for group, b := range e.bindings() {
		switch {
		case touring && b.shown == "esc":
			hints = append(hints, hint{b.shown, "leave", 0})
		case b.footer == "":
		case b.shown == "s":
			hints = append(hints, hint{b.shown, e.playVerb(), b.rank})
		case b.shown == "tab" && !e.atLeast(gridSize): // the only way to the other panes
			hints = append(hints, hint{b.shown, b.footer, 1})
		case touring && (b.rank > 1 && group != tourGroup || b.shown == "t" || b.shown == "q"):
			hints = append(hints, hint{b.shown, b.footer, b.rank + 3}) // the walkthrough's keys come first
		default:
			hints = append(hints, hint{b.shown, b.footer, b.rank})
		}
	}
	return hints
}

func (e *explorer) drawFooter(s canvas.Surface) {
	const gap = 2
	hints, width := e.hints(), -gap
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
