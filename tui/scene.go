package tui

import (
	"context"

	"rhoscope/model"
	"rhoscope/model/task"
	"rhoscope/model/walkthrough"
)

// scene is what is on show, and the ways from one state to the next. It knows nothing of cells or of a class.
type scene struct {
	ctx   context.Context
	tasks *task.Client
	host  model.Host
	wake  chan struct{} // signalled when a task or an errand has more to show

	state   model.State
	posed   posed
	history history
	own     model.State          // what leaving a walkthrough returns to
	library *walkthrough.Library // see walkthroughs

	departure departure
	homework  *Homework // nil if none was set
	sheet     sheet
	poll      poll

	overlays  overlays
	note      note
	errand    *errand
	lastTyped string
	leftPane  int // the one that had the focus before the lab's picture
}

// posed is the problems of the state's scenario and pins.
type posed struct {
	scenario model.Scenario
	pins     model.Pins
	problem  model.Problem
	pinned   []model.Pin
}

func newScene(ctx context.Context, options Options) *scene {
	s := &scene{ctx: ctx, tasks: options.Tasks, host: options.Host, wake: make(chan struct{}, 1), library: options.Library}
	s.homework = options.Homework
	s.sheet = sheet{given: map[string]walkthrough.Answers{}, hints: map[*walkthrough.Step]int{}, met: map[*walkthrough.Step]bool{}}
	if s.homework != nil {
		s.sheet.takeUp(s.tasks.Work(ctx, nil), s.homework)
	}
	s.state = model.Open(options.Start.Lab().Default())
	s.show(options.Start)
	s.noteFiles(model.Scenario{})
	return s
}

func (s *scene) watcher() *task.Watcher { return s.tasks.Watcher(s.wake) }

// show puts a state on the screen without a trace in the history.
func (s *scene) show(st model.State) {
	if st.Scenario != s.posed.scenario || st.Pins != s.posed.pins {
		problem, err := st.Scenario.Pose()
		if err != nil {
			s.complain(err)
			return
		}
		s.posed = posed{st.Scenario, st.Pins, problem, st.Pinned()}
		s.cancelErrand()
	}
	if s.state.Walkthrough == "" {
		s.own = s.state
	}
	s.state = st
}

// change shows a state that the user asked for, so that undo returns from it.
func (s *scene) change(st model.State) {
	st, err := s.withinGoal(st)
	if err != nil {
		s.complain(err)
		return
	}
	if differs(st, s.state) {
		s.history.record(s.state)
	}
	s.move(st)
}

// attempt is change for an action that may refuse.
func (s *scene) attempt(st model.State, err error) {
	if err != nil {
		s.complain(err)
		return
	}
	s.change(st)
}

func (s *scene) say(text string)    { s.note = note{text: text} }
func (s *scene) complain(err error) { s.note = alarmOf(err) }

// noteFiles says what was read from each file that an earlier scenario did not have.
func (s *scene) noteFiles(earlier model.Scenario) {
	for _, a := range s.state.Scenario.Assignments() {
		if a.Data != nil && (earlier.Lab() != s.state.Lab() || earlier.Data(a.Knob) != a.Data) {
			s.note = note{text: fileNote(s.state.Scenario, a.Knob), minor: true}
		}
	}
}

func fileNote(s model.Scenario, knob string) string {
	return "Read " + s.FileSummary(knob) + "."
}

// walkthroughs parses the built-in ones only once they are needed.
func (s *scene) walkthroughs() *walkthrough.Library {
	if s.library == nil {
		s.library = walkthrough.Builtin()
	}
	return s.library
}

// walkthrough is the open one, or nil.
func (s *scene) walkthrough() *walkthrough.Walkthrough {
	if s.state.Walkthrough == "" {
		return nil
	}
	if s.isHomework(s.state.Walkthrough) {
		return s.homework.Walkthrough
	}
	wt, _ := s.walkthroughs().Find(s.state.Walkthrough) // one that only the lecturer has shows as its screens alone
	return wt
}

func (s *scene) step() *walkthrough.Step {
	wt := s.walkthrough()
	return wt.Steps[min(s.state.Step, len(wt.Steps)-1)]
}
