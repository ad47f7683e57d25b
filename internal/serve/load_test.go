package serve_test

import (
	"io"
	"log/slog"
	"net"
	"regexp"
	"runtime"
	"runtime/pprof"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"

	"rhoscope/internal/serve"
	"rhoscope/model"
	"rhoscope/model/labs"
)

// The load benchmarks run the server and all its clients in one process, so every figure includes
// the clients' share. Run each once: go test ./internal/serve -run NONE -bench . -benchtime 1x

const hallCols, hallRows = 120, 36

// BenchmarkFullRoom reports all that the process has taken from the system, with 200 clients on scenarios of their own.
// It comes first, since that figure never falls.
func BenchmarkFullRoom(b *testing.B) {
	r := newRoom(b)
	for i := range 200 {
		l := r.student().start(hallCols, hallRows, "--kappa "+strconv.Itoa(10+i))
		watch(l, io.Discard)
		_, _ = io.WriteString(l.keys, "lllpllmnl")
	}
	time.Sleep(5 * time.Second)
	stats := memory()
	b.ReportMetric(float64(stats.Sys)/1e6, "peak-MB")
	b.ReportMetric(float64(stats.HeapAlloc)/1e6, "live-MB")
	b.ReportMetric(0, "ns/op")
}

// tape is a client's output with its times of arrival. It is played on an emulator only afterwards,
// since a hundred emulators would take the processor from the server.
type tape struct {
	sync.Mutex
	times  []time.Time
	chunks [][]byte
}

func (t *tape) Write(p []byte) (int, error) {
	t.Lock()
	defer t.Unlock()
	t.times, t.chunks = append(t.times, time.Now()), append(t.chunks, slices.Clone(p))
	return len(p), nil
}

// watch answers the query for the background as a terminal would, and sends the output to a writer.
func watch(l line, to io.Writer) {
	_, _ = io.WriteString(l.keys, "\x1b]11;rgb:1616/1616/1e1e\a")
	go func() { _, _ = io.Copy(to, l.output) }()
}

var shownAlpha = regexp.MustCompile(`▸α +(\S+)`)

// delays returns how long each key took to show, given how many of them a screen has shown.
func (t *tape) delays(b *testing.B, sent []time.Time, shown func(screen string) int) (delays []time.Duration) {
	t.Lock()
	defer t.Unlock()
	emulator := vt.NewEmulator(hallCols, hallRows)
	defer emulator.InputPipe().(io.Closer).Close()
	go func() { _, _ = io.Copy(io.Discard, emulator) }()
	for i, chunk := range t.chunks {
		_, _ = emulator.Write(chunk)
		for reached := shown(emulator.String()); len(delays) < reached; {
			delays = append(delays, t.times[i].Sub(sent[len(delays)]))
		}
	}
	if len(delays) < len(sent) {
		b.Fatalf("a screen showed %d keys of %d:\n%s", len(delays), len(sent), emulator.String())
	}
	return delays
}

func reportPercentile(b *testing.B, name string, delays []time.Duration, percent int) {
	slices.Sort(delays)
	b.ReportMetric(delays[(len(delays)-1)*percent/100].Seconds()*1000, name)
}

// heaviest is the most work that each lab takes on.
var heaviest = []string{
	"simulate --steps 1e6 --runs 1000 --n 1000", "lqr --masses 200", "lqg --masses 200", "lqr --masses 200 --algorithm random-search",
}

// lecture presses a key at intervals before 100 followers, while some others run these command lines.
func lecture(b *testing.B, keys int, interval time.Duration, others []string) {
	const followers = 100
	r := newRoom(b)
	presenter, own := r.lecturer().start(hallCols, hallRows, "present"), &tape{}
	watch(presenter, own)
	_, _ = io.WriteString(presenter.keys, "k")
	tapes := make([]*tape, followers)
	for i := range tapes {
		tapes[i] = &tape{}
		watch(r.student().start(hallCols, hallRows, ""), tapes[i])
	}
	for i, command := range others {
		watch(r.student().start(hallCols, hallRows, command+" --seed "+strconv.Itoa(i+1)), io.Discard)
	}
	time.Sleep(2 * time.Second)
	if strings.Contains(r.log.String(), "msg=left") {
		b.Fatal("a client has left:\n", r.log)
	}

	var values []string
	var sent []time.Time
	for st := model.Open(labs.All[0].Default()); len(sent) < keys; time.Sleep(interval) {
		st = must(st.Nudge("alpha", -1))(b)
		values, sent = append(values, st.Scenario.Shown("alpha")), append(sent, time.Now())
		_, _ = io.WriteString(presenter.keys, "h")
	}
	time.Sleep(2 * time.Second)
	r.stop()
	pprof.StopCPUProfile() // what follows is not the server's work

	shown := func(screen string) int { // a screen that skips to a later key has shown the earlier ones too
		if alpha := shownAlpha.FindStringSubmatch(screen); alpha != nil {
			return slices.Index(values, alpha[1]) + 1
		}
		return 0
	}
	var delays []time.Duration
	for _, t := range tapes {
		delays = append(delays, t.delays(b, sent, shown)...)
	}
	reportPercentile(b, "followers-p50-ms", delays, 50)
	reportPercentile(b, "followers-p95-ms", delays, 95)
	reportPercentile(b, "presenter-p95-ms", own.delays(b, sent, shown), 95)
	b.ReportMetric(0, "ns/op")
}

func BenchmarkLecture(b *testing.B) {
	b.Run("single keys", func(b *testing.B) { lecture(b, 20, 500*time.Millisecond, nil) })
	b.Run("held key", func(b *testing.B) { lecture(b, 100, time.Second/30, nil) })
	b.Run("1 heavy client", func(b *testing.B) { lecture(b, 20, 500*time.Millisecond, heaviest[:1]) })
	b.Run("20 heavy clients", func(b *testing.B) { lecture(b, 20, 500*time.Millisecond, slices.Repeat(heaviest, 5)) })
}

func memory() (stats runtime.MemStats) {
	runtime.GC()
	runtime.GC() // empties the pools
	runtime.ReadMemStats(&stats)
	return stats
}

// churn connects clients and drops them at each stage in turn, and waits until the goroutines are as few as before.
// The room must be empty: an open explorer's goroutines come and go.
func churn(r *room, clients int) {
	before := runtime.NumGoroutine()
	for i := range clients {
		if i%5 == 0 {
			_ = must(net.Dial("tcp", r.Addr().String()))(r.t).Close()
			continue
		}
		v := must(dial(r.t, r.Addr().String(), typing(r.JoinCode())))(r.t)
		switch i % 5 {
		case 2:
			v.start(hallCols, hallRows, "")
		case 3:
			_, _ = v.start(hallCols, hallRows, "").output.Read(make([]byte, 1))
		case 4:
			_, _ = v.start(hallCols, hallRows, endlessSweep).output.Read(make([]byte, 1))
		}
		v.drop()
	}
	eventually(r.t, "the goroutines to end", func() bool { return runtime.NumGoroutine() <= before })
}

func BenchmarkDrops(b *testing.B) {
	r := newRoom(b, func(c *serve.Config) { c.Log = slog.New(slog.DiscardHandler) })
	churn(r, 20) // fills the caches
	goroutines, before := runtime.NumGoroutine(), memory()
	churn(r, 1000)
	b.ReportMetric(float64(runtime.NumGoroutine()-goroutines), "more-goroutines")
	b.ReportMetric((float64(memory().HeapAlloc)-float64(before.HeapAlloc))/1e6, "more-MB")
	b.ReportMetric(0, "ns/op")
}

const endlessSweep = "sweep momentum --over kappa=2:1e6:100000000"
