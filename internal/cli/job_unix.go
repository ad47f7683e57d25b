//go:build unix

package cli

import (
	"context"
	"os"
	"os/signal"
	"time"

	"golang.org/x/sys/unix"
)

// job is the process as a shell's job, and a tui.Process. Bubble Tea's own way to suspend does not see a
// signal from outside, and waits for good where there is no shell.
type job struct {
	interruptible
	signals chan os.Signal
	pauses  chan func()
}

// controlJob turns each stop into a pause of the explorer, until release is called.
func controlJob(ctx context.Context) (j *job, release func()) {
	j = &job{signals: make(chan os.Signal, 1), pauses: make(chan func())}
	signal.Notify(j.signals, unix.SIGTSTP, unix.SIGCONT)
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		for {
			select {
			case arrived := <-j.signals:
				j.pause(ctx, arrived == unix.SIGTSTP)
			case <-ctx.Done():
				return
			}
		}
	}()
	return j, func() { signal.Stop(j.signals); cancel() }
}

// pause has the explorer give up the terminal and take it afresh. That alone is the answer to the end
// of a stop that could not be caught, after which the shell has reset the terminal.
func (j *job) pause(ctx context.Context, stopping bool) {
	if stopping && !hasShell() {
		return
	}
	over := make(chan struct{})
	select {
	case j.pauses <- func() {
		defer close(over)
		if stopping {
			j.stop(ctx)
		}
	}:
		<-over
	case <-ctx.Done():
	}
}

// stop returns when the job is in the foreground again, or is told to end. It uses SIGSTOP, since Go
// cannot give a signal that it has caught its usual effect again.
func (j *job) stop(ctx context.Context) {
	for ctx.Err() == nil {
		_ = unix.Kill(0, unix.SIGSTOP)
		for <-j.signals != unix.SIGCONT {
		}
		front, err := unix.IoctlGetInt(unix.Stdout, unix.TIOCGPGRP)
		if own, _ := unix.Getpgid(0); err != nil || front == own {
			return
		}
		select {
		case <-ctx.Done(): // the shell's kill continues a job, so that it can end
		case <-time.After(grace):
		}
	}
}

// hasShell reports whether something with job control started this, and so can continue it.
func hasShell() bool {
	group, _ := unix.Getpgid(0)
	session, _ := unix.Getsid(0)
	return group != session
}

func (j *job) Pauses() <-chan func() { return j.pauses }

func (j *job) Suspend() bool { return hasShell() && unix.Kill(os.Getpid(), unix.SIGTSTP) == nil }
