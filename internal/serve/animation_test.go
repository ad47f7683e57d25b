package serve_test

import (
	"testing"
	"time"
)

// BenchmarkAnimation measures what a run costs a client in a large window, over its first three seconds.
func BenchmarkAnimation(b *testing.B) {
	for _, command := range []string{"momentum --figure valley", "flow --figure ball", "network --figure averaging", "lqr --figure motion", "lqg --figure motion", "simulate"} {
		b.Run(command, func(b *testing.B) {
			s := newRoom(b).student().open(160, 48, command+" --zoom", "COLORTERM=truecolor")
			s.WaitFor("q quit")
			for b.Loop() {
				s.Press("S")
				s.WaitFor("playing")
				before, began := len(s.Output()), time.Now()
				time.Sleep(3 * time.Second)
				b.ReportMetric(float64(len(s.Output())-before)/1000/time.Since(began).Seconds(), "KB/s")
			}
		})
	}
}
