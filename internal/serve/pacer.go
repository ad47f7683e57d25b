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

// redraws holds a token for each explorer that is drawing a frame which no key of its own asked
// for. Were a whole hall to draw at once, the lecturer's next key would queue behind it. Half of a
// token's time goes in waiting for the renderer's tick, so it takes several to keep a core busy.
var redraws = make(chan struct{}, 5*runtime.NumCPU())

// redrawPatience is how long a token is held by an explorer that sends nothing, or is stalled.
const redrawPatience = 20 * time.Millisecond

// pacer is an explorer's output. It gives the token back when the frame goes out, and meters it.
type pacer struct {
	io.Writer
	allowance allowance
	holding   atomic.Bool
	timeout   *time.Timer
}

// await takes a token. It is for the explorer's own goroutine.
func (p *pacer) await(ctx context.Context) {
	if p.holding.Load() {
		return
	}
	if p.timeout != nil {
		p.timeout.Stop()
	}
	select {
	case redraws <- struct{}{}:
		p.holding.Store(true)
		p.timeout = time.AfterFunc(redrawPatience, p.release)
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
	if p.holding.Swap(false) {
		<-redraws
	}
}

func (p *pacer) Write(frame []byte) (int, error) {
	p.release()
	p.allowance.spend(len(frame), time.Now())
	return p.Writer.Write(frame)
}
