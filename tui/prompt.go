package tui

import (
	"fmt"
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

func (e *explorer) ask(p prompt) {
	p.input = newInput()
	e.prompt = &p
}

// askFile asks for a file's name, and suggests one.
func (e *explorer) askFile(label, suggestion, hint string, submit func(name string)) {
	e.ask(prompt{label: label, placeholder: suggestion, suggested: true, submit: submit,
		hint: "enter takes this name, tab edits it, or type " + hint})
}

func (p *prompt) matches() []string {
	return slices.DeleteFunc(slices.Clone(p.choices), func(choice string) bool { return !strings.HasPrefix(choice, p.input.Value()) })
}

func (e *explorer) promptKey(msg tea.KeyPressMsg) {
	p := e.prompt
	replace := func(text string) { p.input.SetValue(text); p.input.CursorEnd() }
	switch msg.String() {
	case "esc":
		e.prompt = nil
	case "enter":
		e.prompt = nil
		if len([]rune(p.input.Value())) > maxTyped {
			e.complain(fmt.Errorf("that is too long: the limit is %d characters", maxTyped))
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
			e.lastTyped = text
			p.submit(text)
		}
	case "up":
		replace(e.lastTyped)
	case "tab":
		if p.suggested && p.input.Value() == "" {
			replace(p.placeholder)
		} else if p.files != nil && len(p.matches()) == 0 {
			replace(p.completeFile())
		} else if at := slices.Index(p.choices, p.input.Value()); at >= 0 {
			replace(p.choices[(at+1)%len(p.choices)])
		} else if matches := p.matches(); len(matches) > 0 {
			replace(matches[0])
		}
	default:
		p.input, _ = p.input.Update(msg)
	}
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

// drawInput writes what has been typed after column x, scrolled to keep the caret in sight, and
// returns the caret's column.
func drawInput(s canvas.Surface, x int, input textinput.Model, placeholder string) int {
	text := []rune(input.Value())
	first := max(0, input.Position()-s.W)
	for first < input.Position() && x+s.Width(string(text[first:input.Position()])) >= s.W {
		first++
	}
	s.Write(x, 0, string(text[first:]), canvas.Style{})
	if len(text) == 0 {
		s.Write(x, 0, placeholder, canvas.Ink(figure.Guide))
	}
	return x + s.Width(string(text[first:input.Position()]))
}

func (p *prompt) draw(s canvas.Surface) (caret int) {
	hint := p.hint
	if matches := p.matches(); len(matches) > 0 {
		hint = strings.Join(matches, "  ")
	}
	s.Write(0, 1, s.Shorten(hint, s.W), canvas.Ink(figure.Guide))
	return drawInput(s, s.Write(0, 0, p.label+" ", canvas.Bold(figure.Main)), p.input, p.placeholder)
}

func (e *explorer) typeValue() {
	s := e.state.Scenario
	k := s.Lab().Knob(e.state.Knob)
	p := prompt{label: k.Label() + " =", placeholder: s.Shown(k.Name), choices: k.ChoiceNames()}
	switch k.Kind {
	case model.File:
		p.hint = "the name of a file, which tab completes; auto for " + k.DefaultText()
		p.files, _ = e.Host.(model.LocalHost)
	case model.Choice:
		p.hint = "no choice begins like that"
	default:
		p.hint = "auto, or " + k.Accepts()
		if k.Example != "" {
			p.hint = "a number, a formula such as " + k.Example + ", or auto"
		}
	}
	p.submit = func(text string) { e.enter(model.Assignment{Knob: k.Name, Text: text}) }
	e.ask(p)
}

func (e *explorer) enter(a model.Assignment) {
	before, host := e.state.Scenario, e.Host
	e.perform("reading "+model.Printable(a.Text), func(w *model.Work) (func(), error) {
		loaded, err := before.Lab().Load(w, host, []model.Assignment{a})
		if err != nil {
			return nil, err
		}
		next, err := before.Enter(w, loaded[0])
		return func() { e.change(e.state.With(next)); e.noteFiles(before) }, err
	})
}
