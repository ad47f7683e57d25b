package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// lingerFor is how long a goroutine stays awake for more work. Waking a core takes tens of
// microseconds, as long as a whole piece of an iteration's work.
// The turns are counted too, since Windows' clock can stand still for 15 ms.
const lingerFor, mostTurns = 60 * time.Microsecond, 10_000

var (
	lingering atomic.Int32 // those that no job has been promised to
	jobs      = make(chan func(), 1024)
)

// start runs a job in a lingering goroutine, or else in a new one.
func start(job func()) {
	if claimLingerer() {
		jobs <- job
		return
	}
	go func() {
		for ; job != nil; job = nextJob() {
			job()
		}
	}()
}

// nextJob lingers, and returns nil if no job comes.
func nextJob() func() {
	lingering.Add(1)
	since := time.Now()
	runtime.Gosched() // if others want this core, the time goes to them
	for turn := 0; turn < mostTurns && time.Since(since) < lingerFor; turn++ {
		select {
		case job := <-jobs:
			return job
		default:
		}
	}
	if claimLingerer() {
		return nil
	}
	return <-jobs // one has been promised
}

func claimLingerer() bool {
	for count := lingering.Load(); count > 0; count = lingering.Load() {
		if lingering.CompareAndSwap(count, count-1) {
			return true
		}
	}
	return false
}

// lockAwake takes a lock, and sleeps for it only after lingering.
func lockAwake(lock *sync.RWMutex) {
	since := time.Now()
	for turn := 0; turn < mostTurns && time.Since(since) < lingerFor; turn++ {
		if lock.TryLock() {
			return
		}
	}
	lock.Lock()
}
