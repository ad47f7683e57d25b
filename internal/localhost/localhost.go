// Package localhost is the model.Host of someone who runs the program on their own machine.
package localhost

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Files reads and writes this machine's files.
type Files struct {
	Stdin io.Reader // what the name "-" reads; nil if standard input is not free
}

// Open reads a file.
func (h Files) Open(name string) (io.ReadCloser, error) {
	if name == "-" {
		if h.Stdin == nil {
			return nil, errors.New("standard input is in use: give the name of a file")
		}
		return io.NopCloser(h.Stdin), nil
	}
	file, err := os.Open(expandHome(name))
	if err != nil {
		return nil, plainly("read", name, err)
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		_ = file.Close()
		return nil, fmt.Errorf("%s is a folder: give the name of a file", name)
	}
	return file, nil
}

// Save writes to a temporary file beside the target and renames it, so that no reader sees half a file.
func (Files) Save(name string, replace bool, write func(io.Writer) error) error {
	path, mode := expandHome(name), fs.FileMode(0o666)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	if err == nil {
		if !replace {
			return fmt.Errorf("%s: %w", name, fs.ErrExist)
		}
		if !old.Mode().IsRegular() {
			return fmt.Errorf("cannot write %s: it is not an ordinary file", name)
		}
		if mode = old.Mode().Perm(); mode&0o200 == 0 { // renaming over it would succeed
			return fmt.Errorf("cannot write %s: it is read-only", name)
		}
	}
	temporary := filepath.Join(filepath.Dir(path), ".rhoscope-"+rand.Text()[:10])
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return plainly("write", name, err)
	}
	defer os.Remove(temporary)
	defer file.Close()
	if old != nil {
		_ = file.Chmod(mode) // the umask took some of it away; a file system may have no modes
	}
	buffered := bufio.NewWriter(file)
	if err := write(buffered); err != nil {
		return err
	}
	for _, step := range []func() error{buffered.Flush, file.Sync, file.Close, func() error { return os.Rename(temporary, path) }} {
		if err := step(); err != nil {
			return plainly("write", name, err)
		}
	}
	return nil
}

// expandHome does for a name typed in the explorer what a shell does on the command line.
func expandHome(name string) string {
	if rest, found := strings.CutPrefix(name, "~/"); found {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return name
}

func plainly(verb, name string, err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot %s %s: %w", verb, name, err)
}
