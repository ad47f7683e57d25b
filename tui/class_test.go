package tui

import (
	"testing"

	"rhoscope/model"
	"rhoscope/model/labs"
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

func (*lecture) Hand(model.State, *Entry) {}
func (*lecture) Reveal()                  {}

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
