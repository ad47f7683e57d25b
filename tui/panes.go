package tui

import (
	"fmt"
	"image"
	"strings"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
	"rhoscope/tui/canvas"
)

// paneCache keeps a pane's figure and picture until what they depend on changes.
type paneCache struct {
	watcher  *task.Watcher
	question paneQuestion
	figure   figure.Figure
	pending  *task.Progress

	look     paneLook
	picture  canvas.Surface
	geometry canvas.Geometry
}

// paneQuestion is all that a pane's figure depends on.
type paneQuestion struct {
	scenario, pin model.Scenario
	name          string
	request       model.Request
}

// paneLook is what its picture depends on besides.
type paneLook struct {
	theme     *canvas.Theme
	size      image.Point
	focused   bool
	tag       string
	cursor    canvas.Cursor
	hasCursor bool
}

func (p *paneCache) visible() bool { return p.question.name != "" }

// shown is the figure without what the pane had no room for.
func (p *paneCache) shown() figure.Figure { return p.figure.Within(canvas.Affords(p.look.size)) }

func (p *paneCache) hide() {
	p.watcher.Stop()
	*p = paneCache{watcher: p.watcher}
}

func (e *explorer) drawPane(screen canvas.Surface, index int, area image.Rectangle, alone bool) {
	p := &e.panes[index]
	if area.Empty() {
		p.hide()
		return
	}
	st := e.state
	question := paneQuestion{st.Scenario, st.Pin, st.FigureIn(index), model.Request{Resolution: canvas.Resolution(area.Dx()), Playhead: model.End}}
	animated := st.Lab().Figure(question.name).Animated
	if animated {
		question.request.Playhead = st.Playhead
	}
	stale := question != p.question || p.pending != nil
	if stale {
		e.answer(p, question)
	}

	look := paneLook{theme: e.theme, size: area.Size(), focused: index == st.Pane, tag: e.paneTag(index, area.Dx())}
	if panes := len(st.Lab().Panes); alone && panes > 1 && area.Dx() >= 60 {
		look.tag = strings.TrimSpace(fmt.Sprintf("%s  tab pane %d/%d", look.tag, index+1, panes))
	}
	if look.focused && st.Cursor.On {
		r := read(p.figure.Within(canvas.Affords(look.size)), st.Cursor)
		look.cursor, look.hasCursor = r.mark(), r.count > 0
	}
	if stale || look != p.look {
		pane := canvas.Pane{Figure: p.figure, Focused: look.focused}
		if look.tag != "" {
			pane.Tag = []canvas.Span{{Text: look.tag, Style: canvas.Ink(figure.Guide)}}
		}
		if look.hasCursor {
			pane.Cursor = &look.cursor
		}
		p.look, p.picture = look, p.picture.Blank(e.theme, area.Dx(), area.Dy())
		p.geometry = pane.Draw(p.picture)
	}
	screen.Sub(area).Paste(p.picture)
	e.target(area, func(at image.Point) { e.pressPane(index, area.Min, at) })
}

func (e *explorer) answer(p *paneCache, question paneQuestion) {
	var err error
	p.question = question
	if e.class.following {
		if shared, known := lectureFigures.get(question); known {
			p.watcher.Stop()
			p.figure, p.pending = shared, nil
			return
		}
	}
	p.pending, err = p.watcher.Ask(e.patience, func(w *model.Work) {
		p.figure = e.posed.problem.Figure(w, question.name, question.request, e.posed.pinned)
	})
	if err != nil {
		p.figure = figure.Figure{Title: p.figure.Title, Notice: model.Printable(err.Error())}
	} else if p.pending == nil && e.class.following {
		lectureFigures.put(question, p.figure)
	}
}

// paneTag says what a pane is waiting for, or else what its keys would do.
func (e *explorer) paneTag(index, width int) string {
	st := e.state
	views := len(st.Lab().Panes[index])
	switch pending := e.panes[index].pending; {
	case pending != nil && pending.Done >= 0.01:
		return fmt.Sprintf("%.0f%%", 100*min(pending.Done, 0.99))
	case pending != nil:
		return figure.Waiting
	case views > 1 && width < len([]rune(e.panes[index].figure.Title))+18:
		return fmt.Sprintf("v %d/%d", st.Views[index]+1, views)
	case views > 1:
		return fmt.Sprintf("v view %d/%d", st.Views[index]+1, views)
	}
	return ""
}
