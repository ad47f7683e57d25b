// Package parallel spreads independent pieces of work over the processor's cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

var workers = min(runtime.NumCPU(), runtime.GOMAXPROCS(0))

// Workers is the number of goroutines that For uses at most. Callers size their scratch space by it,
// so it stays as it was at the start, whatever becomes of GOMAXPROCS.
func Workers() int { return workers }

// Pretend sets Workers until restore is called. It is for a test that runs alone.
func Pretend(cores int) (restore func()) {
	before := workers
	workers = cores
	return func() { workers = before }
}

var underWay atomic.Int32 // calls of For

// Spare reports whether other cores are likely to be idle, so that even brief work gains by being shared.
func Spare() bool { return workers > 1 && underWay.Load() == 0 }

// For calls do(worker, i) for each i in [0, n). Calls with the same worker, which is below
// Workers, never overlap, so they may share scratch space. Once ctx is done no further call
// starts and For returns its error. A panic in do is raised again in the caller.
func For(ctx context.Context, n int, do func(worker, i int)) error {
	if n == 1 {
		if Checkpoint(ctx) == nil {
			do(0, 0)
		}
		return ctx.Err()
	}
	underWay.Add(1)
	defer underWay.Add(-1)
	var (
		next    atomic.Int64
		open    sync.RWMutex // the others hold it while they work, and the caller closes it for good
		failure atomic.Pointer[func()]
	)
	work := func(worker int) {
		defer func() {
			if cause := recover(); cause != nil {
				raise := func() { panic(cause) }
				failure.Store(&raise)
			}
		}()
		for i := next.Add(1) - 1; i < int64(n) && Checkpoint(ctx) == nil && failure.Load() == nil; i = next.Add(1) - 1 {
			do(worker, int(i))
		}
	}
	for worker := 1; worker < min(n, Workers()); worker++ {
		start(func() {
			if open.TryRLock() { // on a busy processor the caller may have done everything by now
				defer open.RUnlock()
				work(worker)
			}
		})
	}
	work(0)
	lockAwake(&open)
	if raise := failure.Load(); raise != nil {
		(*raise)()
	}
	return ctx.Err()
}
