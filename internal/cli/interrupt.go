package cli

import (
	"context"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

// grace is how long a command has to stop by itself after a signal.
const grace = 100 * time.Millisecond

// unfinished counts the work that must tidy up before the process ends.
var unfinished atomic.Int32

// tidily runs work that leaves something behind if it is cut off: a temporary file, a terminal in
// raw mode, clients without a goodbye. The work must stop when ctx is done.
func tidily(ctx context.Context, work func() error) error {
	unfinished.Add(1)
	defer unfinished.Add(-1)
	if err := ctx.Err(); err != nil {
		return err
	}
	return work()
}

// untilSignal returns the status of a command whose context a signal ends. It does not wait for one
// that is stuck, as on a silent pipe or a full one, unless that is in tidily.
func untilSignal(command func(context.Context) int) int {
	endings := []os.Signal{syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // or nohup would not keep a server running
		endings = append(endings, syscall.SIGHUP)
	}
	// These often come twice, as from a closing window and then from its shell, so they stay caught.
	ctx, release := signal.NotifyContext(context.Background(), endings...)
	defer release()
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGQUIT)
	defer stop()
	context.AfterFunc(ctx, stop) // a second ctrl+c ends the process outright
	return abandoning(ctx, command)
}

// interruptible is the part of a tui.Process that all systems share.
type interruptible struct{}

func (interruptible) Interruptible() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
}

func abandoning(ctx context.Context, command func(context.Context) int) int {
	done := make(chan int, 1)
	go func() { done <- command(ctx) }()
	select {
	case status := <-done:
		return status
	case <-ctx.Done():
	}
	for {
		tidying := unfinished.Load() > 0
		select {
		case status := <-done:
			return status
		case <-time.After(grace):
			if !tidying {
				return exitInterrupted
			}
		}
	}
}
