package tui

import (
	"context"
	"image"
	"iter"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
)

// explorer is the Bubble Tea model. It hands each message to its parts, and draws them in turn.
type explorer struct {
	Options
	scene    *scene
	class    attendance
	bindings iter.Seq2[string, *binding] // see working

	panes    panes
	sentence sentence
	lesson   lesson
	player   player
	mouse    mouse
	look     look

	exports   exports
	recording recording
	saving    saving
	copied    string // the last command that was

	frame    frame // the last one drawn
	view     tea.View
	released <-chan struct{} // closed when the terminal is given back
}

func newExplorer(ctx context.Context, options Options) *explorer {
	s := newScene(ctx, options)
	e := &explorer{
		Options: options, scene: s, class: takeSeat(s, options.Seat, options.Chosen),
		sentence: sentence{s.watcher()}, lesson: lesson{checks: s.watcher(), exercise: s.watcher(), aside: s.watcher()}, player: player{timeline: s.watcher()},
		look:    look{glyphs: options.Glyphs, asked: options.Theme, profile: colorprofile.ANSI256},
		exports: exports{write: options.Export, missed: map[string]string{}},
	}
	e.bindings = working(e)
	for i := range e.panes {
		e.panes[i].watcher = s.watcher()
	}
	if options.Listing {
		s.overlays.open(newList(s))
	}
	e.look.retheme()
	return e
}

// Init also follows a pause, and catches up with the messages that it swallowed.
func (e *explorer) Init() tea.Cmd {
	e.player.ticking = false
	signal(e.scene.wake)
	e.class.attend(e.scene)
	e.tellClass()
	return tea.Batch(tea.RequestBackgroundColor, e.await(e.scene.wake, frameTime, resultsMsg{}), e.await(e.class.changed(), 0, classMsg{}))
}

func (e *explorer) View() tea.View { return e.view }

func (e *explorer) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	cmd, changed := e.handle(msg)
	if changed {
		e.draw()
	}
	return e, tea.Batch(cmd, e.player.awaitFrame(e.animating()))
}

// handle acts on a message, and reports whether the screen may have changed.
func (e *explorer) handle(msg tea.Msg) (cmd tea.Cmd, changed bool) {
	s, before := e.scene, e.scene.state
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		cmd = e.press(msg)
	case tea.MouseMsg:
		changed = s.overlays.top().handle(s, msg) || e.mouse.handle(s, msg)
		if !changed {
			return nil, false
		}
	case tea.PasteMsg:
		taken := s.overlays.top().handle(s, msg)
		if !taken && guessing(e) {
			e.lesson.draft.edit("", msg.Content)
		}
	case tea.WindowSizeMsg:
		e.look.size = image.Pt(msg.Width, msg.Height)
	case tea.BackgroundColorMsg:
		e.look.background = msg.Color
		e.look.retheme()
	case tea.ColorProfileMsg:
		e.look.profile = msg.Profile
		e.look.retheme()
	case resultsMsg:
		s.finishErrand()
		e.recording.finish(s)
		cmd = e.await(s.wake, frameTime, resultsMsg{})
	case frameMsg:
		e.player.advance(s, e.animating(), msg.late)
	case classMsg:
		e.class.attend(s)
		if e.class.role == following {
			e.mouse.dragging = nil
		}
		cmd = e.await(e.class.changed(), e.class.pace(), classMsg{})
	default:
		return nil, false
	}
	e.exports.finish(s)
	_, pressed := msg.(tea.KeyPressMsg)
	e.saving.keep(s, pressed)
	if _, ticked := msg.(frameMsg); ticked { // a run that plays by itself is no move of the user's
		before = s.state
	}
	e.class.settle(s, before, s.overlays.asking() || s.errand != nil || e.mouse.dragging != nil)
	e.tellClass()
	return cmd, true
}

// tellClass reports the screen, and turns to the page that the lecturer has turned to.
func (e *explorer) tellClass() {
	e.lesson.follow(e.scene)
	if e.class.role == following {
		e.lesson.keepPlace(e.class.status.Lecture.Read)
	}
	e.class.tell(e.scene, e.lesson.read)
}

// press hands a key to whatever is open over the panes, then to the cursor, and else to the table of bindings.
func (e *explorer) press(msg tea.KeyPressMsg) tea.Cmd {
	s, key := e.scene, msg.String()
	s.note = note{}
	if key != e.class.warned {
		e.class.warned = ""
	}
	switch key {
	case "ctrl+c":
		return tea.Quit
	case "ctrl+z":
		return suspend(e, key)
	}
	e.lesson.follow(s)
	taken := s.overlays.top().handle(s, msg) || guessing(e) && e.lesson.draft.edit(key, msg.Text)
	if !taken && s.state.Cursor.On && !s.still() {
		taken = moveCursor(&s.state.Cursor, e.panes[s.state.Pane].shown(), key)
	}
	if taken {
		return nil
	}
	for _, b := range e.bindings {
		if slices.Contains(b.keys, key) {
			return b.do(e, key)
		}
	}
	switch {
	case e.class.voting():
		s.say(heldBack)
	case s.covered() && s.inHomework():
		s.say("In homework, a question's figures and numbers stay covered.")
	case s.covered():
		s.say("The knobs and the figures wait until the answer is out.")
	case slices.Contains(labKeys(), key):
		s.say(strayDigit(s))
	case s.still():
	case key == "x" && s.goal() != nil:
		s.say("This one is yours to solve.")
	case key == "e" || key == "w": // they are unbound only where no file can be written
		s.say("Files cannot be written from here. Press y to copy this screen's command, and give its flags to plot.")
	}
	return nil
}

// animating reports a run that plays in sight. A follower's playhead is moved by the lecturer's.
func (e *explorer) animating() bool {
	return e.scene.state.Playing && e.class.role != following && e.panes.animated(e.scene.state)
}

// resultsMsg says that a task or an errand has more to show.
type resultsMsg struct{}

// frameTime is the pace of animation, and of results that stream in.
const frameTime = time.Second / 30

// await turns the next signal into a message, but no sooner than a gap from now.
func (e *explorer) await(signals <-chan struct{}, gap time.Duration, msg tea.Msg) tea.Cmd {
	notBefore, released := time.Now().Add(gap), e.released
	return func() tea.Msg {
		select {
		case <-signals:
		case <-released:
			return nil
		}
		time.Sleep(time.Until(notBefore))
		return msg
	}
}
