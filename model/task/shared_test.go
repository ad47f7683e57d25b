package task

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"rhoscope/dynamics/parallel"
)

const megabyte = 1_000_000

func TestOneClientCannotSpendEveryonesMemory(t *testing.T) {
	s, g := Shared(400*megabyte), newGated()
	g.Needs, g.Keeps = func(key int) int { return key * megabyte }, nil
	wake := make(chan struct{}, 1)
	heavy := s.NewClient()
	first, second := heavy.Watcher(wake), heavy.Watcher(wake)
	g.ask(first, 80)
	<-wake
	g.ask(second, 82) // past its share, so this waits

	other := s.NewClient().Watcher(wake)
	g.ask(other, 90)
	<-wake
	if half, _ := g.ask(other, 90); half != 45 || g.runs.Load() != 2 {
		t.Fatalf("the other client got %d, after %d runs", half, g.runs.Load())
	}
	first.Stop()
	<-wake
	if half, _ := g.ask(second, 82); half != 41 {
		t.Fatalf("the job that waited got %d", half)
	}
	close(g.gate)

	w := s.NewClient().Work(t.Context(), nil)
	if _, ready := g.Get(w, 101); ready || !errors.Is(w.Err(), ErrShortOfMemory) {
		t.Fatalf("more than a share gave %v", w.Err())
	}
}

func TestWorkThatFoundNoRoomIsNotCached(t *testing.T) {
	needs, client := 2*megabyte, Shared(4*megabyte).NewClient()
	inner := Task[int, int]{Needs: func(int) int { return needs }, Run: func(_ *Job[int], key int) (int, error) { return key, nil }}
	outer := Task[int, int]{Run: func(job *Job[int], key int) (int, error) {
		result, _ := inner.Get(job.Work(), key) // a careless task
		return 2 * result, nil
	}}
	w := client.Work(t.Context(), nil)
	if _, done := outer.Get(w, 21); done || !errors.Is(w.Err(), ErrShortOfMemory) {
		t.Fatalf("done is %v, with the error %v", done, w.Err())
	}
	needs = 1
	if result, _ := outer.Get(client.Work(t.Context(), nil), 21); result != 42 {
		t.Errorf("asking again gives %d", result)
	}
}

func TestRandomClientsStayWithinTheBudgetAndLeaveNothingCharged(t *testing.T) {
	const budget = 100 * megabyte
	s := Shared(budget)
	var working atomic.Int64
	needs := func(key int) int { return key * megabyte }
	task := Task[int, int]{Needs: needs, Keeps: func(key, _ int) int { return needs(key) / 4 }, Run: func(job *Job[int], key int) (int, error) {
		defer working.Add(-int64(needs(key)))
		if now := working.Add(int64(needs(key))); now > budget {
			t.Errorf("%d bytes are in use", now)
		}
		return -key, parallel.Checkpoint(job)
	}}
	var all sync.WaitGroup
	for seed := range uint64(20) {
		all.Go(func() {
			rng, client := rand.New(rand.NewPCG(seed, 1)), s.NewClient()
			for range 200 {
				key, w := rng.IntN(30), client.Work(t.Context(), nil)
				if result, ready := task.Get(w, key); ready && result != -key || !ready && !errors.Is(w.Err(), ErrShortOfMemory) {
					t.Errorf("%d gave %d, %v", key, result, w.Err())
				}
			}
		})
	}
	all.Wait()
	if s.usage != (usage{}) || s.cached > s.cache || len(s.entries) != s.idle.Len() {
		t.Errorf("left %+v in use, and %d bytes in %d entries", s.usage, s.cached, len(s.entries))
	}
}

func TestEveryLongTaskGetsTurns(t *testing.T) {
	s := Shared(megabyte)
	task := Task[int, bool]{Run: func(job *Job[bool], _ int) (bool, error) {
		own := &turn{client: job.starter}
		own.queue()
		own.queue()
		return true, nil
	}}
	var all sync.WaitGroup
	for key := range 3 {
		all.Go(func() {
			if finished, _ := task.Get(s.NewClient().Work(t.Context(), nil), key); !finished {
				t.Errorf("task %d did not finish", key)
			}
		})
	}
	all.Wait()
}

func TestOnlyACheckpointWaitsForATurn(t *testing.T) {
	s := Shared(megabyte)
	for range cap(s.turns) {
		s.turns <- struct{}{} // nobody gets a turn
	}
	client := s.NewClient()
	ctx, cancel := context.WithCancel(t.Context())
	work, stopped := client.TakingTurns(ctx), make(chan error)
	go func() {
		var err error
		for err == nil {
			err = parallel.Checkpoint(work)
		}
		stopped <- err
	}()
	for len(client.queueing) == 0 { // until it queues
		if err := work.Err(); err != nil {
			t.Fatal(err)
		}
	}
	cancel()
	if err := <-stopped; !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
}

func TestOneClientsLoadDoesNotFallOnAnother(t *testing.T) {
	s := Shared(400 * megabyte)
	same := func(_ *Job[int], key int) (int, error) { return key, nil }
	large := Task[int, int]{Run: same, Keeps: func(int, int) int { return 90 * megabyte }}
	small := Task[int, int]{Run: same, Needs: func(int) int { return 20 * megabyte }}
	// watch asks until the task has ended, and goes on holding it.
	watch := func(c *Client, task *Task[int, int]) (*Watcher, error) {
		wake := make(chan struct{}, 1)
		watcher := c.Watcher(wake)
		for {
			if pending, err := watcher.Ask(time.Time{}, func(w *Work) { task.Get(w, 1) }); pending == nil {
				return watcher, err
			}
			<-wake
		}
	}
	full, other := s.NewClient(), s.NewClient()
	holding, _ := watch(full, &large)
	refused, err := watch(full, &small)
	if !errors.Is(err, ErrShortOfMemory) {
		t.Fatalf("past its share a client got %v", err)
	}
	if _, err := watch(other, &small); err != nil {
		t.Errorf("another client got %v", err)
	}
	refused.Stop()
	if _, err := watch(other, &large); err != nil {
		t.Fatal(err)
	}
	holding.Stop()
	if full.bytes != 0 || other.bytes < 90*megabyte {
		t.Errorf("%d bytes are charged to the one who left, and %d to the one who stays", full.bytes, other.bytes)
	}
}
