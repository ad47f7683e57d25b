package cli

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func TestAnInterruptWaitsOnlyForTidying(t *testing.T) {
	for tidying, want := range map[bool]int{false: exitInterrupted, true: exitDone} {
		synctest.Test(t, func(t *testing.T) {
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			finished := make(chan struct{})
			stuck := func() error {
				defer close(finished)
				interrupt()
				<-time.After(time.Minute) // of the test's own clock
				return nil
			}
			status := abandoning(ctx, func(ctx context.Context) int {
				if tidying {
					return (&Env{}).exitStatus(tidily(ctx, stuck))
				}
				return (&Env{}).exitStatus(stuck())
			})
			<-finished
			if status != want {
				t.Errorf("tidying %v: exit %d, want %d", tidying, status, want)
			}
		})
	}
}
