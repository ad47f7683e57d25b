package cli

import (
	"runtime"
	"runtime/debug"
	"sync"
)

var (
	// headroom is never touched, so it takes no memory. The collector counts it, and so leaves a small heap alone.
	headroom *[128 << 20]byte
	tuning   sync.Once
)

// collectClosely lets garbage grow to an eighth of the heap plus 16 MB, where Go allows as much as the heap, or 4 MB.
// A large heap here is numbers, which cost nothing to scan. The headroom would set off a collection, so it waits for
// the first, at 16 MB, which a short run never reaches.
func collectClosely() {
	debug.SetGCPercent(400)
	runtime.AddCleanup(new(*byte), tuning.Do, func() {
		headroom = new([128 << 20]byte)
		debug.SetGCPercent(12)
	})
}

// collectWithin suits a server, whose heap is mostly pointers and has a limit.
func collectWithin(bytes int64) (restore func()) {
	tuning.Do(func() {})
	headroom = nil
	percent, limit := debug.SetGCPercent(100), debug.SetMemoryLimit(bytes)
	return func() {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}
}
