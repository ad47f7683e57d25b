package serve

import (
	"image"
	"slices"
	"sync"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"rhoscope/tui"
)

// identity is what the server can tell of a student without asking: the login name, with the key
// that they proved or else with their address. Without a key, several students may share one.
type identity struct{ login, key, address string }

// arrival is a student who wants a desk.
type arrival struct {
	identity
	conn gossh.Conn
	size image.Point
}

// desk is one student's answers in a lecture. It outlasts their connection.
type desk struct {
	identity
	size    image.Point // of their window, which tells namesakes apart
	seats   []*seat     // none while they are away
	entries map[stepKey]*tui.Entry
}

func (d *desk) vacant() bool { return len(d.seats) == 0 }

// deskFor finds the desk that a student has or had, or else makes one.
func (c *class) deskFor(who arrival) *desk {
	var found *desk
	for _, d := range c.desks {
		switch {
		case d.identity != who.identity:
		case who.key != "" || slices.ContainsFunc(d.seats, func(s *seat) bool { return s.conn == who.conn }):
			return d
		case d.vacant() && (found == nil || d.size == who.size):
			found = d
		}
	}
	if found == nil {
		found = &desk{identity: who.identity, entries: map[stepKey]*tui.Entry{}}
		c.desks = append(c.desks, found)
	}
	found.size = who.size
	return found
}

// vacate takes a seat from its desk. Desks with answers are kept for those who come back, but only so many.
func (s *seat) vacate() {
	if s.desk == nil {
		return
	}
	s.desk.seats = slices.DeleteFunc(s.desk.seats, func(other *seat) bool { return other == s })
	s.desk, s.tally = nil, nil
	s.desks = slices.DeleteFunc(s.desks, func(d *desk) bool { return d.vacant() && len(d.entries) == 0 })
	if oldest := slices.IndexFunc(s.desks, (*desk).vacant); oldest >= 0 && len(s.desks) > 2*s.limits.Clients {
		s.desks = slices.Delete(s.desks, oldest, oldest+1)
	}
}

// dropSilent closes the connections of a student's namesakes that no longer answer. A network that
// fails says nothing, so the student who comes back may find their own dead connection at their desk.
func (c *class) dropSilent(who arrival) {
	var asking sync.WaitGroup
	for _, s := range c.namesakes(who) {
		asking.Go(func() {
			giveUp := time.AfterFunc(c.limits.Silence, func() { _ = s.conn.Close() })
			defer giveUp.Stop()
			if _, _, err := s.conn.SendRequest("keepalive@openssh.com", true, nil); err != nil {
				c.mu.Lock()
				defer c.mu.Unlock()
				s.vacate()
			}
		})
	}
	asking.Wait()
}

// namesakes are the seats, with answers, that may be a keyless student's own.
func (c *class) namesakes(who arrival) (seats []*seat) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, d := range c.desks {
		if d.identity == who.identity && who.key == "" && len(d.entries) > 0 {
			seats = append(seats, d.seats...)
		}
	}
	return seats
}
