package tui

import (
	"context"
	"image"
	"image/color"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"rhoscope/model"
	"rhoscope/model/task"
	"rhoscope/tui/canvas"
)

// explorer is the Bubble Tea model. Its state is what is shown; the rest is this terminal's own.
type explorer struct {
	Options
	ctx     context.Context
	state   model.State
	history history
	posed   posed

	size       image.Point
	theme      *canvas.Theme
	background color.Color // nil until the terminal tells
	profile    colorprofile.Profile
	mouseFree  bool

	// What is open over the panes. The first that is not nil gets the keys.
	prompt *prompt
	help   *help
	list   *tourList

	note      note
	errand    *errand
	exports   exports
	recording recording
	copied    string // the last command that was
	tour      touring
	class     attendance

	panes    [model.MaxPanes]paneCache
	sentence *task.Watcher
	timeline *task.Watcher
	wake     chan struct{}
	released <-chan struct{} // closed when the terminal is given back
	patience time.Time       // until when this frame waits for tasks
	ticking  bool

	lastTyped string
	targets   []target
	dragging  func(at image.Point)
	screen    canvas.Surface
	view      tea.View
}

// posed is the problems of the state's scenario and pin.
type posed struct {
	scenario, pin model.Scenario
	problem       model.Problem
	pinned        []model.Pin
}

// note replaces the sentence under the panes until the next key.
type note struct {
	text  string
	alarm bool
	minor bool // it gives way to an alarm from the lab
}

func newExplorer(ctx context.Context, options Options) *explorer {
	e := &explorer{Options: options, ctx: ctx, wake: make(chan struct{}, 1), profile: colorprofile.ANSI256}
	e.sentence, e.timeline = e.Tasks.Watcher(e.wake), e.Tasks.Watcher(e.wake)
	for i := range e.panes {
		e.panes[i].watcher = e.Tasks.Watcher(e.wake)
	}
	e.exports.missed = map[string]string{}
	e.tour = touring{checks: e.Tasks.Watcher(e.wake)}
	if options.Listing {
		e.list = newTourList()
	}
	e.state = model.Open(options.Start.Lab().Default())
	e.retheme()
	e.show(options.Start)
	e.noteFiles(model.Scenario{})
	e.takeSeat()
	e.view.AltScreen = true
	return e
}

func (e *explorer) Init() tea.Cmd {
	e.ticking = false // after a pause, these catch up with what it swallowed
	signal(e.wake)
	if e.Seat != nil {
		e.attend()
	}
	return tea.Batch(tea.RequestBackgroundColor, e.awaitResults(), e.awaitClass())
}

func (e *explorer) View() tea.View { return e.view }

func (e *explorer) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	cmd, changed := e.handle(msg)
	if changed {
		e.draw()
	}
	return e, tea.Batch(cmd, e.awaitFrame())
}

// handle acts on a message, and reports whether the screen may have changed.
func (e *explorer) handle(msg tea.Msg) (cmd tea.Cmd, changed bool) {
	before := e.state
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		cmd = e.press(msg)
		e.moved(before)
	case tea.MouseMsg:
		if !e.mouse(msg) {
			return nil, false
		}
		e.moved(before)
	case tea.PasteMsg:
		if e.prompt != nil {
			e.prompt.input, _ = e.prompt.input.Update(msg)
		} else if e.list != nil {
			e.list.input, _ = e.list.input.Update(msg)
		}
	case tea.WindowSizeMsg:
		e.size = image.Pt(msg.Width, msg.Height)
	case tea.BackgroundColorMsg:
		e.background = msg.Color
		e.retheme()
	case tea.ColorProfileMsg:
		e.profile = msg.Profile
		e.retheme()
	case resultsMsg:
		e.finishErrand()
		e.recording.finish(e)
		e.moved(before)
		cmd = e.awaitResults()
	case frameMsg:
		e.playFrame()
	case classMsg:
		e.attend()
		cmd = e.awaitClass()
	default:
		return nil, false
	}
	e.exports.finish(e)
	e.report()
	return cmd, true
}

// show puts a state on the screen without a trace in the history.
func (e *explorer) show(st model.State) {
	if st.Scenario != e.posed.scenario || st.Pin != e.posed.pin {
		problem, err := st.Scenario.Pose()
		if err != nil {
			e.complain(err)
			return
		}
		e.posed = posed{st.Scenario, st.Pin, problem, st.Pinned()}
		e.cancelErrand()
	}
	if e.state.Walkthrough == "" {
		e.tour.own = e.state
	}
	e.state = st
}

// change shows a state that the user asked for, so that undo returns from it.
func (e *explorer) change(st model.State) {
	if differs(st, e.state) {
		e.history.record(e.state)
	}
	e.show(st)
}

// attempt is change for an action that may refuse.
func (e *explorer) attempt(st model.State, err error) {
	if err != nil {
		e.complain(err)
		return
	}
	e.change(st)
}

func (e *explorer) say(text string)    { e.note = note{text: text} }
func (e *explorer) complain(err error) { e.note = alarmOf(err) }

func alarmOf(err error) note { return note{text: model.Printable(err.Error()), alarm: true} }

// noteFiles says what was read from each file that an earlier scenario did not have.
func (e *explorer) noteFiles(earlier model.Scenario) {
	for _, a := range e.state.Scenario.Assignments() {
		if a.Data != nil && (earlier.Lab() != e.state.Lab() || earlier.Data(a.Knob) != a.Data) {
			e.note = note{text: fileNote(e.state.Scenario, a.Knob), minor: true}
		}
	}
}

func fileNote(s model.Scenario, knob string) string {
	return "Read " + s.FileSummary(knob) + "."
}

func (e *explorer) retheme() {
	answeredLight := e.background != nil && !tea.BackgroundColorMsg{Color: e.background}.IsDark()
	light := e.Theme == LightTheme || e.Theme == AutoTheme && answeredLight
	paper := e.background
	if light != answeredLight {
		paper = nil
	}
	e.theme = canvas.NewTheme(e.Glyphs, light, paper).Suit(e.profile)
}

func (e *explorer) stopWatching() {
	for i := range e.panes {
		e.panes[i].hide()
	}
	e.sentence.Stop()
	e.timeline.Stop()
	e.tour.checks.Stop()
}

// resultsMsg says that a task or an errand has more to show.
type resultsMsg struct{}

// frameTime is the pace of animation, and of results that stream in.
const frameTime = time.Second / 30

func (e *explorer) awaitResults() tea.Cmd {
	notBefore, released := time.Now().Add(frameTime), e.released
	return func() tea.Msg {
		select {
		case <-e.wake:
		case <-released:
			return nil
		}
		time.Sleep(time.Until(notBefore))
		return resultsMsg{}
	}
}
