package model

import (
	"errors"
	"io"
)

// Host is the outside world as the commands and the explorer see it. Nothing else opens a file
// that a user names.
type Host interface {
	// Open reads a file; "-" is standard input.
	Open(name string) (io.ReadCloser, error)
	// Save writes a file whole or not at all. Unless replace is set, an existing file is kept
	// and the error is fs.ErrExist.
	Save(name string, replace bool, write func(io.Writer) error) error
}

// FixedHost is a Host whose files never change, so that all who name one can share one reading of it.
// It must be comparable.
type FixedHost interface {
	Host
	// Fixed returns the one name of a file that may go by several.
	Fixed(name string) string
}

// ListingHost is a Host that can say which files it has, so that their names can be completed.
type ListingHost interface {
	List(prefix string) []string
}

// ErrNoFiles is the answer of a host that has no files.
var ErrNoFiles = errors.New("files cannot be read or written from here")

// NoFiles is the host of someone who must not reach this machine's files.
type NoFiles struct{}

// Open refuses.
func (NoFiles) Open(string) (io.ReadCloser, error) { return nil, ErrNoFiles }

// Save refuses.
func (NoFiles) Save(string, bool, func(io.Writer) error) error { return ErrNoFiles }

type fixedFile struct {
	host FixedHost
	knob *Knob
	name string
}

var readFixed = Task[fixedFile, Data]{Label: "reading the file", Lasting: true, Run: func(job *Job[Data], f fixedFile) (Data, error) {
	file, err := f.host.Open(f.name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return f.knob.Load(job, f.name, file, job.Progress)
}}
