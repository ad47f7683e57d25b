package tui

import (
	"path/filepath"

	"rhoscope/model"
	"rhoscope/model/walkthrough"
)

// hasSequel reports whether the last step is open, and there is something to read after it.
func hasSequel(s *scene) bool {
	wt := s.walkthrough()
	return wt != nil && s.state.Step >= len(wt.Steps)-1 && s.walkthroughs().After(wt) != ""
}

func sequelTitle(s *scene) string {
	name := s.walkthroughs().After(s.walkthrough())
	if next, err := s.walkthroughs().Find(name); err == nil {
		return heading(next)
	}
	return name
}

func openSequel(s *scene) {
	wt := s.walkthrough()
	name := s.walkthroughs().After(wt)
	switch next, err := s.walkthroughs().Find(name); {
	case err == nil:
		openStep(s, next, next.StepOf(name))
	case filepath.Ext(name) == ".toml":
		openFile(s, walkthrough.Beside(filepath.Dir(wt.File), name), 0, "")
	default:
		s.complain(err)
	}
}

// sayEnding answers a reader who asks for more at the last step.
func sayEnding(s *scene) {
	switch {
	case s.kept():
		reviewHomework(s)
	case hasSequel(s):
		s.say("That was the last step. Press > to read on, t for the list, or esc to leave.")
	default:
		s.say("That was the last step. Press t for another walkthrough, or esc to return to your own scenario.")
	}
}

// departure is the screen that a walkthrough was left on, while the offer to keep it stands.
type departure struct {
	from model.State
	to   model.Scenario
}

// depart leaves the walkthrough for a state of the user's own.
func depart(s *scene, to model.State) {
	from, offered := s.state, !s.still()
	s.change(to)
	s.departure = departure{}
	s.say("You have left the walkthrough. Press u to return to it.")
	if offered {
		s.departure = departure{from, to.Scenario}
		s.say("You left the walkthrough. Press b to bring its scenario along, or u to return.")
	}
}

func departed(e *explorer) bool {
	return e.scene.state.Walkthrough == "" && e.scene.state.Scenario == e.scene.departure.to
}

func bringAlong(s *scene) {
	st := s.departure.from
	st.Walkthrough, st.Step, s.departure = "", 0, departure{}
	s.change(st.Switch(s.state.Lab()))
	s.say("This scenario is now yours. Press u to get back the one that you had.")
}
