package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"rhoscope/model"
	"rhoscope/tui"
	"rhoscope/tui/canvas"
)

// Present makes the client a presenter, whose explorer is the lecturer's. It asks for the presenter code, unless the
// client came in by that code or by a presenter's key.
func (c *Client) Present(ctx context.Context) error {
	const tries = 3
	if !c.Terminal {
		return model.BadInput("", "presenting needs a terminal: %s", c.TerminalAdvice())
	}
	door := c.server.door
	c.leading = c.pass.presenter
	for try := 0; !c.leading && try < tries && door.presenterCode != ""; try++ {
		fmt.Fprint(c.Stderr, "Presenter code: ")
		code, err := c.keyboard.secret()
		fmt.Fprintln(c.Stderr)
		if err != nil {
			break
		}
		p, _ := door.tryCode(ctx, c.RemoteAddr(), code)
		c.leading = p.presenter
		if !c.leading {
			fmt.Fprintln(c.Stderr, "That is not the presenter code.")
		}
	}
	if !c.leading {
		c.log.Info("refused", "why", "not a presenter")
		return cmp.Or(ctx.Err(), errors.New("presenting takes a key in --presenter-keys, or the presenter code that the server printed"))
	}
	c.log.Info("presenting")
	return nil
}

// Presenting reports whether Present has let the client in.
func (c *Client) Presenting() bool { return c.leading }

// Explore runs the explorer on the client's terminal, with a seat in the class.
func (c *Client) Explore(ctx context.Context, options tui.Options) error {
	c.overtime.Stop()
	c.keyboard.raw.Store(true)
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	class := c.server.class
	if c.student != nil { // homework is done apart from any lecture
		class = newClass(class.limits, class.invitation, class.connect)
	}
	seat := class.join(c.leading, arrival{c.identity(), c.conn, c.Size()})
	quit := false
	defer func() {
		shown, lecture := seat.leave(quit)
		c.lastShown, c.bookmark = shown.State, cmp.Or(lecture, class.bookmarkOf(shown))
	}()
	options.Seat, options.Export = seat, nil

	idle := c.server.Limits.Idle
	go seat.watchIdle(ctx, idle, func() { c.end(farewell("closed after " + spoken(idle) + " without a key")) })
	output := &pacer{Writer: frameWriter(c.stdout, runtime.GOOS)}
	size := c.Size()
	// Wish's own options are not used: they pass any size of window, and read past the keyboard.
	// Giving the colours here also keeps Bubble Tea from running tmux on this machine to find them.
	var program *tea.Program
	running := false
	err := tui.Run(ctx, options,
		tea.WithInput(c.keyboard), tea.WithOutput(canvas.NewThrift(output)), tea.WithWindowSize(size.X, size.Y),
		tea.WithEnvironment(c.Environ), tea.WithColorProfile(colorprofile.Env(c.Environ)),
		tea.WithFilter(func(_ tea.Model, msg tea.Msg) tea.Msg {
			if !running { // now it can be sent to
				go c.sendSizes(ctx, program)
				running = true
			}
			if wait := output.holdBack(seat, msg); wait > 0 { // keys pass it meanwhile
				time.AfterFunc(wait, func() { program.Send(tui.Delayed(msg, wait)) })
				return nil
			}
			switch {
			case c.leading:
			case tui.Unprompted(msg):
				output.await(ctx, redraws)
			case seat.contends(msg):
				output.await(ctx, moves)
			}
			return c.filter(seat, msg)
		}),
		func(p *tea.Program) { program = p })
	if ctx.Err() != nil {
		return ctx.Err()
	}
	quit = err == nil
	return err
}

func (c *Client) filter(seat *seat, msg tea.Msg) tea.Msg {
	switch msg.(type) {
	case tea.WindowSizeMsg: // also a size that the client reports in its input
		size := c.Size()
		return tea.WindowSizeMsg{Width: size.X, Height: size.Y}
	case tea.KeyPressMsg, tea.MouseMsg, tea.PasteMsg:
		c.keyboard.unspent.Store(0)
		seat.touch()
	}
	return msg
}

func (c *Client) sendSizes(ctx context.Context, program *tea.Program) {
	for {
		select {
		case <-c.resized:
			size := c.Size()
			program.Send(tea.WindowSizeMsg{Width: size.X, Height: size.Y})
		case <-ctx.Done():
			return
		}
	}
}

// Present is Serve with the lecturer on the server's own terminal, which explore draws on.
// The server stops when the lecturer leaves.
func (s *Server) Present(ctx context.Context, options tui.Options, explore func(context.Context, tui.Options) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	served := make(chan error, 1)
	options.Seat = s.class.join(true, arrival{})
	go func() {
		defer stop()
		served <- s.Serve(ctx)
	}()
	err := explore(ctx, options)
	stop()
	return cmp.Or(<-served, err)
}

// watchIdle calls expire once the seat has been idle for so long.
func (s *seat) watchIdle(ctx context.Context, limit time.Duration, expire func()) {
	for left := limit; left > 0; left = limit - s.idleFor() {
		select {
		case <-time.After(left):
		case <-ctx.Done():
			return
		}
	}
	expire()
}
