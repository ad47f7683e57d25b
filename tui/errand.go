package tui

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"rhoscope/model"
	"rhoscope/model/task"
)

// errand is an action that may take a while, such as reading a file. The screen stays live
// meanwhile; esc or a change of scenario cancels it.
type errand struct {
	label    string
	cancel   context.CancelFunc
	progress atomic.Pointer[task.Progress]
	result   chan errandResult
}

type errandResult struct {
	then func()
	err  error
}

// errandPatience is how long the screen holds still for an errand, so that a quick one is done
// before the next key.
const errandPatience = 100 * time.Millisecond

// perform runs do behind the screen. do must not touch the explorer; the function that it returns may.
func (e *explorer) perform(label string, do func(w *model.Work) (then func(), err error)) {
	e.cancelErrand()
	ctx, cancel := context.WithCancel(e.ctx)
	job := &errand{label: label, cancel: cancel, result: make(chan errandResult, 1)}
	e.errands.Go(func() {
		var result errandResult
		defer func() {
			if cause := recover(); cause != nil {
				result.err = fmt.Errorf("internal error while %s: %v", label, cause)
			}
			job.result <- result
			e.nudgeAwake()
		}()
		w := e.Tasks.Work(ctx, func(p task.Progress) { job.progress.Store(&p); e.nudgeAwake() })
		if result.then, result.err = do(w); result.err == nil {
			result.err = w.Err()
		}
	})
	e.errand = job
	select {
	case result := <-job.result:
		e.conclude(result)
	case <-time.After(errandPatience):
	}
}

// arrive is perform for an errand whose result is the next state.
func (e *explorer) arrive(label string, next func(w *model.Work) (model.State, error)) {
	e.perform(label, func(w *model.Work) (func(), error) {
		st, err := next(w)
		return func() { e.change(st) }, err
	})
}

func (e *explorer) nudgeAwake() {
	select {
	case e.wake <- struct{}{}:
	default:
	}
}

func (e *explorer) finishErrand() {
	if e.errand == nil {
		return
	}
	select {
	case result := <-e.errand.result:
		e.conclude(result)
	default:
	}
}

func (e *explorer) conclude(result errandResult) {
	e.errand.cancel()
	e.errand = nil
	if result.err != nil {
		e.complain(result.err)
		return
	}
	result.then()
}

func (e *explorer) cancelErrand() {
	if e.errand != nil {
		e.errand.cancel()
		e.say("Stopped " + e.errand.label + ".")
		e.errand = nil
	}
}

func (job *errand) String() string {
	text := "Still " + job.label
	if p := job.progress.Load(); p != nil {
		text += fmt.Sprintf(", %.0f%%", 100*p.Done)
	}
	return text + ". Press esc to stop."
}
