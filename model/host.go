package model

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"rhoscope/model/task"
)

// Host is the outside world as the commands and the explorer see it. Nothing else opens a file
// that a user names.
type Host interface {
	// Open reads a file; "-" is standard input.
	Open(name string) (io.ReadCloser, error)
	// Save writes a file whole or not at all. Unless replace is set, an existing file is kept
	// and the error is fs.ErrExist. A file that was read through Open is never replaced.
	Save(name string, replace bool, write func(io.Writer) error) error
}

// FixedHost is a Host whose files never change, so that all who name one can share one reading of it.
// It must be comparable.
type FixedHost interface {
	Host
	// Fixed returns the one name of a file that may go by several.
	Fixed(name string) string
}

// LocalHost is the Host of someone at their own machine.
type LocalHost interface {
	Host
	// List returns the names that begin with a prefix, those of folders with a slash at the end.
	List(prefix string) []string
	// Lasts reports whether a later run could read this name, as it could not a pipe.
	Lasts(name string) bool
	// Append adds to a file that holds old, and makes it if it is missing and old is empty.
	// If it holds anything else the error is ErrChanged.
	Append(name string, old, more []byte) error
}

// ErrChanged says that someone else has written to a file since it was read.
var ErrChanged = errors.New("another program keeps changing it")

// ending is the part of a name that tells its format. The ".5" of beta-0.5 does not, nor mktemp's ten letters.
var ending = regexp.MustCompile(`\.[a-z][a-z0-9]{0,6}$`)

// CheckEnding refuses a name that promises another format than the file will hold.
// The first of the endings is the usual one.
func CheckEnding(name, content string, endings ...string) error {
	if found := ending.FindString(strings.ToLower(name)); found != "" && !slices.Contains(endings, found) {
		return BadInput("", "%s would hold %s: end its name in %s", Printable(name), content, endings[0])
	}
	return nil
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

var readFixed = task.Task[fixedFile, Data]{Label: "reading the file", Lasting: true, Run: func(job *task.Job[Data], f fixedFile) (Data, error) {
	file, err := f.host.Open(f.name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return f.knob.Load(job, f.name, file, job.Progress)
}}
