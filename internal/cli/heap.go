package cli

import (
	"runtime/debug"
	"sync/atomic"
)

// headroom is never touched, so it takes no memory. The collector counts it, and so leaves a small heap alone.
var headroom atomic.Pointer[[64 << 20]byte]

// collectClosely lets garbage grow to a quarter of the heap plus 16 MB, where Go allows as much as the heap, or 4 MB.
// A large heap here is numbers, which cost nothing to scan.
func collectClosely() {
	headroom.Store(new([64 << 20]byte))
	debug.SetGCPercent(25)
}

// collectWithin suits a server, whose heap is mostly pointers and has a limit.
func collectWithin(bytes int64) (restore func()) {
	headroom.Store(nil)
	percent, limit := debug.SetGCPercent(100), debug.SetMemoryLimit(bytes)
	return func() {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}
}
