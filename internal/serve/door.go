package serve

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"log/slog"
	"math/big"
	"net"
	"strings"
	"sync"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
)

// door decides who comes in, and who may present.
type door struct {
	open                    bool
	students, presenters    keySet
	joinCode, presenterCode string
	folder                  *Folder // whose students' own codes admit them; it may be nil
	limits                  Limits
	log                     *slog.Logger

	mu    sync.Mutex
	wrong []time.Time // when the latest wrong codes came, as many as limits.Guesses
}

// pass is how a connection came in. It travels in the connection's permissions, which the SSH
// library takes from the one attempt that succeeded, so a key that was only offered counts for nothing.
type pass struct {
	presenter  bool
	noTerminal bool
	key        string   // the fingerprint of the one that was proved, or ""
	student    *student // whose own code it was, or nil
	by         string   // for the log
}

type passKey struct{}

func (p pass) permissions() *gossh.Permissions {
	return &gossh.Permissions{ExtraData: map[any]any{passKey{}: p}}
}

func passOf(conn *gossh.ServerConn) pass { return conn.Permissions.ExtraData[passKey{}].(pass) }

func newDoor(config Config) (d *door, err error) {
	d = &door{open: config.Open, joinCode: newCode(2), folder: config.Answers, limits: config.Limits, log: config.Log}
	if !config.NoPresenterCode {
		d.presenterCode = newCode(3)
	}
	d.students, err = readKeys("authorized-keys", config.AuthorizedKeys)
	if err != nil {
		return nil, err
	}
	d.presenters, err = readKeys("presenter-keys", config.PresenterKeys)
	return d, err
}

// guard is the option that puts the door on a server.
func (d *door) guard(server *ssh.Server) error {
	server.ServerConfigCallback = func(ctx ssh.Context) *gossh.ServerConfig {
		byCode := func(conn gossh.ConnMetadata, code string) (*gossh.Permissions, error) {
			if p, right := d.tryCode(ctx, conn.RemoteAddr(), code); right {
				return p.permissions(), nil
			}
			return nil, ssh.ErrPermissionDenied
		}
		greeting := "Type the join code that the lecturer shows. It does not appear as you type."
		if d.folder != nil {
			greeting = "Type the join code or, if you have begun the homework, your own code.\nIt does not appear as you type."
		}
		return &gossh.ServerConfig{
			MaxAuthTries: maxAuthTries,
			// A client that is let in unasked never shows its key, so a presenter's would go unseen, and a student's for homework.
			NoClientAuth:         d.open && d.presenters == nil && d.folder == nil,
			NoClientAuthCallback: func(gossh.ConnMetadata) (*gossh.Permissions, error) { return openPass.permissions(), nil },
			PublicKeyCallback:    d.byKey,
			PasswordCallback: func(conn gossh.ConnMetadata, password []byte) (*gossh.Permissions, error) {
				if d.open {
					return openPass.permissions(), nil
				}
				return byCode(conn, string(password))
			},
			KeyboardInteractiveCallback: func(conn gossh.ConnMetadata, ask gossh.KeyboardInteractiveChallenge) (*gossh.Permissions, error) {
				if d.open {
					_, err := ask("", "", nil, nil)
					return openPass.permissions(), err
				}
				answers, err := ask("", greeting, []string{"Join code: "}, []bool{false})
				if err != nil {
					return nil, err
				}
				greeting = "That is not the code. Try again."
				return byCode(conn, answers[0])
			},
		}
	}
	return nil
}

var openPass = pass{by: "open door"}

func (d *door) byKey(_ gossh.ConnMetadata, key gossh.PublicKey) (*gossh.Permissions, error) {
	r := cmp.Or(d.presenters.of(key), d.students.of(key))
	if !d.open && !r.listed {
		return nil, ssh.ErrPermissionDenied
	}
	fingerprint := gossh.FingerprintSHA256(key)
	return pass{presenter: d.presenters.of(key).listed, noTerminal: r.noTerminal, key: fingerprint, by: "key " + fingerprint}.permissions(), nil
}

// tryCode checks a code. While wrong ones are coming fast every answer waits, the right ones too,
// or a guesser would learn from the silence. So guessing is slow, and nobody is ever shut out.
func (d *door) tryCode(ctx context.Context, from net.Addr, code string) (p pass, right bool) {
	switch own := d.folder.byCode(code); {
	case own != nil:
		p, right = pass{student: own, by: "own code"}, true
	case sameCode(code, d.presenterCode):
		p, right = pass{presenter: true, by: "presenter code"}, true
	case sameCode(code, d.joinCode):
		p, right = pass{by: "join code"}, true
	default:
		d.log.Info("refused", "from", from.String(), "why", "wrong code")
	}
	select {
	case <-time.After(d.delay(time.Now(), right)):
		return p, right
	case <-ctx.Done():
		return pass{}, false
	}
}

// delay notes an attempt, and returns how long its answer must wait.
func (d *door) delay(now time.Time, right bool) (wait time.Duration) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.wrong) == d.limits.Guesses && now.Sub(d.wrong[0]) < time.Minute {
		wait = d.limits.GuessDelay
	}
	if !right {
		d.wrong = append(d.wrong[max(0, len(d.wrong)+1-d.limits.Guesses):], now)
	}
	return wait
}

// codeAlphabet leaves out what is misread from the back of a hall: 0, o, 1, i and l.
const codeAlphabet = "23456789abcdefghjkmnpqrstuvwxyz"

// newCode returns groups of four random characters, each worth nearly 20 bits.
func newCode(groups int) string {
	var code []byte
	for i := range 4 * groups {
		if i > 0 && i%4 == 0 {
			code = append(code, '-')
		}
		at, _ := rand.Int(rand.Reader, big.NewInt(int64(len(codeAlphabet)))) // the system's source does not fail
		code = append(code, codeAlphabet[at.Int64()])
	}
	return string(code)
}

var codeSpacing = strings.NewReplacer("-", "", " ", "")

// sameCode ignores case, spaces and hyphens.
func sameCode(typed, code string) bool {
	return code != "" && subtle.ConstantTimeCompare([]byte(codeSpacing.Replace(strings.ToLower(typed))), []byte(codeSpacing.Replace(code))) == 1
}
