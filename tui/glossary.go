package tui

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"rhoscope/model/figure"
	"rhoscope/model/walkthrough"
	"rhoscope/tui/canvas"
)

// glossary explains symbols and words: first those that were on the screen, in the order of reading.
type glossary struct {
	entries      []entry
	input        textinput.Model
	scroll, page int
}

type entry struct {
	walkthrough.Term
	heading string
	place   int
}

func openGlossary(e *explorer) {
	s, spell := e.scene, e.look.theme.Glyphs.Spell
	rows := strings.Split(ansi.Strip(e.view.Content), "\n")
	text := strings.Join(rows[min(1, len(rows)-1):len(rows)-1], " ") // without the header and the footer
	if s.walkthrough() != nil {
		text = spell(s.step().Title+" "+s.step().Text) + " " + text
	}
	here, elsewhere := walkthrough.Glossary(s.state.Lab())
	g := &glossary{input: newInput()}
	for _, term := range here {
		if at := term.FirstIn(text, spell); at >= 0 {
			g.entries = append(g.entries, entry{term, "On this screen", at})
		} else {
			g.entries = append(g.entries, entry{term, "More", math.MaxInt - 1})
		}
	}
	for _, term := range elsewhere {
		term.Text = "In " + strings.Join(term.Labs, ", ") + ": " + term.Text
		g.entries = append(g.entries, entry{term, "In other labs", math.MaxInt})
	}
	slices.SortStableFunc(g.entries, func(a, b entry) int { return cmp.Compare(a.place, b.place) })
	s.overlays.open(g)
}

func (g *glossary) handle(s *scene, msg tea.Msg) bool {
	_, isMouse := msg.(tea.MouseMsg)
	switch key := keyOf(msg); key {
	case "up", "down", "pgup", "pgdown", "wheelup", "wheeldown":
		g.scroll += scrolled(key, g.page)
	case "esc", "enter":
		s.overlays.close()
	default:
		if isMouse {
			return false
		}
		g.input, _ = g.input.Update(msg)
		g.scroll = 0
	}
	return true
}

func (*glossary) hints() []hint {
	return []hint{{"↑↓", "scroll", 0}, {"letters", "search", 1}, {"esc", "close", 0}}
}

// found is the entries that match the search, the best first.
func (g *glossary) found() []entry {
	query := strings.TrimSpace(g.input.Value())
	if query == "" {
		return g.entries
	}
	var found []entry
	for _, e := range g.entries {
		e.heading, e.place = "", e.Fit(query)
		if e.place >= 0 {
			found = append(found, e)
		}
	}
	slices.SortStableFunc(found, func(a, b entry) int { return a.place - b.place })
	return found
}

func (g *glossary) draw(f *frame, under layout) layout {
	area := under.whole()
	f.screen.Sub(area).Frame("glossary", true)
	inside := canvas.Inside(area.Dx(), area.Dy()).Add(area.Min)
	s := f.screen.Sub(inside)
	drawInput(f, inside, s.Write(0, 0, "search ", canvas.Ink(figure.Guide)), g.input, "a word or a symbol, such as kappa")
	g.page = s.H - 2
	nameWidth, heading := min(s.W/6, 20), ""
	var lines []line
	for _, e := range g.found() {
		if len(lines) > g.scroll+s.H {
			break
		}
		if e.heading != heading {
			heading, lines = e.heading, append(lines, nil, line{{Text: e.heading, Style: canvas.Bold(figure.Second)}})
		} else if lines == nil {
			lines = []line{nil}
		}
		lines = append(lines, entryLines(s, e.Term, nameWidth, min(s.W, 130))...)
	}
	if lines == nil {
		lines = []line{nil, {{Text: "Nothing matches.", Style: canvas.Ink(figure.Guide)}}}
	}
	g.scroll = max(0, min(g.scroll, len(lines)-(s.H-1)))
	for y, spans := range lines[g.scroll:] {
		s.WriteSpans(0, y+1, spans...)
	}
	return under.covered()
}

// entryLines sets a term's name beside its meaning, or above it if the name is long.
func entryLines(s canvas.Surface, t walkthrough.Term, nameWidth, width int) (lines []line) {
	name, words := canvas.Span{Text: t.Name, Style: canvas.Bold(figure.Main)}, line{{Text: t.Text}}
	if t.See != "" {
		words = append(words, canvas.Span{Text: " See " + t.See + ".", Style: canvas.Ink(figure.Guide)})
	}
	if s.Width(t.Name) >= nameWidth {
		lines, name.Text = []line{{name}}, ""
	}
	name.Text += strings.Repeat(" ", nameWidth-s.Width(name.Text))
	return append(lines, hanging(s, name, words, width)...)
}
