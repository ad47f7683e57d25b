//go:build unix

package endtoend

import (
	"bytes"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"rhoscope/internal/termtest"
	"rhoscope/model/labs"
)

// silent is a 160×48 terminal that answers no queries, and notes when output arrives.
type silent struct {
	cmd    *exec.Cmd
	pty    *os.File
	chunks chan chunk
}

type chunk struct {
	at    time.Time
	bytes []byte
}

func startSilent(b *testing.B, args ...string) *silent {
	s := &silent{cmd: command(b, args...), chunks: make(chan chunk, 1<<12)}
	s.pty = termtest.Launch(b, 160, 48, s.cmd)
	go func() {
		defer close(s.chunks)
		for {
			buffer := make([]byte, 1<<16)
			n, err := s.pty.Read(buffer)
			if err != nil {
				return
			}
			s.chunks <- chunk{time.Now(), buffer[:n]}
		}
	}()
	return s
}

// firstFrame returns when the last line of the first frame arrived.
func (s *silent) firstFrame(b *testing.B) time.Time {
	var all []byte
	for c := range s.chunks {
		if all = append(all, c.bytes...); bytes.Contains(all, []byte("quit")) {
			return c.at
		}
	}
	b.Fatalf("no first frame: %q", all)
	return time.Time{}
}

// burst collects output until it pauses for a gap, and returns when it ended and its size.
func (s *silent) burst(first, gap time.Duration) (end time.Time, size int) {
	for wait := first; ; wait = gap {
		select {
		case c, open := <-s.chunks:
			if !open {
				return end, size
			}
			end, size = c.at, size+len(c.bytes)
		case <-time.After(wait):
			return end, size
		}
	}
}

// quit ends the program and returns what it used.
func (s *silent) quit() *syscall.Rusage {
	_, _ = s.pty.WriteString("q")
	_ = s.cmd.Wait()
	return s.cmd.ProcessState.SysUsage().(*syscall.Rusage)
}

func quantile(values []float64, share float64) float64 {
	slices.Sort(values)
	return values[int(share*float64(len(values)-1))]
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1e3 }

func BenchmarkFirstFrame(b *testing.B) {
	var times []float64
	for b.Loop() {
		start := time.Now()
		s := startSilent(b)
		times = append(times, milliseconds(s.firstFrame(b).Sub(start)))
		s.quit()
	}
	b.ReportMetric(quantile(times, 0.5), "median-ms")
	b.ReportMetric(0, "ns/op")
}

// nudge presses → and ← seven times each by turns, and times each key's first redraw.
func nudge(b *testing.B, args ...string) {
	s := startSilent(b, args...)
	s.firstFrame(b)
	if lab := labs.Named(args[0]); lab.Autoplay {
		s.burst(time.Second, time.Second)
	}
	var times, sizes []float64
	for i := 0; b.Loop(); i++ {
		// An uneven pause keeps the keys out of step with the renderer's ticks.
		s.burst(time.Duration(60_000+i*1370%8333)*time.Microsecond, 20*time.Millisecond)
		start := time.Now()
		_, _ = s.pty.WriteString([]string{"\x1b[C", "\x1b[D"}[i/7%2])
		if end, size := s.burst(5*time.Second, 2*time.Millisecond); size > 0 {
			times, sizes = append(times, milliseconds(end.Sub(start))), append(sizes, float64(size))
		}
	}
	b.ReportMetric(quantile(times, 0.5), "median-ms")
	b.ReportMetric(quantile(times, 0.95), "p95-ms")
	b.ReportMetric(quantile(sizes, 0.5), "median-B")
	b.ReportMetric(float64(s.quit().Maxrss)/1024, "peak-MB")
	b.ReportMetric(0, "ns/op")
}

func BenchmarkNudge(b *testing.B) {
	for _, lab := range labs.All {
		b.Run(lab.Name, func(b *testing.B) { nudge(b, lab.Name) })
	}
}

func BenchmarkNudgeLarge(b *testing.B) {
	for _, line := range []string{
		"momentum --kappa 1e12 --n 1e6 --method nesterov-standard",
		"tradeoff --kappa 3e5 --n 2e5",
		"simulate --n 200 --runs 2000",
		"flow --kappa 1e12 --n 1e6",
		"network --d 3 --side 200",
		"certify --kappa 1e9",
		"primal-dual --graph ring --nodes 1e6",
		"lqr --masses 100",
		"lqg --masses 100",
	} {
		args := strings.Fields(line)
		b.Run(args[0], func(b *testing.B) { nudge(b, args...) })
	}
}

// BenchmarkHeldKey repeats a key sixty times a second on a heavy scenario, and times the redraw after the last.
func BenchmarkHeldKey(b *testing.B) {
	s := startSilent(b, "--kappa", "1e12", "--n", "1e6")
	s.firstFrame(b)
	var times []float64
	for b.Loop() {
		for range 60 {
			_, _ = s.pty.WriteString("\x1b[C")
			time.Sleep(time.Second / 60)
		}
		_, _ = s.pty.WriteString("r?")
		start, seen := time.Now(), []byte{}
		for !bytes.Contains(seen, []byte("scroll")) {
			seen = append(seen, (<-s.chunks).bytes...)
		}
		times = append(times, milliseconds(time.Since(start)))
		_, _ = s.pty.WriteString("?")
	}
	b.ReportMetric(quantile(times, 0.5), "median-ms")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkIdle is the processor time of a run that waits eleven seconds, less that of one that waits one.
func BenchmarkIdle(b *testing.B) {
	used := func(wait time.Duration) time.Duration {
		s := startSilent(b)
		s.firstFrame(b)
		time.Sleep(wait)
		usage := s.quit()
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	var extra time.Duration
	for b.Loop() {
		extra += used(11*time.Second) - used(time.Second)
	}
	b.ReportMetric(milliseconds(extra)/float64(b.N)/10, "cpu-ms/s")
	b.ReportMetric(0, "ns/op")
}
