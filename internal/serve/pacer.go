package serve

import (
	"context"
	"io"
	"runtime"
	"sync/atomic"
	"time"
)

// redraws holds a token for each explorer that is drawing a frame which no key of its own asked
// for. Were a whole hall to draw at once, the lecturer's next key would queue behind it. Half of a
// token's time goes in waiting for the renderer's tick, so it takes several to keep a core busy.
var redraws = make(chan struct{}, 5*runtime.NumCPU())

// redrawPatience is how long a token is held by an explorer that sends nothing, or is stalled.
const redrawPatience = 20 * time.Millisecond

// pacer is an explorer's output. It gives the token back when the frame goes out.
type pacer struct {
	io.Writer
	holding atomic.Bool
	timeout *time.Timer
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

func (p *pacer) release() {
	if p.holding.Swap(false) {
		<-redraws
	}
}

func (p *pacer) Write(frame []byte) (int, error) {
	p.release()
	return p.Writer.Write(frame)
}
