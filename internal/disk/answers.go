package disk

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"

	"rhoscope/model"
	"rhoscope/model/walkthrough"
)

// AnswersFile keeps one student's answers to one homework. It is for one goroutine at a time.
type AnswersFile struct {
	name string
	last walkthrough.Answers // as this program last had them
}

// OpenAnswers reads the answers in a file, which need not exist. A file that is damaged, or holds another
// student's answers or those to another homework, is refused. The student may be "" for whoever it names.
func OpenAnswers(name, student, title string) (*AnswersFile, walkthrough.Answers, error) {
	if err := model.CheckEnding(name, "answers in TOML", ".toml"); err != nil {
		return nil, walkthrough.Answers{}, err
	}
	f := &AnswersFile{name, walkthrough.Answers{Student: student, Title: title}}
	var err error
	f.last, err = f.read()
	return f, f.last, err
}

func (f *AnswersFile) read() (walkthrough.Answers, error) {
	file, err := new(Files).Open(f.name)
	if errors.Is(err, fs.ErrNotExist) {
		return f.last, nil
	} else if err != nil {
		return f.last, model.BadInput("", "%w", err)
	}
	defer file.Close()
	text := bufio.NewReader(file)
	if _, err := text.Peek(1); errors.Is(err, io.EOF) {
		return f.last, nil
	}
	held, err := walkthrough.ReadAnswers(f.name, text)
	switch name := model.Printable(f.name); {
	case err != nil:
		return f.last, model.BadInput("", "%w; it is left as it is: mend it, or choose another file", err)
	case f.last.Student != "" && held.Student != f.last.Student:
		return f.last, model.BadInput("", "%s holds the answers of %q, not of %q: give that name, or choose another file", name, held.Student, f.last.Student)
	case held.Title != "" && held.Title != f.last.Title:
		return f.last, model.BadInput("", "%s holds answers to %q, not to %q: choose another file or, if the homework was only renamed, delete the file's title line",
			name, held.Title, f.last.Title)
	}
	held.Title = f.last.Title
	return held, nil
}

// Save writes what has changed since the last time into the file as it is now, so that answers
// given in another window are kept. A design of theirs that meets its goal gives way only to another that does.
func (f *AnswersFile) Save(all walkthrough.Answers, meets walkthrough.Judge) error {
	release, err := takeTurn(expandHome(f.name))
	if err != nil {
		return plainly("write", f.name, err)
	}
	defer release()
	held, err := f.read()
	if err != nil {
		return err
	}
	held.Step = all.Step
	for id, a := range all.Given {
		theirs, kept := held.Given[id]
		before, had := f.last.Given[id]
		switch {
		case kept && had && before.Equal(a):
		case kept && !theirs.Equal(before) && meets(id, theirs) && !meets(id, a):
		default:
			held = held.With(id, a)
		}
	}
	if err := new(Files).Save(f.name, true, held.Write); err != nil {
		return err
	}
	f.last = all
	return nil
}

// takeTurn waits until no other explorer is saving a file. The lock is on a file beside it, since a save replaces the file itself.
func takeTurn(path string) (release func(), err error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	name := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock")
	for {
		lock, err := lockedfile.OpenFile(name, os.O_RDWR|os.O_CREATE, 0o666)
		if err != nil {
			return nil, err
		}
		held, _ := lock.Stat()
		named, _ := os.Stat(name)
		if os.SameFile(held, named) { // otherwise its last holder has removed it
			return func() { _ = os.Remove(name); _ = lock.Close() }, nil
		}
		_ = lock.Close()
	}
}
