package tui

import (
	"slices"
	"strings"

	"rhoscope/model"
	"rhoscope/model/claim"
	"rhoscope/model/figure"
	"rhoscope/model/markup"
	"rhoscope/model/task"
	"rhoscope/tui/canvas"
)

// setting is how a step's text is set.
type setting struct {
	width   int
	spaced  bool // blank lines part its parts
	airy    bool // and the items of its lists, and its choices
	titled  bool // the title stands elsewhere
	concise bool // a question gives way to its answer
}

// lines is the open step's text, its question or goal, and its live checks. Room is kept for the numbers,
// so that the lines seldom change in number while the knobs move.
func (l *lesson) lines(f *frame, set setting) []line {
	s, step, width := f.screen, f.step(), set.width
	var lines []line
	part := func(more []line) {
		if set.spaced && len(lines) > 0 && len(more) > 0 {
			lines = append(lines, nil)
		}
		lines = append(lines, more...)
	}
	var checks []line
	if f.inSight().Checks {
		checks = liveChecks(f, l.checks, step.LessonChecks(), width)
	}
	if !set.concise {
		body := step.Body
		if !set.titled {
			body = withTitle(step.Title, body)
		}
		part(textLines(s, body, set))
		part(textLines(s, ownNumbers(f), set))
	}
	l.choiceRows = nil
	switch {
	case f.covered():
		part(checks)
		open, rows := l.draft.openQuestion(f, width, set.airy)
		part(open)
		for _, row := range rows {
			l.choiceRows = append(l.choiceRows, len(lines)-len(open)+row)
		}
		part(prose(s, waitingLine(f), width, figure.Third))
		if f.poll.tally != nil {
			part([]line{progressLine(f, width)})
		}
		return lines
	case step.Ask != nil:
		part(l.verdict(f, width))
		part(textLines(s, step.Ask.Why, set))
	case f.goal() != nil:
		part(l.goalLines(f, width))
	}
	if step.Try != "" {
		part(leadIn(s, "Try:", step.Try, width, figure.Third))
	}
	part(checks)
	if f.goal() != nil {
		part(hintLines(f, width, set.spaced))
	}
	if hasSequel(f.scene) {
		const lead = "Next, with >:"
		part(leadIn(s, lead, s.Shorten(sequelTitle(f.scene), width-len(lead)-1), width, figure.Fourth))
	}
	return lines
}

// withTitle runs a title into a text's first paragraph.
func withTitle(title string, body markup.Text) markup.Text {
	if title == "" {
		return body
	}
	if !strings.ContainsAny(title[len(title)-1:], ".?!") {
		title += "."
	}
	lead := markup.Block{Spans: []markup.Span{{Text: title + " ", Style: markup.Emphasis}}}
	if len(body) > 0 && body[0].Kind == markup.Paragraph {
		lead.Spans, body = append(lead.Spans, body[0].Spans...), body[1:]
	}
	return append(markup.Text{lead}, body...)
}

// liveChecks tests some claims in the scenario on show.
func liveChecks(f *frame, watcher *task.Watcher, checks []*claim.Check, width int) (lines []line) {
	outcomes := make([]claim.Outcome, len(checks))
	_, err := watcher.Ask(f.patience, func(w *task.Work) {
		for i, check := range checks {
			outcomes[i] = check.Evaluate(w, f.state.Scenario)
		}
	})
	for _, outcome := range outcomes {
		lines = append(lines, checkLines(f.screen, outcome, err, width)...)
	}
	return lines
}

var verdictMarks = map[claim.Verdict]canvas.Span{
	claim.Computing:       {Text: "… ", Style: canvas.Ink(figure.Guide)},
	claim.Holds:           {Text: "✓ ", Style: canvas.Bold(figure.Main)},
	claim.Fails:           {Text: "✗ ", Style: canvas.Bold(figure.Bad)},
	claim.FailsAsIntended: {Text: "✗ ", Style: canvas.Bold(figure.Second)},
	claim.Outside:         {Text: "– ", Style: canvas.Bold(figure.Bound)},
	claim.Undefined:       {Text: "? ", Style: canvas.Bold(figure.Bound)},
}

// checkLines shows a claim with its numbers and verdict, on one line if the claim leaves room.
func checkLines(s canvas.Surface, outcome claim.Outcome, err error, width int) []line {
	const numbersRoom = 50
	mark, remark := verdictMarks[outcome.Verdict], outcome.Remark()
	if err != nil && outcome.Verdict == claim.Computing {
		mark, remark = verdictMarks[claim.Undefined], model.Printable(err.Error())
	}
	said := line{mark, {Text: s.Shorten(outcome.Claim, width-2)}}
	numbers := line{{Text: "  "}, {Text: remark, Style: canvas.Ink(mark.Style.Role)}}
	if text := outcome.Numbers(); text != "" {
		numbers = slices.Concat(line{{Text: "  " + text, Style: canvas.Bold(figure.Plain)}}, numbers)
	}
	if s.SpansWidth(said...)+max(numbersRoom, s.SpansWidth(numbers...)) <= width {
		return []line{slices.Concat(said, numbers)}
	}
	return []line{said, numbers}
}
