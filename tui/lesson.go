package tui

import (
	"slices"

	"rhoscope/model"
	"rhoscope/model/claim"
	"rhoscope/model/task"
	"rhoscope/model/walkthrough"
)

// lesson is the explorer's side of walkthroughs. Which one is open, and at which step, is in the state.
type lesson struct {
	checks *task.Watcher
	hunted int // how many hunts there have been, so that each takes the next check

	// Text that would crowd the figure out is read a page at a time.
	paged       *walkthrough.Step
	page, pages int
}

// continues reports whether the step's text has a further page.
func (l *lesson) continues() bool { return l.page < l.pages-1 }

// turn goes to the next page or the one before, which may be that of another step.
func (l *lesson) turn(s *scene, by int) {
	if page := l.page + by; page >= 0 && page < l.pages && l.paged == s.step() {
		l.page = page
	} else {
		turnStep(s, by)
	}
}

func openStep(s *scene, wt *walkthrough.Walkthrough, step int) {
	s.arrive("setting up the step", func(w *task.Work) (model.State, error) { return wt.State(w, step) })
}

func turnStep(s *scene, by int) {
	switch wt, step := s.walkthrough(), s.state.Step+by; {
	case step < 0:
		s.say("This is the first step. Press esc to leave the walkthrough.")
	case step >= len(wt.Steps) && by > 0:
		s.say("That was the last step. Press t for another walkthrough, or esc to return to your own scenario.")
	default:
		openStep(s, wt, step)
	}
}

func huntable(s *scene) []*claim.Check {
	if s.walkthrough() == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.step().Checks), func(c *claim.Check) bool { return !c.CanHunt() })
}

func (l *lesson) hunt(s *scene) {
	checks, scenario, wt, step := huntable(s), s.state.Scenario, s.walkthrough(), s.state.Step
	check := checks[l.hunted%len(checks)]
	l.hunted++
	s.perform("hunting", func(w *task.Work) (func(), error) {
		home, err := wt.State(w, step)
		if err != nil {
			return nil, err
		}
		found, outcome, err := check.Hunt(w, scenario, home.Scenario)
		return func() {
			s.change(s.state.Switch(found.Lab()).With(found))
			if outcome.Broken() {
				s.say("A counterexample to " + check.Claim + ". Press u to go back.")
			} else {
				s.say("No counterexample. This is the tightest case found for " + check.Claim + ".")
			}
		}, err
	})
}

// openFile reads a user's walkthrough, adds it to the list and opens it.
func openFile(s *scene, name string, step int, done string) {
	s.perform("reading "+model.Printable(name), func(w *task.Work) (func(), error) {
		wt, err := walkthrough.Read(w, s.host, name)
		if err != nil {
			return nil, err
		}
		st, err := wt.State(w, step)
		return func() { s.library = s.walkthroughs().With(wt); s.change(st); s.say(done) }, err
	})
}

func reload(s *scene) { openFile(s, s.walkthrough().File, s.state.Step, "Reloaded.") }
