package serve_test

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"rhoscope/internal/cli"
	"rhoscope/internal/disk"
	"rhoscope/internal/serve"
	"rhoscope/model"
	"rhoscope/model/task"
)

func TestCommandsAnswerAsTheyDoLocally(t *testing.T) {
	t.Parallel()
	v := newRoom(t).student()
	for _, command := range []string{
		"eval momentum --method nesterov --kappa 1e4 --json", "flow", "sweep --over kappa=2:10:5", "plot --format svg",
		"verify thm-3.1", "eval --kappa -1", "eval --kapa 3",
	} {
		var stdout, stderr strings.Builder
		status := cli.Run(t.Context(), strings.Fields(command), cli.Env{Stdout: &stdout, Stderr: &stderr, Host: model.NoFiles{}})
		if got, want := v.run(command), (outcome{stdout.String(), stderr.String(), status}); got != want {
			t.Errorf("%s: got %+v, want %+v", command, got, want)
		}
	}
	v.run("rhoscope eval --pin '--kappa 77'").expect(t, 0, "77")
	v.run("").expect(t, 0, "add -t")
	v.run("present").expect(t, 2, "add -t")
	v.run("eval 'open").expect(t, 2, "Unterminated")
	v.run(strings.Repeat("x", 20_000)).expect(t, 2, "too long")
}

func TestEachClientHasItsOwnExplorer(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	colour, plain := r.student().explore("momentum --kappa 1e4"), r.student().open(130, 40, "", "NO_COLOR=1")
	basic := r.student().open(80, 24, "", "TERM=xterm")
	colour.Enter("0.5")
	colour.Press("ctrl+z y")
	colour.WaitUntil("a copied command", func(string) bool { return strings.Contains(colour.Clipboard(), "--beta 0.5") })
	plain.WaitFor("╭ knobs", "κ 25", "β 0 ")
	basic.WaitFor("q quit")
	for s, wanted := range map[screen]bool{colour: true, plain: false, basic: false} {
		if strings.Contains(s.Output(), "38;5;") != wanted {
			t.Errorf("256 colours should be %v on\n%s", wanted, s.Screen())
		}
	}
	colour.resize(130, 40)
	colour.WaitFor("╭ knobs")
	colour.Press("q")
	if colour.exit() != 0 || !colour.Restored() {
		t.Error("quitting did not restore the terminal, or failed")
	}
}

func TestWindowsOfAnySize(t *testing.T) {
	t.Parallel()
	v := newRoom(t, func(c *serve.Config) {
		c.Run = func(_ context.Context, client *serve.Client) int {
			_, _ = io.WriteString(client.Stderr, client.Size().String())
			return 0
		}
	}).student()
	v.start(0, 0, "").emulate(80, 24).WaitFor("(80,24)")
	v.start(640, 216, "").emulate(80, 24).WaitFor("(640,216)")
	v.start(1<<30, 1<<30, "").emulate(80, 24).WaitFor("(720,240)")

	s := newRoom(t).student().explore("")
	s.Type("\x1b[8;10;30t") // a size reported among the keys is not believed
	s.Enter("0.5")
	s.WaitFor("β 0.5", "transient growth")
}

func TestClientsReachOnlyWhatIsOffered(t *testing.T) {
	t.Parallel()
	offered, secret := writeFile(t, "class.csv", "1,2,50\n"), writeFile(t, "secret.csv", "1,2,777\n")
	r := newRoom(t, func(c *serve.Config) { c.Run = served(t, offered) })
	v, written := r.student(), filepath.Join(t.TempDir(), "out.csv")
	var answer struct{ Values struct{ Kappa float64 } }
	if err := json.Unmarshal([]byte(v.run("eval --hessian class.csv --json").stdout), &answer); err != nil || answer.Values.Kappa != 50 {
		t.Errorf("the offered file gives %+v, %v", answer, err)
	}
	secret, written = filepath.ToSlash(secret), filepath.ToSlash(written)
	for _, command := range []string{
		"eval --hessian " + secret, "eval --hessian class.csv/../secret.csv", "eval --hessian -", "eval --pin '--hessian " + secret + "'",
		"eval tradeoff --data " + secret, "lqr --plant " + secret, "network --edges " + secret, "verify " + secret, "plot -o " + written, "sweep --over kappa=2:3:2 -o " + written,
	} {
		v.run(command).expect(t, 2, model.ErrNoFiles.Error())
	}
	v.run("serve").expect(t, 2, `no lab or command "serve"`)
	v.run("touch "+written).expect(t, 2, `no lab or command "touch"`)
	v.run("__complete e").expect(t, 2, "does not complete")

	s := v.open(160, 48, "")
	s.Press("up up up up e") // from β round to the last knob; there is no export key
	s.WaitFor("▸")
	s.Press("down")
	s.Enter(secret)
	s.WaitFor("--offer: class.csv")
	if strings.Contains(s.Output(), "export") {
		t.Error("there is an export key")
	}
	if _, err := os.Stat(written); err == nil {
		t.Error("a client wrote a file")
	}
}

func TestNothingButSessions(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	v := r.student()
	if _, err := v.Dial("tcp", r.Addr().String()); err == nil {
		t.Error("a port is forwarded")
	}
	if _, err := v.Listen("tcp", "127.0.0.1:0"); err == nil {
		t.Error("a port is forwarded back")
	}
	session := must(v.NewSession())(t)
	if session.RequestSubsystem("sftp") == nil || session.Setenv("TMUX", "1") == nil {
		t.Error("a subsystem or a stray variable is accepted")
	}
	for range 9 {
		must(v.NewSession())(t)
	}
	if _, err := v.NewSession(); err == nil || !strings.Contains(err.Error(), "10 sessions") {
		t.Errorf("an eleventh session gets %v", err)
	}
}

func TestAFullRoomStillAdmitsItsLecturer(t *testing.T) {
	t.Parallel()
	r := newRoom(t, func(c *serve.Config) { c.Limits.Clients = 1 })
	first := r.student().explore("")
	r.student().run("eval").expect(t, 1, "the server is full")
	lecturer := r.lecturer().explore("present")
	_, _ = first.Close(), lecturer.Close() // the sessions alone: their connections stay
	eventually(t, "a free place", func() bool { return r.student().run("eval").status == 0 })
}

func TestLongWorkEnds(t *testing.T) {
	t.Parallel()
	brief := newRoom(t, func(c *serve.Config) { c.Limits.Command = 20 * time.Millisecond })
	brief.student().run(endlessSweep).expect(t, 1, "a command may run for 20ms")

	r := newRoom(t)
	sweeping := r.student().open(80, 24, "eval "+heaviest[0])
	other := r.student().explore("")
	other.Enter("0.5")
	other.WaitFor("β 0.5")
	sweeping.Press("ctrl+c")
	if status := sweeping.exit(); status != 130 {
		t.Errorf("ctrl+c gives the status %d", status)
	}
}

func TestAnEndlessPasteEndsItsClient(t *testing.T) {
	t.Parallel()
	s := newRoom(t).student().explore("")
	s.Type("\x1b[200~" + strings.Repeat("x", 1<<20+1<<16))
	s.WaitFor("that paste is too long")
}

func TestAPanicEndsOneClient(t *testing.T) {
	t.Parallel()
	r := newRoom(t, func(c *serve.Config) {
		run := c.Run
		c.Run = func(ctx context.Context, client *serve.Client) int {
			if len(client.Args) > 0 {
				panic("on purpose")
			}
			return run(ctx, client)
		}
	})
	bystander := r.student().explore("")
	r.student().run("anything").expect(t, 1, "an internal error")
	r.waitLog("on purpose", 1)
	bystander.Enter("0.5")
	bystander.WaitFor("β 0.5")
}

func TestShutdownRestoresEveryTerminal(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	screens := []screen{r.lecturer().explore("present --kappa 400"), r.student().explore("")}
	r.student() // connected, and running nothing
	r.stop()
	for _, s := range screens {
		s.exit()
		s.WaitFor("Goodbye", "rhoscope momentum --kappa 400")
		if !s.Restored() {
			t.Error("a terminal is not restored")
		}
	}
}

func TestDroppedClientsLeaveNothingBehind(t *testing.T) {
	r := newRoom(t)
	churn(r, 30)
	r.waitLog("msg=left", strings.Count(r.log.String(), "msg=joined"))
	r.student().explore("")
}

// It runs alone, since the memory is the whole process's.
func TestWhenMemoryIsShort(t *testing.T) {
	runtime.GC()
	r := newRoom(t, func(c *serve.Config) { c.Limits.Memory = 400 })
	present := r.student().open(130, 40, "")
	present.WaitFor("q quit")
	r.student().run("eval lqr --masses 200").expect(t, 1, "one client may have 60; ask for a smaller problem")
	ballast := make([]byte, 400e6)
	runtime.GC()
	r.student().run("eval").expect(t, 1, "short of memory")
	r.lecturer().run("eval").expect(t, 0, "settling_time")
	present.Enter("0.5")
	present.WaitFor("β 0.5")
	runtime.KeepAlive(ballast)
	eventually(t, "room again", func() bool { return r.student().run("eval").status == 0 })
}

func TestAClientsEnvironmentSaysHowToDraw(t *testing.T) {
	t.Parallel()
	v := newRoom(t).student()
	for _, command := range []string{"", "plot", "eval"} {
		plain, dumb := v.open(120, 36, command, "NO_COLOR=yes", "LANG=de_DE.ISO-8859-1"), v.open(120, 36, command, "TERM=dumb")
		plain.WaitFor("kappa")
		plain.Press("q")
		plain.exit()
		if sent := plain.Output(); strings.Contains(sent, "38;5;") || strings.ContainsFunc(sent, func(r rune) bool { return r > '~' }) {
			t.Errorf("%q sends colour or UTF-8: %.200q", command, sent)
		}
		if status := dumb.exit(); status != 0 || strings.Contains(dumb.Output(), "\x1b") {
			t.Errorf("%q on a dumb terminal: exit %d, %.200q", command, status, dumb.Output())
		}
	}
}

func TestAnOfferedNamesakeIsRefused(t *testing.T) {
	meant, other := writeFile(t, "h.csv", "1,2,8\n"), writeFile(t, "h.csv", "1,2,50\n")
	walkthrough := writeFile(t, "my.toml", "[[step]]\nset.hessian = '"+meant+"'\n")
	for offered, refused := range map[string]bool{meant: false, other: true} {
		if _, err := serve.NewOffer(task.Alone().Work(t.Context(), nil), &disk.Files{}, []string{walkthrough, offered}); (err != nil) != refused {
			t.Errorf("offering %s: %v", offered, err)
		}
	}
}
