package serve

import (
	"slices"
	"sync"
	"time"

	"rhoscope/model"
	"rhoscope/model/walkthrough"
	"rhoscope/tui"
)

// class passes the lecturer's state to those who follow. It keeps only the latest state and only
// signals that there is one, so a stalled client holds up nobody and skips to the present when it wakes.
type class struct {
	absence    time.Duration
	invitation tui.Invitation

	mu      sync.Mutex
	seats   []*seat // in the order of joining
	lecture model.State
	open    *walkthrough.Walkthrough // the one that the lecture has open
	live    bool
	recalls int
	// lecturer is the latest presenter to join, since an earlier one may be the same person on a
	// connection not yet known to be dead.
	lecturer *seat
	adjourn  *time.Timer // running while the lecturer is away
}

// seat is a tui.Seat.
type seat struct {
	*class
	presenter bool
	changed   chan struct{}

	shown     model.State
	following bool
	active    time.Time
}

func newClass(absence time.Duration, invitation tui.Invitation) *class {
	return &class{absence: absence, invitation: invitation}
}

func (c *class) join(presenter bool) *seat {
	s := &seat{class: c, presenter: presenter, changed: make(chan struct{}, 1), active: time.Now()}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.seats = append(c.seats, s)
	if presenter {
		c.appoint(s)
	}
	c.tellLecturer()
	return s
}

// leave gives up the seat and returns what it last showed. A lecturer who quits ends the lecture;
// one who dropped may come back to it.
func (s *seat) leave(quit bool) model.State {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.seats = slices.DeleteFunc(s.seats, func(other *seat) bool { return other == s })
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
			s.lecture, s.open = model.State{}, nil
			s.endLecture()
		default:
			s.awaitLecturer()
		}
	}
	s.tellLecturer()
	return s.shown
}

func (c *class) appoint(lecturer *seat) {
	c.lecturer = lecturer
	c.stopWaiting()
	c.tellAll()
}

func (c *class) awaitLecturer() {
	var timer *time.Timer
	timer = time.AfterFunc(c.absence, func() {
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
	}
	c.live = false
	c.tellAll()
}

func (c *class) tellAll() {
	for _, s := range c.seats {
		signal(s.changed)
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
	status := tui.ClassStatus{Live: s.live, Away: s.lecturer == nil, Presenting: s == s.lecturer, Lecture: s.lecture, Walkthrough: s.open, Recalls: s.recalls}
	for _, other := range s.seats {
		if status.Presenting && other != s {
			status.Here++
			if other.following {
				status.Following++
			}
		}
	}
	return status
}

// followsByHand reports whether the seat follows a lecture that only its lecturer's keys move.
func (s *seat) followsByHand() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.following && !s.lecture.Playing
}

func (s *seat) Report(shown model.State, open *walkthrough.Walkthrough, following bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if following != s.following {
		s.tellLecturer()
		if following && shown != s.lecture { // it has moved on since the seat looked
			signal(s.changed)
		}
	}
	s.shown, s.following = shown, following
	if s != s.lecturer || s.live && shown == s.lecture && open == s.open {
		return
	}
	s.lecture, s.open = shown, open
	if !s.live {
		s.live = true
		s.tellAll()
	}
	for _, other := range s.seats {
		if other.following {
			signal(other.changed)
		}
	}
}

func (s *seat) Recall() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s == s.lecturer {
		s.recalls++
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
