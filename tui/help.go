package tui

import (
	"iter"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"rhoscope/model/figure"
	"rhoscope/tui/canvas"
)

// help shows what the focused pane means, and the keys.
type help struct {
	keys     iter.Seq2[string, *binding] // those that work under it
	keysOnly bool
	scroll   int
	page     int // the rows that a page key scrolls
}

func openHelp(e *explorer) {
	if _, open := e.scene.overlays.top().(*help); !open {
		e.scene.overlays.open(&help{keys: e.bindings, page: e.look.size.Y - 5})
	}
}

func (h *help) handle(s *scene, msg tea.Msg) bool {
	key := keyOf(msg)
	h.scroll += scrolled(key, h.page)
	if slices.Contains([]string{"esc", "?", "q", "enter"}, key) {
		s.overlays.close()
	}
	if s.still() {
		return key != ""
	}
	switch key {
	case "tab", "right":
		s.state, h.scroll = s.state.Focus(1), 0
	case "shift+tab", "left":
		s.state, h.scroll = s.state.Focus(-1), 0
	case "v":
		s.state, h.scroll = s.state.NextView(), 0
	}
	return key != ""
}

func (h *help) hints() []hint {
	if h.keysOnly {
		return []hint{{"↑↓", "scroll", 0}, {"esc", "close", 0}}
	}
	return []hint{{"↑↓", "scroll", 0}, {"tab", "next pane", 1}, {"v", "its next view", 2}, {"esc", "close", 0}}
}

// draw keeps, in a wide window, the pane that it explains in sight.
func (h *help) draw(f *frame, l layout) layout {
	screen := f.screen
	h.page = f.size.Y - 5
	area, rest := l.whole(), l.covered()
	h.keysOnly = f.still()
	if h.keysOnly { // what a pane means might answer the question
		h.scroll = drawPage(screen, area, "keys", "↓ more", h.keyLines(f, area.Dx()-4), h.scroll)
		return rest
	}
	info := f.state.Lab().Figure(f.state.FigureIn(f.state.Pane))
	if !atLeast(f.size, slidersSize) {
		width := area.Dx() - 4
		page := slices.Concat(h.moreKeys(screen, width), prose(screen, info.Lesson, width, figure.Plain), []line{nil})
		h.scroll = drawPage(screen, area, "help: "+info.Summary, "↓ keys", append(page, h.keyLines(f, width)...), h.scroll)
		return rest
	}
	left, right := splitAcross(area, area.Dx()-min(58, area.Dx()*2/5+6))
	lesson := prose(screen, info.Lesson, min(left.Dx()-4, 90), figure.Plain)
	rest.panes[f.state.Pane], left = splitDown(left, max(left.Dy()-len(lesson)-2, 9))
	h.scroll = max(
		drawPage(screen, left, "what this pane shows", "↓ more", lesson, h.scroll),
		drawPage(screen, right, "keys", "↓ more", h.keyLines(f, right.Dx()-4), h.scroll))
	return rest
}

// moreKeys is a reminder of the keys that a narrow footer drops, for the top of the help.
func (h *help) moreKeys(s canvas.Surface, width int) []line {
	lines := []line{nil}
	for _, b := range h.keys {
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

func (h *help) keyLines(f *frame, width int) []line {
	const keyWidth = 10
	s, lab := f.screen, f.state.Lab()
	lines := append([]line{{{Text: "the " + lab.Name + " lab", Style: canvas.Bold(figure.Main)}}}, prose(s, f.posed.problem.Primer(), width, figure.Plain)...)
	if h.keysOnly {
		lines = nil
	}
	title := ""
	for group, b := range h.keys {
		if group != title {
			lines, title = append(lines, line{{Text: group, Style: canvas.Bold(figure.Main)}}), group
		}
		key := canvas.Span{Text: b.shown + strings.Repeat(" ", max(1, keyWidth-s.Width(b.shown))), Style: canvas.Bold(figure.Plain)}
		lines = append(lines, hanging(s, key, line{{Text: b.help}}, width)...)
	}
	return lines
}
