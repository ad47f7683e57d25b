package parallel

import "context"

type pauseKey struct{}

// WithPause returns a context in which each Checkpoint first calls pause, which may block.
func WithPause(ctx context.Context, pause func()) context.Context {
	return context.WithValue(ctx, pauseKey{}, pause)
}

// Checkpoint is a place in long work where it may be held up, so that others get the processor, or
// told to stop. It returns the context's error. Hold no lock that others need while calling it.
func Checkpoint(ctx context.Context) error {
	if pause, is := ctx.Value(pauseKey{}).(func()); is {
		pause()
	}
	return ctx.Err()
}
