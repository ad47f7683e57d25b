package serve

import (
	"maps"
	"slices"
	"time"

	"rhoscope/model"
	"rhoscope/model/walkthrough"
	"rhoscope/tui"
)

// stepKey names a step in a way that outlasts the reloading of its file.
type stepKey struct{ walkthrough, step string }

func keyOf(wt *walkthrough.Walkthrough, step *walkthrough.Step) stepKey {
	return stepKey{wt.ID, step.ID}
}

// key is that of the lecture's step, or the zero key.
func (c *class) key() stepKey {
	if step := c.lecture.Step(); step != nil {
		return keyOf(c.lecture.Walkthrough, step)
	}
	return stepKey{}
}

// asking reports whether the lecture stands at a question that has not been revealed.
func (c *class) asking() bool {
	step := c.lecture.Step()
	return c.live && step != nil && step.Ask != nil && !c.revealed[c.key()]
}

// barrier is the first step of the lecture's walkthrough that students may not look ahead to: a
// question that is yet to be revealed, or a goal that is yet to be set. Without one it is past the end.
func (c *class) barrier() int {
	wt, at := c.lecture.Walkthrough, c.lecture.State.Step
	for i, step := range wt.Steps {
		if !c.revealed[keyOf(wt, step)] && (i >= at && step.Ask != nil || i > at && step.Goal != nil) {
			return i
		}
	}
	return len(wt.Steps)
}

// moveBarrier follows a turn or a reveal. A lecturer's own file, or a walkthrough with notes, stays held
// where it was left while the lecturer shows something else. The map is replaced, since seats keep it.
func (c *class) moveBarrier(left *walkthrough.Walkthrough) {
	barriers := map[string]int{}
	maps.Copy(barriers, c.barriers)
	if left != nil && left.File == "" && !slices.ContainsFunc(left.Steps, func(s *walkthrough.Step) bool { return s.Notes != nil }) {
		delete(barriers, left.Title)
	}
	if wt := c.lecture.Walkthrough; wt != nil {
		barriers[wt.Title] = c.barrier()
	}
	c.barriers = barriers
}

// sealed is a walkthrough as students get it. The server's homework reveals nothing to them, even if the lecturer opens it.
func (c *class) sealed(wt *walkthrough.Walkthrough) *walkthrough.Walkthrough {
	if wt == nil || c.homework == nil || wt.Title != c.homework.Title {
		return wt
	}
	closed := *wt
	closed.StudentCopy = true
	return &closed
}

// count gathers the answers to the lecture's step. It is done once for all who look.
func (c *class) count() *tui.Tally {
	if c.tally != nil {
		return c.tally
	}
	c.tally = &tui.Tally{}
	step, key := c.lecture.Step(), c.key()
	for _, d := range c.desks {
		entry := d.entries[key]
		answered := entry != nil && step.Misfit(entry.Answer) == "" // the file may have changed since
		if answered {
			c.tally.Entries = append(c.tally.Entries, entry)
		}
		if answered || !d.vacant() {
			c.tally.Students++
		}
	}
	return c.tally
}

// crowdPace is how often followers see the class's designs move. The lecturer sees each move.
const crowdPace = 500 * time.Millisecond

func (s *seat) Hand(at model.State, entry *tui.Entry) {
	s.mu.Lock()
	defer s.mu.Unlock()
	step := s.lecture.Step()
	if s.desk == nil || !s.live || step == nil || !tui.SameStep(at, s.lecture.State) || step.Goal == nil && !s.asking() {
		return
	}
	s.desk.entries[s.key()], s.tally = entry, nil
	s.tellLecturer()
	for _, other := range s.desk.seats {
		if other != s {
			signal(other.changed)
		}
	}
	if step.Goal != nil && !s.crowdDue {
		s.crowdDue = true
		time.AfterFunc(crowdPace, s.showCrowd)
	}
}

func (c *class) showCrowd() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.crowdDue = false
	c.tellFollowers()
}

func (s *seat) Reveal() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s == s.lecturer && s.asking() {
		s.revealed[s.key()] = true
		s.moveBarrier(nil)
		s.tellAll()
	}
}

// forgetAnswers readies the class for another lecture.
func (c *class) forgetAnswers() {
	clear(c.revealed)
	for _, d := range c.desks {
		clear(d.entries)
	}
	c.tally = nil
}

// Asking reports whether the class is answering a question.
func (c *Client) Asking() bool {
	class := c.server.class
	class.mu.Lock()
	defer class.mu.Unlock()
	return class.asking()
}

// Readable is as much of a walkthrough as the client may read just now: of the lecture's, a
// student gets only the steps before the next question or goal.
func (c *Client) Readable(wt *walkthrough.Walkthrough) (*walkthrough.Walkthrough, error) {
	class := c.server.class
	class.mu.Lock()
	defer class.mu.Unlock()
	barrier, held := class.barriers[wt.Title]
	switch {
	case c.leading || !held || barrier >= len(wt.Steps):
		return wt, nil
	case barrier == 0:
		return nil, model.BadInput("", "the class has not reached the first step of %s yet", wt.ID)
	}
	begun := *wt
	begun.Steps = wt.Steps[:barrier]
	return &begun, nil
}

// ErrAsking refuses a command that could give away the answer to the class's question.
const ErrAsking farewell = "the class is answering a question: try again once the answer is shown"
