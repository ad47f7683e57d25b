package model

import (
	"context"
	"time"
)

// Work accompanies questions to a lab, on one goroutine. It decides how long to wait for a Task,
// and collects what went wrong.
type Work struct {
	ctx        context.Context
	onProgress func(Progress)
	watcher    *Watcher // nil: wait for every task
	deadline   time.Time
	pending    *Progress
	err        error
}

// Progress is how far a piece of slow work has come.
type Progress struct {
	Label string
	Done  float64 // from 0 to 1
}

// NewWork returns a Work that waits for every task until ctx is done.
// If onProgress is not nil it is called, perhaps very often, while it waits.
func NewWork(ctx context.Context, onProgress func(Progress)) *Work {
	return &Work{ctx: ctx, onProgress: onProgress}
}

// Context ends when the answers are no longer wanted.
func (w *Work) Context() context.Context { return w.ctx }

// Err is the first error of the tasks that were asked. After one, answers mean nothing.
func (w *Work) Err() error { return w.err }

func (w *Work) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

func (w *Work) report(p Progress) {
	if w.onProgress != nil {
		w.onProgress(p)
	}
}

// Watcher asks the same question again and again without waiting, as a pane does. The tasks of
// its latest question keep running; those of earlier ones stop, unless someone else wants them.
type Watcher struct {
	wake       chan<- struct{}
	held, seen map[*job]bool
}

// NewWatcher returns a Watcher that signals on wake, without blocking, when asking again would
// give a better answer. The channel should have room for one signal.
func NewWatcher(wake chan<- struct{}) *Watcher { return &Watcher{wake: wake} }

// Ask calls question with a Work that waits for newly asked tasks until the deadline and then
// makes do with their partial results. It returns the progress of one that is still running, if any.
func (wt *Watcher) Ask(deadline time.Time, question func(*Work)) (pending *Progress, err error) {
	w := &Work{ctx: context.Background(), watcher: wt, deadline: deadline}
	wt.seen = map[*job]bool{}
	defer wt.releaseUnseen()
	question(w)
	return w.pending, w.err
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
