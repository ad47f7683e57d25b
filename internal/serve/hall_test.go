package serve_test

import (
	"io"
	"math/rand/v2"
	"regexp"
	"runtime/pprof"
	"strconv"
	"testing"
	"time"

	"rhoscope/internal/serve"
)

const hallStudents = 200

// fullHall has the lecturer at a step of the quiz, with their screen on tape, and returns each student's keyboard.
func fullHall(b *testing.B, step string) (*room, *tape, []io.Writer) {
	file := writeFile(b, "quiz.toml", quiz)
	r, lecturer := newRoom(b, func(c *serve.Config) { c.Run = served(b, file) }), &tape{}
	watch(r.lecturer().start(hallCols, hallRows, "present tour quiz.toml --step "+step), lecturer)
	time.Sleep(time.Second)
	keyboards := make([]io.Writer, hallStudents)
	for i := range keyboards {
		l := r.student().start(hallCols, hallRows, "")
		watch(l, io.Discard)
		keyboards[i] = l.keys
	}
	time.Sleep(3 * time.Second)
	return r, lecturer, keyboards
}

var shownCount = regexp.MustCompile(`(\d+) of \d+ (answered|met)`)

// reportCounting says how long after the nth key the lecturer's count reached n.
func reportCounting(b *testing.B, r *room, lecturer *tape, sent []time.Time) {
	time.Sleep(5 * time.Second)
	r.stop()
	pprof.StopCPUProfile() // what follows is not the server's work
	delays := lecturer.delays(b, sent, func(screen string) int {
		if shown := shownCount.FindStringSubmatch(screen); shown != nil {
			return must(strconv.Atoi(shown[1]))(b)
		}
		return 0
	})
	reportPercentile(b, "p50-ms", delays, 50)
	reportPercentile(b, "p95-ms", delays, 95)
	reportPercentile(b, "worst-ms", delays, 100)
	b.ReportMetric(0, "ns/op")
}

// vote has everyone answer within a span of time.
func vote(b *testing.B, within time.Duration) {
	r, lecturer, keyboards := fullHall(b, "2")
	var sent []time.Time
	for _, keys := range keyboards {
		sent = append(sent, time.Now())
		_, _ = io.WriteString(keys, "\r")
		time.Sleep(within / hallStudents)
	}
	reportCounting(b, r, lecturer, sent)
}

// design has most of the class nudge α at a pace, which never meets the goal, while the others meet it one by one with a nudge of β.
func design(b *testing.B, pace time.Duration) {
	r, lecturer, keyboards := fullHall(b, "4")
	const timed = 50
	for _, keys := range keyboards[:timed] {
		_, _ = io.WriteString(keys, "l")
	}
	for _, keys := range keyboards[timed:] {
		_, _ = io.WriteString(keys, "k")
		go func() {
			time.Sleep(rand.N(pace))
			for pressed, offset, tick := 0, rand.IntN(10), time.Tick(pace); ; pressed++ {
				<-tick
				if _, err := io.WriteString(keys, []string{"\x1b[D", "\x1b[C"}[(pressed+offset)/10%2]); err != nil {
					return
				}
			}
		}()
	}
	time.Sleep(2 * time.Second)
	var sent []time.Time
	for _, keys := range keyboards[:timed] {
		sent = append(sent, time.Now())
		_, _ = io.WriteString(keys, "l")
		time.Sleep(150 * time.Millisecond)
	}
	reportCounting(b, r, lecturer, sent)
}

// BenchmarkHall times a vote or a move from a student's keyboard to the lecturer's screen.
func BenchmarkHall(b *testing.B) {
	b.Run("votes within 5s", func(b *testing.B) { vote(b, 5*time.Second) })
	b.Run("votes at once", func(b *testing.B) { vote(b, 0) })
	b.Run("a move a second each", func(b *testing.B) { design(b, time.Second) })
	b.Run("4 moves a second each", func(b *testing.B) { design(b, time.Second/4) })
	b.Run("every key held", func(b *testing.B) { design(b, time.Second/30) })
}
