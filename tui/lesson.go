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
	checks, exercise, aside *task.Watcher // of the step's checks, of its guess or goal, and of the errata
	hunted                  int           // how many hunts there have been, so that each takes the next check

	draft      draft
	choiceRows []int           // where each choice begins among the step's lines
	outcomes   []claim.Outcome // of the goal, as last drawn

	// Text that would crowd the figure out is read a page at a time.
	paged       *walkthrough.Step
	page, pages int
	firstRow    int     // of the page, among the step's lines
	read        float64 // the share of those lines that lies before the middle of the page; 0 on the first
	lecturers   float64 // the same on the lecturer's screen
	catchUp     bool    // the page has yet to be turned to there
	wasCovered  bool
}

// follow starts afresh when another step has opened, or its question has been revealed.
func (l *lesson) follow(s *scene) {
	var step *walkthrough.Step
	if s.walkthrough() != nil {
		step = s.step()
	}
	if step == l.paged && s.covered() == l.wasCovered {
		return
	}
	l.paged, l.wasCovered, l.page, l.pages, l.draft = step, s.covered(), 0, 1, draft{}
	l.read, l.lecturers, l.catchUp = 0, 0, false
	if given, is := s.answer(); is && s.covered() && step.Ask.Choices != nil {
		l.draft.choice = int(given.Number) - 1
	}
}

// keepPlace turns the page when the lecturer does. In between, a follower may turn it for themselves.
func (l *lesson) keepPlace(read float64) {
	l.catchUp, l.lecturers = l.catchUp || read != l.lecturers, read
}

func (l *lesson) stop() {
	l.checks.Stop()
	l.exercise.Stop()
	l.aside.Stop()
}

// continues reports whether the step's text has a further page.
func (l *lesson) continues() bool { return l.page < l.pages-1 }

// turn goes to the next page or the one before, which may be that of another step.
func (l *lesson) turn(s *scene, by int) {
	if l.draft.typed != "" {
		s.say("Press enter to give your guess, or esc to drop it.")
		return
	}
	if page := l.page + by; page >= 0 && page < l.pages {
		l.page = page
		return
	}
	if l.draft.unsent && s.inHomework() {
		l.draft.unsent = false
		s.say("That choice is not your answer yet: press enter to give it.")
		return
	}
	turnStep(s, by)
}

// openStep returns to the user's design, if the step is a goal that they have worked on.
func openStep(s *scene, wt *walkthrough.Walkthrough, step int) {
	if s.isHomework(wt.ID) {
		wt = s.homework.Walkthrough
	}
	given := s.sheet.given[wt.ID]
	if s.poll.presenting {
		given = walkthrough.Answers{}
	}
	s.arrive("setting up the step", func(w *task.Work) (model.State, error) { return wt.Resume(w, step, given) })
}

func restoreStep(s *scene) {
	wt, step := s.walkthrough(), s.state.Step
	s.arrive("setting up the step", func(w *task.Work) (model.State, error) { return wt.State(w, step) })
}

func turnStep(s *scene, by int) {
	switch wt, step := s.walkthrough(), s.state.Step+by; {
	case step < 0:
		s.say("This is the first step. Press esc to leave the walkthrough.")
	case step >= len(wt.Steps) && by > 0:
		sayEnding(s)
	default:
		openStep(s, wt, step)
	}
}

// strayDigit answers a digit, which in a walkthrough is seldom meant for a lab.
func strayDigit(s *scene) string {
	switch {
	case s.still():
		return "To open a lab, leave with esc first."
	case s.question() != nil:
		return "The answer is out. Press space to go on, or enter to type a knob's value."
	}
	return "Press enter to type a value. To open a lab, leave with esc first."
}

func huntable(s *scene) []*claim.Check {
	if s.walkthrough() == nil || s.still() || s.goal() != nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.step().LessonChecks()), func(c *claim.Check) bool { return !c.CanHunt() })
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

// openFile reads a user's walkthrough, adds it to the list and opens it, with its questions unanswered.
func openFile(s *scene, name string, step int, done string) {
	if s.isHomework(name) {
		openStep(s, s.homework.Walkthrough, step)
		return
	}
	s.perform("reading "+model.Printable(name), func(w *task.Work) (func(), error) {
		wt, err := walkthrough.Read(w, s.host, name)
		if err != nil {
			return nil, err
		}
		st, err := wt.State(w, step)
		return func() {
			s.library = s.walkthroughs().With(wt)
			s.change(st)
			delete(s.sheet.given, wt.ID)
			s.say(done)
		}, err
	})
}

func reload(s *scene) { openFile(s, s.walkthrough().File, s.state.Step, "Reloaded.") }
