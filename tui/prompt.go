package tui

import (
	"fmt"
	"image"
	"path"
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/tui/canvas"
)

// prompt is a line of text being typed, in place of the sentence.
type prompt struct {
	label, hint string
	placeholder string
	suggested   bool            // enter alone accepts the placeholder
	choices     []string        // what tab completes to
	files       model.LocalHost // where tab also looks, if anywhere
	input       textinput.Model
	submit      func(text string)
}

// maxTyped is the most characters that a prompt takes. A longer paste is refused, since its beginning might pass for a value.
const maxTyped = 2000

func newInput() textinput.Model {
	input := textinput.New()
	input.KeyMap.Paste.SetEnabled(false) // it would read the clipboard of the machine that we run on
	input.CharLimit = maxTyped + 1
	input.SetVirtualCursor(false)
	input.Focus()
	return input
}

func ask(s *scene, p prompt) {
	p.input = newInput()
	s.overlays.open(&p)
}

// askFile asks for a file's name, and suggests one.
func askFile(s *scene, label, suggestion, hint string, submit func(name string)) {
	ask(s, prompt{label: label, placeholder: suggestion, suggested: true, submit: submit,
		hint: "enter takes this name, tab edits it, or type " + hint})
}

func (p *prompt) matches() []string {
	return slices.DeleteFunc(slices.Clone(p.choices), func(choice string) bool { return !strings.HasPrefix(choice, p.input.Value()) })
}

func (p *prompt) handle(s *scene, msg tea.Msg) bool {
	replace := func(text string) { p.input.SetValue(text); p.input.CursorEnd() }
	switch keyOf(msg) {
	case "esc":
		s.overlays.close()
	case "enter":
		s.overlays.close()
		p.accept(s)
	case "up":
		replace(s.lastTyped)
	case "tab":
		replace(p.complete())
	default:
		p.input, _ = p.input.Update(msg)
	}
	return true
}

func (p *prompt) accept(s *scene) {
	if len([]rune(p.input.Value())) > maxTyped {
		s.complain(fmt.Errorf("that is too long: the limit is %d characters", maxTyped))
		return
	}
	text := strings.TrimSpace(p.input.Value())
	if matches := p.matches(); len(matches) == 1 && text != "" && p.files == nil {
		text = matches[0]
	}
	if text == "" && p.suggested {
		text = p.placeholder
	}
	if text != "" {
		s.lastTyped = text
		p.submit(text)
	}
}

func (p *prompt) complete() string {
	typed, matches := p.input.Value(), p.matches()
	switch at := slices.Index(p.choices, typed); {
	case p.suggested && typed == "":
		return p.placeholder
	case p.files != nil && len(matches) == 0:
		return p.completeFile()
	case at >= 0:
		return p.choices[(at+1)%len(p.choices)]
	case len(matches) > 0:
		return matches[0]
	}
	return typed
}

// completeFile returns as much of a file's name as is certain, and puts the candidates in the hint.
func (p *prompt) completeFile() string {
	names := p.files.List(p.input.Value())
	if len(names) == 0 {
		p.hint = "no file begins like that"
		return p.input.Value()
	}
	slices.Sort(names)
	common := []rune(names[0])
	for !strings.HasPrefix(names[len(names)-1], string(common)) {
		common = common[:len(common)-1]
	}
	for i, name := range names {
		names[i] = path.Base(name)
	}
	p.hint = strings.Join(names[:min(len(names), 50)], "  ")
	return string(common)
}

// drawInput writes what has been typed after column x, scrolled to keep the caret in sight.
func drawInput(f *frame, area image.Rectangle, x int, input textinput.Model, placeholder string) {
	s, text := f.screen.Sub(area), []rune(input.Value())
	first := max(0, input.Position()-s.W)
	for first < input.Position() && x+s.Width(string(text[first:input.Position()])) >= s.W {
		first++
	}
	s.Write(x, 0, string(text[first:]), canvas.Style{})
	if len(text) == 0 {
		s.Write(x, 0, placeholder, canvas.Ink(figure.Guide))
	}
	f.caret = tea.NewCursor(area.Min.X+x+s.Width(string(text[first:input.Position()])), area.Min.Y)
}

func (p *prompt) hints() []hint {
	if len(p.choices) > 0 || p.files != nil {
		return []hint{{"enter", "accept", 0}, {"tab", "complete", 1}, {"esc", "cancel", 0}}
	}
	return []hint{{"enter", "accept", 0}, {"↑", "last entry", 1}, {"esc", "cancel", 0}}
}

func (p *prompt) draw(f *frame, l layout) layout {
	s, hint := f.screen.Sub(l.sentence), p.hint
	if matches := p.matches(); len(matches) > 0 {
		hint = strings.Join(matches, "  ")
	}
	s.Write(0, 1, s.Shorten(hint, s.W), canvas.Ink(figure.Guide))
	drawInput(f, l.sentence, s.Write(0, 0, p.label+" ", canvas.Bold(figure.Main)), p.input, p.placeholder)
	l.sentence = image.Rectangle{}
	return l
}
