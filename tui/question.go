package tui

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/formula"
	"rhoscope/model/markup"
	"rhoscope/model/task"
	"rhoscope/model/walkthrough"
	"rhoscope/tui/canvas"
)

const (
	longestGuess = 40
	guessStarts  = "0123456789.+-(selp" // the letters begin sqrt, exp, log and pi
)

// noNames is the scope of a guess, which may be arithmetic but must not ask the lab.
type noNames struct{}

func (noNames) Number(string, ...float64) (float64, bool) { return 0, false }
func (noNames) Names() []string                           { return nil }

// draft is an answer before enter gives it.
type draft struct {
	choice int // from 0
	typed  string
	moved  bool // since the last frame, which must then show the choice
	unsent bool // the choice was made after the last enter, and nothing has said so yet
}

func choosing(e *explorer) bool {
	return e.scene.covered() && !e.scene.poll.presenting && e.scene.question().Choices != nil
}

func guessing(e *explorer) bool {
	return e.scene.covered() && !e.scene.poll.presenting && e.scene.question().Choices == nil
}

func (d *draft) choose(s *scene, choice int) {
	if choice >= 0 && choice < len(s.question().Choices) {
		given, _ := s.answer()
		d.choice, d.moved, d.unsent = choice, true, given.Number != float64(choice+1)
	}
}

// edit takes a key or a paste for the guess, and reports whether it was one for that.
func (d *draft) edit(key, text string) bool {
	text = strings.ReplaceAll(strings.TrimSpace(text), "−", "-")
	switch {
	case key == "backspace" && d.typed != "":
		_, size := utf8.DecodeLastRuneInString(d.typed)
		d.typed = d.typed[:len(d.typed)-size]
	case key == "esc" && d.typed != "":
		d.typed = ""
	case text == "" || d.typed == "" && !strings.ContainsAny(text[:1], guessStarts):
		return false
	case len(d.typed+text) <= longestGuess:
		d.typed += model.Printable(text)
	}
	d.moved = true
	return true
}

func (d *draft) submit(s *scene) {
	a := walkthrough.Answer{Number: float64(d.choice + 1)}
	if s.question().Choices == nil {
		var err error
		a.Number, err = formula.Evaluate(d.typed, noNames{})
		if err != nil || !model.Finite(a.Number) {
			s.say("Type one number, such as 12, 0.35, 2e-3 or sqrt(50)/2, and then press enter.")
			return
		}
	}
	s.give(a)
	d.typed, d.unsent = "", false
	if s.inHomework() && !s.kept() {
		s.say("This is only practice. To keep your answers, start again with --student NAME --answers FILE.")
	}
}

// openQuestion is the choices or the place for a guess, and the row among them that each choice begins on.
func (d *draft) openQuestion(f *frame, width int, spaced bool) (lines []line, rows []int) {
	q := f.question()
	given, answered := f.answer()
	for i, choice := range q.Choices {
		pointer, style := "  ", canvas.Ink(figure.Plain)
		if i == d.choice && !f.poll.presenting {
			pointer, style = "▸ ", canvas.Bold(figure.Main)
		}
		words := line{{Text: choice, Style: style}}
		if answered && given.Number == float64(i+1) {
			words = append(words, canvas.Span{Text: " ● your answer", Style: canvas.Bold(figure.Third)})
		}
		if spaced && i > 0 {
			lines = append(lines, nil)
		}
		rows = append(rows, len(lines))
		lines = append(lines, hanging(f.screen, canvas.Span{Text: fmt.Sprintf("%s%d  ", pointer, i+1), Style: style}, words, width)...)
	}
	if q.Choices == nil && !f.poll.presenting {
		rows, lines = []int{0}, []line{{{Text: guessLead, Style: canvas.Bold(figure.Main)}, {Text: d.typed, Style: canvas.Bold(figure.Plain)}}}
		if d.typed == "" && answered {
			lines[0] = append(lines[0], canvas.Span{Text: figure.Exact(given.Number) + " ● your answer", Style: canvas.Bold(figure.Third)})
		}
	}
	if q.Choices == nil {
		lines = append(lines, prose(f.screen, "A guess within "+figure.Percent(q.Within)+" counts as right.", width, figure.Guide)...)
	}
	return lines, rows
}

const guessLead = "▸ Your guess: "

// waitingLine says what happens next to an open question, where that is not the reveal.
func waitingLine(f *frame) string {
	_, answered := f.answer()
	switch {
	case f.poll.presenting || f.poll.held && !answered:
		return ""
	case f.poll.held:
		return "Your answer is in. You can change it until the lecturer reveals."
	case answered:
		return "You can change your answer at any time. Press space to go on."
	}
	return ""
}

// verdict is the answer to a question that has been revealed, with the user's own and the class's.
func (l *lesson) verdict(f *frame, width int) []line {
	q, s := f.question(), f.screen
	given, answered := f.answer()
	right, wrong, truth := given.Number == float64(q.Answer), "", math.NaN()
	var answer string
	if q.Choices != nil {
		answer = q.Choices[q.Answer-1]
		if answered && !right {
			wrong = " (You chose: " + q.Choices[int(given.Number)-1] + ")"
		}
	} else {
		start := f.stepStart()
		pending, err := l.exercise.Ask(f.patience, func(w *task.Work) { truth = q.Number.Evaluate(w, start) })
		if pending != nil && err == nil {
			return prose(s, "Working out the answer…", width, figure.Guide)
		}
		answer, right = figure.Number(truth), q.Near(given.Number, truth)
		if answered {
			wrong = " (You guessed " + figure.Exact(given.Number) + missedBy(given.Number, truth) + ")"
		}
	}
	lead := canvas.Span{Text: "The answer: ", Style: canvas.Bold(figure.Third)}
	if answered && right {
		lead.Text = "✓ Right: "
	} else if answered {
		lead = canvas.Span{Text: "✗ The answer: ", Style: canvas.Bold(figure.Second)}
	}
	polled := f.poll.tally != nil && len(f.poll.tally.Entries) > 0
	if polled && q.Choices != nil {
		return voteLines(f, width)
	}
	lines := flow(s, line{lead, {Text: answer, Style: canvas.Bold(figure.Plain)}, {Text: wrong, Style: canvas.Ink(figure.Guide)}}, width)
	if polled && model.Finite(truth) {
		lines = append(lines, guessLines(f, truth, width)...)
	}
	return lines
}

func missedBy(guess, truth float64) string {
	switch ratio := guess / truth; {
	case !(ratio > 1e-9 && ratio < 1e9) || math.Abs(ratio-1) < 0.005:
		return ""
	case ratio >= 2:
		return ", " + figure.Times(ratio) + " as much"
	case ratio > 1:
		return ", " + figure.Percent(ratio-1) + " over"
	default:
		return ", " + figure.Percent(1-ratio) + " under"
	}
}

// ownNumbers tells a student the knobs that were drawn for them.
func ownNumbers(f *frame) markup.Text {
	var numbers []string
	for _, name := range f.walkthrough().Varied(min(f.state.Step, len(f.walkthrough().Steps)-1)) {
		numbers = append(numbers, f.stepStart().Describe(f.step().Lab().Knob(name)))
	}
	if numbers == nil || !f.step().Asks() {
		return nil
	}
	return markup.Text{{Spans: []markup.Span{{Text: "Your own numbers: "}, {Text: strings.Join(numbers, ", "), Style: markup.Strong}}}}
}
