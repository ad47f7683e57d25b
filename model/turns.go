package model

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// turnLength is how long a job runs before it first queues, and then in each turn.
const turnLength = 20 * time.Millisecond

var (
	turnTakers atomic.Int32
	// turns holds a token for each job whose turn it is. A job can fill every core by itself, so there are few.
	turns = make(chan struct{}, max(1, runtime.NumCPU()/2))
)

// TakeTurns makes long tasks share the processor in turns, until stop is called. However many
// there are, keys and short tasks then compete with only a few. It is for a process with many users.
func TakeTurns() (stop func()) {
	turnTakers.Add(1)
	return func() { turnTakers.Add(-1) }
}

// Turn is one piece of long work's place in the queue. The zero Turn is ready for use.
type Turn struct {
	queueing sync.Mutex
	ends     atomic.Int64 // since processStart; 0 before the first Wait
}

var processStart = time.Now()

// Wait returns when it is this work's turn, or when done is closed. Any of its goroutines may call
// it, as often as they like. A turn ends by the clock, so work that blocks or stops holds up nobody.
func (t *Turn) Wait(done <-chan struct{}) {
	if turnTakers.Load() == 0 || t.running() {
		return
	}
	t.queueing.Lock()
	defer t.queueing.Unlock()
	if t.running() {
		return
	}
	if t.ends.Load() != 0 {
		select {
		case turns <- struct{}{}:
			time.AfterFunc(turnLength, func() { <-turns })
		case <-done:
			return
		}
	}
	t.ends.Store(int64(time.Since(processStart) + turnLength))
}

func (t *Turn) running() bool { return int64(time.Since(processStart)) < t.ends.Load() }
