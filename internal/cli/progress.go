package cli

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"

	"rhoscope/model/task"
)

// meter shows the progress of long work on standard error, if that is a terminal.
type meter struct {
	env   *Env
	mu    sync.Mutex
	next  time.Time
	shown bool
}

func (env *Env) newMeter() *meter {
	return &meter{env: env, next: time.Now().Add(400 * time.Millisecond)}
}

// work returns a Work that reports to a meter. Clear the meter before printing.
func (env *Env) work(ctx context.Context) (*task.Work, *meter) {
	m := env.newMeter()
	return env.Tasks.Work(ctx, m.show), m
}

// show may be called very often, and from any goroutine.
func (m *meter) show(p task.Progress) {
	if !m.env.Progress || m.env.dumb() {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if now := time.Now(); now.After(m.next) {
		m.next, m.shown = now.Add(100*time.Millisecond), true
		fmt.Fprintf(m.env.Stderr, "\r%s %.0f%%%s", p.Label, 100*p.Done, ansi.EraseLineRight)
	}
}

func (m *meter) clear() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.shown {
		m.shown = false
		fmt.Fprint(m.env.Stderr, "\r"+ansi.EraseLineRight)
	}
}
