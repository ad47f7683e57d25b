package tui

import (
	"image"
	"strings"

	"rhoscope/model/figure"
	"rhoscope/tui/canvas"
)

// line is one row of a page of text.
type line []canvas.Span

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

// scrolled is the rows by which a key scrolls a page of some height.
func scrolled(key string, page int) int {
	return map[string]int{
		"up": -1, "k": -1, "down": 1, "j": 1, "wheelup": -3, "wheeldown": 3, "pgup": -page, "backspace": -page, "pgdown": page, "space": page,
	}[key]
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
