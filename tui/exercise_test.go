package tui

import (
	"errors"
	"os"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"rhoscope/model/parts/labtest"
	"rhoscope/model/walkthrough"
	"rhoscope/model/walkthrough/walktest"
)

type memoryStore struct {
	saved walkthrough.Answers
	err   error
}

func (m *memoryStore) Save(all walkthrough.Answers) error {
	if m.err == nil {
		m.saved = all
	}
	return m.err
}

// exercising opens the exercises: as homework, if there is a store.
func exercising(t *testing.T, store Store, step int, seed uint64) (monkey, *walkthrough.Walkthrough) {
	text, err := os.ReadFile("testdata/exercises.toml")
	if err != nil {
		t.Fatal(err)
	}
	wt := walktest.MustRead(t, string(text))
	options := Options{Library: walkthrough.Builtin().With(wt)}
	if store != nil {
		wt = wt.For("ada")
		options.Homework = &Homework{wt, walkthrough.Answers{Student: "ada"}, store}
	}
	options.Start = walktest.MustState(t, wt, step)
	return monkeyWith(t, options, seed), wt
}

func (m monkey) screen() string { return ansi.Strip(m.view.Content) }

// Whatever is pressed, an open question gives nothing away, and a goal's screen is the scenario that would be marked.
func TestRandomUseOfExercises(t *testing.T) {
	for i, store := range []Store{nil, &memoryStore{}, nil, &memoryStore{}} {
		m, wt := exercising(t, store, 0, uint64(i)+*seed)
		s := m.scene
		for move := range 3 * *moves {
			if s.state.Walkthrough != wt.ID || move%25 == 0 {
				s.overlays = nil
				openStep(s, wt, m.random.IntN(len(wt.Steps)))
				m.send(resultsMsg{})
			}
			m.act()
			m.checkBindings()
			if s.state.Walkthrough != wt.ID {
				continue
			}
			start := walktest.MustState(t, wt, s.state.Step)
			if _, open := s.overlays.top().(noOverlay); (s.covered() || store != nil && open) && strings.Contains(m.screen(), "SECRET") {
				t.Fatalf("given away:\n%s", m.screen())
			}
			if s.covered() && (!s.state.Scenario.Equal(start.Scenario) || !s.inSight().Figure && m.panes[s.state.Pane].inSight()) {
				t.Fatalf("a question's knobs moved, or its figure shows:\n%s", m.screen())
			}
			if s.goal() != nil {
				design, _ := s.answer()
				marked, err := s.goal().Scenario(labtest.Work(t), start.Scenario, design)
				if err != nil || marked.Caption() != s.state.Scenario.Caption() {
					t.Fatalf("%s is shown, but %s would be marked (%v)", s.state.Scenario.Caption(), marked.Caption(), err)
				}
			}
		}
	}
}

func TestEveryChoiceCanBeSeenInTheSmallestWindow(t *testing.T) {
	m, _ := exercising(t, nil, 1, 0)
	m.send(tea.WindowSizeMsg{Width: leastSize.X, Height: leastSize.Y})
	for _, key := range strings.Split("912345678", "") {
		if m.keys(key); !strings.Contains(m.screen(), "▸ "+key) {
			t.Fatalf("choice %s is out of sight:\n%s", key, m.screen())
		}
	}
}

func TestUnsavedAnswersArePrinted(t *testing.T) {
	store := &memoryStore{err: errors.New("the disk is full")}
	m, _ := exercising(t, store, 1, 0)
	m.keys("3 enter")
	for m.saving.running != nil {
		<-m.saving.running.done
		m.send(resultsMsg{})
	}
	if screen := m.screen(); !strings.Contains(screen, "NOT SAVED") || !strings.Contains(screen, "the disk is full") {
		t.Errorf("no warning:\n%s", screen)
	}
	var parting strings.Builder
	m.Parting = &parting
	err := leave(m.explorer)
	all, _ := walkthrough.ReadAnswers("", strings.NewReader(parting.String()))
	if err == nil || all.Given["louder"].Number != 3 {
		t.Errorf("%v:\n%s", err, &parting)
	}
	store.err = nil
	if err := leave(m.explorer); err != nil || store.saved.Given["louder"].Number != 3 {
		t.Errorf("%v: %v", err, store.saved)
	}
}
