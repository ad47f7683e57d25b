package serve

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"sync/atomic"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
)

// channel stands between a session's requests and Wish, which would keep any number of variables,
// block for good on a resize that nobody awaits, and not tell when a channel closes on a live connection.
// It is the session's context.
type channel struct {
	ssh.Context
	server  *Server
	conn    *gossh.ServerConn
	pass    pass
	closed  chan struct{}
	size    atomic.Pointer[image.Point] // nil until the window changes
	resized chan struct{}
}

// knownVariables are those of a client's environment that say how to draw.
var knownVariables = []string{"COLORTERM", "NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "TERM_PROGRAM", "LANG", "LC_ALL", "LC_CTYPE"}

func (s *Server) openChannel(server *ssh.Server, conn *gossh.ServerConn, request gossh.NewChannel, ctx ssh.Context) {
	c, crowded := connectionOf(ctx), false
	s.lobby.update(c, func() { c.channels++; crowded = c.channels > channelsPerConnection })
	defer s.lobby.update(c, func() { c.channels-- })
	if crowded {
		_ = request.Reject(gossh.ResourceShortage, fmt.Sprintf("one connection may hold %d sessions", channelsPerConnection))
		return
	}
	ch := &channel{Context: ctx, server: s, conn: conn, pass: passOf(conn), closed: make(chan struct{}), resized: make(chan struct{}, 1)}
	ssh.DefaultSessionHandler(server, conn, siftedChannel{request, ch}, ch)
}

type siftedChannel struct {
	gossh.NewChannel
	*channel
}

func (c siftedChannel) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	stream, requests, err := c.NewChannel.Accept()
	if err != nil {
		return nil, nil, err
	}
	sifted := make(chan *gossh.Request)
	go c.sift(requests, sifted)
	return stream, sifted, nil
}

func (ch *channel) sift(requests <-chan *gossh.Request, sifted chan<- *gossh.Request) {
	defer close(ch.closed)
	defer close(sifted)
	unset := slices.Clone(knownVariables)
	started := false
	for request := range requests {
		var variable struct{ Name, Value string }
		var window struct{ Cols, Rows, Width, Height uint32 }
		switch kind := request.Type; {
		case kind == "window-change" && gossh.Unmarshal(request.Payload, &window) == nil:
			ch.size.Store(new(ch.server.windowSize(int(window.Cols), int(window.Rows))))
			signal(ch.resized)
			_ = request.Reply(true, nil)
		case !started && kind == "env" && gossh.Unmarshal(request.Payload, &variable) == nil && slices.Contains(unset, variable.Name):
			unset = slices.DeleteFunc(unset, func(name string) bool { return name == variable.Name })
			sifted <- request
		case !started && (kind == "pty-req" && !ch.pass.noTerminal || kind == "shell" || kind == "exec"):
			started = kind != "pty-req"
			sifted <- request
		default:
			_ = request.Reply(false, nil)
		}
	}
}

// windowSize is the part of a client's window that is drawn in. Zero means that the client does not know.
func (s *Server) windowSize(cols, rows int) image.Point {
	if s.shortOfMemory() {
		cols, rows = min(cols, leanCols), min(rows, leanRows)
	}
	return image.Pt(max(1, min(cmp.Or(cols, 80), maxCols)), max(1, min(cmp.Or(rows, 24), maxRows)))
}

// signal wakes whoever waits on a channel with room for one. Signals that find it full are merged.
func signal(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}
