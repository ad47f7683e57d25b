package serve

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"log/slog"
	"net"
	"runtime/debug"
	"time"

	"charm.land/ssh"
	"github.com/kballard/go-shellquote"

	"rhoscope/dynamics/parallel"
	"rhoscope/model"
	"rhoscope/model/task"
)

// PresentCommand is the first word of a client who wants to lead the class.
const PresentCommand = "present"

// Client is one SSH session: a command line, and perhaps a terminal.
type Client struct {
	Args     []string
	Stderr   io.Writer
	Environ  []string
	Terminal bool
	Tasks    *task.Client

	*channel
	stdout    io.Writer
	log       *slog.Logger
	firstSize image.Point
	keyboard  *keyboard
	end       context.CancelCauseFunc
	overtime  *time.Timer
	leading   bool
	lastShown model.State
	bookmark  bookmark // the step to reopen afterwards
	student   *student // who signed in to the homework, or nil
	window    *window
}

var errDropped = errors.New("the connection dropped")

// Size is the client's window, in cells.
func (c *Client) Size() image.Point {
	if size := c.size.Load(); size != nil {
		return *size
	}
	return c.firstSize
}

// WantsToPresent reports whether the command line is one for presenters.
func (c *Client) WantsToPresent() bool {
	return len(c.Args) > 0 && (c.Args[0] == PresentCommand || c.Args[0] == NotesCommand)
}

func (c *Client) identity() identity {
	if c.pass.key != "" {
		return identity{login: c.conn.User(), key: c.pass.key}
	}
	host, _, _ := net.SplitHostPort(c.RemoteAddr().String())
	return identity{login: c.conn.User(), address: host}
}

// TerminalAdvice says how a client without a terminal can get one.
func (c *Client) TerminalAdvice() string {
	if c.pass.noTerminal {
		return "the server's line for your key must allow it, as in restrict,pty"
	}
	return "add -t to ssh"
}

// Output is the client's standard output, for a command. A long one takes turns with other long
// work as it writes, since a sweep is made of tasks that are each too short to queue.
func (c *Client) Output(ctx context.Context) io.Writer {
	return &patientWriter{Writer: c.stdout, ctx: c.Tasks.TakingTurns(ctx)}
}

type patientWriter struct {
	io.Writer
	ctx context.Context
}

func (w *patientWriter) Write(p []byte) (int, error) {
	_ = parallel.Checkpoint(w.ctx) // the command sees for itself that it is to stop
	return w.Writer.Write(p)
}

// handle sees a client from its command line to its exit status.
func (s *Server) handle(session ssh.Session) {
	ctx, end := context.WithCancelCause(context.Background())
	defer end(nil)
	c := &Client{
		Tasks:  s.Tasks.NewClient(),
		stdout: session, Stderr: session.Stderr(), Environ: session.Environ(),
		channel: session.Context().(*channel), end: end, log: s.Log.With("from", session.RemoteAddr().String()),
	}
	if pty, _, has := session.Pty(); has {
		c.Terminal, c.firstSize = true, s.windowSize(pty.Window.Width, pty.Window.Height)
		c.Stderr = session // as on a real terminal; two streams could put the goodbye before the screen is restored
		c.Environ = append(c.Environ, "TERM="+pty.Term)
	}
	var err error
	c.Args, err = split(session.RawCommand())
	if err != nil {
		c.refuse(session, 2, err)
		return
	}
	number, err := s.admit(c)
	if err != nil {
		c.refuse(session, 1, err)
		return
	}
	defer s.release(c)
	conn := connectionOf(c.channel)
	s.lobby.update(conn, func() { conn.clients++ })
	defer s.lobby.update(conn, func() { conn.clients-- })

	// Neither the user's name nor the command is logged: either may hold a code typed in the wrong place.
	c.log = c.log.With("client", number)
	c.log.Info("joined", "by", c.pass.by)
	began, gone := time.Now(), make(chan struct{})
	go c.watch(ctx, conn, gone)
	status := c.run(ctx, session)
	why := context.Cause(ctx)
	if parting, is := errors.AsType[farewell](why); is {
		status = 1
		c.sayGoodbye(parting)
	}
	c.sayHowToReturn(errors.Is(why, errClosing))
	end(nil)
	_ = session.Exit(status)
	<-gone
	if why != nil {
		c.log = c.log.With("why", why.Error())
	}
	c.log.Info("left", "after", time.Since(began).Round(time.Second), "status", status)
}

// split parts a command line into words as a shell would, but expands nothing.
func split(line string) ([]string, error) {
	if len(line) > maxCommandLine {
		return nil, fmt.Errorf("the command line is too long: the limit is %d bytes", maxCommandLine)
	}
	words, err := shellquote.Split(line)
	if err != nil {
		return nil, fmt.Errorf("cannot part the command line into words: %w", err)
	}
	if len(words) > 0 && words[0] == "rhoscope" { // as in a copied command
		words = words[1:]
	}
	return words, nil
}

func (c *Client) refuse(session ssh.Session, status int, why error) {
	c.log.Info("refused", "why", why.Error())
	fmt.Fprintf(c.Stderr, "rhoscope: %v\n", why)
	_ = session.Exit(status)
}

// watch ends the client when its channel closes. And once the client is ended, it cuts a
// connection that does not take the last output, which frees whatever is stuck writing to it.
func (c *Client) watch(ctx context.Context, conn io.Closer, gone chan<- struct{}) {
	defer close(gone)
	select {
	case <-c.closed:
		c.end(errDropped)
		return
	case <-ctx.Done():
	}
	patience := c.server.Limits.Idle // for a pager that has yet to read to the end
	if _, sentAway := errors.AsType[farewell](context.Cause(ctx)); sentAway {
		patience = c.server.Limits.Goodbye
	}
	select {
	case <-c.closed:
		return
	case <-time.After(patience):
	case <-c.server.lastCall:
	}
	_ = conn.Close()
}

func (c *Client) run(ctx context.Context, session ssh.Session) (status int) {
	defer func() {
		if cause := recover(); cause != nil {
			c.log.Error("panic", "cause", cause, "stack", string(debug.Stack()))
			c.end(farewell("an internal error ended this session"))
		}
	}()
	limit := c.server.Limits.Command
	c.overtime = time.AfterFunc(limit, func() {
		c.end(farewell("stopped, since a command may run for " + spoken(limit) + " on this server"))
	})
	defer c.overtime.Stop()
	if c.Terminal {
		c.keyboard = newKeyboard(ctx, session, c.end)
	}
	return c.server.Run(ctx, c)
}

func (c *Client) sayGoodbye(why farewell) {
	fmt.Fprintf(c.Stderr, "rhoscope: %v.\n", why)
	if c.lastShown.Lab() != nil && c.student == nil {
		fmt.Fprintf(c.Stderr, "This command opens what you had:\n  %s\n", model.Printable(c.lastShown.Command()))
	}
}

// sayHowToReturn follows an explorer that was in a walkthrough. It also frees a student's answers for their next window.
func (c *Client) sayHowToReturn(closing bool) {
	if c.student == nil {
		fmt.Fprint(c.Stderr, c.bookmark.advice(c.server.ConnectLine, closing))
		return
	}
	close(c.window.closed)
	fmt.Fprintf(c.Stderr, "Connect again to go on. Your own code is %s\n", c.student.Code)
}
