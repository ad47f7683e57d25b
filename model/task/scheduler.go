package task

import (
	"container/list"
	"context"
	"errors"
	"math"
	"runtime"
	"sync"
	"sync/atomic"
)

// Scheduler runs jobs and keeps their results.
type Scheduler struct {
	budget, share, cache int           // bytes for all jobs in use, for one client's, and for results in no use
	turns                chan struct{} // a token for each job whose turn it is; nil if nobody takes turns

	mu      sync.Mutex // guards all that follows, and every client and entry. Nothing slow happens under it.
	entries map[name]*entry
	idle    list.List // the finished entries that nobody holds, the oldest first
	cached  int       // their bytes
	usage
	freed chan struct{} // closed when memory is next given back; nil if nobody waits for that
}

// Client is one user of a scheduler, with a share of its memory and of its turns.
type Client struct {
	scheduler *Scheduler
	queueing  chan struct{} // holds a token while one of its jobs is in the queue for a turn
	usage
}

const (
	// smallResult is what any result is taken to weigh, beside what its task says.
	smallResult = 32 << 10
	loneCache   = 32 << 20
)

func newScheduler(budget, share, cache int) *Scheduler {
	return &Scheduler{budget: budget, share: share, cache: cache, entries: map[name]*entry{}}
}

// Alone returns the only client of a new scheduler, which may use the whole machine.
func Alone() *Client { return newScheduler(math.MaxInt, math.MaxInt, loneCache).NewClient() }

// Shared returns a scheduler for many clients, whose work together takes about budget bytes at
// most, and any one's a quarter of that. Long jobs share the processor in turns.
func Shared(budget int) *Scheduler {
	cache := min(budget/8, 4*loneCache)
	s := newScheduler(budget-cache, budget/4, cache)
	s.turns = make(chan struct{}, max(1, runtime.NumCPU()/2)) // one job can fill every core, so there are few
	return s
}

// NewClient returns a client that holds nothing. It needs no closing.
func (s *Scheduler) NewClient() *Client {
	return &Client{scheduler: s, queueing: make(chan struct{}, 1)}
}

// name tells a job from all others.
type name struct {
	task *atomic.Int64 // any field of a Task identifies it
	key  any
}

// entry is the part of a Job that does not depend on its type.
type entry struct {
	scheduler *Scheduler
	starter   *Client
	name      name
	job       any // the *Job
	cancel    context.CancelFunc
	lasting   bool
	done      chan struct{}

	holders  map[*Watcher]bool
	progress float64
	finished bool
	starved  bool // a job that it asked for found no room
	err      error
	bytes    int           // of its result
	payer    *Client       // whom the result is charged to while it is held
	place    *list.Element // in the scheduler's idle list
}

// hold returns the entry of a name, with holder among its holders. A new one is completed by prepare.
func (c *Client) hold(holder *Watcher, n name, prepare func(*entry)) (e *entry, isNew bool) {
	s := c.scheduler
	s.mu.Lock()
	defer s.mu.Unlock()
	// A refusal stands for those who hold it, and is not passed on: a newcomer may have room.
	for held := range holder.held {
		if held.name == n {
			return held, false
		}
	}
	e, known := s.entries[n]
	known = known && (e.holders[holder] || !errors.Is(e.err, ErrShortOfMemory))
	if !known {
		e = &entry{scheduler: s, starter: c, payer: c, name: n, holders: map[*Watcher]bool{}, done: make(chan struct{})}
		prepare(e)
		s.entries[n] = e
	}
	if e.place != nil {
		s.unlist(e)
		e.payer = c
		c.charge(e.bytes, 0)
	}
	e.holders[holder] = true
	return e, !known
}

func (e *entry) update(change func()) {
	e.scheduler.mu.Lock()
	defer e.scheduler.mu.Unlock()
	change()
	for holder := range e.holders {
		holder.Wake()
	}
}

func (e *entry) finish(err error, keeps int, store func()) {
	e.update(func() {
		store()
		e.err, e.finished = err, true
		if e.starved {
			e.err = ErrShortOfMemory
		}
		if len(e.holders) > 0 && !e.lasting {
			e.bytes = smallResult + keeps
			e.payer.charge(e.bytes, 0)
		}
	})
	close(e.done)
}

// release takes a holder off. After the last, the job is cancelled or its result is cached.
func (e *entry) release(holder *Watcher) {
	s := e.scheduler
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(e.holders, holder)
	e.payer.charge(-e.bytes, 0)
	if len(e.holders) > 0 {
		e.payer = e.nextPayer()
		e.payer.charge(e.bytes, 0)
		return
	}
	e.cancel()
	switch {
	case s.entries[e.name] != e: // it was refused, and another took its name
	case !e.finished || errors.Is(e.err, ErrShortOfMemory) || e.bytes > s.cache:
		delete(s.entries, e.name)
	case !e.lasting:
		e.place, s.cached = s.idle.PushBack(e), s.cached+e.bytes
	}
	for s.cached > s.cache {
		oldest := s.idle.Front().Value.(*entry)
		s.unlist(oldest)
		delete(s.entries, oldest.name)
	}
}

// nextPayer is the payer while it still holds the entry, and else another who does.
func (e *entry) nextPayer() (payer *Client) {
	for holder := range e.holders {
		if holder.client == e.payer {
			return e.payer
		}
		payer = holder.client
	}
	return payer
}

func (s *Scheduler) unlist(e *entry) {
	s.idle.Remove(e.place)
	e.place, s.cached = nil, s.cached-e.bytes
}
