package task

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"rhoscope/dynamics/parallel"
)

// turnLength is how long work runs before it first queues, and then in each turn.
const turnLength = 20 * time.Millisecond

// TakingTurns returns a context for one piece of the client's work. On a shared scheduler, work
// that has run for a turn then waits at each parallel.Checkpoint for its next, so that keys and short
// jobs compete with only a few long ones. Each client has one place in the queue.
func (c *Client) TakingTurns(ctx context.Context) context.Context {
	if c.scheduler.turns == nil {
		return ctx
	}
	t := &turn{client: c, born: time.Now(), done: ctx.Done()}
	return parallel.WithPause(ctx, t.wait)
}

// turn is one piece of work's claim on the processor. It ends by the clock, so work that blocks or
// stops holds up nobody.
type turn struct {
	client   *Client
	born     time.Time
	done     <-chan struct{}
	queueing sync.Mutex
	ends     atomic.Int64 // since born; 0 before the first wait
}

func (t *turn) running() bool { return int64(time.Since(t.born)) < t.ends.Load() }

// wait may be called by any of the work's goroutines, as often as they like.
func (t *turn) wait() {
	if t.running() {
		return
	}
	t.queueing.Lock()
	defer t.queueing.Unlock()
	if t.running() {
		return
	}
	if t.ends.Load() != 0 {
		t.queue()
	}
	t.ends.Store(int64(time.Since(t.born) + turnLength))
}

func (t *turn) queue() {
	select {
	case t.client.queueing <- struct{}{}:
		defer func() { <-t.client.queueing }()
	case <-t.done:
		return
	}
	turns := t.client.scheduler.turns
	select {
	case turns <- struct{}{}:
		time.AfterFunc(turnLength, func() { <-turns })
	case <-t.done:
	}
}
