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

// list is the searchable list of walkthroughs.
type list struct {
	input  textinput.Model
	chosen int
	thesis bool // it is in the thesis's order, and not the teaching one
}

// newList opens on the walkthrough that is being read.
func newList(s *scene) *list {
	l := &list{input: newInput()}
	l.point(s, s.state.Walkthrough)
	return l
}

func (l *list) point(s *scene, id string) {
	l.chosen = max(0, slices.IndexFunc(l.search(s.walkthroughs()), func(wt *walkthrough.Walkthrough) bool { return wt.ID == id }))
}

// reorder keeps the choice.
func (l *list) reorder(s *scene) {
	found := l.search(s.walkthroughs())
	l.thesis = !l.thesis
	if len(found) > 0 {
		l.point(s, found[l.chosen].ID)
	}
}

func (l *list) heading(library *walkthrough.Library, wt *walkthrough.Walkthrough) string {
	if l.thesis {
		return wt.Chapter
	}
	return library.PartOf(wt)
}

func (l *list) query() string { return strings.TrimSpace(l.input.Value()) }

// search returns what the query finds, with the walkthrough of that very id first.
func (l *list) search(library *walkthrough.Library) []*walkthrough.Walkthrough {
	found := library.Search(l.query())
	if !l.thesis {
		found = library.InTeachingOrder(found)
	}
	if exact, err := library.Find(l.query()); err == nil {
		found = slices.Insert(slices.DeleteFunc(found, func(wt *walkthrough.Walkthrough) bool { return wt == exact }), 0, exact)
	}
	l.chosen = max(0, min(l.chosen, len(found)-1))
	return found
}

var listMoves = map[string]int{"up": -1, "down": 1, "pgup": -10, "pgdown": 10, "wheelup": -1, "wheeldown": 1}

func (l *list) handle(s *scene, msg tea.Msg) bool {
	_, isMouse := msg.(tea.MouseMsg)
	switch key := keyOf(msg); {
	case listMoves[key] != 0:
		l.chosen += listMoves[key]
	case isMouse:
		return false
	case key == "tab" || key == "shift+tab":
		l.reorder(s)
	case key == "esc":
		s.overlays.close()
	case key == "enter":
		l.accept(s)
	default:
		l.input, _ = l.input.Update(msg)
		l.chosen = 0
	}
	return true
}

func (l *list) accept(s *scene) {
	switch found := l.search(s.walkthroughs()); {
	case len(found) > 0:
		s.overlays.close()
		openStep(s, found[l.chosen], found[l.chosen].StepOf(l.query()))
	case strings.HasSuffix(l.query(), ".toml"):
		s.overlays.close()
		openFile(s, l.query(), 0, "")
	}
}

var orderNames = map[bool]string{false: "teaching order", true: "the thesis's order"}

func (l *list) hints() []hint {
	return []hint{{"↑↓", "choose", 0}, {"enter", "open", 0}, {"tab", orderNames[!l.thesis], 1}, {"letters", "search", 1}, {"esc", "close", 0}}
}

func (l *list) draw(f *frame, under layout) layout {
	area := under.whole()
	f.screen.Sub(area).Frame("walkthroughs, in "+orderNames[l.thesis], true)
	inside := canvas.Inside(area.Dx(), area.Dy()).Add(area.Min)
	s, found := f.screen.Sub(inside), l.search(f.walkthroughs())
	drawInput(f, inside, s.Write(0, 0, "search ", canvas.Ink(figure.Guide)), l.input, "a word, a number such as 3.2, or your own file.toml")
	if len(found) == 0 {
		text := "Nothing matches."
		if strings.HasSuffix(l.query(), ".toml") {
			text = "Press enter to open that file."
		}
		s.Write(0, 2, text, canvas.Ink(figure.Guide))
		return under.covered()
	}

	type row struct {
		heading string
		entry   int
	}
	var rows []row
	chosenRow := 0
	for i, wt := range found {
		if heading := l.heading(f.walkthroughs(), wt); i == 0 || heading != l.heading(f.walkthroughs(), found[i-1]) {
			rows = append(rows, row{heading, -1})
		}
		if i == l.chosen {
			chosenRow = len(rows)
		}
		rows = append(rows, row{entry: i})
	}
	entries := canvas.Box(inside.Min.X, inside.Min.Y+1+s.H/16, s.W, s.H-3-2*(s.H/16))
	page := f.screen.Sub(entries)
	for y, r := range rows[max(0, min(chosenRow-page.H/2, len(rows)-page.H)):] {
		if r.entry < 0 {
			page.Write(0, y, page.Shorten(r.heading, page.W), canvas.Bold(figure.Second))
			continue
		}
		wt := found[r.entry]
		drawListEntry(page, y, wt, r.entry == l.chosen)
		f.target(canvas.Box(entries.Min.X, entries.Min.Y+y, s.W, 1).Intersect(entries), func(image.Point) { f.overlays.close(); openStep(f.scene, wt, 0) })
	}
	s.Sub(canvas.Box(0, s.H-2, s.W, 2)).Paragraph(0, listSummary(found[l.chosen]), canvas.Ink(figure.Guide))
	return under.covered()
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
