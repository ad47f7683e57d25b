package serve

import (
	"context"
	"io"
	"runtime"
	"time"
)

// redraws holds a token for each follower that is catching up. Were all woken at once, the
// lecturer's next key would queue behind the whole hall. Half of a token's time goes in waiting
// for the renderer's tick, so it takes several to keep a core busy.
var redraws = make(chan struct{}, 5*runtime.NumCPU())

// redrawPatience is how long a follower may hold a token without sending anything.
const redrawPatience = 20 * time.Millisecond

// relay passes news of the lecture on to the seat's explorer, in its turn.
func (s *seat) relay(ctx context.Context, drawn <-chan struct{}) {
	for {
		select {
		case <-s.news:
		case <-ctx.Done():
			return
		}
		if len(s.changed) > 0 { // it is stalled, and has yet to take the last signal
			continue
		}
		redraws <- struct{}{}
		select {
		case <-drawn: // an earlier frame
		default:
		}
		signal(s.changed)
		select {
		case <-drawn:
		case <-time.After(redrawPatience):
		}
		<-redraws
	}
}

// signallingWriter signals before each write, which may block.
type signallingWriter struct {
	io.Writer
	drawn chan struct{}
}

func (w signallingWriter) Write(p []byte) (int, error) {
	signal(w.drawn)
	return w.Writer.Write(p)
}
