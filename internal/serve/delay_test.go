package serve

import (
	"testing"
	"time"
)

func TestEveryAnswerWaitsWhileWrongCodesComeFast(t *testing.T) {
	d, start := &door{limits: DefaultLimits}, time.Now()
	for range 1000 {
		if d.delay(start, true) != 0 {
			t.Fatal("right codes slow the door")
		}
	}
	for i := range 100 {
		if slowed := d.delay(start, false) > 0; slowed != (i >= d.limits.Guesses) {
			t.Fatalf("wrong code %d: slowed is %v", i, slowed)
		}
	}
	if d.delay(start.Add(time.Second), true) != d.limits.GuessDelay {
		t.Error("a quick answer tells a guesser that the code is right")
	}
	if d.delay(start.Add(time.Minute), true) != 0 {
		t.Error("the door stays slow after the guessing has stopped")
	}
}
