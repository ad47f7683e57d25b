package tui

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"rhoscope/model"
	"rhoscope/model/labs"
	"rhoscope/model/task"
	"rhoscope/model/walkthrough"
)

func (m monkey) shows(texts ...string) {
	m.t.Helper()
	for _, text := range texts {
		if screen := ansi.Strip(m.view.Content); !strings.Contains(screen, text) {
			m.t.Fatalf("%q is missing from\n%s", text, screen)
		}
	}
}

func TestThePictureIsInSightOrOneKeyAway(t *testing.T) {
	m := newMonkey(t, model.Open(labs.All[0].Default()), 0)
	m.shows("g valley", "2 tradeoff")
	m.keys("tab g")
	m.shows("┏ valley", "g back")
	if command := m.scene.state.Command(); command != "rhoscope momentum --figure valley" {
		t.Error(command)
	}
	m.keys("g")
	m.shows("┏ modal noise")
	m.send(tea.WindowSizeMsg{Width: 120, Height: 36})
	m.shows("╭ valley", "(b, a) plane", "modal noise", "settling time", "transient growth")
	m.send(tea.MouseClickMsg{X: 100, Y: 2, Button: tea.MouseLeft})
	m.shows("┏ valley")
	if m.animating() {
		t.Error("the first screen moves by itself")
	}
}

func TestARunThatIsHeldBackKeepsItsPace(t *testing.T) {
	prompt, held := newMonkey(t, model.Open(labs.All[0].Default()), 0), newMonkey(t, model.Open(labs.All[0].Default()), 0)
	prompt.keys("s")
	prompt.shows("┏ valley", "playing")
	for range 20 {
		prompt.send(frameMsg{})
	}
	held.keys("s")
	held.send(Delayed(frameMsg{}, 19*frameTime))
	if got, want := held.scene.state.Playhead, prompt.scene.state.Playhead; got != want || got == 0 {
		t.Errorf("it is at step %d, and should be at %d", got, want)
	}
}

func TestOnAProjectorEveryStepKeepsItsFigureAndItsText(t *testing.T) {
	m := newMonkey(t, model.Open(labs.All[0].Default()), 0)
	m.send(tea.WindowSizeMsg{Width: 64, Height: 18})
	wt, _ := walkthrough.Builtin().Find("start")
	for i, step := range wt.Steps {
		st, err := wt.State(task.Alone().Work(t.Context(), nil), i)
		if err != nil {
			t.Fatal(err)
		}
		m.scene.change(st)
		m.send(resultsMsg{})
		read := m.screen()
		for m.lesson.continues() || m.scene.covered() {
			if m.lesson.continues() {
				m.keys("space")
			} else {
				m.keys("1 enter")
			}
			read += m.screen()
		}
		if rows := m.panes[st.Pane].look.size.Y; rows < 9 && !step.TextOnly {
			t.Errorf("step %d leaves its figure %d rows", i+1, rows)
		}
		for word := range strings.FieldsSeq(step.Text + " " + step.Try) {
			if !strings.Contains(read, word) {
				t.Errorf("step %d never shows %q", i+1, word)
			}
		}
	}
}

func TestHiddenKnobsStillTurn(t *testing.T) {
	m := newMonkey(t, model.Open(labs.All[0].Default()), 0)
	m.keys("K right")
	m.shows("▸β = 0.1", "K show knobs")
	if strings.Contains(m.view.Content, "geometric") {
		t.Error("the knobs are still there")
	}
}
