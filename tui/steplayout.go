package tui

import (
	"fmt"
	"image"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/tui/canvas"
)

// draw puts the open step's text on the screen, and returns the layout of what is left and may be seen.
func (l *lesson) draw(f *frame, rest layout, news bool) layout {
	l.follow(f.scene)
	l.outcomes = nil
	if f.walkthrough() == nil || !f.step().Asks() {
		l.exercise.Stop()
	}
	if _, open := f.overlays.top().(*aside); !open {
		l.aside.Stop()
	}
	rest = uncovered(f, rest)
	switch {
	case rest.body.Empty() || f.walkthrough() == nil:
		l.checks.Stop()
	case f.inSight().Figure:
		rest = l.drawUnderFigure(f, rest, news)
	default:
		if !news && !f.inSight().Sentence && !rest.sentence.Empty() && !atLeast(f.size, gridSize) {
			rest.body.Max.Y, rest.sentence = rest.sentence.Max.Y, image.Rectangle{}
		}
		l.drawSlide(f, rest.body)
	}
	return rest
}

// uncovered is a layout without what a question or a slide hides.
func uncovered(f *frame, l layout) layout {
	if !f.inSight().Knobs {
		l.body, l.strip, l.column = l.body.Union(l.strip).Union(l.column), image.Rectangle{}, image.Rectangle{}
	}
	if !f.inSight().Figure {
		l.panes = [model.MaxPanes]image.Rectangle{}
	}
	return l
}

// drawUnderFigure takes the sentence's rows too where the knobs have no column, unless there is news for them.
func (l *lesson) drawUnderFigure(f *frame, rest layout, news bool) layout {
	room := rest.body
	var text image.Rectangle
	if atLeast(f.size, slidersSize) {
		spaced, title := room.Dy() >= 30, ""
		if spaced {
			title = f.step().Title
		}
		lines := l.fitted(f, setting{width: min(room.Dx()-4, 110), spaced: spaced, titled: spaced}, textRows(room.Dy())-2)
		room, text = splitDown(room, room.Dy()-len(lines)-2)
		f.screen.Sub(text).Frame(title, false)
		l.drawLines(f, canvas.Inside(text.Dx(), text.Dy()).Add(text.Min), lines)
	} else {
		most := textRows(room.Dy() + rest.sentence.Dy())
		if f.covered() && f.inSight().Sentence {
			most = textRows(room.Dy())
		} else if !news && !rest.sentence.Empty() {
			room.Max.Y, rest.sentence = rest.sentence.Max.Y, image.Rectangle{}
		}
		lines := l.fitted(f, setting{width: room.Dx() - 2}, most)
		room, text = splitDown(room, max(0, room.Dy()-len(lines)))
		text.Min.X++
		l.drawLines(f, text, lines)
	}
	if room.Dy() < 4 { // a sliver of a pane shows nothing
		room = image.Rectangle{}
	}
	st := f.state
	st.Zoom = st.Zoom || f.covered() // a question shows its own figure and no other
	rest.panes = forward(st, room)
	return rest
}

// fitted is the page to show under a figure. A revealed question is left out if it would squeeze the figure.
func (l *lesson) fitted(f *frame, set setting, rows int) []line {
	const spareRows = 3
	lines := l.lines(f, set)
	if q := f.question(); q != nil && !f.covered() && q.Why != nil && len(lines) > rows-spareRows {
		set.concise = true
		lines = l.lines(f, set)
	}
	return l.pageOf(lines, rows)
}

// drawSlide sets a step that has no figure in the middle of an area, a little above its centre.
func (l *lesson) drawSlide(f *frame, area image.Rectangle) {
	const measure = 76
	s, width, large := f.screen, min(area.Dx()-2-area.Dx()/12, measure), atLeast(area.Size(), image.Pt(110, 30))
	if large { // a card, so that a few lines do not float in the dark
		area = area.Inset(min(area.Dy()/10, 4))
		margin := max(0, area.Dx()-(measure+44)) / 2
		area.Min.X, area.Max.X = area.Min.X+margin, area.Max.X-margin
		s.Sub(area).Frame("", false)
		area = area.Inset(1)
	}
	head := flow(s, line{{Text: f.step().Title, Style: canvas.Bold(figure.Main)}}, width)
	head = append(head[:min(len(head), 2)], nil, nil)
	if f.step().Title == "" || area.Dy() < 12 {
		head = nil
	}
	var lines []line
	for _, set := range []setting{{spaced: true, airy: large}, {spaced: true}, {}} {
		set.width, set.titled = width, head != nil
		lines = l.lines(f, set)
		if len(head)+len(lines) <= area.Dy() {
			break
		}
	}
	lines = l.pageOf(lines, max(2, area.Dy()-len(head)))
	height := len(head) + len(lines)
	if f.step().Ask == nil && l.pages == 1 { // a short slide is centred too
		width = min(width, max(widest(s, head), widest(s, lines)))
	} else if f.covered() && waitingLine(f) == "" {
		height += 2 // so that nothing moves when that line comes
	}
	x, y := area.Min.X+(area.Dx()-width)/2, area.Min.Y+max(0, area.Dy()-height)*2/5
	if head != nil {
		head[len(head)-2] = line{{Text: strings.Repeat("─", width), Style: canvas.Ink(figure.Faint)}}
	}
	for i, spans := range head {
		s.WriteSpans(x, y+i, spans...)
	}
	l.drawLines(f, image.Rect(x, y+len(head), area.Max.X, area.Max.Y), lines)
}

func widest(s canvas.Surface, lines []line) (width int) {
	for _, spans := range lines {
		width = max(width, s.SpansWidth(spans...))
	}
	return width
}

// drawLines writes a page, with the caret in a guess and choices that answer a click.
func (l *lesson) drawLines(f *frame, area image.Rectangle, page []line) {
	for y, spans := range page {
		f.screen.Sub(area).WriteSpans(0, y, spans...)
		choice := slices.Index(l.choiceRows, l.firstRow+y)
		switch {
		case choice < 0 || f.poll.presenting || len(f.overlays) > 0 || l.continues() && y == len(page)-1:
		case f.question().Choices == nil:
			f.caret = tea.NewCursor(min(area.Min.X+f.screen.Width(guessLead+l.draft.typed), area.Max.X-1), area.Min.Y+y)
		default:
			f.target(canvas.Box(area.Min.X, area.Min.Y+y, area.Dx(), 1), func(image.Point) { l.click(f.scene, choice) })
		}
	}
}

// click chooses, and on the choice that is chosen it answers.
func (l *lesson) click(s *scene, choice int) {
	switch {
	case !s.covered():
	case choice == l.draft.choice:
		l.draft.submit(s)
	default:
		l.draft.choose(s, choice)
	}
}

// textRows is the most of some rows that a step's text may take from its figure.
func textRows(rows int) int {
	const figureRows, leastText = 9, 4
	return max(rows-figureRows, leastText)
}

// pageOf returns the page of a step's lines that is being read. All pages are as high, so that the figure keeps its size.
func (l *lesson) pageOf(lines []line, rows int) []line {
	pages := paginate(lines, rows)
	l.page, l.pages = min(l.page, len(pages)-1), len(pages)
	turnTo := func(row int) {
		l.page = 0
		for end := len(pages[0]); end <= row && l.continues(); end += len(pages[l.page]) {
			l.page++
		}
	}
	if l.draft.moved && l.draft.choice < len(l.choiceRows) {
		turnTo(l.choiceRows[l.draft.choice])
	} else if l.catchUp {
		turnTo(int(l.lecturers * float64(len(lines))))
	}
	l.draft.moved, l.catchUp, l.firstRow, l.read = false, false, len(slices.Concat(pages[:l.page]...)), 0
	if l.page > 0 {
		l.read = (float64(l.firstRow) + float64(len(pages[l.page]))/2) / float64(len(lines))
	}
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
