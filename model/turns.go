package model

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// turnLength is how long work runs before it first queues, and then in each turn.
const turnLength = 20 * time.Millisecond

// ErrShortOfMemory ends a long task for which a shared process has no room. It is never cached.
var ErrShortOfMemory = errors.New("the server is short of memory: ask for a smaller problem, or try again later")

var (
	// turns holds a token for each job whose turn it is. A job can fill every core by itself, so there are few.
	turns = make(chan struct{}, max(1, runtime.NumCPU()/2))

	sharing atomic.Int32
	sharers sync.Map // its keys point to the functions given to TakeTurns
)

// TakeTurns is for a process with many users. Until stop is called, long tasks share the processor
// in turns, so that keys and short tasks compete with only a few of them; and one whose turn comes
// while shortOfMemory holds is ended.
func TakeTurns(shortOfMemory func() bool) (stop func()) {
	sharing.Add(1)
	sharers.Store(&shortOfMemory, nil)
	return func() {
		sharers.Delete(&shortOfMemory)
		sharing.Add(-1)
	}
}

func shortOfMemory() bool {
	for short := range sharers.Range {
		if (*short.(*func() bool))() {
			return true
		}
	}
	return false
}

// Turn is one piece of long work's place in the queue. The zero Turn is ready for use.
type Turn struct {
	queueing sync.Mutex
	ends     atomic.Int64 // since processStart; 0 before the first Wait
}

var processStart = time.Now()

// Wait returns when it is this work's turn, or when done is closed, and reports whether it queued
// for a new turn. Any of the work's goroutines may call it, as often as they like. A turn ends by
// the clock, so work that blocks or stops holds up nobody.
func (t *Turn) Wait(done <-chan struct{}) (queued bool) {
	if sharing.Load() == 0 || t.running() {
		return false
	}
	t.queueing.Lock()
	defer t.queueing.Unlock()
	if t.running() {
		return false
	}
	if queued = t.ends.Load() != 0; queued {
		select {
		case turns <- struct{}{}:
			time.AfterFunc(turnLength, func() { <-turns })
		case <-done:
			return false
		}
	}
	t.ends.Store(int64(time.Since(processStart) + turnLength))
	return queued
}

func (t *Turn) running() bool { return int64(time.Since(processStart)) < t.ends.Load() }
