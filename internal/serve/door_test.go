package serve_test

import (
	"io"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"

	"rhoscope/internal/serve"
	"rhoscope/model"
)

// presents reports whether a connection leads the class without being asked for a code.
func presents(v *visitor) bool {
	s := v.open(80, 24, "present")
	defer s.Close()
	s.WaitUntil("a prompt or a lecture", func(screen string) bool {
		return strings.Contains(screen, "Presenter code:") || strings.Contains(screen, "o invite")
	})
	return strings.Contains(s.Screen(), "o invite")
}

// borrowed offers someone else's public key, and cannot sign for it.
type borrowed struct{ ssh.Signer }

func (borrowed) Sign(io.Reader, []byte) (*ssh.Signature, error) {
	return &ssh.Signature{Format: "unknown"}, nil
}

func TestWhoComesIn(t *testing.T) {
	t.Parallel()
	student, studentLine := newKey(t)
	teacher, teacherLine := newKey(t)
	stranger, _ := newKey(t)
	lists := func(c *serve.Config) {
		c.AuthorizedKeys, c.PresenterKeys = writeFile(t, "class", studentLine), writeFile(t, "staff", teacherLine)
		c.Limits.GuessDelay = 0
	}
	open := func(c *serve.Config) { c.Open = true }
	plain, listed, openToAll, openWithKeys := newRoom(t), newRoom(t, lists), newRoom(t, open), newRoom(t, lists, open)
	keyOnly := newRoom(t, func(c *serve.Config) { c.NoPresenterCode = true })
	type by = []ssh.AuthMethod
	for name, c := range map[string]struct {
		room          *room
		auth          by
		in, presenter bool
	}{
		"nothing":               {plain, nil, false, false},
		"an unlisted key":       {plain, by{ssh.PublicKeys(stranger)}, false, false},
		"a wrong code":          {plain, by{typing("aaaa-aaaa")}, false, false},
		"another room's code":   {plain, by{ssh.Password(listed.JoinCode())}, false, false},
		"an empty code":         {keyOnly, by{typing("")}, false, false},
		"the join code":         {plain, by{typing(plain.JoinCode())}, true, false},
		"it, loosely typed":     {plain, by{ssh.Password(strings.ToUpper(strings.ReplaceAll(plain.JoinCode(), "-", " ")))}, true, false},
		"it, after many keys":   {listed, by{ssh.PublicKeys(slices.Repeat([]ssh.Signer{stranger}, 12)...), typing(listed.JoinCode())}, true, false},
		"the presenter code":    {plain, by{typing(plain.PresenterCode())}, true, true},
		"a listed key":          {listed, by{ssh.PublicKeys(stranger, student)}, true, false},
		"a presenter's key":     {listed, by{ssh.PublicKeys(teacher)}, true, true},
		"it, only offered":      {listed, by{ssh.PublicKeys(borrowed{teacher}), typing(listed.JoinCode())}, true, false},
		"open, nothing":         {openToAll, nil, true, false},
		"open, any key":         {openWithKeys, by{ssh.PublicKeys(stranger)}, true, false},
		"open, no key":          {openWithKeys, by{typing("")}, true, false},
		"open, presenter's key": {openWithKeys, by{ssh.PublicKeys(teacher)}, true, true},
	} {
		v, err := c.room.dial(c.auth...)
		if in := err == nil; in != c.in || in && presents(v) != c.presenter {
			t.Errorf("%s: want in %v and presenter %v, and the error is %v", name, c.in, c.presenter, err)
		}
	}
}

func TestThePresenterCodeIsAskedForAndNoCodeIsLogged(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	refused := r.student().open(80, 24, "present")
	refused.Type(strings.Repeat(r.JoinCode()+"\r", 3))
	if refused.exit() != 1 {
		t.Error("the join code presents")
	}
	s := r.student().open(80, 24, "present")
	s.Type(r.PresenterCode() + "x\x7f\r")
	s.WaitFor("0 here")
	r.student().run(r.PresenterCode())
	if _, err := r.dial(typing(r.JoinCode() + "x")); err == nil {
		t.Error("a longer code admits")
	}
	r.waitLog("no listed key and no right code", 1)
	r.stop()
	log := r.log.String()
	for text, wanted := range map[string]bool{"msg=joined": true, "msg=left": true, "wrong code": true, "not a presenter": true, r.JoinCode(): false, r.PresenterCode(): false} {
		if strings.Contains(log, text) != wanted {
			t.Errorf("%q should be in the log: %v\n%s", text, wanted, log)
		}
	}
	if strings.Contains(s.Output(), r.PresenterCode()) {
		t.Error("the presenter code was echoed")
	}
}

func TestGuessingShutsNobodyOut(t *testing.T) {
	t.Parallel()
	r := newRoom(t, func(c *serve.Config) { c.Limits.GuessDelay = time.Millisecond })
	for range 3 * r.Limits.Guesses {
		if _, err := r.dial(typing("aaaa-aaaa")); err == nil {
			t.Fatal("a wrong code admits")
		}
	}
	r.student().run("eval").expect(t, 0, "settling_time")
}

func TestTheLobbyIsBounded(t *testing.T) {
	t.Parallel()
	loiter := func(r *room) net.Conn {
		conn := must(net.Dial("tcp", r.Addr().String()))(t)
		t.Cleanup(func() { _ = conn.Close() })
		must(conn.Read(make([]byte, 1)))(t)
		return conn
	}
	small := newRoom(t, func(c *serve.Config) { c.Limits.Lobby = 2 })
	inside, oldest := small.student().explore(""), loiter(small)
	loiter(small)
	small.student().run("eval").expect(t, 0, "settling_time")
	_, _ = io.Copy(io.Discard, oldest) // until it is closed
	small.waitLog("too many connections are waiting", 1)
	inside.Enter("0.5")
	inside.WaitFor("β 0.5")

	brief := newRoom(t, func(c *serve.Config) { c.Limits.Handshake = time.Second })
	silent, sessionless := loiter(brief), brief.student()
	_, _ = io.Copy(io.Discard, silent)
	_ = sessionless.Wait()
	brief.waitLog("it ran nothing", 2)
}

func TestTheHostKeyIsMadeOnceAndKept(t *testing.T) {
	home := t.TempDir()
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, home)
	}
	byDefault := func(c *serve.Config) { c.HostKey = "" }
	if first, second := newRoom(t, byDefault), newRoom(t, byDefault); first.Fingerprint() != second.Fingerprint() {
		t.Error("the host key changed")
	}
	if runtime.GOOS == "windows" {
		return
	}
	mode := func(path ...string) os.FileMode { return must(os.Stat(filepath.Join(path...)))(t).Mode().Perm() }
	folder := filepath.Join(must(os.UserConfigDir())(t), "rhoscope", "ssh")
	if mode(folder) != 0o700 || mode(folder, "host_ed25519") != 0o600 {
		t.Errorf("the modes are %v and %v", mode(folder), mode(folder, "host_ed25519"))
	}
	before := mode(home)
	newRoom(t, func(c *serve.Config) { c.HostKey = filepath.Join(home, "key") })
	if mode(home) != before {
		t.Error("the mode of the user's own folder changed")
	}
}

func TestKeyFilesAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	_, first := newKey(t)
	key, second := newKey(t)
	text := "# the class\n\n" + first + "  restrict,pty " + strings.TrimSpace(second) + " née Zoë"
	for name, content := range map[string]string{
		"plain": text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "CR": strings.ReplaceAll(text, "\n", "\r"), "BOM": "\ufeff" + text,
		"UTF-16": must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))(t),
	} {
		r := newRoom(t, func(c *serve.Config) { c.AuthorizedKeys = writeFile(t, "keys", content) })
		if _, err := r.dial(ssh.PublicKeys(key)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestBadSettingsAreRefused(t *testing.T) {
	t.Parallel()
	_, key := newKey(t)
	for want, change := range map[string]func(*serve.Config){
		"is not HOST:PORT":     func(c *serve.Config) { c.Listen = "" },
		"cannot read":          func(c *serve.Config) { c.AuthorizedKeys = filepath.Join(t.TempDir(), "missing") },
		"holds no keys":        func(c *serve.Config) { c.AuthorizedKeys = writeFile(t, "keys", "# nobody\n") },
		"line 2 of":            func(c *serve.Config) { c.PresenterKeys = writeFile(t, "keys", key+key[:40]) },
		`the option "from"`:    func(c *serve.Config) { c.AuthorizedKeys = writeFile(t, "keys", `from="127.0.0.1" `+key) },
		"is not a private key": func(c *serve.Config) { c.HostKey = writeFile(t, "host", key) },
	} {
		config := testConfig(t, io.Discard)
		change(&config)
		if _, err := serve.Listen(config); !model.IsBadInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestAKeysOptionsDecideItsTerminal(t *testing.T) {
	t.Parallel()
	var file string
	allowed := map[ssh.Signer]bool{}
	for options, terminal := range map[string]bool{
		"": true, "no-user-rc": true, "restrict,pty": true, "no-pty,PTY": true, "restrict": false, "No-Pty": false, "pty,restrict": false,
	} {
		key, line := newKey(t)
		file += options + " " + line + "restrict,pty " + line
		allowed[key] = terminal
	}
	keys := writeFile(t, "keys", file)
	for _, list := range []func(*serve.Config){
		func(c *serve.Config) { c.AuthorizedKeys = keys },
		func(c *serve.Config) { c.PresenterKeys, c.Open = keys, true },
	} {
		r := newRoom(t, list)
		for key, terminal := range allowed {
			v := must(r.dial(ssh.PublicKeys(key)))(t)
			if err := must(v.NewSession())(t).RequestPty("xterm", 24, 80, nil); (err == nil) != terminal {
				t.Errorf("a terminal should be %v, and asking gives %v", terminal, err)
			}
			v.run("").expect(t, 0, map[bool]string{true: "add -t", false: "restrict,pty"}[terminal])
		}
	}
}
