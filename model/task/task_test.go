package task

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// gated is a task that publishes half its key, and returns the whole once the gate is closed.
type gated struct {
	Task[int, int]
	gate      chan struct{}
	cancelled chan int
	runs      atomic.Int64
}

func newGated() *gated {
	g := &gated{gate: make(chan struct{}), cancelled: make(chan int, 8)}
	g.Keeps = func(int, int) int { return loneCache / 3 }
	g.Run = func(job *Job[int], key int) (int, error) {
		g.runs.Add(1)
		job.Publish(key/2, 0.5)
		select {
		case <-g.gate:
			return key, nil
		case <-job.Done():
			g.cancelled <- key
			return 0, job.Err()
		}
	}
	return g
}

func (g *gated) ask(wt *Watcher, key int) (result int, pending *Progress) {
	pending, _ = wt.Ask(time.Time{}, func(w *Work) { result, _ = g.Get(w, key) })
	return result, pending
}

func TestAWatcherSeesPartialResultsAndThenTheWhole(t *testing.T) {
	g, wake := newGated(), make(chan struct{}, 1)
	watcher := Alone().Watcher(wake)
	g.ask(watcher, 10)
	<-wake
	if half, pending := g.ask(watcher, 10); half != 5 || pending == nil || pending.Done != 0.5 {
		t.Fatalf("got %d, %v", half, pending)
	}
	close(g.gate)
	<-wake
	if whole, pending := g.ask(watcher, 10); whole != 10 || pending != nil || g.runs.Load() != 1 {
		t.Fatalf("got %d, %v after %d runs", whole, pending, g.runs.Load())
	}
}

func TestATaskStopsWhenItsLastWatcherMovesOn(t *testing.T) {
	g := newGated()
	client := Alone()
	first, second := client.Watcher(nil), client.Watcher(nil)
	g.ask(first, 10)
	g.ask(second, 10)
	g.ask(first, 20)
	first.Stop()
	if key := <-g.cancelled; key != 20 {
		t.Fatalf("cancelled %d, which the second watcher still wants", key)
	}
	second.Stop()
	if key := <-g.cancelled; key != 10 || g.runs.Load() != 2 {
		t.Fatalf("cancelled %d after %d runs", key, g.runs.Load())
	}
}

func TestResultsAreKeptUpToTheBudget(t *testing.T) {
	g, client := newGated(), Alone()
	close(g.gate)
	for _, key := range []int{1, 2, 1, 3, 1, 2} {
		if got, ready := g.Get(client.Work(t.Context(), nil), key); got != key || !ready {
			t.Fatalf("got %d for %d", got, key)
		}
	}
	if g.runs.Load() != 4 { // there is room for two, and 2 was the longest unused
		t.Fatalf("%d runs", g.runs.Load())
	}
}

func TestCancellingAWaitStopsTheTask(t *testing.T) {
	g := newGated()
	ctx, cancel := context.WithCancel(t.Context())
	w := Alone().Work(ctx, func(Progress) { cancel() })
	if _, ready := g.Get(w, 4); ready || !errors.Is(w.Err(), context.Canceled) || <-g.cancelled != 4 {
		t.Fatal(w.Err())
	}
}

func TestAPanicBecomesAnError(t *testing.T) {
	task := Task[int, int]{Label: "dividing", Run: func(_ *Job[int], key int) (int, error) { return 1 / key, nil }}
	w := Alone().Work(t.Context(), nil)
	if _, ready := task.Get(w, 0); ready || !strings.Contains(w.Err().Error(), "internal error while dividing") {
		t.Fatal(w.Err())
	}
}

func TestAResultTooLargeToCacheLastsThroughOneWork(t *testing.T) {
	g, w := newGated(), Alone().Work(t.Context(), nil)
	g.Keeps = func(int, int) int { return 2 * loneCache }
	close(g.gate)
	g.Get(w, 1)
	g.Get(w, 1)
	if s := w.client.scheduler; g.runs.Load() != 1 || len(s.entries) != 0 || s.bytes != 0 {
		t.Fatalf("%d runs, %d entries and %d bytes", g.runs.Load(), len(s.entries), s.bytes)
	}
}
