// Package cli is the command line. It touches the world only through an Env, so that the SSH
// server can run the same commands for its clients.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/term"

	"rhoscope/internal/disk"
	"rhoscope/internal/serve"
	"rhoscope/model"
	"rhoscope/model/task"
	"rhoscope/model/walkthrough"
	"rhoscope/tui"
	"rhoscope/tui/canvas"
)

// Env is the world that a command runs in.
type Env struct {
	Stdout, Stderr io.Writer
	Environ        []string
	Host           model.Host
	// Tasks runs the slow work; nil stands for a scheduler of the command's own.
	Tasks *task.Client
	// Terminal is what standard output leads to, or nil if that is not a terminal.
	Terminal *Terminal
	// Progress is set if standard error is a terminal, on which long work may show its progress.
	Progress bool
	// Client is the SSH client that the command runs for, or nil.
	Client *serve.Client
	// Library is the walkthroughs on offer; nil stands for the built-in ones.
	Library *walkthrough.Library

	line []string // the arguments; nil stands for any
}

func (env *Env) library() *walkthrough.Library {
	if env.Library == nil {
		return walkthrough.Builtin()
	}
	return env.Library
}

// Terminal is a screen with a keyboard.
type Terminal struct {
	Cols, Rows int
	// Explore runs the explorer until the user leaves.
	Explore func(context.Context, tui.Options) error
}

// The exit statuses.
const (
	exitDone        = 0
	exitFailed      = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

// Main runs the process's own command line and returns its exit status.
func Main() int {
	collectClosely()
	files := &disk.Files{Stdin: os.Stdin}
	env := Env{Stdout: os.Stdout, Stderr: os.Stderr, Environ: os.Environ(), Host: files, Progress: term.IsTerminal(os.Stderr.Fd())}
	if cols, rows, err := term.GetSize(os.Stdout.Fd()); err == nil {
		env.Terminal = &Terminal{cols, rows, func(ctx context.Context, options tui.Options) error {
			files.Stdin = nil
			job, stop := controlJob(ctx)
			defer stop()
			options.Process = job
			screen := thriftyTerminal{os.Stdout, canvas.NewThrift(os.Stdout)}
			return tidily(ctx, func() error { return tui.Run(ctx, options, tea.WithEnvironment(env.Environ), tea.WithOutput(screen)) })
		}}
	}
	env.suitTerminal()
	return untilSignal(func(ctx context.Context) int { return Run(ctx, os.Args[1:], env) })
}

// Run runs a command line, without the program's name, and returns its exit status.
func Run(ctx context.Context, args []string, env Env) int {
	return env.exitStatus(execute(ctx, args, env))
}

// exitStatus tells the user of an error, if there is one.
func (env *Env) exitStatus(err error) int {
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	}
	fmt.Fprintln(env.Stderr, "rhoscope: "+model.Printable(err.Error()))
	if model.IsBadInput(err) {
		return exitBadInput
	}
	return exitFailed
}

func execute(ctx context.Context, args []string, env Env) error {
	if env.Tasks == nil {
		env.Tasks = task.Alone()
	}
	env.line = append([]string{}, args...) // cobra reads os.Args in place of nil
	root := newRoot(&env)
	if env.Client != nil {
		root.PersistentPreRunE = refuseCompletion
	} else if isCompletion(args) {
		registerCompletions(root)
	}
	root.SetArgs(env.line)
	root.SetOut(env.Stdout)
	root.SetErr(env.Stderr)
	return root.ExecuteContext(ctx)
}
