package task

import (
	"context"
	"sync/atomic"
	"time"
)

// Work accompanies questions to a lab, on one goroutine. It decides how long to wait for a Task,
// and collects what went wrong.
type Work struct {
	client     *Client
	ctx        context.Context
	onProgress func(Progress)
	watcher    *Watcher // nil: wait for every task
	deadline   time.Time
	pending    *Progress
	err        error
	parent     *entry // the job that asks, if one does
	// latest holds each task's last answer, so that it lasts through one piece of work whatever the cache drops.
	latest map[*atomic.Int64]*entry
}

// Progress is how far a piece of slow work has come.
type Progress struct {
	Label string
	Done  float64 // from 0 to 1
}

// Work returns a Work that waits for every task until ctx is done.
// If onProgress is not nil it is called, perhaps very often, while it waits.
func (c *Client) Work(ctx context.Context, onProgress func(Progress)) *Work {
	return &Work{client: c, ctx: ctx, onProgress: onProgress}
}

// Client is whom the work is done for. It makes a Work for another goroutine or context.
func (w *Work) Client() *Client { return w.client }

// Pending reports whether a task that was asked has not finished.
func (w *Work) Pending() bool { return w.pending != nil }

// Context ends when the answers are no longer wanted.
func (w *Work) Context() context.Context { return w.ctx }

// Err is the first error of the tasks that were asked. After one, answers mean nothing.
func (w *Work) Err() error { return w.err }

func (w *Work) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

func (w *Work) remember(e *entry) {
	if e.err != nil {
		return
	}
	if w.latest == nil {
		w.latest = map[*atomic.Int64]*entry{}
	}
	w.latest[e.name.task] = e
}

// Report passes on the progress of work that is not a task.
func (w *Work) Report(p Progress) {
	if w.onProgress != nil {
		w.onProgress(p)
	}
}

// Watcher asks the same question again and again without waiting, as a pane does. The tasks of
// its latest question keep running; those of earlier ones stop, unless someone else wants them.
type Watcher struct {
	client     *Client
	wake       chan<- struct{}
	held, seen map[*entry]bool
}

// Watcher returns a Watcher that signals on wake, without blocking, when asking again would
// give a better answer. The channel should have room for one signal.
func (c *Client) Watcher(wake chan<- struct{}) *Watcher { return &Watcher{client: c, wake: wake} }

// Ask calls question with a Work that waits for newly asked tasks until the deadline and then
// makes do with their partial results. It returns the progress of one that is still running, if any.
func (wt *Watcher) Ask(deadline time.Time, question func(*Work)) (pending *Progress, err error) {
	w := &Work{client: wt.client, ctx: context.Background(), watcher: wt, deadline: deadline}
	wt.seen = map[*entry]bool{}
	defer wt.releaseUnseen()
	question(w)
	return w.pending, w.err
}

// Wake signals that it is time to ask again. Any goroutine may call it.
func (wt *Watcher) Wake() {
	select {
	case wt.wake <- struct{}{}:
	default:
	}
}

// Stop gives up the tasks of the latest question. The watcher can ask again later.
func (wt *Watcher) Stop() {
	wt.seen = nil
	wt.releaseUnseen()
}

func (wt *Watcher) releaseUnseen() {
	for j := range wt.held {
		if !wt.seen[j] {
			j.release(wt)
		}
	}
	wt.held = wt.seen
}
