package tui

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
	"rhoscope/tui/canvas"
)

// panes are a lab's, by their place.
type panes [model.MaxPanes]pane

// draw lets a follower share its figures with the others.
func (all *panes) draw(f *frame, l layout, shares bool) {
	for i, area := range l.panes {
		all[i].draw(f, i, area, l.shown() == 1, shares)
	}
}

// animated reports whether a pane in sight moves with the playhead.
func (all *panes) animated(st model.State) bool {
	for i := range st.Lab().Panes {
		if all[i].inSight() && st.Lab().Figure(st.FigureIn(i)).Animated {
			return true
		}
	}
	return false
}

// pane keeps its figure and picture until what they depend on changes.
type pane struct {
	watcher  *task.Watcher
	question paneQuestion
	figure   figure.Figure
	pending  *task.Progress

	look     paneLook
	picture  canvas.Surface
	geometry canvas.Geometry
	crowd    []placedEntry
	outdated time.Time // since when the picture has stood in for one that is not ready
}

// paneQuestion is all that a pane's figure depends on.
type paneQuestion struct {
	scenario model.Scenario
	pins     model.Pins
	name     string
	request  model.Request
}

// paneLook is what its picture depends on besides.
type paneLook struct {
	theme        *canvas.Theme
	size         image.Point
	focused      bool
	tag          string
	cursor       canvas.Cursor
	hasCursor    bool
	goalX, goalY span
	crowd        *Tally
}

// shown is the figure without what the pane had no room for.
func (p *pane) shown() figure.Figure { return p.figure.Within(canvas.Affords(p.look.size)) }

func (p *pane) inSight() bool { return p.question.name != "" }

func (p *pane) hide() {
	p.watcher.Stop()
	*p = pane{watcher: p.watcher}
}

func (p *pane) draw(f *frame, index int, area image.Rectangle, alone, shares bool) {
	if area.Empty() {
		p.hide()
		return
	}
	st := f.state
	question := paneQuestion{st.Scenario, st.Pins, st.FigureIn(index), model.Request{Resolution: canvas.Resolution(area.Dx()), Playhead: model.End}}
	if st.Lab().Figure(question.name).Animated {
		question.request.Playhead = st.Playhead
	}
	stale := question != p.question || p.pending != nil
	sameFigure := question.name == p.question.name && st.Lab() == p.question.scenario.Lab()
	if stale {
		p.answer(f, question, shares)
	}

	look := paneLook{theme: f.screen.Theme, size: area.Size(), focused: index == st.Pane, tag: p.tag(st, index, area.Dx())}
	if panes := len(st.Lab().Panes); alone && panes > 1 && area.Dx() >= 60 {
		look.tag = strings.TrimSpace(fmt.Sprintf("%s  tab pane %d/%d", look.tag, index+1, panes))
	}
	if look.focused && st.Cursor.On {
		r := read(p.figure.Within(canvas.Affords(look.size)), st.Cursor)
		look.cursor, look.hasCursor = r.mark(), r.count > 0
	}
	if goal := f.goal(); goal != nil {
		look.goalX, look.goalY, look.crowd = allowed(p.figure.X, goal, f.outcomes), allowed(p.figure.Y, goal, f.outcomes), f.poll.tally
	}
	p.agePicture(sameFigure && look.theme == p.look.theme && look.size == p.look.size)
	if (stale || look != p.look) && time.Since(p.outdated) >= standIn {
		drawn := canvas.Pane{Figure: p.figure, Focused: look.focused}
		if st.Zoom || st.Walkthrough != "" {
			drawn.Figure = p.figure.Finely()
		}
		var whole bool
		drawn.Figure, p.crowd, whole = withCrowd(f.scene, withTarget(drawn.Figure, look.goalX, look.goalY), question.name, look.crowd)
		if !whole {
			look.crowd = nil
			signal(f.wake)
		}
		if look.tag != "" {
			drawn.Tag = []canvas.Span{{Text: look.tag, Style: canvas.Ink(figure.Guide)}}
		}
		if look.hasCursor {
			drawn.Cursor = &look.cursor
		}
		p.look, p.picture = look, p.picture.Blank(f.screen.Theme, area.Dx(), area.Dy())
		p.geometry = drawn.Draw(p.picture)
		p.markPiles()
	}
	f.screen.Sub(area).Paste(p.picture)
	f.target(area, func(at image.Point) { p.press(f, index, at, area.Min) })
}

// standIn is how long an old picture stays while the new one is worked out, so that a quick answer is drawn once and does not flicker.
const standIn = 100 * time.Millisecond

// agePicture notes since when the picture has been out of date. One that no longer fits may not stand in.
func (p *pane) agePicture(fits bool) {
	switch {
	case p.pending == nil:
		p.outdated = time.Time{}
	case !fits:
		p.outdated = time.Now().Add(-standIn)
	case p.outdated.IsZero():
		p.outdated = time.Now()
		time.AfterFunc(standIn, p.watcher.Wake)
	}
}

func (p *pane) answer(f *frame, question paneQuestion, shares bool) {
	var err error
	p.question = question
	if shares {
		if shared, known := lectureFigures.get(question); known {
			p.watcher.Stop()
			p.figure, p.pending = shared, nil
			return
		}
	}
	p.pending, err = p.watcher.Ask(f.patience, func(w *task.Work) {
		p.figure = f.posed.problem.Figure(w, question.name, question.request, f.posed.pinned)
	})
	if err != nil {
		p.figure = figure.Figure{Title: p.figure.Title, Notice: model.Printable(err.Error())}
	} else if p.pending == nil && shares {
		lectureFigures.put(question, p.figure)
	}
}

// tag says what a pane is waiting for, or else what its keys would do.
func (p *pane) tag(st model.State, index, width int) string {
	offered := st.Scenario.ViewsOf(index)
	view, views := slices.Index(offered, st.FigureIn(index))+1, len(offered)
	switch pending := p.pending; {
	case pending != nil && pending.Done >= 0.01:
		return fmt.Sprintf("%.0f%%", 100*min(pending.Done, 0.99))
	case pending != nil:
		return figure.Waiting
	case views > 1 && width < len([]rune(p.figure.Title))+18:
		return fmt.Sprintf("v %d/%d", view, views)
	case views > 1:
		return fmt.Sprintf("v view %d/%d", view, views)
	}
	return ""
}

// press focuses a pane, and takes hold of the nearest handle if one is within reach.
func (p *pane) press(f *frame, index int, at, origin image.Point) {
	if index >= len(f.state.Lab().Panes) {
		return
	}
	f.state.Pane = index
	if f.poll.presenting && p.pickDesign(f.scene, at.Sub(origin)) {
		return
	}
	problem, name := f.posed.problem, f.state.FigureIn(index)
	g, reach := p.geometry, 10
	if p.figure.Clickable && at.Sub(origin).In(g.Area) {
		p.goTo(f, name, at, origin)
		return
	}
	for _, handle := range p.figure.Handles {
		if distance := p.distance(at.Sub(origin), handle.X, handle.Y); distance < reach {
			reach = distance
			f.mouse.drag(f.scene, func(now image.Point) (model.Scenario, error) {
				x, y := g.Shift(handle.X, handle.Y, now.Sub(at))
				return problem.Drag(name, handle.Name, x, y), nil
			})
		}
	}
}

// distance is the square of that from a cell to a point of the figure. A cell is twice as high as it is wide.
func (p *pane) distance(from image.Point, x, y float64) int {
	cell, _ := p.geometry.Cell(x, y)
	offset := cell.Sub(from)
	return offset.X*offset.X + 4*offset.Y*offset.Y
}
