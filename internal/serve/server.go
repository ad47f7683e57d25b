// Package serve is the SSH server. It admits clients, holds them to its limits, gives each a
// terminal and a seat in the class, and leaves what they ask for to a function of its caller's.
package serve

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"rhoscope/model/task"

	"charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"
)

// Config describes a server.
type Config struct {
	Listen    string // HOST:PORT, or a PORT on the loopback address
	Advertise string // the HOST or HOST:PORT that students are told; "" works it out
	HostKey   string // a file, made if it is missing; "" is one in the user's configuration folder

	AuthorizedKeys, PresenterKeys string // files in OpenSSH's authorized_keys format, or ""
	Open                          bool   // admit everyone
	// NoPresenterCode is for a server whose own terminal is projected: only a key can then present.
	NoPresenterCode bool

	// Offered names what clients can open, beside the built-in walkthroughs.
	Offered []string
	// Answers keeps the answers to a homework, or is nil.
	Answers *Folder

	Limits Limits
	Log    *slog.Logger
	// Tasks runs the clients' slow work; see Limits.Scheduler.
	Tasks *task.Scheduler
	// Run does what a client asks for, and returns the exit status.
	Run func(context.Context, *Client) int
}

// Server is listening, and answers once Serve is called.
type Server struct {
	Config
	door     *door
	lobby    *lobby
	class    *class
	listener net.Listener
	ssh      *ssh.Server
	lastCall chan struct{} // closed when clients have had their time to take the goodbye

	collecting atomic.Bool

	mu      sync.Mutex
	clients map[*Client]bool
	joined  int // how many have joined so far, which numbers them in the log
	closing bool
	running sync.WaitGroup
}

// Listen reads the keys, makes the codes and opens the port.
func Listen(config Config) (*Server, error) {
	s := &Server{Config: config, clients: map[*Client]bool{}, lastCall: make(chan struct{}), lobby: newLobby(config.Limits, config.Log)}
	address, err := listenAddress(config.Listen)
	if err != nil {
		return nil, err
	}
	s.door, err = newDoor(config)
	if err != nil {
		return nil, err
	}
	key, err := hostKey(config.HostKey)
	if err != nil {
		return nil, err
	}
	s.ssh, err = wish.NewServer(wish.WithVersion("rhoscope"), ssh.WrapConn(s.lobby.enter), s.door.guard, func(server *ssh.Server) error {
		server.AddHostKey(key)
		server.Handler = s.handle
		// Nothing but sessions: no forwarding, and no subsystem such as sftp.
		server.ChannelHandlers = map[string]ssh.ChannelHandler{"session": s.openChannel}
		server.RequestHandlers = map[string]ssh.RequestHandler{}
		server.SubsystemHandlers = map[string]ssh.SubsystemHandler{}
		server.ConnectionFailedCallback = s.failed
		return nil
	})
	if err != nil {
		return nil, err
	}
	s.listener, err = net.Listen("tcp", address)
	if err != nil {
		if failure, is := errors.AsType[*net.OpError](err); is {
			err = failure.Err
		}
		return nil, fmt.Errorf("cannot listen on %s (%w): choose another with --listen", address, err)
	}
	s.class = newClass(config.Limits, s.invitation(), s.ConnectLine)
	s.class.offered = config.Offered
	if s.Answers != nil {
		s.class.homework = s.Answers.homework
	}
	return s, nil
}

// Addr is where the server listens.
func (s *Server) Addr() net.Addr { return s.listener.Addr() }

// Fingerprint names the host key as ssh does when it first meets the server.
func (s *Server) Fingerprint() string {
	return gossh.FingerprintSHA256(s.ssh.HostSigners[0].PublicKey())
}

// JoinCode admits a student.
func (s *Server) JoinCode() string { return s.door.joinCode }

// PresenterCode admits a lecturer. It is "" if there is none.
func (s *Server) PresenterCode() string { return s.door.presenterCode }

// Serve answers clients until ctx is done. Then it says goodbye to each, and returns when they have gone.
func (s *Server) Serve(ctx context.Context) error {
	defer context.AfterFunc(ctx, func() { _ = s.listener.Close() })()
	err := s.ssh.Serve(s.listener)

	s.mu.Lock()
	s.closing = true
	for c := range s.clients {
		c.end(errClosing)
	}
	s.mu.Unlock()
	defer time.AfterFunc(s.Limits.Goodbye, func() { close(s.lastCall) }).Stop()
	s.running.Wait()
	s.lobby.clear()
	s.class.close()
	if errors.Is(err, net.ErrClosed) {
		return nil
	}
	return err
}

// admit gives a client a place and a number, or says why there is none.
func (s *Server) admit(c *Client) (number int, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	places := s.Limits.Clients
	if c.pass.presenter || c.WantsToPresent() {
		places += lecturerPlaces
	}
	switch {
	case s.closing:
		return 0, errClosing
	case len(s.clients) >= places:
		return 0, farewell(fmt.Sprintf("the server is full, with %d clients: try again in a moment", len(s.clients)))
	case !c.pass.presenter && s.shortOfMemory():
		return 0, farewell("the server is short of memory: try again in a moment")
	}
	s.clients[c] = true
	s.running.Add(1)
	s.joined++
	return s.joined, nil
}

func (s *Server) release(c *Client) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.clients, c)
	s.running.Done()
}

// failed logs a connection that offered something to get in with, and did not.
func (s *Server) failed(conn net.Conn, err error) {
	if refusal, is := errors.AsType[*gossh.ServerAuthError](err); is && len(refusal.Errors) > 0 {
		s.Log.Info("refused", "from", conn.RemoteAddr().String(), "why", "no listed key and no right code")
	}
}

// farewell is the server's reason to end a client, in words for that client.
type farewell string

func (f farewell) Error() string { return string(f) }

const errClosing farewell = "the server is shutting down. Goodbye"

// spoken writes a duration without its trailing zeros: 1h, not 1h0m0s.
func spoken(d time.Duration) string {
	switch {
	case d%time.Hour == 0:
		return fmt.Sprintf("%dh", d/time.Hour)
	case d%time.Minute == 0:
		return fmt.Sprintf("%dm", d/time.Minute)
	}
	return d.String()
}
