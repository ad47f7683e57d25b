package tui

import (
	"image"
	"slices"

	tea "charm.land/bubbletea/v2"

	"rhoscope/model"
)

// mouse turns clicks into presses on the targets of the last frame.
type mouse struct {
	targets  []target
	dragging func(at image.Point)
	free     bool // the terminal has it, to select text
}

type target struct {
	area  image.Rectangle
	press func(at image.Point)
}

// handle reports whether the screen may have changed.
func (m *mouse) handle(s *scene, msg tea.MouseMsg) bool {
	at := image.Pt(msg.Mouse().X, msg.Mouse().Y)
	switch msg := msg.(type) {
	case tea.MouseClickMsg:
		m.dragging, s.note = nil, note{}
		for _, t := range slices.Backward(m.targets) {
			if msg.Button == tea.MouseLeft && at.In(t.area) {
				t.press(at)
				break
			}
		}
		return true
	case tea.MouseMotionMsg:
		if m.dragging != nil {
			m.dragging(at)
			return true
		}
	case tea.MouseReleaseMsg:
		m.dragging = nil
	}
	return false
}

// drag follows the mouse until its release, as one step of undo.
func (m *mouse) drag(s *scene, scenarioAt func(at image.Point) (model.Scenario, error)) {
	start := s.state.Scenario
	last := start
	m.dragging = func(at image.Point) {
		if s.state.Scenario != last { // a key or the lecturer has moved on
			m.dragging = nil
			return
		}
		next, err := scenarioAt(at)
		if err == nil {
			var st model.State
			st, err = s.withinGoal(s.state.With(next))
			next = st.Scenario
		}
		switch {
		case err != nil:
			s.complain(err)
		case next.Equal(last):
		case last == start:
			s.change(s.state.With(next))
		default:
			s.move(s.state.With(next))
		}
		last = s.state.Scenario
	}
}
