package tui

import (
	"image"
	"slices"
	"strings"

	"rhoscope/model/figure"
	"rhoscope/tui/canvas"
)

// help shows what the focused pane means, and the keys.
type help struct{ scroll int }

// line is one row of a page of text.
type line []canvas.Span

func (e *explorer) helpKey(key string) {
	switch key {
	case "up", "k":
		e.help.scroll--
	case "down", "j":
		e.help.scroll++
	case "pgup", "backspace":
		e.help.scroll -= e.size.Y - 5
	case "pgdown", "space":
		e.help.scroll += e.size.Y - 5
	case "tab", "right":
		e.state, e.help.scroll = e.state.Focus(1), 0
	case "shift+tab", "left":
		e.state, e.help.scroll = e.state.Focus(-1), 0
	case "v":
		e.state, e.help.scroll = e.state.NextView(), 0
	case "esc", "?", "q", "enter":
		e.help = nil
	}
}

// drawHelp returns the layout of what stays in sight: in a wide window, the pane being explained.
func (e *explorer) drawHelp(screen canvas.Surface, l layout) layout {
	area, rest := l.whole(), l.covered()
	info := e.state.Lab().Figure(e.state.FigureIn(e.state.Pane))
	if !e.atLeast(slidersSize) {
		width := area.Dx() - 4
		page := slices.Concat(e.moreKeys(screen, width), prose(screen, info.Lesson, width, figure.Plain), []line{nil})
		e.help.scroll = drawPage(screen, area, "help: "+info.Summary, "↓ keys", append(page, e.keyLines(screen, width)...), e.help.scroll)
		return rest
	}
	left, right := splitAcross(area, area.Dx()-min(58, area.Dx()*2/5+6))
	lesson := prose(screen, info.Lesson, min(left.Dx()-4, 90), figure.Plain)
	rest.panes[e.state.Pane], left = splitDown(left, max(left.Dy()-len(lesson)-2, 9))
	e.help.scroll = max(
		drawPage(screen, left, "what this pane shows", "↓ more", lesson, e.help.scroll),
		drawPage(screen, right, "keys", "↓ more", e.keyLines(screen, right.Dx()-4), e.help.scroll))
	return rest
}

// prose wraps text into lines, with indented ones, which are formulas, picked out.
func prose(s canvas.Surface, text string, width int, role figure.Role) []line {
	var lines []line
	for _, row := range s.Wrap(text, width) {
		style := canvas.Ink(role)
		if strings.HasPrefix(row, "  ") {
			style = canvas.Ink(figure.Bound)
		}
		lines = append(lines, line{{Text: row, Style: style}})
	}
	return lines
}

// moreKeys is a reminder of the keys that a narrow footer drops, for the top of the help.
func (e *explorer) moreKeys(s canvas.Surface, width int) []line {
	lines := []line{nil}
	for _, b := range e.bindings() {
		if b.rank < 4 {
			continue
		}
		spans := append(keySpans(b.shown, b.footer), canvas.Span{Text: "  "})
		if s.SpansWidth(lines[len(lines)-1]...)+s.SpansWidth(spans...)-2 > width {
			lines = append(lines, nil)
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], spans...)
	}
	return append(lines, nil)
}

func (e *explorer) keyLines(s canvas.Surface, width int) []line {
	const keyWidth = 10
	lab := e.state.Lab()
	lines := append([]line{{{Text: "the " + lab.Name + " lab", Style: canvas.Bold(figure.Main)}}}, prose(s, lab.Primer, width, figure.Plain)...)
	title := ""
	for group, b := range e.bindings() {
		if group != title {
			lines, title = append(lines, line{{Text: group, Style: canvas.Bold(figure.Main)}}), group
		}
		key := b.shown
		for _, row := range s.Wrap(b.help, width-keyWidth) {
			padding := strings.Repeat(" ", max(1, keyWidth-s.Width(key)))
			lines, key = append(lines, line{{Text: key + padding, Style: canvas.Bold(figure.Plain)}, {Text: row}}), ""
		}
	}
	return lines
}

// drawPage frames lines scrolled by some rows, and returns how far they could be scrolled.
func drawPage(screen canvas.Surface, area image.Rectangle, title, more string, lines []line, scroll int) int {
	frame := screen.Sub(area)
	frame.Frame(title, false)
	s := frame.Sub(canvas.Inside(frame.W, frame.H))
	scroll = max(0, min(scroll, len(lines)-s.H))
	for y, spans := range lines[scroll:] {
		s.WriteSpans(0, y, spans...)
	}
	if len(lines)-scroll > s.H {
		frame.Write(frame.W-frame.Width(more)-4, frame.H-1, " "+more+" ", canvas.Bold(figure.Main))
	}
	return scroll
}
