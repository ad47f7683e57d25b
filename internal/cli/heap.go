package cli

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

var collector struct {
	sync.Mutex
	limited bool // by collectWithin
}

// collectClosely lets garbage grow to an eighth of the heap plus 16 MB, where Go allows as much as the heap, or 4 MB.
// A large heap here is numbers, which cost nothing to scan. It calls itself again after each collection.
func collectClosely() {
	const spare, least = 16 << 20, 4 << 20 // Go takes a smaller heap as one of 4 MB
	collector.Lock()
	defer collector.Unlock()
	if collector.limited {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(12 + int(100*spare/max(live[0].Value.Uint64(), least)))
	runtime.AddCleanup(new(*byte), func(struct{}) { collectClosely() }, struct{}{})
}

// collectWithin suits a server, whose heap is mostly pointers and has a limit.
func collectWithin(bytes int64) (restore func()) {
	collector.Lock()
	defer collector.Unlock()
	collector.limited = true
	percent, limit := debug.SetGCPercent(100), debug.SetMemoryLimit(bytes)
	return func() {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}
}
