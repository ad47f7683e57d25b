package serve

import (
	"sync"
	"time"
)

// What moves by itself may send a client so many bytes a second, and run so far ahead of that. With
// SSH's own bytes, that stays under 40 KB a second.
const (
	animationRate  = 36_000
	animationAhead = 100 * time.Millisecond
)

// allowance meters the bytes of the frames that no key asked for.
type allowance struct {
	mu       sync.Mutex
	metering bool
	paidBy   time.Time // when the frames so far will have been paid for
}

// wait is how long the next such frame has to wait. If that is no time, its bytes are metered.
func (a *allowance) wait(now time.Time) time.Duration {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.metering = true
	return max(0, a.paidBy.Sub(now.Add(animationAhead)))
}

// waive frees the answer to a key, or to a move of the lecturer's, from the meter.
func (a *allowance) waive() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.metering, a.paidBy = false, time.Time{}
}

func (a *allowance) spend(bytes int, now time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.metering {
		return
	}
	if a.paidBy.Before(now) {
		a.paidBy = now
	}
	a.paidBy = a.paidBy.Add(time.Duration(bytes) * time.Second / animationRate)
}
