package serve

import (
	"cmp"
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"rhoscope/internal/disk"
	"rhoscope/model"
)

// hostKey reads the server's key from a file, which it makes if there is none.
func hostKey(path string) (gossh.Signer, error) {
	const flag = "host-key"
	if path == "" {
		folder, err := os.UserConfigDir()
		if err != nil {
			return nil, model.BadInput(flag, "name a file, since there is no configuration folder: %w", err)
		}
		path = filepath.Join(folder, "rhoscope", "ssh", "host_ed25519")
	}
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = makeHostKey(path)
	} else if err == nil && info.Mode().IsRegular() && info.Mode()&0o077 != 0 && runtime.GOOS != "windows" {
		return nil, model.BadInput(flag, "other users can read %s: if it is a private key, run chmod 600 on it", path)
	}
	if err != nil {
		return nil, model.BadInput(flag, "%w", err)
	}
	text, err := readFile(&disk.Files{}, flag, path, maxKeyFile)
	if err != nil {
		return nil, err
	}
	key, err := gossh.ParsePrivateKey(text)
	if err != nil {
		return nil, model.BadInput(flag, "%s is not a private key without a passphrase: name a new file, and one is made", path)
	}
	return key, nil
}

// makeHostKey leaves the mode of a folder that exists alone, which Wish's own key maker does not.
func makeHostKey(path string) error {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	block, err := gossh.MarshalPrivateKey(key, "rhoscope host key")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	err = errors.Join(pem.Encode(file, block), file.Close())
	if err != nil {
		_ = os.Remove(path)
	}
	return err
}

const maxKeyFile = 16 << 20

// keySet holds what each public key may do, by its wire form.
type keySet map[string]rights

type rights struct{ listed, noTerminal bool }

func (set keySet) of(key gossh.PublicKey) rights { return set[string(key.Marshal())] }

// rightsOf reads a key's options as OpenSSH does, the later overruling the earlier. It also returns the
// name of one that cannot be honoured.
func rightsOf(options []string) (r rights, unknown string) {
	r.listed = true
	for _, option := range options {
		switch strings.ToLower(option) {
		case "restrict", "no-pty":
			r.noTerminal = true
		case "pty":
			r.noTerminal = false
		case "no-agent-forwarding", "no-port-forwarding", "no-user-rc", "no-x11-forwarding": // no client can do these
		default:
			name, _, _ := strings.Cut(option, "=")
			return r, cmp.Or(name, option)
		}
	}
	return r, ""
}

// readKeys reads a file in the authorized_keys format. It refuses an option such as from=, since
// to ignore one would admit more people than the file means to.
func readKeys(flag, path string) (keySet, error) {
	if path == "" {
		return nil, nil
	}
	text, err := readFile(&disk.Files{}, flag, path, maxKeyFile)
	if err != nil {
		return nil, err
	}
	text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return nil, model.BadInput(flag, "%s: %w", path, err)
	}
	keys := keySet{}
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		key, _, options, _, err := gossh.ParseAuthorizedKey([]byte(line))
		if err != nil {
			return nil, model.BadInput(flag, "line %d of %s is not a public key: each line should be the whole of a .pub file, such as ssh-ed25519 AAAA…", i+1, path)
		}
		r, unknown := rightsOf(options)
		if unknown != "" {
			return nil, model.BadInput(flag, "line %d of %s has the option %.40q, which this server cannot honour: start the line with the key's type", i+1, path, unknown)
		}
		if _, is := key.(*gossh.Certificate); is {
			return nil, model.BadInput(flag, "line %d of %s is a certificate, whose limits this server cannot honour: list the key's own .pub file", i+1, path)
		}
		if !keys.of(key).listed { // the first line for a key counts
			keys[string(key.Marshal())] = r
		}
	}
	if len(keys) == 0 {
		return nil, model.BadInput(flag, "%s holds no keys: put one public key on each line", path)
	}
	return keys, nil
}
