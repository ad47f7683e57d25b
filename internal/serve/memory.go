package serve

import (
	"runtime"
	"runtime/metrics"

	"rhoscope/model/task"
)

// Scheduler returns one for the clients' work. It gets three fifths of the memory, since their
// screens and the collector need the rest.
func (l Limits) Scheduler() *task.Scheduler { return task.Shared(l.Memory * 600_000) }

// shortOfMemory reports whether what is in use leaves the collector less than a fifth of the limit.
// Newcomers are then refused, and windows drawn in part.
func (s *Server) shortOfMemory() bool {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	if live[0].Value.Uint64() <= uint64(s.Limits.Memory)*800_000 {
		return false
	}
	if s.collecting.CompareAndSwap(false, true) { // only a collection shows that there is room again
		go func() {
			defer s.collecting.Store(false)
			runtime.GC()
		}()
	}
	return true
}
