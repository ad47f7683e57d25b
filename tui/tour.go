package tui

import (
	"slices"

	"rhoscope/model"
	"rhoscope/model/claim"
	"rhoscope/model/task"
	"rhoscope/model/walkthrough"
)

// touring is the explorer's side of walkthroughs. Which one is open, and at which step, is in the state.
type touring struct {
	own    model.State // what leaving returns to
	checks *task.Watcher
	hunted int // how many hunts there have been, so that each takes the next check
}

func inTour(e *explorer) bool { return e.walkthrough() != nil }

func canWrite(e *explorer) bool { return e.Export != nil }

const tourGroup = "walkthroughs"

var tourBindings = []binding{
	{keys: []string{"space", "pgdown"}, shown: "space", help: "next step (or page down)", footer: "next", when: inTour,
		do: act(func(e *explorer) { e.turnStep(1) })},
	{keys: []string{"backspace", "pgup"}, shown: "backspace", help: "the step before (or page up)", footer: "back", rank: 1, when: inTour,
		do: act(func(e *explorer) { e.turnStep(-1) })},
	{keys: []string{"x"}, shown: "x", help: "hunt for the tightest case or a counterexample", footer: "hunt", rank: 1,
		when: func(e *explorer) bool { return len(e.huntable()) > 0 }, do: act((*explorer).hunt)},
	{keys: []string{"r"}, shown: "r", help: "restore the step", footer: "restore", rank: 2, when: inTour,
		do: act(func(e *explorer) { e.turnStep(0) })},
	{keys: []string{"R"}, shown: "R", help: "reload the walkthrough's file", footer: "reload", rank: 2, do: act((*explorer).reloadTour),
		when: func(e *explorer) bool { return inTour(e) && e.walkthrough().File != "" && canWrite(e) }},
	{keys: []string{"t"}, shown: "t", help: "list the walkthroughs", footer: "walkthroughs", rank: 1,
		do: act(func(e *explorer) { e.list = newTourList() })},
	{keys: []string{"w", "W"}, shown: "w", help: "record this screen as a step (W: in another file)", when: canWrite,
		do: either(func(e *explorer, by int) { record(e, by < 0) }, "W")},
}

func (e *explorer) library() *walkthrough.Library {
	if e.Library == nil {
		e.Library = walkthrough.Builtin()
	}
	return e.Library
}

// walkthrough is the open one, or nil.
func (e *explorer) walkthrough() *walkthrough.Walkthrough {
	if e.state.Walkthrough == "" {
		return nil
	}
	wt, _ := e.library().Find(e.state.Walkthrough) // one that only the lecturer has shows as its screens alone
	return wt
}

func (e *explorer) step() *walkthrough.Step {
	wt := e.walkthrough()
	return wt.Steps[min(e.state.Step, len(wt.Steps)-1)]
}

func (e *explorer) openStep(wt *walkthrough.Walkthrough, step int) {
	e.arrive("setting up the step", func(w *model.Work) (model.State, error) { return wt.State(w, step) })
}

func (e *explorer) turnStep(by int) {
	switch wt, step := e.walkthrough(), e.state.Step+by; {
	case step < 0:
		e.say("This is the first step. Press esc to leave the walkthrough.")
	case step >= len(wt.Steps) && by > 0:
		e.say("That was the last step. Press t for another walkthrough, or esc to return to your own scenario.")
	default:
		e.openStep(wt, step)
	}
}

func (e *explorer) leaveTour() { e.change(e.tour.own) }

func (e *explorer) huntable() []*claim.Check {
	if !inTour(e) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(e.step().Checks), func(c *claim.Check) bool { return !c.CanHunt() })
}

func (e *explorer) hunt() {
	checks, scenario, wt, step := e.huntable(), e.state.Scenario, e.walkthrough(), e.state.Step
	check := checks[e.tour.hunted%len(checks)]
	e.tour.hunted++
	e.perform("hunting", func(w *model.Work) (func(), error) {
		home, err := wt.State(w, step)
		if err != nil {
			return nil, err
		}
		found, outcome, err := check.Hunt(w, scenario, home.Scenario)
		return func() {
			e.change(e.state.Switch(found.Lab()).With(found))
			if outcome.Broken() {
				e.say("A counterexample to " + check.Claim + ". Press u to go back.")
			} else {
				e.say("No counterexample. This is the tightest case found for " + check.Claim + ".")
			}
		}, err
	})
}

// openTourFile reads a user's walkthrough, adds it to the list and opens it.
func (e *explorer) openTourFile(name string, step int, done string) {
	host := e.Host
	e.perform("reading "+model.Printable(name), func(w *model.Work) (func(), error) {
		wt, err := walkthrough.Read(w, host, name)
		if err != nil {
			return nil, err
		}
		st, err := wt.State(w, step)
		return func() { e.Library = e.library().With(wt); e.change(st); e.say(done) }, err
	})
}

func (e *explorer) reloadTour() { e.openTourFile(e.walkthrough().File, e.state.Step, "Reloaded.") }
