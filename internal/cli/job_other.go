//go:build !unix

package cli

import "context"

// job is a tui.Process on a system without job control.
type job struct{ interruptible }

func controlJob(context.Context) (j job, release func()) { return job{}, func() {} }

func (job) Pauses() <-chan func() { return nil }
func (job) Suspend() bool         { return false }
