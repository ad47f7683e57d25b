package tui

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"rhoscope/model/figure"
	"rhoscope/model/walkthrough"
	"rhoscope/tui/canvas"
)

// tourList is the searchable list of walkthroughs.
type tourList struct {
	input  textinput.Model
	chosen int
}

func newTourList() *tourList { return &tourList{input: newInput()} }

func (l *tourList) query() string { return strings.TrimSpace(l.input.Value()) }

// listed is what the query finds, with the walkthrough of that very id first.
func (e *explorer) listed() []*walkthrough.Walkthrough {
	found := e.library().Search(e.list.query())
	if exact, err := e.library().Find(e.list.query()); err == nil {
		found = slices.Insert(slices.DeleteFunc(slices.Clone(found), func(wt *walkthrough.Walkthrough) bool { return wt == exact }), 0, exact)
	}
	e.list.chosen = max(0, min(e.list.chosen, len(found)-1))
	return found
}

func (e *explorer) listKey(msg tea.KeyPressMsg) {
	l := e.list
	if by, moves := map[string]int{"up": -1, "down": 1, "pgup": -10, "pgdown": 10, "shift+tab": -1, "tab": 1}[msg.String()]; moves {
		l.chosen += by
		return
	}
	if key := msg.String(); key != "esc" && key != "enter" {
		l.input, _ = l.input.Update(msg)
		l.chosen = 0
		return
	}
	switch found := e.listed(); {
	case msg.String() == "esc":
		e.list = nil
	case len(found) > 0:
		e.list = nil
		e.openStep(found[l.chosen], found[l.chosen].StepOf(l.query()))
	case strings.HasSuffix(l.query(), ".toml"):
		e.list = nil
		e.openTourFile(l.query(), 0, "")
	}
}

func (e *explorer) drawList(screen canvas.Surface, area image.Rectangle) {
	screen.Sub(area).Frame("walkthroughs", true)
	inside := canvas.Inside(area.Dx(), area.Dy()).Add(area.Min)
	s, found := screen.Sub(inside), e.listed()
	caret := drawInput(s, s.Write(0, 0, "search ", canvas.Ink(figure.Guide)), e.list.input, "a word, a number such as 3.2, or your own file.toml")
	e.view.Cursor = tea.NewCursor(inside.Min.X+caret, inside.Min.Y)
	if len(found) == 0 {
		text := "Nothing matches."
		if strings.HasSuffix(e.list.query(), ".toml") {
			text = "Press enter to open that file."
		}
		s.Write(0, 2, text, canvas.Ink(figure.Guide))
		return
	}

	type row struct {
		heading string
		entry   int
	}
	var rows []row
	chosenRow := 0
	for i, wt := range found {
		if i == 0 || wt.Chapter != found[i-1].Chapter {
			rows = append(rows, row{wt.Chapter, -1})
		}
		if i == e.list.chosen {
			chosenRow = len(rows)
		}
		rows = append(rows, row{entry: i})
	}
	list := canvas.Box(inside.Min.X, inside.Min.Y+1+s.H/16, s.W, s.H-3-2*(s.H/16))
	page := screen.Sub(list)
	for y, r := range rows[max(0, min(chosenRow-page.H/2, len(rows)-page.H)):] {
		if r.entry < 0 {
			page.Write(0, y, page.Shorten(r.heading, page.W), canvas.Bold(figure.Second))
			continue
		}
		wt := found[r.entry]
		drawListEntry(page, y, wt, r.entry == e.list.chosen)
		e.target(canvas.Box(list.Min.X, list.Min.Y+y, s.W, 1).Intersect(list), func(image.Point) { e.list = nil; e.openStep(wt, 0) })
	}
	s.Sub(canvas.Box(0, s.H-2, s.W, 2)).Paragraph(0, listSummary(found[e.list.chosen]), canvas.Ink(figure.Guide))
}

func drawListEntry(s canvas.Surface, y int, wt *walkthrough.Walkthrough, chosen bool) {
	const nameWidth = 18
	pointer, name, title := "  ", canvas.Ink(figure.Guide), canvas.Ink(figure.Plain)
	if chosen {
		pointer, name, title = "▸ ", canvas.Bold(figure.Main), canvas.Bold(figure.Main)
	}
	s.Write(0, y, s.Shorten(pointer+cmp.Or(walkthrough.Cite(wt.ID), wt.ID), nameWidth-1), name)
	s.Write(nameWidth, y, s.Shorten(wt.Title, s.W-nameWidth), title)
}

func listSummary(wt *walkthrough.Walkthrough) string {
	if len(wt.Covers) == 0 {
		return wt.Summary
	}
	return wt.Summary + " Also covers " + strings.Join(wt.Covers, ", ") + "."
}
