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

// chore is an errand's work. It must not touch the scene; the function that it returns may.
type chore func(w *task.Work) (then func(), err error)

// start wakes the explorer as the chore gets on, and when it is done.
func (s *scene) start(ctx context.Context, label string, do chore) *errand {
	ctx, cancel := context.WithCancel(ctx)
	job := &errand{label: label, cancel: cancel, done: make(chan struct{})}
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				job.err = fmt.Errorf("internal error while %s: %v", label, cause)
			}
			cancel()
			close(job.done)
			signal(s.wake)
		}()
		w := s.tasks.Work(ctx, func(p task.Progress) { job.progress.Store(&p); signal(s.wake) })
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
func (s *scene) perform(label string, do chore) {
	s.cancelErrand()
	s.errand = s.start(s.ctx, label, do)
	s.errand.linger()
	s.finishErrand()
}

// arrive is perform for an errand whose result is the next state.
func (s *scene) arrive(label string, next func(w *task.Work) (model.State, error)) {
	s.perform(label, func(w *task.Work) (func(), error) {
		st, err := next(w)
		return func() { s.change(st) }, err
	})
}

func (s *scene) finishErrand() {
	job := s.errand
	if job == nil || !job.finished() {
		return
	}
	s.errand = nil
	if job.err != nil {
		s.complain(job.err)
		return
	}
	job.then()
}

func (s *scene) cancelErrand() {
	if s.errand != nil {
		s.errand.cancel()
		s.say("Stopped " + s.errand.label + ".")
		s.errand = nil
	}
}
