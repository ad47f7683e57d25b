package parallel

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
)

func TestForVisitsEachIndexOnce(t *testing.T) {
	visits, perWorker := make([]int, 1000), make([]int, Workers())
	if err := For(t.Context(), len(visits), func(worker, i int) { visits[i]++; perWorker[worker]++ }); err != nil {
		t.Fatal(err)
	}
	for i, count := range visits {
		if count != 1 {
			t.Fatalf("index %d was visited %d times", i, count)
		}
	}
}

func TestForStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var calls atomic.Int64
	err := For(ctx, 1e6, func(int, int) { calls.Add(1); cancel() })
	if !errors.Is(err, context.Canceled) || calls.Load() > int64(Workers()) {
		t.Fatalf("got %v after %d calls", err, calls.Load())
	}
}

func TestForHandsAPanicToTheCaller(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "broken" {
			t.Fatalf("recovered %v", cause)
		}
	}()
	_ = For(t.Context(), 100, func(int, int) { panic("broken") })
}

func TestScratchSpaceOutlastsAChangeOfGOMAXPROCS(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	sized := Workers()
	runtime.GOMAXPROCS(8)
	if Workers() != sized {
		t.Fatalf("space for %d workers now has %d", sized, Workers())
	}
}

// BenchmarkShortLoops is loops of about 20 µs, from one caller and from as many as a busy server has.
func BenchmarkShortLoops(b *testing.B) {
	piece := func(_, i int) {
		for x := float64(i); x < 5000; {
			x = math.Floor(x + 1.5)
		}
	}
	for _, callers := range []int{1, 4 * Workers()} {
		b.Run(fmt.Sprint(callers), func(b *testing.B) {
			var all sync.WaitGroup
			for range callers {
				all.Go(func() {
					for range b.N / callers {
						_ = For(b.Context(), 2, piece)
					}
				})
			}
			all.Wait()
		})
	}
}

func TestManyShortLoopsAtOnceLoseNoWork(t *testing.T) {
	defer Pretend(5)()
	const callers, loops, pieces = 8, 200, 3
	var calls atomic.Int64
	err := For(t.Context(), callers, func(int, int) {
		for range loops {
			_ = For(t.Context(), pieces, func(int, int) { calls.Add(1) })
		}
	})
	if err != nil || calls.Load() != callers*loops*pieces {
		t.Fatalf("got %v after %d calls", err, calls.Load())
	}
}
