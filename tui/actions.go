package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"rhoscope/model"
)

// press hands a key to whatever is open over the panes, or else to the table of bindings.
func (e *explorer) press(msg tea.KeyPressMsg) tea.Cmd {
	key := msg.String()
	e.note, e.class.quitting = note{}, e.class.quitting && key == "q"
	switch {
	case key == "ctrl+c":
		return tea.Quit
	case key == "ctrl+z":
		return suspend(e, key)
	case e.prompt != nil:
		e.promptKey(msg)
		return nil
	case e.help != nil:
		e.helpKey(key)
		return nil
	case e.list != nil:
		e.listKey(msg)
		return nil
	case e.state.Cursor.On && e.inspectKey(key):
		return nil
	}
	for _, b := range e.bindings() {
		if slices.Contains(b.keys, key) {
			return b.do(e, key)
		}
	}
	if key == "e" || key == "w" { // they are unbound only where no file can be written
		e.say("Files cannot be written from here. Press y to copy this screen's command, and give its flags to plot.")
	}
	return nil
}

func (e *explorer) chooseKnob(by int) {
	e.state = e.state.Choose(by)
	if e.layout().column.Empty() && !inTour(e) { // otherwise the column shows it
		k := e.state.Lab().Knob(e.state.Knob)
		e.say(k.Label() + ": " + knobHelp(e.state.Scenario, k))
	}
}

func (e *explorer) nudge(steps int) { e.attempt(e.state.Nudge(e.state.Knob, steps)) }

func (e *explorer) pin() {
	e.change(e.state.TogglePin())
	if e.state.Pin.Lab() != nil {
		e.say("Pinned. Now change something: this scenario stays as a dotted ghost, and each number shows its ratio to it.")
	}
}

func (e *explorer) unpin() {
	st := e.state
	st.Pin = model.Scenario{}
	e.change(st)
}

func (e *explorer) reset() { e.change(e.state.With(e.state.Scenario.Reset())) }

// openLab also leaves any walkthrough, for the user's own scenario.
func (e *explorer) openLab(lab *model.Lab) {
	switch {
	case lab == e.state.Lab():
	case e.state.Walkthrough != "":
		e.change(e.tour.own.Switch(lab))
		e.say("You have left the walkthrough. Press u to return to it.")
	default:
		e.change(e.state.Switch(lab))
	}
}

func (e *explorer) labAction(key string) {
	problem, st := e.posed.problem, e.state
	e.arrive("working that out", func(w *model.Work) (model.State, error) { return problem.Act(w, key, st) })
}

func (e *explorer) copyCommand() tea.Cmd {
	e.copied = e.state.Command()
	e.say("Copied: " + model.Printable(e.copied))
	return tea.SetClipboard(e.copied)
}

func (e *explorer) toggleMouse() {
	e.mouseFree = !e.mouseFree
	if e.mouseFree {
		e.say("The mouse now selects text. Press ctrl+o to give it back to the sliders.")
	}
}

func suspend(e *explorer, _ string) tea.Cmd {
	switch {
	case e.Process == nil:
		e.say("An explorer on a server cannot be suspended.")
	case e.Seat != nil:
		e.say("That would freeze the whole class, since this program is its server.")
	case !e.Process.Suspend():
		e.say("There is no shell here that could bring the explorer back.")
	}
	return nil
}

// back undoes the innermost thing that is going on.
func (e *explorer) back() {
	switch {
	case e.errand != nil:
		e.cancelErrand()
	case len(e.exports.running) > 0:
		e.exports.running[len(e.exports.running)-1].cancel()
	case e.class.inviting:
		e.class.inviting = false
	case e.state.Zoom:
		e.state.Zoom = false
	case e.state.Walkthrough != "":
		e.leaveTour()
	}
}
