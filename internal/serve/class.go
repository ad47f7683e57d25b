package serve

import (
	"slices"
	"sync"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"rhoscope/model/walkthrough"
	"rhoscope/tui"
)

// class passes the lecturer's state to those who follow, and their answers back. It keeps only the latest of
// each and only signals that there is one, so a stalled client holds up nobody and skips to the present when it wakes.
type class struct {
	limits     Limits
	invitation tui.Invitation
	connect    func(words ...string) string // see Server.ConnectLine
	homework   *walkthrough.Walkthrough     // the server's, or nil
	offered    []string                     // see Config

	mu          sync.Mutex
	seats       []*seat // in the order of joining
	lecture     tui.Shown
	forStudents *walkthrough.Walkthrough // the lecture's; see sealed
	live        bool
	recalls     int
	// lecturer is the latest presenter to join, since an earlier one may be the same person on a
	// connection not yet known to be dead.
	lecturer *seat
	adjourn  *time.Timer // running while the lecturer is away

	began, turned time.Time // the lecture, and its step
	reached       bookmark  // the lecture's latest step
	gathered      bool      // everyone was called back during this step

	desks    []*desk
	revealed map[stepKey]bool
	barriers map[string]int // see tui.ClassStatus
	tally    *tui.Tally     // nil once it is out of date
	crowdDue bool           // followers are about to be told of new designs
}

// seat is a tui.Seat.
type seat struct {
	*class
	presenter bool
	changed   chan struct{}
	conn      gossh.Conn

	desk      *desk // nil for a presenter
	shown     tui.Shown
	following bool
	active    time.Time
	attended  bookmark // where the last lecture ended
}

func newClass(limits Limits, invitation tui.Invitation, connect func(words ...string) string) *class {
	return &class{limits: limits, invitation: invitation, connect: connect, revealed: map[stepKey]bool{}}
}

func (c *class) join(presenter bool, who arrival) *seat {
	if !presenter {
		c.dropSilent(who)
	}
	s := &seat{class: c, presenter: presenter, changed: make(chan struct{}, 1), conn: who.conn, active: time.Now()}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.seats = append(c.seats, s)
	if presenter {
		c.appoint(s)
	} else {
		s.desk, c.tally = c.deskFor(who), nil
		s.desk.seats = append(s.desk.seats, s)
	}
	c.tellLecturer()
	return s
}

// leave gives up the seat. It returns what that last showed, and the step of a lecture that it saw.
// A lecturer who quits ends the lecture; one who dropped may come back to it.
func (s *seat) leave(quit bool) (tui.Shown, bookmark) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.live {
		s.attended = s.reached
	}
	s.seats = slices.DeleteFunc(s.seats, func(other *seat) bool { return other == s })
	s.vacate()
	if s == s.lecturer {
		var next *seat
		for _, other := range s.seats {
			if other.presenter {
				next = other
			}
		}
		s.appoint(next)
		switch {
		case next != nil:
		case quit:
			s.endLecture()
			s.lecture, s.forStudents, s.reached = tui.Shown{}, nil, bookmark{}
		default:
			s.awaitLecturer()
		}
	}
	s.tellLecturer()
	return s.shown, s.attended
}

func (c *class) appoint(lecturer *seat) {
	c.lecturer = lecturer
	c.stopWaiting()
	c.tellAll()
}

func (c *class) awaitLecturer() {
	var timer *time.Timer
	timer = time.AfterFunc(c.limits.Absence, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.adjourn == timer {
			c.endLecture()
		}
	})
	c.adjourn = timer
}

func (c *class) stopWaiting() {
	if c.adjourn != nil {
		c.adjourn.Stop()
		c.adjourn = nil
	}
}

func (c *class) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stopWaiting()
}

func (c *class) endLecture() {
	for _, s := range c.seats {
		if s.attending() {
			s.active = time.Now()
		}
		s.attended = c.reached
	}
	c.live, c.barriers = false, nil
	c.forgetAnswers()
	c.tellAll()
}

func (c *class) tellAll() {
	for _, s := range c.seats {
		signal(s.changed)
	}
}

func (c *class) tellFollowers() {
	for _, s := range c.seats {
		if s.following {
			signal(s.changed)
		}
	}
}

func (c *class) tellLecturer() {
	if c.lecturer != nil {
		signal(c.lecturer.changed)
	}
}

func (s *seat) Changed() <-chan struct{}   { return s.changed }
func (s *seat) Invitation() tui.Invitation { return s.invitation }

func (s *seat) Status() tui.ClassStatus {
	s.mu.Lock()
	defer s.mu.Unlock()
	status := tui.ClassStatus{
		Live: s.live, Away: s.lecturer == nil, Presenting: s == s.lecturer, Lecture: s.lecture, Recalls: s.recalls,
		Gathered: s.gathered, Asking: s.asking(), Barriers: s.barriers,
	}
	if !s.live {
		status.Reopen = s.attended.overSSH(s.connect)
	}
	if !s.presenter {
		status.Lecture.Walkthrough = s.forStudents
	}
	if s.desk != nil {
		status.Own = s.desk.entries[s.key()]
	}
	if step := s.lecture.Step(); step != nil && step.Asks() && (status.Presenting || !status.Asking) {
		status.Tally = s.count()
	}
	if status.Presenting {
		status.Here, status.Following = s.present()
	}
	return status
}

// present counts the students who are connected, and those of them who follow.
func (c *class) present() (here, following int) {
	for _, d := range c.desks {
		if !d.vacant() {
			here++
		}
		if slices.ContainsFunc(d.seats, func(s *seat) bool { return s.following }) {
			following++
		}
	}
	return here, following
}

// followsByHand reports whether the seat follows a lecture that only its lecturer's keys move.
func (s *seat) followsByHand() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.following && !s.lecture.State.Playing
}

func (s *seat) Report(shown tui.Shown, following bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if following != s.following {
		s.tellLecturer()
		if following && shown.State != s.lecture.State { // it has moved on since the seat looked
			signal(s.changed)
		}
	}
	s.shown, s.following = shown, following
	if s != s.lecturer || s.live && shown == s.lecture {
		return
	}
	turned := !s.live || !tui.SameStep(shown.State, s.lecture.State) || shown.Walkthrough != s.lecture.Walkthrough
	if shown.Walkthrough != s.lecture.Walkthrough {
		s.forStudents = s.sealed(shown.Walkthrough)
	}
	left := s.lecture.Walkthrough
	s.lecture = shown
	if !turned {
		s.tellFollowers()
		return
	}
	if !s.live {
		s.began = time.Now()
	}
	if shown.Walkthrough != nil {
		s.reached = s.bookmarkOf(shown)
	}
	s.live, s.turned, s.gathered, s.tally = true, time.Now(), false, nil
	s.moveBarrier(left)
	s.tellAll()
}

func (s *seat) Recall() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s == s.lecturer {
		s.recalls++
		s.gathered = true
		s.tellAll()
	}
}

func (s *seat) attending() bool { return s.live && (s.following || s == s.lecturer) }

func (s *seat) touch() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.active = time.Now()
}

// idleFor is the time since the last key or the end of the lecture.
func (s *seat) idleFor() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.attending() {
		s.active = time.Now()
	}
	return time.Since(s.active)
}
