//go:build linux

package endtoend

import (
	"regexp"
	"testing"
	"time"
)

// BenchmarkVerdict times a key on β until the new verdict and bound are on screen. The method is custom,
// so that each key also starts the curves along κ afresh, and no β comes twice.
func BenchmarkVerdict(b *testing.B) {
	verdict := regexp.MustCompile(`It converges on every function of the class, with at most \S+`)
	var times samples
	for b.Loop() {
		t := startTimed(b, command(b, "certify", "--alpha", "1.5", "--beta", "0.3", "--gamma", "0"))
		t.frame(verdict.MatchString)
		t.send("kk")
		for range 7 {
			t.pause(300 * time.Millisecond)
			before := verdict.FindString(t.screen.String())
			start := t.send("\x1b[C")
			end, _ := t.frame(func(screen string) bool {
				now := verdict.FindString(screen)
				return now != "" && now != before
			})
			times.addTime(end.Sub(start))
		}
		t.send("q")
		finish(t.cmd)
	}
	times.report(b, 0.5, "median-ms")
	times.report(b, 0.95, "p95-ms")
}
