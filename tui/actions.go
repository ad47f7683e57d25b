package tui

import (
	tea "charm.land/bubbletea/v2"

	"rhoscope/model"
	"rhoscope/model/task"
)

func chooseKnob(e *explorer, by int) {
	s := e.scene
	s.state = chooseFree(s, by)
	if (e.look.knobsHidden || !atLeast(e.look.size, slidersSize)) && s.walkthrough() == nil { // otherwise the column shows it
		k := s.state.Lab().Knob(s.state.Knob)
		s.say(k.Label() + ": " + knobHelp(s.state.Scenario, k))
	}
}

func nudge(s *scene, steps int) { s.attempt(s.state.Nudge(s.state.Knob, steps)) }

func typeValue(s *scene) {
	k := s.state.Lab().Knob(s.state.Knob)
	p := prompt{label: k.Label() + " =", placeholder: s.state.Scenario.Shown(k.Name), choices: k.ChoiceNames()}
	switch k.Kind {
	case model.File:
		p.hint = "the name of a file, which tab completes; auto for " + k.DefaultText()
		p.files, _ = s.host.(model.LocalHost)
	case model.Word:
		p.hint = k.Help + "; auto for " + k.DefaultText()
	case model.Choice:
		p.hint = "no choice begins like that"
	default:
		p.hint = "auto, or " + k.Accepts()
		if k.Example != "" {
			p.hint = "a number, a formula such as " + k.Example + ", or auto"
		}
	}
	p.submit = func(text string) { enter(s, model.Assignment{Knob: k.Name, Text: text}) }
	ask(s, p)
}

func enter(s *scene, a model.Assignment) {
	before := s.state.Scenario
	s.perform("reading "+model.Printable(a.Text), func(w *task.Work) (func(), error) {
		loaded, err := before.Lab().Load(w, s.host, []model.Assignment{a})
		if err != nil {
			return nil, err
		}
		next, err := before.Enter(w, loaded[0])
		return func() { s.change(s.state.With(next)); s.noteFiles(before) }, err
	})
}

func togglePicture(s *scene) {
	if s.state.Pane == model.PicturePane {
		s.state.Pane = s.leftPane
	} else {
		s.leftPane, s.state.Pane = s.state.Pane, model.PicturePane
	}
}

// showMotion brings up a figure that moves with the run, unless one is in sight.
func showMotion(e *explorer) {
	s := e.scene
	if !e.panes.animated(s.state) {
		s.leftPane = s.state.Pane % model.PicturePane
		s.state = s.state.ShowAnimated()
		s.state.Playing = false
	}
}

func reset(s *scene) { s.change(s.state.With(s.state.Scenario.Reset())) }

// openLab also leaves any walkthrough, for the user's own scenario.
func openLab(s *scene, lab *model.Lab) {
	switch {
	case lab == s.state.Lab():
	case s.state.Walkthrough != "":
		depart(s, s.own.Switch(lab).Welcome())
	default:
		s.change(s.state.Switch(lab).Welcome())
	}
}

func labAction(s *scene, key string) {
	problem, st := s.posed.problem, s.state
	s.arrive("working that out", func(w *task.Work) (model.State, error) { return problem.Act(w, key, st) })
}

func copyCommand(e *explorer, _ string) tea.Cmd {
	e.copied = e.scene.state.Command()
	e.scene.say("Copied: " + model.Printable(e.copied))
	return tea.SetClipboard(e.copied)
}

func toggleMouse(e *explorer) {
	e.mouse.free = !e.mouse.free
	if e.mouse.free {
		e.scene.say("The mouse now selects text. Press ctrl+o to give it back to the sliders.")
	}
}

func rejoin(e *explorer) {
	e.mouse.dragging = nil
	e.class.rejoin(e.scene)
}

func recall(e *explorer) {
	e.Seat.Recall()
	e.scene.say("You called everyone back. Undo returns each to what they had.")
}

func suspend(e *explorer, _ string) tea.Cmd {
	switch {
	case e.Process == nil:
		e.scene.say("An explorer on a server cannot be suspended.")
	case e.Seat != nil:
		e.scene.say("That would freeze the whole class, since this program is its server.")
	case !e.Process.Suspend():
		e.scene.say("There is no shell here that could bring the explorer back.")
	}
	return nil
}

// back undoes the innermost thing that is going on.
func back(e *explorer) {
	switch s := e.scene; {
	case s.errand != nil:
		s.cancelErrand()
	case e.exports.latest() != nil:
		e.exports.latest().cancel()
	case s.state.Zoom && !s.still():
		s.state.Zoom = false
	case s.state.Walkthrough != "":
		depart(s, s.own)
	}
}
