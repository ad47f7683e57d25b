package disk

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"

	"rhoscope/model"
)

// Save writes to a temporary file beside the target and renames it, so that no reader sees half a file.
func (h *Files) Save(name string, replace bool, write func(io.Writer) error) error {
	path, mode := expandHome(name), fs.FileMode(0o666)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := h.replaceable(name, path, replace)
	if err != nil {
		return err
	}
	if old != nil {
		mode = old.Mode().Perm()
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
	for _, step := range []func() error{buffered.Flush, file.Sync, file.Close} {
		if err := step(); err != nil {
			return plainly("write", name, err)
		}
	}
	if _, err := h.replaceable(name, path, replace); err != nil { // a file may have come meanwhile
		return err
	}
	return plainly("write", name, os.Rename(temporary, path))
}

// replaceable returns the file at a path, or nil if there is none, unless it must be kept.
func (h *Files) replaceable(name, path string, replace bool) (fs.FileInfo, error) {
	old, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, plainly("write", name, err)
	}
	for input, find := range h.inputs.Range {
		if info, err := find.(finder)(); err == nil && os.SameFile(info, old) {
			return nil, model.BadInput("", "writing %s would replace the input, %s: choose another name", name, input)
		}
	}
	if !replace {
		return nil, fmt.Errorf("%s: %w", name, fs.ErrExist)
	}
	return old, writable(name, old)
}

func writable(name string, info fs.FileInfo) error {
	switch {
	case !info.Mode().IsRegular():
		return fmt.Errorf("cannot write %s: it is not an ordinary file", name)
	case info.Mode()&0o200 == 0: // renaming over it would succeed
		return fmt.Errorf("cannot write %s: it is read-only", name)
	}
	return nil
}

// Append writes in place, so that the file keeps its links and its owner. The lock holds off other
// explorers. An editor takes no lock, so the file is compared just before the write, and looked for after it.
func (*Files) Append(name string, old, more []byte) error {
	path := expandHome(name)
	flags := os.O_RDWR
	if len(old) == 0 {
		flags |= os.O_CREATE
	}
	if info, err := os.Stat(path); err == nil && writable(name, info) != nil {
		return writable(name, info)
	}
	file, err := lockedfile.OpenFile(path, flags, 0o666)
	if errors.Is(err, fs.ErrNotExist) && len(old) > 0 {
		err = model.ErrChanged
	}
	if err == nil {
		defer file.Close()
		err = appendTo(file, old, more)
	}
	return plainly("write", name, err)
}

func appendTo(file *lockedfile.File, old, more []byte) error {
	held, err := io.ReadAll(io.LimitReader(file, int64(len(old))+1))
	if err != nil {
		return err
	}
	if !bytes.Equal(held, old) {
		return model.ErrChanged
	}
	if _, err := file.Write(more); err != nil {
		_ = file.Truncate(int64(len(old))) // a full disk may have taken a part
		return err
	}
	written, _ := file.Stat()
	named, _ := os.Stat(file.Name())
	if !os.SameFile(written, named) {
		return model.ErrChanged
	}
	return file.Sync()
}
