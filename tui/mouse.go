package tui

import (
	"image"
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"rhoscope/model"
	"rhoscope/model/figure"
)

// target is a part of the screen that answers a click. Later targets lie over earlier ones.
type target struct {
	area  image.Rectangle
	press func(at image.Point)
}

func (e *explorer) target(area image.Rectangle, press func(at image.Point)) {
	e.targets = append(e.targets, target{area, press})
}

// mouse handles a mouse event and reports whether the screen may have changed.
func (e *explorer) mouse(msg tea.MouseMsg) bool {
	at := image.Pt(msg.Mouse().X, msg.Mouse().Y)
	switch msg := msg.(type) {
	case tea.MouseClickMsg:
		e.dragging, e.note = nil, note{}
		for _, t := range slices.Backward(e.targets) {
			if msg.Button == tea.MouseLeft && e.prompt == nil && at.In(t.area) {
				t.press(at)
				break
			}
		}
		return true
	case tea.MouseMotionMsg:
		if e.dragging != nil {
			e.dragging(at)
			return true
		}
	case tea.MouseReleaseMsg:
		e.dragging = nil
	case tea.MouseWheelMsg:
		return e.wheel(map[tea.MouseButton]int{tea.MouseWheelUp: -1, tea.MouseWheelDown: 1}[msg.Button])
	}
	return false
}

func (e *explorer) wheel(by int) bool {
	if e.help != nil {
		e.help.scroll += 3 * by
	}
	if e.list != nil {
		e.list.chosen += by
	}
	return e.help != nil || e.list != nil
}

// drag follows the mouse until its release, as one step of undo.
func (e *explorer) drag(scenarioAt func(at image.Point) (model.Scenario, error)) {
	start := e.state.Scenario
	last := start
	e.dragging = func(at image.Point) {
		if e.state.Scenario != last { // a key or the lecturer has moved on
			e.dragging = nil
			return
		}
		next, err := scenarioAt(at)
		switch {
		case err != nil:
			e.complain(err)
		case next.Equal(last):
		case last == start:
			e.change(e.state.With(next))
		default:
			e.show(e.state.With(next))
		}
		last = e.state.Scenario
	}
}

// pressKnob chooses a knob or, if it is chosen already, turns a choice or asks for a value.
func (e *explorer) pressKnob(k *model.Knob) {
	switch {
	case e.state.Knob != k.Name:
		e.state.Knob = k.Name
	case k.Kind == model.Choice:
		e.nudge(1)
	default:
		e.typeValue()
	}
}

func (e *explorer) pressSlider(k *model.Knob, axis figure.Axis, area image.Rectangle, at image.Point) {
	e.state.Knob = k.Name
	start := e.state.Scenario
	e.drag(func(at image.Point) (model.Scenario, error) {
		share := float64(max(0, min(at.X-area.Min.X, area.Dx()-1))) / float64(area.Dx()-1)
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(axis.At(share), 'e', 1, 64), 64)
		return start.Slide(k.Name, rounded)
	})
	e.dragging(at)
}

// pressPane focuses a pane, and takes hold of the nearest handle if one is within reach.
func (e *explorer) pressPane(index int, origin, at image.Point) {
	if index >= len(e.state.Lab().Panes) {
		return
	}
	e.state.Pane = index
	pane, problem, name := e.panes[index], e.posed.problem, e.state.FigureIn(index)
	g, reach := pane.geometry, 10
	for _, handle := range pane.figure.Handles {
		cell, _ := g.Cell(handle.X, handle.Y)
		offset := cell.Sub(at.Sub(origin))
		if distance := offset.X*offset.X + 4*offset.Y*offset.Y; distance < reach {
			reach = distance
			e.drag(func(now image.Point) (model.Scenario, error) {
				x, y := g.Shift(handle.X, handle.Y, now.Sub(at))
				return problem.Drag(name, handle.Name, x, y), nil
			})
		}
	}
}
