// Package disk is the model.LocalHost of someone who runs the program on their own machine.
package disk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// Files reads and writes this machine's files, and remembers which it has read.
type Files struct {
	Stdin  *os.File // what the name "-" reads; nil if standard input is not free
	inputs sync.Map // by name, how to find each file as it is now
}

type finder = func() (fs.FileInfo, error)

// Open reads a file.
func (h *Files) Open(name string) (io.ReadCloser, error) {
	if name == "-" {
		if h.Stdin == nil {
			return nil, errors.New("standard input is in use: give the name of a file")
		}
		h.inputs.Store("standard input", h.Stdin.Stat)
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
	h.inputs.Store(name, func() (fs.FileInfo, error) { return os.Stat(expandHome(name)) })
	return file, nil
}

// Lasts reports whether a name is an ordinary file's, and not that of one of this process's streams.
func (*Files) Lasts(name string) bool {
	info, err := os.Stat(expandHome(name))
	stream := name == "-" || name == "/dev/stdin" || strings.HasPrefix(name, "/dev/fd/")
	return err == nil && info.Mode().IsRegular() && !stream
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
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot %s %s: %w", verb, name, err)
}
