// Package task runs slow work behind the screen, shares it among those who ask for it, and keeps
// its results, within a budget of memory.
//
// A [Task] declares the work. A [Scheduler] runs it for its [Client]s, which ask through a [Work].
package task

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"
)

// Task is slow work, cached by its inputs. One run serves every pane, value and client that asks
// with the same key, and it is cancelled when the last of them loses interest.
// Declare a Task as a package variable. Keys must not hold NaN, and results must not be changed.
type Task[K comparable, V any] struct {
	Label string // what it does, for the progress display: "summing the modes"
	Run   func(job *Job[V], key K) (V, error)
	// Quick reports that Run takes well under a millisecond for this key. It is then run on the spot.
	Quick func(key K) bool
	// Needs estimates the bytes that Run works in, if that can be megabytes. The run waits until
	// there is room for them, so it must not ask other tasks that have Needs.
	Needs func(key K) int
	// Keeps estimates the bytes that a result and its key keep alive, if that can be megabytes.
	Keeps func(key K, result V) int
	// Lasting keeps every result for good. It suits a task with few keys.
	Lasting bool

	took atomic.Int64 // by the latest run, as a time.Duration
}

// Job is one run of a Task. It is the context that Run must obey. A long run calls
// parallel.Checkpoint with it, so that it can take turns with others.
type Job[V any] struct {
	context.Context
	*entry
	result V
}

// Publish offers a partial result, which must not be changed afterwards, and how far the run has
// come, from 0 to 1. Publishing more than about thirty times a second shows nothing more.
func (j *Job[V]) Publish(partial V, done float64) {
	j.update(func() { j.result, j.progress = partial, done })
}

// Progress reports how far the run has come, from 0 to 1. It may be called from any goroutine.
func (j *Job[V]) Progress(done float64) { j.update(func() { j.progress = done }) }

// Work lets Run ask other tasks, and wait for them.
func (j *Job[V]) Work() *Work {
	w := j.starter.Work(j, func(p Progress) { j.Progress(p.Done) })
	w.parent = j.entry
	return w
}

// Get returns the result for key and true. If w will not wait that long it returns the latest
// partial result, or the zero V, and false. So it does on an error, which w then holds.
func (t *Task[K, V]) Get(w *Work, key K) (V, bool) {
	if w.watcher == nil {
		return t.await(w, key)
	}
	j := t.hold(w.watcher, key)
	// Waiting is worth while only for a new job, of a task that was quick enough the last time.
	patience := time.Until(w.deadline)
	if !w.watcher.held[j.entry] && !w.watcher.seen[j.entry] && time.Duration(t.took.Load()) < patience {
		timer := time.NewTimer(patience)
		select {
		case <-j.done:
		case <-timer.C:
		}
		timer.Stop()
	}
	w.watcher.seen[j.entry] = true
	result, progress, finished := t.look(w, j)
	if !finished && w.pending == nil {
		w.pending = &progress
	}
	return result, finished && j.err == nil
}

func (t *Task[K, V]) await(w *Work, key K) (V, bool) {
	if latest := w.latest[&t.took]; latest != nil && latest.name == (name{&t.took, key}) {
		return latest.job.(*Job[V]).result, true
	}
	wake := make(chan struct{}, 1)
	holder := w.client.Watcher(wake)
	j := t.hold(holder, key)
	defer j.release(holder)
	for {
		result, progress, finished := t.look(w, j)
		if finished {
			w.remember(j.entry)
			return result, j.err == nil
		}
		w.Report(progress)
		select {
		case <-wake:
		case <-w.ctx.Done():
			w.fail(w.ctx.Err())
			return result, false
		}
	}
}

func (t *Task[K, V]) look(w *Work, j *Job[V]) (result V, progress Progress, finished bool) {
	j.scheduler.mu.Lock()
	defer j.scheduler.mu.Unlock()
	w.fail(j.err)
	if w.parent != nil && errors.Is(j.err, ErrShortOfMemory) {
		w.parent.starved = true
	}
	return j.result, Progress{t.Label, j.progress}, j.finished
}

// hold returns the job for key, which it starts if there is none, with holder among its holders.
func (t *Task[K, V]) hold(holder *Watcher, key K) *Job[V] {
	e, isNew := holder.client.hold(holder, name{&t.took, key}, func(e *entry) {
		ctx, cancel := context.WithCancel(context.Background())
		e.cancel, e.lasting = cancel, t.Lasting
		e.job = &Job[V]{Context: holder.client.TakingTurns(ctx), entry: e}
	})
	j := e.job.(*Job[V])
	switch {
	case !isNew:
	case t.Quick != nil && t.Quick(key):
		t.run(j, key, 0)
	case t.Needs != nil:
		go t.run(j, key, t.Needs(key))
	default:
		go t.run(j, key, 0)
	}
	return j
}

func (t *Task[K, V]) run(j *Job[V], key K, needs int) {
	var (
		result V
		keeps  int
	)
	err := j.starter.reserve(j, needs)
	if err == nil {
		result, err = t.timed(j, key)
		j.starter.unreserve(needs)
	}
	if t.Keeps != nil && err == nil {
		keeps = t.Keeps(key, result)
	}
	j.finish(err, keeps, func() { j.result = result })
}

func (t *Task[K, V]) timed(j *Job[V], key K) (result V, err error) {
	start := time.Now()
	defer func() {
		took := int64(time.Since(start))
		if j.Err() == nil || took > t.took.Load() { // a cancelled run only shows a least time
			t.took.Store(took)
		}
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error while %s: %v", t.Label, cause)
		}
	}()
	return t.Run(j, key)
}
