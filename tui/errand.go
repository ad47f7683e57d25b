package tui

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"rhoscope/model"
	"rhoscope/model/task"
)

// errand is an action that may take a while, such as reading a file. The screen stays live meanwhile.
type errand struct {
	label    string
	cancel   context.CancelFunc
	progress atomic.Pointer[task.Progress]
	done     chan struct{} // closed once then and err are set
	then     func()
	err      error
}

// chore is an errand's work. It must not touch the explorer; the function that it returns may.
type chore func(w *model.Work) (then func(), err error)

// startErrand signals on wake as the chore gets on, and when it is done.
func startErrand(ctx context.Context, tasks *task.Client, wake chan<- struct{}, label string, do chore) *errand {
	ctx, cancel := context.WithCancel(ctx)
	job := &errand{label: label, cancel: cancel, done: make(chan struct{})}
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				job.err = fmt.Errorf("internal error while %s: %v", label, cause)
			}
			cancel()
			close(job.done)
			signal(wake)
		}()
		w := tasks.Work(ctx, func(p task.Progress) { job.progress.Store(&p); signal(wake) })
		job.then, job.err = do(w)
		if job.err == nil {
			job.err = w.Err()
		}
	}()
	return job
}

func signal(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

// linger holds the screen still for a moment, so that a quick errand is done before the next key.
func (job *errand) linger() {
	select {
	case <-job.done:
	case <-time.After(100 * time.Millisecond):
	}
}

func (job *errand) finished() bool {
	select {
	case <-job.done:
		return true
	default:
		return false
	}
}

func (job *errand) String() string {
	text := "Still " + job.label
	if p := job.progress.Load(); p != nil {
		text += fmt.Sprintf(", %.0f%%", 100*p.Done)
	}
	return text + "."
}

// perform runs an errand that leads to another screen, so esc or a change of scenario cancels it.
func (e *explorer) perform(label string, do chore) {
	e.cancelErrand()
	e.errand = startErrand(e.ctx, e.Tasks, e.wake, label, do)
	e.errand.linger()
	e.finishErrand()
}

// arrive is perform for an errand whose result is the next state.
func (e *explorer) arrive(label string, next func(w *model.Work) (model.State, error)) {
	e.perform(label, func(w *model.Work) (func(), error) {
		st, err := next(w)
		return func() { e.change(st) }, err
	})
}

func (e *explorer) finishErrand() {
	job := e.errand
	if job == nil || !job.finished() {
		return
	}
	e.errand = nil
	if job.err != nil {
		e.complain(job.err)
		return
	}
	job.then()
}

func (e *explorer) cancelErrand() {
	if e.errand != nil {
		e.errand.cancel()
		e.say("Stopped " + e.errand.label + ".")
		e.errand = nil
	}
}
