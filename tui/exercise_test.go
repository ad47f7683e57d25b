package tui

import (
	"errors"
	"io"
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

func (m *memoryStore) Save(all walkthrough.Answers, _ walkthrough.Judge) error {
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

// Whatever is pressed, an open question gives nothing away, and a goal's screen is the scenario that would be marked,
// unless homework has one to spare that meets it.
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
			if (s.covered() || store != nil) && strings.Contains(m.screen(), "SECRET") {
				t.Fatalf("given away:\n%s", m.screen())
			}
			if s.covered() && (!s.state.Scenario.Equal(start.Scenario) || !s.inSight().Figure && m.panes[s.state.Pane].inSight()) {
				t.Fatalf("a question's knobs moved, or its figure shows:\n%s", m.screen())
			}
			if s.goal() != nil {
				design, _ := s.answer()
				marked, err := s.goal().Scenario(labtest.Work(t), start.Scenario, design)
				spare := store != nil && walkthrough.Met(s.goal().Outcomes(labtest.Work(t), marked))
				if err != nil || marked.Caption() != s.state.Scenario.Caption() && !spare {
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

func (m monkey) expect(want string) {
	m.t.Helper()
	for m.scene.errand != nil {
		<-m.scene.errand.done
		m.send(resultsMsg{})
	}
	for strings.Contains(m.screen(), "computing") {
		<-m.scene.wake
		m.send(resultsMsg{})
	}
	if !strings.Contains(m.screen(), want) {
		m.t.Fatalf("no %q in\n%s", want, m.screen())
	}
}

func (m monkey) quit() {
	m.t.Helper()
	m.Parting = io.Discard
	if err := leave(m.explorer); err != nil {
		m.t.Fatal(err)
	}
}

func TestPlayingOnCannotLoseAGoalThatWasMet(t *testing.T) {
	const tune = 4
	store := &memoryStore{}
	m, wt := exercising(t, store, tune, 0)
	for _, keys := range []string{"down down enter -0.16 enter", "up enter 0.2 enter", "up enter 3 enter"} {
		m.keys(keys)
		m.expect("Goal")
	}
	m.expect("✓ Goal met")
	for sitting, keys := range []string{"H H r", "L L", "r"} {
		m.keys(keys)
		m.expect("still the last design that met it")
		m.quit()
		if mark, err := wt.Mark(labtest.Work(t), tune, store.saved.Given["tune"]); err != nil || !mark.Right {
			t.Fatalf("sitting %d left %v: %v", sitting, store.saved.Given, err)
		}
		st, _ := wt.Resume(labtest.Work(t), tune, store.saved)
		m = monkeyWith(t, Options{Start: st, Homework: &Homework{wt, store.saved, store}}, 0)
	}
	m.keys("enter 2.99 enter")
	m.expect("✓ Goal met")
	m.quit()
	if alpha := store.saved.Given["tune"].Design[0]; alpha.Text != "2.99" {
		t.Errorf("another design that meets it is saved with %v", alpha)
	}
}

func TestHomeworkSaysWhatIsNotAnswered(t *testing.T) {
	store := &memoryStore{}
	m, _ := exercising(t, store, 1, 0)
	m.keys("3 space")
	m.expect("not your answer yet")
	m.keys("enter space")
	m.expect("Your guess")
	m.keys("s e t t l i n g _ t i m e enter")
	m.expect("Type one number")
	m.expect("esc drop it")
	m.keys("esc s q r t ( 9 ) / 2 enter")
	m.expect("1.5 ● your answer")
	for _, keys := range []string{"space", "space", "right space"} {
		m.keys(keys)
		m.expect("step")
	}
	m.keys("space")
	m.expect("Still to do: step 4, 5, 6.")
}

func TestOnlyAGoalThatIsMetCountsAsAnswered(t *testing.T) {
	const tune = 4
	store := &memoryStore{}
	m, wt := exercising(t, store, tune, 0)
	m.send(tea.WindowSizeMsg{Width: 120, Height: 36})
	m.keys("enter 3 enter")
	m.expect("0 of 5 answered")
	for _, keys := range []string{"down enter 0.2 enter", "down enter -0.16 enter"} {
		m.keys(keys)
		m.expect("Goal")
	}
	m.expect("1 of 5 answered")
	m.quit()
	m = monkeyWith(t, Options{Start: walktest.MustState(t, wt, 0), Homework: &Homework{wt, store.saved, store}}, 0)
	m.send(tea.WindowSizeMsg{Width: 120, Height: 36})
	m.expect("1 of 5 answered")
}

func TestADigitDoesNotLeaveAWalkthrough(t *testing.T) {
	m, _ := exercising(t, nil, 1, 0)
	m.keys("1 enter 3")
	m.expect("The answer is out.")
	m, _ = exercising(t, nil, 4, 0)
	m.keys("3")
	m.expect("Press enter to type a value.")
}

func TestAQuestionsErratumStaysAtItsStep(t *testing.T) {
	m, _ := exercising(t, &memoryStore{}, 0, 0)
	if m.keys("E"); strings.Contains(m.screen(), "SECRET") {
		t.Errorf("given away:\n%s", m.screen())
	}
}
