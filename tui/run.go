// Package tui is the explorer: a Bubble Tea program that shows a model.State and turns keys and
// clicks into the next one. It knows labs only through their declarations.
package tui

import (
	"cmp"
	"context"
	"io"
	"runtime"
	"sync"

	tea "charm.land/bubbletea/v2"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
	"rhoscope/model/walkthrough"
	"rhoscope/tui/canvas"
)

// Options describes one explorer.
type Options struct {
	Start model.State
	// Chosen says that the user asked for Start, so that it is kept even if a lecture is going on.
	Chosen bool
	Host   model.Host
	Tasks  *task.Client
	Glyphs canvas.Glyphs
	Theme  Theme
	// Export writes a figure in the format that a file's name asks for. Without it the explorer
	// writes no files, and has no keys for that.
	Export func(w io.Writer, name string, f figure.Figure, caption string) error
	// Library is the walkthroughs on offer; nil stands for the built-in ones. Listing opens their list.
	Library *walkthrough.Library
	Listing bool
	// Homework, unless it is nil, is the walkthrough of Start.
	Homework *Homework
	// Seat is this explorer's place in a class, or nil.
	Seat Seat
	// Process is nil for an explorer that shares its process with others, and then so is Export.
	Process Process
	// Parting takes the lines that are left on the terminal after the last frame.
	Parting io.Writer
}

// Process is the program around an explorer that has it to itself.
type Process interface {
	// Pauses brings functions to call while the terminal is given back.
	Pauses() <-chan func()
	// Suspend asks for a pause that lasts until the shell's fg, and reports whether there can be one.
	Suspend() bool
	// Interruptible returns a context that the next ctrl+c or kill ends.
	Interruptible() (context.Context, context.CancelFunc)
}

// Run shows the explorer until the user leaves or ctx is done, restores the terminal, and finishes the files asked for.
// By default that is the process's own terminal; terminal options choose another.
func Run(ctx context.Context, options Options, terminal ...tea.ProgramOption) error {
	leaveRoomForKeys()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	e := newExplorer(ctx, options)
	pause, err := occupy(e, terminal)
	for pause != nil && err == nil {
		pause()
		if ctx.Err() != nil {
			break
		}
		pause, err = occupy(e, terminal)
	}
	cancel()
	e.stopWatching()
	return cmp.Or(leave(e), err)
}

// occupy takes the terminal until the explorer ends, or until a pause, which it returns.
func occupy(e *explorer, terminal []tea.ProgramOption) (pause func(), err error) {
	var pauses <-chan func()
	if e.Process != nil {
		pauses = e.Process.Pauses()
	}
	released := make(chan struct{})
	e.released = released
	program := tea.NewProgram(&bursts{explorer: e}, append([]tea.ProgramOption{tea.WithFPS(120), tea.WithoutSignalHandler()}, terminal...)...)
	var watching sync.WaitGroup
	watching.Go(func() {
		select {
		case pause = <-pauses:
		case <-e.scene.ctx.Done():
		case <-released:
		}
		program.Send(tea.Quit()) // program.Quit is lost if it comes before Run
	})
	_, err = program.Run()
	close(released)
	watching.Wait()
	return pause, err
}

// leaveRoomForKeys gives Go's scheduler a thread for every worker of a lab's several tasks, and
// more. The system runs a thread that wakes for a key at once; Go would make it wait out time slices of 10 ms.
var leaveRoomForKeys = sync.OnceFunc(func() {
	cores := runtime.GOMAXPROCS(0)
	runtime.GOMAXPROCS(min(6*cores+2, cores+32))
})
