//go:build linux

package endtoend

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"
)

// scenarios has each lab as it opens and at ten times that size or more, with the keys that choose
// the knob to nudge and leave it room to rise.
var scenarios = []struct{ lab, large, choose string }{
	{"momentum", "--kappa 1e12 --n 1e6", ""},
	{"tradeoff", "--kappa 3e5 --n 2e5 --spectrum uniform", ""},
	{"simulate", "--n 70 --runs 300", "jj"},
	{"flow", "--kappa 1e12 --n 1e6", "j"},
	{"network", "--d 3 --side 200", "jj"},
	{"certify", "--kappa 1e9 --n 200", ""},
	{"primal-dual", "--side 70", ""},
	{"lqr", "--masses 100 --iterations 20", "khhhhhhh"},
	{"lqg", "--masses 100 --iterations 20", "hhhhhhh"},
}

func eachScenario(b *testing.B, run func(b *testing.B, args []string, choose string)) {
	for _, s := range scenarios {
		b.Run(s.lab, func(b *testing.B) { run(b, []string{s.lab}, s.choose) })
		b.Run(s.lab+"-large", func(b *testing.B) { run(b, strings.Fields(s.lab+" "+s.large), s.choose) })
	}
}

var chosenKnob = regexp.MustCompile(`│▸[^│]*│`)

// nudge presses → and ← seven times each by turns, and times the frame that shows each new value.
func nudge(b *testing.B, t *timed, choose string) {
	t.frame(shows("quit"))
	t.send(choose)
	t.pause(time.Second)
	var times, sizes, slowly, later samples
	for i := 0; b.Loop(); i++ {
		before := chosenKnob.FindString(t.screen.String())
		start := t.send([]string{"\x1b[C", "\x1b[D"}[i/7%2])
		end, size := t.frame(func(screen string) bool {
			return chosenKnob.FindString(screen) != before
		})
		times.addTime(end.Sub(start))
		sizes = append(sizes, float64(size))
		slowly.addTime(end.Sub(start) + time.Duration(size)*4*time.Microsecond) // at 2 Mbit/s
		more := t.pause(time.Duration(60_000+i*1370%8333) * time.Microsecond)   // out of step with the renderer's ticks
		later = append(later, float64(more))
	}
	t.send("q")
	times.report(b, 0.5, "median-ms")
	times.report(b, 0.95, "p95-ms")
	sizes.report(b, 0.5, "median-B")
	later.report(b, 0.5, "later-B")
	slowly.report(b, 0.5, "link-ms")
}

func BenchmarkKeys(b *testing.B) {
	eachScenario(b, func(b *testing.B, args []string, choose string) {
		t := startTimed(b, command(b, args...))
		nudge(b, t, choose)
		_, memory := finish(t.cmd)
		b.ReportMetric(memory, "peak-MB")
	})
}

// BenchmarkKeysWithTints is on a terminal that has every colour and reports its background.
func BenchmarkKeysWithTints(b *testing.B) {
	eachScenario(b, func(b *testing.B, args []string, choose string) {
		cmd := command(b, args...)
		cmd.Env = append(cmd.Env, "COLORTERM=truecolor")
		t := startAnswering(b, cmd, true)
		nudge(b, t, choose)
	})
}

func BenchmarkKeysOverSSH(b *testing.B) {
	eachScenario(b, func(b *testing.B, args []string, choose string) {
		server := startTimed(b, command(b, "serve", "--listen", "127.0.0.1:0", "--host-key", "host", "--open"))
		server.frame(shows("Only this machine"))
		line := regexp.MustCompile(connectLine).FindString(server.screen.String())
		nudge(b, startTimed(b, openSSH(line, args...)), choose)
		_ = server.cmd.Process.Signal(os.Interrupt)
		_, memory := finish(server.cmd)
		b.ReportMetric(memory, "peak-MB")
	})
}

func BenchmarkEval(b *testing.B) {
	eachScenario(b, func(b *testing.B, args []string, _ string) {
		var times, memory samples
		for b.Loop() {
			cmd, start := command(b, append([]string{"eval"}, args...)...), time.Now()
			if err := cmd.Start(); err != nil {
				b.Fatal(err)
			}
			_, peak := finish(cmd)
			times.addTime(time.Since(start))
			if !cmd.ProcessState.Success() {
				b.Fatal(cmd.ProcessState)
			}
			memory = append(memory, peak)
		}
		times.report(b, 0.5, "median-ms")
		memory.report(b, 1, "peak-MB")
	})
}

func BenchmarkFirstFrame(b *testing.B) {
	var times samples
	for b.Loop() {
		start := time.Now()
		t := startTimed(b, command(b))
		end, _ := t.frame(shows("quit"))
		times.addTime(end.Sub(start))
		t.send("q")
		finish(t.cmd)
	}
	times.report(b, 0.5, "median-ms")
}

// BenchmarkHeldKey repeats a key sixty times a second on a heavy scenario, and times the key after the last.
func BenchmarkHeldKey(b *testing.B) {
	t := startTimed(b, command(b, "--kappa", "1e12", "--n", "1e6"))
	t.frame(shows("quit"))
	var times samples
	for b.Loop() {
		for range 60 {
			t.send("\x1b[C")
			t.pause(time.Second / 60)
		}
		start := t.send("?")
		end, _ := t.frame(shows("scroll"))
		times.addTime(end.Sub(start))
		t.send("?" + strings.Repeat("H", 6))
		t.pause(time.Second / 10)
	}
	times.report(b, 0.5, "median-ms")
}

// BenchmarkIdle is the processor time of a run that waits eleven seconds, less that of one that waits one.
func BenchmarkIdle(b *testing.B) {
	used := func(wait time.Duration) time.Duration {
		t := startTimed(b, command(b))
		t.frame(shows("quit"))
		t.pause(wait)
		t.send("q")
		cpu, _ := finish(t.cmd)
		return cpu
	}
	var perSecond samples
	for b.Loop() {
		perSecond.addTime((used(11*time.Second) - used(time.Second)) / 10)
	}
	perSecond.report(b, 0.5, "cpu-ms/s")
}
