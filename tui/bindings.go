package tui

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"rhoscope/model"
	"rhoscope/model/labs"
)

// binding is one row of the table that drives the keys, the footer, the help and the docs.
type binding struct {
	keys   []string
	shown  string // how the keys are written
	help   string
	footer string // a word for the footer, if it belongs there
	rank   int    // the footer drops the highest ranks first
	when   func(e *explorer) bool
	always bool // it works on a slide and under a question too, though its group does not
	do     func(e *explorer, key string) tea.Cmd
}

type bindingGroup struct {
	title    string
	bindings []binding
	live     bool // its keys need the knobs and the panes
}

// act adapts an action that needs neither the key nor a command.
func act(action func(e *explorer)) func(*explorer, string) tea.Cmd {
	return func(e *explorer, _ string) tea.Cmd { action(e); return nil }
}

// onScene is act for an action that needs only the scene.
func onScene(action func(s *scene)) func(*explorer, string) tea.Cmd {
	return act(func(e *explorer) { action(e.scene) })
}

// either adapts an action with a direction: -1 for the keys listed, and 1 for the others.
func either(action func(e *explorer, by int), backwards ...string) func(*explorer, string) tea.Cmd {
	return func(e *explorer, key string) tea.Cmd {
		if slices.Contains(backwards, key) {
			action(e, -1)
		} else {
			action(e, 1)
		}
		return nil
	}
}

func hasKnob(name string) func(*explorer) bool {
	return func(e *explorer) bool { return e.scene.state.Lab().Knob(name) != nil && !e.scene.locked(name) }
}

func turn(knob string) func(*explorer, int) {
	return func(e *explorer, by int) { e.scene.attempt(e.scene.state.Nudge(knob, by)) }
}

func nudging(steps int) func(*explorer, int) {
	return func(e *explorer, by int) { nudge(e.scene, steps*by) }
}

func timed(e *explorer) bool         { return e.scene.state.Lab().Timed }
func notCovered(e *explorer) bool    { return !e.scene.covered() }
func inWalkthrough(e *explorer) bool { return e.scene.walkthrough() != nil }
func canWrite(e *explorer) bool      { return e.Export != nil }
func leading(e *explorer) bool       { return e.class.role == presenting }

var knobBindings = []binding{
	{keys: []string{"up", "down", "k", "j"}, shown: "↑↓", help: "choose a knob (or k, j)", footer: "knob",
		do: either(chooseKnob, "up", "k")},
	{keys: []string{"left", "right", "h", "l"}, shown: "←→", help: "nudge it (or h, l)", footer: "adjust",
		do: either(nudging(1), "left", "h")},
	{keys: []string{"shift+left", "shift+right", "H", "L"}, shown: "shift ←→", help: "nudge it ten times (or H, L)",
		do: either(nudging(10), "shift+left", "H")},
	{keys: []string{"enter"}, shown: "enter", help: "type a value, a formula or a file name", footer: "type", rank: 5,
		do: onScene(typeValue)},
	{keys: []string{"m", "M"}, shown: "m", help: "next method (M: the one before)", footer: "method", rank: 2, when: hasKnob("method"),
		do: either(turn("method"), "M")},
	{keys: []string{"n", "N"}, shown: "n", help: "next noise model (N: the one before)", footer: "noise", rank: 4, when: hasKnob("noise"),
		do: either(turn("noise"), "N")},
	{keys: []string{"p"}, shown: "p", help: "pin this scenario, to compare with it; up to five", footer: "pin", rank: 3, do: onScene(pin)},
	{keys: []string{"P"}, shown: "P", help: "remove the last pin", when: func(e *explorer) bool { return e.scene.state.Pins.Count() > 0 },
		footer: "unpin", rank: 3, do: onScene(unpin)},
	{keys: []string{"K"}, shown: "K", help: "hide the knobs, or show them again", footer: "hide knobs", rank: 8,
		do: act(func(e *explorer) { e.look.knobsHidden = !e.look.knobsHidden })},
	{keys: []string{"u"}, shown: "u", help: "undo", footer: "undo", rank: 7, always: true, do: onScene(undo)},
	{keys: []string{"ctrl+r"}, shown: "ctrl+r", help: "redo", always: true, do: onScene(redo)},
	{keys: []string{"r"}, shown: "r", help: "reset the knobs", when: func(e *explorer) bool { return !inWalkthrough(e) }, do: onScene(reset)},
}

var paneBindings = []binding{
	{keys: []string{"tab", "shift+tab"}, shown: "tab", help: "focus the next pane (shift: the one before)", footer: "pane", rank: 4,
		do: either(func(e *explorer, by int) { e.scene.state = e.scene.state.Focus(by) }, "shift+tab")},
	{keys: []string{"g"}, shown: "g", help: "go to the lab's picture of the thing itself, or back", footer: "picture", rank: 1,
		when: func(e *explorer) bool { return e.scene.state.Lab().HasPicture() }, do: onScene(togglePicture)},
	{keys: []string{"z"}, shown: "z", help: "zoom the pane, or bring the others back", footer: "zoom", rank: 6,
		do: onScene(func(s *scene) { s.state.Zoom = !s.state.Zoom })},
	{keys: []string{"v"}, shown: "v", help: "change the pane's view", footer: "view", rank: 6,
		when: func(e *explorer) bool { return len(e.scene.state.Scenario.ViewsOf(e.scene.state.Pane)) > 1 },
		do:   onScene(func(s *scene) { s.state = s.state.NextView() })},
	{keys: []string{"i"}, shown: "i", help: "inspect: read off values with a cursor", footer: "inspect", rank: 8,
		do: onScene(func(s *scene) { s.state.Cursor.On = true })},
	{keys: []string{"e"}, shown: "e", help: "export the pane as SVG, PNG, PDF or CSV", footer: "export", rank: 9,
		when: canWrite, do: act(func(e *explorer) { e.exports.ask(e.scene) })},
}

var runBindings = []binding{
	{keys: []string{"s"}, shown: "s", help: "start or stop the run", footer: "play", rank: 1, when: timed, do: act(func(e *explorer) { showMotion(e); e.player.toggle(e.scene) })},
	{keys: []string{"."}, shown: ".", help: "take a single step", footer: "step", rank: 5, when: timed, do: act(func(e *explorer) { showMotion(e); e.player.step(e.scene) })},
	{keys: []string{"S"}, shown: "S", help: "restart the run", footer: "restart", rank: 5, when: timed,
		do: act(func(e *explorer) { showMotion(e); e.scene.state = e.scene.state.Restart() })},
}

const walkthroughGroup, exerciseGroup = "walkthroughs", "questions and goals"

var exerciseBindings = []binding{
	{keys: []string{"up", "down", "k", "j"}, shown: "↑↓", help: "choose an answer to a question", footer: "choose", when: choosing,
		do: either(func(e *explorer, by int) { e.lesson.draft.choose(e.scene, e.lesson.draft.choice+by) }, "up", "k")},
	{keys: strings.Split("123456789", ""), shown: "1–9", help: "choose it by its number", when: choosing, do: func(e *explorer, key string) tea.Cmd {
		e.lesson.draft.choose(e.scene, int(key[0]-'1'))
		return nil
	}},
	{shown: "digits", help: "type a guess", footer: "guess", when: guessing},
	{keys: []string{"enter"}, shown: "enter", help: "give that answer", footer: "answer",
		when: func(e *explorer) bool { return choosing(e) || guessing(e) }, do: act(func(e *explorer) { e.lesson.draft.submit(e.scene) })},
	{keys: []string{"!"}, shown: "!", help: "show a hint for the goal, or the next", footer: "hint", when: hasHints, do: act(nextHint)},
	{keys: []string{"x"}, shown: "x", help: "solve the goal, except in homework", footer: "solve", rank: 1, when: solvable, do: onScene(solve)},
}

var walkthroughBindings = []binding{
	{keys: []string{"space", "pgdown"}, shown: "space", help: "under a question in class: reveal the answer and the votes to everyone", footer: "reveal",
		when: revealing, do: reveal},
	{keys: []string{">"}, shown: ">", help: "on the last step: open what to read next", footer: "read on",
		when: func(e *explorer) bool { return hasSequel(e.scene) }, do: onScene(openSequel)},
	{keys: []string{"space", "pgdown"}, shown: "space", help: "next step (or page down)", footer: "next",
		when: func(e *explorer) bool { return inWalkthrough(e) && !revealing(e) },
		do:   act(func(e *explorer) { e.lesson.turn(e.scene, 1) })},
	{keys: []string{"backspace", "pgup"}, shown: "backspace", help: "the step before (or page up)", footer: "back", rank: 1, when: inWalkthrough,
		do: act(func(e *explorer) { e.lesson.turn(e.scene, -1) })},
	{keys: []string{"x"}, shown: "x", help: "hunt for the tightest case or a counterexample", footer: "hunt", rank: 1,
		when: func(e *explorer) bool { return len(huntable(e.scene)) > 0 }, do: act(func(e *explorer) { e.lesson.hunt(e.scene) })},
	{keys: []string{"r"}, shown: "r", help: "restore the step", footer: "restore", rank: 3,
		when: func(e *explorer) bool { return inWalkthrough(e) && !e.scene.still() }, do: onScene(restoreStep)},
	{keys: []string{"E"}, shown: "E", help: "errata: where this departs from the printed thesis", footer: "errata", rank: 9, when: hasErrata, do: act(openErrata)},
	{keys: []string{";"}, shown: ";", help: "the presenter's notes on this step", footer: "notes", rank: 1, when: hasNotes, do: act(openNotes)},
	{keys: []string{"b"}, shown: "b", help: "after leaving a walkthrough: bring its scenario along", footer: "bring along", when: departed, do: onScene(bringAlong)},
	{keys: []string{"R"}, shown: "R", help: "reload the walkthrough's file", footer: "reload", rank: 4, do: onScene(reload),
		when: func(e *explorer) bool {
			return inWalkthrough(e) && e.scene.walkthrough().File != "" && canWrite(e) && !e.scene.isHomework(e.scene.state.Walkthrough)
		}},
	{keys: []string{"t"}, shown: "t", help: "list the walkthroughs", footer: "walkthroughs", rank: 1,
		do: onScene(func(s *scene) { s.overlays.open(newList(s)) })},
	{keys: []string{"w", "W"}, shown: "w", help: "record this screen as a step (W: in another file)",
		when: func(e *explorer) bool { return canWrite(e) && notCovered(e) },
		do:   either(func(e *explorer, by int) { e.recording.record(e.scene, by < 0) }, "W")},
}

var classBindings = []binding{
	{keys: []string{"f"}, shown: "f", help: "follow the lecturer", footer: "follow", when: func(e *explorer) bool { return e.class.astray() },
		do: act(rejoin)},
	{keys: []string{"]", "["}, shown: "]", help: "on a goal: show the class's best design, or the next ([: the one before)", footer: "best design",
		when: judging, do: either(showDesign, "[")},
	{keys: []string{"F"}, shown: "F", help: "call everyone back to your screen", footer: "call back", rank: 1, when: leading, do: act(recall)},
	{keys: []string{"o"}, shown: "o", help: "show how to join", footer: "invite", rank: 1, when: leading,
		do: act(func(e *explorer) { e.scene.overlays.open(e.Seat.Invitation()) })},
}

var programBindings = []binding{
	{keys: labKeys(), shown: "1–" + strconv.Itoa(len(labs.All)), help: "open a lab, except in a walkthrough",
		when: func(e *explorer) bool { return !inWalkthrough(e) }, do: func(e *explorer, key string) tea.Cmd {
			openLab(e.scene, labs.All[key[0]-'1'])
			return nil
		}},
	{keys: []string{"y"}, shown: "y", help: "copy the command that opens this screen", footer: "copy", rank: 9,
		when: notCovered, do: copyCommand},
	{keys: []string{"/"}, shown: "/", help: "look up a symbol or a word, those on the screen first", footer: "look up", rank: 6, do: act(openGlossary)},
	{keys: []string{"ctrl+o"}, shown: "ctrl+o", help: "release the mouse, to select text", do: act(toggleMouse)},
	{keys: []string{"?"}, shown: "?", help: "help, and what the focused pane means", do: act(openHelp)},
	{keys: []string{"esc"}, shown: "esc", help: "go back: stop waiting, unzoom, leave a walkthrough", do: act(back)},
	{keys: []string{"ctrl+z"}, shown: "ctrl+z", help: "suspend, until the shell's fg", do: suspend},
	{keys: []string{"q"}, shown: "q", help: "quit (or ctrl+c)", footer: "quit", do: func(e *explorer, _ string) tea.Cmd { return e.class.quit(e.scene) }},
}

func labKeys() []string {
	keys := make([]string, len(labs.All))
	for i := range keys {
		keys[i] = strconv.Itoa(i + 1)
	}
	return keys
}

func actionBindings(lab *model.Lab) []binding {
	var bindings []binding
	for _, action := range lab.Actions {
		bindings = append(bindings, binding{keys: []string{action.Key}, shown: action.Key, help: action.Help, footer: action.Label, rank: 1,
			when: func(e *explorer) bool { return e.scene.goal() == nil }, do: onScene(func(s *scene) { labAction(s, action.Key) })})
	}
	return bindings
}

// bindingTable is the whole table, with the actions of some labs.
func bindingTable(of ...*model.Lab) []bindingGroup {
	own := slices.Clone(runBindings)
	for _, lab := range of {
		own = append(own, actionBindings(lab)...)
	}
	return []bindingGroup{
		{"knobs", knobBindings, true}, {"a lab's own", own, true}, {"panes", paneBindings, true}, {exerciseGroup, exerciseBindings, false},
		{walkthroughGroup, walkthroughBindings, false}, {"class", classBindings, false}, {"everywhere", programBindings, false},
	}
}

// working yields the rows that work just now, each with the title of its group.
func working(e *explorer) iter.Seq2[string, *binding] {
	return func(yield func(string, *binding) bool) {
		still := e.scene.still()
		for _, group := range bindingTable(e.scene.state.Lab()) {
			for i := range group.bindings {
				b := &group.bindings[i]
				if (!still || !group.live || b.always) && (b.when == nil || b.when(e)) && !withheld(e, group.title, b) && !yield(group.title, b) {
					return
				}
			}
		}
	}
}

// Key is a row of the table of keys, for the docs.
type Key struct{ Group, Keys, Help string }

// Keys lists every key of the explorer.
func Keys() []Key {
	var keys []Key
	for _, group := range bindingTable(labs.All...) {
		for _, b := range group.bindings {
			keys = append(keys, Key{group.title, b.shown, b.help})
		}
	}
	return keys
}
