package serve_test

import (
	"context"
	"crypto/ed25519"
	"errors"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"runtime/pprof"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"golang.org/x/crypto/ssh"

	"rhoscope/internal/cli"
	"rhoscope/internal/serve"
	"rhoscope/internal/termtest"
)

// room is a real server on the loopback address.
type room struct {
	*serve.Server
	t    testing.TB
	log  *logbook
	stop func() // shuts the server down, and waits for that
}

type logbook struct {
	sync.Mutex
	text strings.Builder
}

func (l *logbook) Write(p []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.text.Write(p)
}

func (l *logbook) String() string {
	l.Lock()
	defer l.Unlock()
	return l.text.String()
}

func testConfig(t testing.TB, log io.Writer, offered ...string) serve.Config {
	return serve.Config{
		Listen: "127.0.0.1:0", HostKey: filepath.Join(t.TempDir(), "host"), Limits: serve.DefaultLimits,
		Log: slog.New(slog.NewTextHandler(log, nil)), Run: served(t, offered...),
	}
}

func served(t testing.TB, offered ...string) func(context.Context, *serve.Client) int {
	return cli.Served(offerOf(t, offered...))
}

func newRoom(t testing.TB, changes ...func(*serve.Config)) *room {
	t.Helper()
	r := &room{t: t, log: &logbook{}}
	config := testConfig(t, r.log)
	for _, change := range changes {
		change(&config)
	}
	config.Tasks = config.Limits.Scheduler()
	r.Server = must(serve.Listen(config))(t)
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() { ended <- r.Serve(ctx) }()
	r.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(r.stop)
	return r
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// eventually waits for something that nothing signals. No passing test depends on how long it waits.
func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	giveUp := time.After(time.Minute)
	for tick := time.Tick(2 * time.Millisecond); !holds(); {
		select {
		case <-tick:
		case <-giveUp:
			_ = pprof.Lookup("goroutine").WriteTo(t.Output(), 1)
			t.Fatal("waited in vain for " + what)
		}
	}
}

func (r *room) waitLog(text string, times int) {
	r.t.Helper()
	eventually(r.t, text+" in the log", func() bool { return strings.Count(r.log.String(), text) >= times })
}

func writeFile(t testing.TB, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// newKey returns a way to sign in, and the line that authorizes it.
func newKey(t testing.TB) (ssh.Signer, string) {
	_, private, _ := ed25519.GenerateKey(nil)
	signer := must(ssh.NewSignerFromKey(private))(t)
	return signer, string(ssh.MarshalAuthorizedKey(signer.PublicKey()))
}

// typing answers the server's prompt for a code.
func typing(code string) ssh.AuthMethod {
	return ssh.KeyboardInteractive(func(_, _ string, questions []string, _ []bool) ([]string, error) {
		return []string{code}[:len(questions)], nil
	})
}

// visitor is one SSH connection.
type visitor struct {
	*ssh.Client
	t    testing.TB
	wire *net.TCPConn
}

func dial(t testing.TB, address string, auth ...ssh.AuthMethod) (*visitor, error) {
	wire, err := net.Dial("tcp", address)
	if err != nil {
		return nil, err
	}
	conn, channels, requests, err := ssh.NewClientConn(wire, address, &ssh.ClientConfig{User: "student", Auth: auth, HostKeyCallback: ssh.InsecureIgnoreHostKey()})
	if err != nil {
		return nil, err
	}
	return &visitor{ssh.NewClient(conn, channels, requests), t, wire.(*net.TCPConn)}, nil
}

func (r *room) dial(auth ...ssh.AuthMethod) (*visitor, error) {
	v, err := dial(r.t, r.Addr().String(), auth...)
	if err == nil {
		r.t.Cleanup(v.drop)
	}
	return v, err
}

func (r *room) student() *visitor  { return must(r.dial(typing(r.JoinCode())))(r.t) }
func (r *room) lecturer() *visitor { return must(r.dial(typing(r.PresenterCode())))(r.t) }

// drop resets the connection without a word.
func (v *visitor) drop() {
	_ = v.wire.SetLinger(0)
	_ = v.wire.Close()
}

type outcome struct {
	stdout, stderr string
	status         int
}

func statusOf(err error) int {
	if exit, is := errors.AsType[*ssh.ExitError](err); is {
		return exit.ExitStatus()
	} else if err != nil {
		return -1
	}
	return 0
}

// run runs a command line with no terminal.
func (v *visitor) run(command string) outcome {
	session := must(v.NewSession())(v.t)
	defer session.Close()
	var stdout, stderr strings.Builder
	session.Stdout, session.Stderr = &stdout, &stderr
	status := statusOf(session.Run(command))
	return outcome{stdout.String(), stderr.String(), status}
}

func (o outcome) expect(t testing.TB, status int, text string) {
	t.Helper()
	if o.status != status || !strings.Contains(o.stdout+o.stderr, text) {
		t.Errorf("want status %d and %q, got %+v", status, text, o)
	}
}

// line is a session with a terminal, whose output nothing reads yet.
type line struct {
	*ssh.Session
	visitor *visitor
	keys    io.Writer
	output  io.Reader
}

// start takes variables as NAME=VALUE. TERM names the terminal.
func (v *visitor) start(cols, rows int, command string, variables ...string) line {
	v.t.Helper()
	session, kind := must(v.NewSession())(v.t), "xterm-256color"
	for _, variable := range variables {
		if name, value, _ := strings.Cut(variable, "="); name == "TERM" {
			kind = value
		} else {
			_ = session.Setenv(name, value) // a server may refuse
		}
	}
	l := line{session, v, must(session.StdinPipe())(v.t), must(session.StdoutPipe())(v.t)}
	if err := errors.Join(session.RequestPty(kind, rows, cols, nil), session.Start(command)); err != nil {
		v.t.Fatal(err)
	}
	return l
}

// screen is a session in an emulated terminal.
type screen struct {
	*termtest.Terminal
	line
}

func (v *visitor) open(cols, rows int, command string, variables ...string) screen {
	v.t.Helper()
	return v.start(cols, rows, command, variables...).emulate(cols, rows)
}

func (l line) emulate(cols, rows int) screen {
	return screen{termtest.New(l.visitor.t, cols, rows, l.output, l.keys), l}
}

// explore opens the explorer at 80×24, and waits for its first screen.
func (v *visitor) explore(command string) screen {
	v.t.Helper()
	s := v.open(80, 24, command)
	s.WaitFor("←→ adjust")
	return s
}

func (s screen) resize(cols, rows int) {
	s.Emulator(func(e *vt.Emulator) { e.Resize(cols, rows) })
	if err := s.WindowChange(rows, cols); err != nil {
		s.visitor.t.Fatal(err)
	}
}

// exit waits for the end of the session, and returns its status.
func (s screen) exit() int {
	s.WaitEnd()
	return statusOf(s.Wait())
}
