package serve

import (
	"testing"
	"time"
)

func TestFramesOfAnySizeKeepToTheAllowance(t *testing.T) {
	const seconds = 60
	for _, frame := range []int{100, 1500, 8000, 200_000} {
		var a allowance
		start, sent := time.Now(), 0
		for now := start; now.Sub(start) < seconds*time.Second; {
			if wait := a.wait(now); wait > 0 {
				now = now.Add(wait)
				continue
			}
			a.spend(frame, now)
			sent += frame
			now = now.Add(time.Second / 30)
		}
		if rate := sent / seconds; rate > 40_000 || rate < min(30*frame, 35_000) {
			t.Errorf("frames of %d bytes make %d a second", frame, rate)
		}
	}
}

func TestAKeyNeitherWaitsNorPays(t *testing.T) {
	var a allowance
	now := time.Now()
	a.wait(now)
	a.spend(1e6, now)
	a.waive()
	a.spend(1e6, now)
	if wait := a.wait(now); wait != 0 {
		t.Errorf("what the key led to waits %v", wait)
	}
}
