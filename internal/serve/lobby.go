package serve

import (
	"context"
	"log/slog"
	"net"
	"slices"
	"sync"
	"time"

	"charm.land/ssh"
)

// lobby holds the connections that run nothing: those yet to get in, and those between sessions.
// It bounds their number and their stay. Wish's handshake time-out would end with the handshake.
type lobby struct {
	limits Limits
	log    *slog.Logger

	mu      sync.Mutex
	waiting []*connection // the longest first
	closed  bool
}

// connection is guarded by the lobby's lock.
type connection struct {
	net.Conn
	host              string
	channels, clients int
	timeout           *time.Timer
	gone              bool
}

type connectionKey struct{}

func connectionOf(ctx context.Context) *connection { return ctx.Value(connectionKey{}).(*connection) }

func newLobby(limits Limits, log *slog.Logger) *lobby { return &lobby{limits: limits, log: log} }

func (l *lobby) enter(ctx ssh.Context, conn net.Conn) net.Conn {
	c := &connection{Conn: conn}
	c.host, _, _ = net.SplitHostPort(conn.RemoteAddr().String())
	ctx.SetValue(connectionKey{}, c)
	l.update(c, func() {})
	context.AfterFunc(ctx, func() { l.update(c, func() { c.gone = true }) })
	return conn
}

// update changes a connection, and moves it into or out of the lobby to match.
func (l *lobby) update(c *connection, change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
	switch belongs, inside := c.clients == 0 && !c.gone, c.timeout != nil; {
	case inside && !belongs:
		l.remove(c)
	case belongs && l.closed:
		_ = c.Close()
	case belongs && !inside:
		c.timeout = time.AfterFunc(l.limits.Handshake, func() { l.dismiss(c, "it ran nothing for "+spoken(l.limits.Handshake)) })
		l.waiting = append(l.waiting, c)
		if len(l.waiting) > l.limits.Lobby {
			crowder := l.crowder()
			crowder.gone = true
			l.remove(crowder)
			l.dismiss(crowder, "too many connections are waiting")
		}
	}
}

func (l *lobby) remove(c *connection) {
	c.timeout.Stop()
	c.timeout = nil
	l.waiting = slices.DeleteFunc(l.waiting, func(other *connection) bool { return other == c })
}

// crowder is the oldest connection of the address that has most, so a flood pushes out only itself.
func (l *lobby) crowder() *connection {
	counts := map[string]int{}
	for _, c := range l.waiting {
		counts[c.host]++
	}
	return slices.MaxFunc(l.waiting, func(a, b *connection) int { return counts[a.host] - counts[b.host] })
}

func (l *lobby) dismiss(c *connection, why string) {
	l.log.Info("refused", "from", c.RemoteAddr().String(), "why", why)
	_ = c.Close()
}

// clear closes every connection in the lobby, and any that comes later.
func (l *lobby) clear() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = true
	for _, c := range l.waiting {
		_ = c.Close()
	}
}
