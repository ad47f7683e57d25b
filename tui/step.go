package tui

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"rhoscope/model"
	"rhoscope/model/claim"
	"rhoscope/model/figure"
	"rhoscope/model/task"
	"rhoscope/tui/canvas"
)

// lines is the open step's text and live checks. Room is kept for the numbers, so that the
// lines seldom change in number while the knobs move.
func (l *lesson) lines(f *frame, width int, spaced bool) []line {
	s, step := f.screen, f.step()
	var lines []line
	part := func(lead, text string, role figure.Role) {
		if text == "" && lead == "" {
			return
		}
		if spaced && len(lines) > 0 {
			lines = append(lines, nil)
		}
		lines = append(lines, leadIn(s, lead, text, width, role)...)
	}
	if step.Title != "" && !spaced {
		part(strings.TrimSuffix(step.Title, ".")+terminator(step.Title), step.Text, figure.Plain)
	} else {
		part("", step.Text, figure.Plain)
	}
	if step.Correction != nil {
		part("", step.Correction.String(), figure.Bound)
	}
	if step.Try != "" {
		part("Try:", step.Try, figure.Third)
	}
	if spaced && len(step.Checks) > 0 {
		lines = append(lines, nil)
	}
	outcomes := make([]claim.Outcome, len(step.Checks))
	_, err := l.checks.Ask(f.patience, func(w *task.Work) {
		for i, check := range step.Checks {
			outcomes[i] = check.Evaluate(w, f.state.Scenario)
		}
	})
	for _, outcome := range outcomes {
		lines = append(lines, checkLines(s, outcome, err, width)...)
	}
	return lines
}

func terminator(title string) string {
	if strings.HasSuffix(title, "?") || strings.HasSuffix(title, "!") {
		return ""
	}
	return "."
}

// leadIn wraps a paragraph whose first words are bold.
func leadIn(s canvas.Surface, lead, text string, width int, role figure.Role) []line {
	lead = s.Theme.Glyphs.Spell(lead)
	lines := prose(s, strings.TrimSpace(lead+" "+text), width, role)
	if len(lines) == 0 {
		return nil
	}
	if rest, found := strings.CutPrefix(lines[0][0].Text, lead); found {
		lines[0] = line{{Text: lead, Style: canvas.Bold(role)}, {Text: rest, Style: canvas.Ink(role)}}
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

// draw puts the open step's text under the panes, and returns the layout of what is left. Without a
// column of knobs it takes the sentence's rows too, unless there is news for them.
func (l *lesson) draw(f *frame, rest layout, news bool) layout {
	room := rest.body
	if room.Empty() || f.walkthrough() == nil {
		l.checks.Stop()
		return rest
	}
	var text image.Rectangle
	if atLeast(f.size, slidersSize) {
		spaced, title := room.Dy() >= 30, ""
		if spaced {
			title = f.step().Title
		}
		lines := l.pageOf(f, l.lines(f, min(room.Dx()-4, 110), spaced), textRows(room.Dy())-2)
		room, text = splitDown(room, room.Dy()-len(lines)-2)
		drawPage(f.screen, text, title, "", lines, 0)
	} else {
		most := textRows(room.Dy() + rest.sentence.Dy())
		if !news && !rest.sentence.Empty() {
			room.Max.Y, rest.sentence = rest.sentence.Max.Y, image.Rectangle{}
		}
		lines := l.pageOf(f, l.lines(f, room.Dx()-2, false), most)
		room, text = splitDown(room, max(0, room.Dy()-len(lines)))
		for y, spans := range lines {
			f.screen.Sub(text).WriteSpans(1, y, spans...)
		}
	}
	if room.Dy() < 4 { // a sliver of a pane shows nothing
		room = image.Rectangle{}
	}
	rest.panes = forward(f.state, room)
	return rest
}

// textRows is the most of some rows that a step's text may take from its figure.
func textRows(rows int) int {
	const figureRows, leastText = 9, 4
	return max(rows-figureRows, leastText)
}

// pageOf returns the page of a step's lines that is being read. All pages are as high, so that the figure keeps its size.
func (l *lesson) pageOf(f *frame, lines []line, rows int) []line {
	if l.paged != f.step() {
		l.paged, l.page = f.step(), 0
	}
	pages := paginate(lines, rows)
	l.page, l.pages = min(l.page, len(pages)-1), len(pages)
	if l.pages == 1 {
		return lines
	}
	page := make([]line, rows)
	copy(page, pages[l.page])
	if l.continues() {
		page[rows-1] = line{{Text: fmt.Sprintf("… space for more (%d/%d)", l.page+1, l.pages), Style: canvas.Bold(figure.Main)}}
	}
	return page
}

// paginate cuts lines into pages, and leaves a row free on all but the last. It would sooner cut a
// little early than in the middle of a "Try" or a check, which begin in bold.
func paginate(lines []line, rows int) (pages [][]line) {
	for len(lines) > rows {
		end := rows - 1
		for early := end; early > rows/2; early-- {
			if len(lines[early]) > 0 && lines[early][0].Style.Bold {
				end = early
				break
			}
		}
		pages, lines = append(pages, lines[:end]), lines[end:]
	}
	return append(pages, lines)
}
