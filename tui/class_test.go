package tui

import (
	"slices"
	"testing"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/labs"
	"rhoscope/model/task"
	"rhoscope/model/walkthrough"
)

// lecture is a Seat whose class the test moves by hand.
type lecture struct {
	ClassStatus
	followed bool
}

func (*lecture) Changed() <-chan struct{} { return nil }
func (l *lecture) Status() ClassStatus    { return l.ClassStatus }
func (*lecture) Recall()                  {}
func (*lecture) Invitation() Invitation   { return Invitation{Command: "ssh here"} }

func (*lecture) Reveal() {}

func (l *lecture) Hand(_ model.State, entry *Entry) { l.Own = entry }

func (l *lecture) Report(_ Shown, following bool) {
	l.followed = following
}

// TestAStudentInARandomClass mixes a student's random use with whatever a class can do.
func TestAStudentInARandomClass(t *testing.T) {
	start := model.Open(labs.All[0].Default())
	m, seat := newMonkey(t, start, *seed), &lecture{ClassStatus: ClassStatus{Lecture: Shown{State: start}}}
	m.Seat, m.class = seat, takeSeat(m.scene, seat, false)
	visited := map[role]bool{}
	for range 4 * *moves {
		own, wasApart, recalled := m.scene.state, m.class.role == apart, false
		switch m.random.IntN(8) {
		case 0:
			seat.Live, seat.Presenting = !seat.Live, false
		case 1:
			seat.Presenting = seat.Live && !seat.Presenting
		case 2, 3:
			recalled = seat.Live && !seat.Presenting
			seat.Recalls++
		case 4:
			seat.Lecture.State, _ = seat.Lecture.State.Nudge("kappa", m.random.IntN(5)-2)
		default:
			m.act()
			m.keys([]string{"", "o", "f", "enter", "t"}[m.random.IntN(5)])
			own, wasApart = m.scene.state, m.class.role == apart
		}
		m.send(classMsg{})
		visited[m.class.role] = true
		switch now := m.scene.state; {
		case (m.class.role == presenting) != seat.Presenting:
			t.Fatalf("role %d in %+v", m.class.role, seat.ClassStatus)
		case seat.followed && (!seat.Live || now != seat.Lecture.State):
			t.Fatalf("a follower shows %s, and the lecturer %s", now.Command(), seat.Lecture.State.Command())
		case recalled && (!seat.followed || len(m.scene.overlays) > 0):
			t.Fatal("a recall left the student behind")
		case wasApart && !recalled && !seat.Presenting && now != own:
			t.Fatal("the lecture took over a student's own screen")
		case wasApart && recalled && differs(own, now):
			m.keys("u")
			if m.scene.state != own {
				t.Fatal("undo does not return from a recall")
			}
		}
	}
	if len(visited) < 4 {
		t.Errorf("only the roles %v came up", visited)
	}
}

// TestRandomUseCannotSpoilALecture takes a student, who uses the explorer at random, through the questions and the goal of a lecture.
func TestRandomUseCannotSpoilALecture(t *testing.T) {
	wt, _ := walkthrough.Builtin().Find("lecture-price")
	m, seat := newMonkey(t, model.Open(labs.All[0].Default()), *seed), &lecture{ClassStatus: ClassStatus{Live: true}}
	m.Seat = seat
	for i, step := range wt.Steps {
		st, err := wt.State(task.Alone().Work(t.Context(), nil), i)
		if err != nil {
			t.Fatal(err)
		}
		next := slices.IndexFunc(wt.Steps[i+1:], (*walkthrough.Step).Asks)
		barrier := i + 1 + next
		if next < 0 {
			barrier = len(wt.Steps)
		}
		seat.ClassStatus = ClassStatus{Live: true, Lecture: Shown{State: st, Walkthrough: wt}, Asking: step.Ask != nil, Barriers: map[string]int{wt.Title: barrier}}
		if i == 0 {
			m.class = takeSeat(m.scene, seat, false)
		}
		for move := range *moves / 3 {
			if move == *moves/6 && step.Asks() {
				seat.Asking, seat.Tally, seat.Recalls = false, m.wildTally(step, st), seat.Recalls+1
			}
			m.send(classMsg{})
			m.act()
			switch now := m.scene.state; {
			case seat.Asking && (now != st || !m.scene.covered() || len(m.scene.overlays) > 0):
				t.Fatalf("the student got round the question of step %d, to %s", i+1, now.Command())
			case now.Walkthrough == wt.ID && now.Step >= barrier:
				t.Fatalf("at step %d the student looked ahead to step %d", i+1, now.Step+1)
			case step.Goal != nil && seat.Own != nil && seat.Own.scenario.Number("kappa") != st.Scenario.Number("kappa"):
				t.Fatal("a design moved a locked knob")
			}
		}
	}
}

// wildTally is a class's answers, some of them far off.
func (m monkey) wildTally(step *walkthrough.Step, st model.State) *Tally {
	tally := &Tally{Students: 40}
	for range 30 {
		entry := &Entry{Answer: walkthrough.Answer{Number: []float64{0, -3, 5, 44, 1e-300, 1.7e308, -1.7e308}[m.random.IntN(7)]}}
		if step.Goal != nil {
			entry.scenario, _ = st.Scenario.Slide("alpha", 5*m.random.Float64())
			entry.met, entry.dots = m.random.IntN(2) == 0, map[string]figure.Series{}
		} else if step.Ask.Choices != nil {
			entry.Answer.Number = float64(1 + m.random.IntN(len(step.Ask.Choices)))
		}
		tally.Entries = append(tally.Entries, entry)
	}
	return tally
}
