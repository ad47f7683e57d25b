package serve

import (
	"context"
	"io"
	"runtime"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"

	"rhoscope/tui"
)

// pool holds a token for each explorer that is drawing a frame of some kind. Were a whole hall to draw at once,
// the lecturer would queue behind it. Half of a token's time goes in waiting for the renderer's tick, so it
// takes several to keep a core busy.
type pool struct {
	tokens   chan struct{}
	patience time.Duration // how long one is held by an explorer that sends nothing, or is stalled
}

var (
	// redraws are for frames that no key of the explorer's own asked for.
	redraws = &pool{make(chan struct{}, 5*runtime.NumCPU()), 20 * time.Millisecond}
	// moves are for students' moves on a goal. They nearly always make a frame, and must not wait while a core is free.
	moves = &pool{make(chan struct{}, 12*runtime.NumCPU()), 200 * time.Millisecond}
)

// pacer is an explorer's output. It gives the token back when the frame goes out, and meters it.
type pacer struct {
	io.Writer
	allowance allowance
	holding   atomic.Pointer[pool] // where its token came from, or nil
	timeout   *time.Timer
}

// await takes a token. It is for the explorer's own goroutine.
func (p *pacer) await(ctx context.Context, from *pool) {
	if p.holding.Load() != nil {
		return
	}
	if p.timeout != nil {
		p.timeout.Stop()
	}
	select {
	case from.tokens <- struct{}{}:
		p.holding.Store(from)
		p.timeout = time.AfterFunc(from.patience, p.release)
	case <-ctx.Done():
	}
}

// holdBack is how long a message must wait, so that animations keep to the allowance.
func (p *pacer) holdBack(seat *seat, msg tea.Msg) time.Duration {
	switch msg.(type) {
	case tea.KeyPressMsg, tea.MouseMsg, tea.PasteMsg, tea.WindowSizeMsg:
		p.allowance.waive()
	}
	if !tui.Unprompted(msg) {
		return 0
	}
	if tui.FromClass(msg) && seat.followsByHand() {
		p.allowance.waive()
		return 0
	}
	return p.allowance.wait(time.Now())
}

// contends reports whether a message is a student's move on the lecture's goal. A whole hall makes those at once, so they take tokens too.
func (s *seat) contends(msg tea.Msg) bool {
	switch msg.(type) {
	case tea.KeyPressMsg, tea.MouseMotionMsg:
		s.mu.Lock()
		defer s.mu.Unlock()
		step := s.lecture.Step()
		return s.live && step != nil && step.Goal != nil
	}
	return false
}

func (p *pacer) release() {
	if from := p.holding.Swap(nil); from != nil {
		<-from.tokens
	}
}

func (p *pacer) Write(frame []byte) (int, error) {
	p.release()
	p.allowance.spend(len(frame), time.Now())
	return p.Writer.Write(frame)
}
