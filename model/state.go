package model

import (
	"slices"

	"rhoscope/model/nearest"
)

// State is all that an explorer shows, as a plain value. Its methods return the next state, so
// undo, copying a command and following a lecturer only keep or send states.
type State struct {
	Scenario Scenario
	Pins     Pins

	Knob  string        // the chosen knob
	Pane  int           // the focused pane
	Views [MaxPanes]int // which of its figures each pane shows
	Zoom  bool          // the focused pane fills the screen

	Cursor Cursor

	Playhead int
	Playing  bool

	Walkthrough string // the open walkthrough, or ""
	Step        int

	trail *footprint
}

// Cursor is a place on the focused pane whose numbers are read off.
type Cursor struct {
	On     bool
	Series int
	Along  float64 // from 0 at the series's first point to 1 at its last, which suits panes of any size
}

// Open returns the state in which a scenario is first shown.
func Open(s Scenario) State {
	st := State{Scenario: s, Knob: s.lab.FirstKnob, Playhead: End}
	if s.lab.Autoplay {
		st = st.Restart()
	}
	return st.With(s)
}

// Lab is the lab on show.
func (st State) Lab() *Lab { return st.Scenario.lab }

// With returns the state with another scenario of the same lab.
func (st State) With(s Scenario) State {
	st.Scenario, st.trail = s, nil
	if visible := s.Visible(); !slices.Contains(visible, s.lab.Knob(st.Knob)) {
		st.Knob = visible[0].Name
	}
	return st
}

// Switch opens another lab. Settings that mean the same there follow, unless they pose no
// problem there; and so do the pins.
func (st State) Switch(lab *Lab) State {
	if lab == st.Lab() {
		return st
	}
	s := st.Scenario.settled().In(lab)
	if _, err := s.Pose(); err != nil {
		s = s.Reset()
	}
	next := Open(s)
	next.Pins, next.Walkthrough, next.Step = st.Pins.changed(Scenario.settled), st.Walkthrough, st.Step
	return next
}

// settled treats what flags set as set by hand, so that no lab's defaults complete it differently.
func (s Scenario) settled() Scenario {
	for _, k := range s.lab.Knobs {
		if s.IsSet(k.Name) {
			s = s.byHand(k.Name)
		}
	}
	return s
}

// Choose moves the choice of knob by some places, wrapping around.
func (st State) Choose(by int) State {
	visible := st.Scenario.Visible()
	st.Knob = visible[wrap(slices.Index(visible, st.Lab().Knob(st.Knob))+by, len(visible))].Name
	return st
}

// Focus moves the focus by some panes, wrapping around.
func (st State) Focus(by int) State {
	st.Pane = wrap(st.Pane+by, len(st.Lab().Panes))
	return st
}

// NextView changes what the focused pane shows.
func (st State) NextView() State {
	views := st.Scenario.ViewsOf(st.Pane)
	next := views[wrap(slices.Index(views, st.FigureIn(st.Pane))+1, len(views))]
	st.Views[st.Pane] = slices.Index(st.Lab().Panes[st.Pane], next)
	return st
}

// FigureIn names the figure that a pane shows: the chosen view or, while that does not apply, the first that does.
func (st State) FigureIn(pane int) string {
	if name := st.Lab().Panes[pane][st.Views[pane]]; st.Lab().Figure(name).Unfit.In(st.Scenario) == "" {
		return name
	}
	return st.Scenario.ViewsOf(pane)[0]
}

// Show focuses the pane that has this figure, and turns it to that view.
func (st State) Show(name string) (State, error) {
	for pane, views := range st.Lab().Panes {
		if view := slices.Index(views, name); view >= 0 {
			if why := st.Lab().Figure(name).Unfit.In(st.Scenario); why != "" {
				return st, BadInput("figure", "%s is not drawn here: %s", name, why)
			}
			st.Pane, st.Views[pane] = pane, view
			return st, nil
		}
	}
	return st, BadInput("figure", "the %s lab has no %q: %s", st.Lab().Name, name, nearest.Hint(name, st.Lab().FigureNames()))
}

// ShowAnimated shows a figure that moves with the playhead, if there is one: the lab's picture before any other.
func (st State) ShowAnimated() State {
	for pane, views := range slices.Backward(st.Lab().Panes) {
		for turns := range views {
			if view := (st.Views[pane] + turns) % len(views); st.Lab().Figure(views[view]).Animated && slices.Contains(st.Scenario.ViewsOf(pane), views[view]) {
				st.Pane, st.Views[pane] = pane, view
				return st
			}
		}
	}
	return st
}

// Restart plays the run from its first step.
func (st State) Restart() State {
	st.Playhead, st.Playing = 0, true
	return st
}

// Advance moves the playhead on. At the last step it stops, and shows the whole run from then on.
func (st State) Advance(steps int, timeline Timeline) State {
	if st.Playhead >= timeline.Steps-steps {
		st.Playhead, st.Playing = End, false
	} else {
		st.Playhead += steps
	}
	return st
}

func wrap(i, n int) int { return (i%n + n) % n }
