//go:build linux

package endtoend

import (
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"

	"rhoscope/internal/termtest"
)

// timed is a 160×48 terminal that notes when output arrives.
type timed struct {
	b      *testing.B
	cmd    *exec.Cmd
	pty    *os.File
	chunks chan chunk
	screen *vt.Emulator
}

type chunk struct {
	at    time.Time
	bytes []byte
}

// startTimed runs a command on a terminal that answers no queries.
func startTimed(b *testing.B, cmd *exec.Cmd) *timed { return startAnswering(b, cmd, false) }

func startAnswering(b *testing.B, cmd *exec.Cmd, answers bool) *timed {
	t := &timed{b: b, cmd: cmd, chunks: make(chan chunk, 1<<12), screen: vt.NewEmulator(160, 48)}
	t.pty = termtest.Launch(b, 160, 48, cmd)
	b.Cleanup(func() { _ = t.screen.InputPipe().(io.Closer).Close() })
	replies := io.Discard
	if answers {
		replies = t.pty
	}
	go func() { _, _ = io.Copy(replies, t.screen) }()
	go func() {
		defer close(t.chunks)
		buffer := make([]byte, 1<<16)
		for {
			n, err := t.pty.Read(buffer)
			if err != nil {
				return
			}
			t.chunks <- chunk{time.Now(), slices.Clone(buffer[:n])}
		}
	}()
	return t
}

func (t *timed) send(keys string) time.Time {
	_, _ = t.pty.WriteString(keys)
	return time.Now()
}

// frame waits for the first frame whose screen passes a test, and returns when its last byte
// arrived and its size. A pause of a millisecond parts frames.
func (t *timed) frame(passes func(screen string) bool) (end time.Time, size int) {
	for wait, passed := time.Minute, false; ; {
		select {
		case c, open := <-t.chunks:
			if !open {
				t.b.Fatalf("the program ended:\n%s", t.screen.String())
			}
			_, _ = t.screen.Write(c.bytes)
			if c.at.Sub(end) > time.Millisecond {
				if passed {
					return end, size
				}
				size = 0
			}
			end, size = c.at, size+len(c.bytes)
			passed = passed || passes(t.screen.String())
			if passed {
				wait = 5 * time.Millisecond
			}
		case <-time.After(wait):
			if !passed {
				t.b.Fatalf("no such frame:\n%s", t.screen.String())
			}
			return end, size
		}
	}
}

// pause lets some time pass, takes in what arrived meanwhile and returns its size.
func (t *timed) pause(d time.Duration) (size int) {
	for time.Sleep(d); len(t.chunks) > 0; {
		n, _ := t.screen.Write((<-t.chunks).bytes)
		size += n
	}
	return size
}

func shows(text string) func(string) bool {
	return func(screen string) bool { return strings.Contains(screen, text) }
}

// finish waits for the end of a process and returns its processor time and its peak memory in MB.
func finish(cmd *exec.Cmd) (time.Duration, float64) {
	_ = cmd.Wait()
	usage := cmd.ProcessState.SysUsage().(*syscall.Rusage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), float64(usage.Maxrss) / 1024
}

// samples are repeated measurements.
type samples []float64

func (s *samples) addTime(d time.Duration) { *s = append(*s, d.Seconds()*1e3) }

func (s samples) report(b *testing.B, share float64, unit string) {
	slices.Sort(s)
	b.ReportMetric(s[int(share*float64(len(s)-1))], unit)
	b.ReportMetric(0, "ns/op")
}
