package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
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
	// Keep is how many results stay cached once nobody is using them; 16 if it is zero.
	Keep int

	jobs map[K]*Job[V]
	idle []*Job[V]    // finished and unheld, the oldest first
	took atomic.Int64 // by the latest run, as a time.Duration
}

// Job is one run of a Task. It is the context that Run must obey.
type Job[V any] struct {
	context.Context
	job
	result V
	turn   Turn
}

// job is the part of a Job that does not depend on its type.
type job struct {
	holders  map[*Watcher]bool
	done     chan struct{}
	finished bool
	progress float64
	err      error
	unheld   func() // called with the lock held, when the last holder leaves
	forget   func() // drops the job from its task
}

// jobsLock guards every Task and Job. Nothing slow happens under it.
var jobsLock sync.Mutex

// Err reports whether the result is no longer wanted. It is also where a long run waits for its
// turn, if TakeTurns is in force, so Run should hold no lock that others need while it asks.
func (j *Job[V]) Err() error {
	if j.turn.Wait(j.Done()) && shortOfMemory() {
		starve(j)
	}
	return j.Context.Err()
}

type cancelKey struct{}

// starve ends the job that ctx belongs to, if any, with ErrShortOfMemory.
func starve(ctx context.Context) {
	if cancel, inJob := ctx.Value(cancelKey{}).(context.CancelCauseFunc); inJob {
		cancel(ErrShortOfMemory)
	}
}

// Publish offers a partial result, which must not be changed afterwards, and how far the run has
// come, from 0 to 1. Publishing more than about thirty times a second shows nothing more.
func (j *Job[V]) Publish(partial V, done float64) {
	j.update(func() { j.result, j.progress = partial, done })
}

// Progress reports how far the run has come, from 0 to 1. It may be called from any goroutine.
func (j *Job[V]) Progress(done float64) { j.update(func() { j.progress = done }) }

// Work lets Run ask other tasks, and wait for them.
func (j *Job[V]) Work() *Work { return NewWork(j, func(p Progress) { j.Progress(p.Done) }) }

func (j *job) update(change func()) {
	jobsLock.Lock()
	defer jobsLock.Unlock()
	change()
	for holder := range j.holders {
		select {
		case holder.wake <- struct{}{}:
		default:
		}
	}
}

func (j *job) release(holder *Watcher) {
	jobsLock.Lock()
	defer jobsLock.Unlock()
	delete(j.holders, holder)
	if len(j.holders) == 0 {
		j.unheld()
	}
}

// Get returns the result for key and true. If w will not wait that long it returns the latest
// partial result, or the zero V, and false. So it does on an error, which w then holds.
func (t *Task[K, V]) Get(w *Work, key K) (V, bool) {
	if w.watcher == nil {
		return t.await(w, key)
	}
	j := t.hold(w.watcher, key)
	// Waiting is worth while only for a new job, of a task that was quick enough the last time.
	if patience := time.Until(w.deadline); !w.watcher.held[&j.job] && !w.watcher.seen[&j.job] && time.Duration(t.took.Load()) < patience {
		timer := time.NewTimer(patience)
		select {
		case <-j.done:
		case <-timer.C:
		}
		timer.Stop()
	}
	w.watcher.seen[&j.job] = true
	result, progress, finished := t.look(w, j)
	if !finished && w.pending == nil {
		w.pending = &progress
	}
	return result, finished && j.err == nil
}

func (t *Task[K, V]) await(w *Work, key K) (V, bool) {
	wake := make(chan struct{}, 1)
	holder := NewWatcher(wake)
	j := t.hold(holder, key)
	defer j.release(holder)
	for {
		result, progress, finished := t.look(w, j)
		if finished {
			if errors.Is(j.err, ErrShortOfMemory) {
				starve(w.ctx) // so that a job built on this one is not cached either
			}
			return result, j.err == nil
		}
		w.report(progress)
		select {
		case <-wake:
		case <-w.ctx.Done():
			w.fail(w.ctx.Err())
			return result, false
		}
	}
}

func (t *Task[K, V]) look(w *Work, j *Job[V]) (result V, progress Progress, finished bool) {
	jobsLock.Lock()
	defer jobsLock.Unlock()
	w.fail(j.err)
	return j.result, Progress{t.Label, j.progress}, j.finished
}

// hold returns the job for key, which it starts if there is none, with holder among its holders.
func (t *Task[K, V]) hold(holder *Watcher, key K) *Job[V] {
	jobsLock.Lock()
	j, known := t.jobs[key]
	if !known {
		j = t.add(key)
	} else if len(j.holders) == 0 {
		t.idle = slices.DeleteFunc(t.idle, func(other *Job[V]) bool { return other == j })
	}
	j.holders[holder] = true
	jobsLock.Unlock()
	switch {
	case known:
	case t.Quick != nil && t.Quick(key):
		t.run(j, key)
	default:
		go t.run(j, key)
	}
	return j
}

func (t *Task[K, V]) add(key K) *Job[V] {
	ctx, cancel := context.WithCancelCause(context.Background())
	ctx = context.WithValue(ctx, cancelKey{}, cancel)
	j := &Job[V]{Context: ctx, job: job{holders: map[*Watcher]bool{}, done: make(chan struct{})}}
	j.forget = func() { delete(t.jobs, key) }
	j.unheld = func() {
		cancel(nil)
		if !j.finished || errors.Is(j.err, ErrShortOfMemory) {
			j.forget()
			return
		}
		t.idle = append(t.idle, j)
		if len(t.idle) > cmp.Or(t.Keep, 16) {
			t.idle[0].forget()
			t.idle = slices.Delete(t.idle, 0, 1)
		}
	}
	if t.jobs == nil {
		t.jobs = map[K]*Job[V]{}
	}
	t.jobs[key] = j
	return j
}

func (t *Task[K, V]) run(j *Job[V], key K) {
	var (
		result V
		err    error
	)
	start := time.Now()
	defer func() {
		if took := int64(time.Since(start)); j.Context.Err() == nil || took > t.took.Load() { // a cancelled run only shows a least time
			t.took.Store(took)
		}
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error while %s: %v", t.Label, cause)
		} else if errors.Is(context.Cause(j.Context), ErrShortOfMemory) {
			result, err = *new(V), ErrShortOfMemory
		}
		j.update(func() { j.result, j.err, j.finished = result, err, true })
		close(j.done)
	}()
	result, err = t.Run(j, key)
}
