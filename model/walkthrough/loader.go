package walkthrough

import (
	"cmp"
	"io"
	"maps"
	"path/filepath"
	"slices"

	"rhoscope/model"
	"rhoscope/model/task"
	"rhoscope/model/tomltree"
)

// Loader reads users' walkthroughs, and each data file that they name once. It is for one goroutine at a time.
type Loader struct {
	host model.Host
	data map[dataKey]model.Data
}

type dataKey struct {
	lab        *model.Lab
	knob, path string
}

func keyOf(lab *model.Lab, a model.Assignment) dataKey {
	path, _ := filepath.Abs(a.Text)
	return dataKey{lab, a.Knob, cmp.Or(path, a.Text)}
}

// NewLoader returns a Loader that has read nothing yet.
func NewLoader(host model.Host) *Loader { return &Loader{host, map[dataKey]model.Data{}} }

// Read loads a user's walkthrough, with the data files that it names, which are looked for beside it.
// A mistake is bad input that gives the file and the line.
func Read(w *task.Work, host model.Host, name string) (*Walkthrough, error) {
	l := NewLoader(host)
	text, err := l.Text(name)
	if err != nil {
		return nil, err
	}
	return l.Parse(w, name, text)
}

// Remember spares the loader the reading of an assignment's data.
func (l *Loader) Remember(lab *model.Lab, a model.Assignment) { l.data[keyOf(lab, a)] = a.Data }

// Text returns a walkthrough's file, or enough of it for Parse to see that it is too large.
func (l *Loader) Text(name string) ([]byte, error) {
	file, err := l.host.Open(name)
	if err != nil {
		return nil, model.BadInput("", "%w", err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, tomltree.MaxSize+1))
	if err != nil {
		return nil, tomltree.Locate(name, err)
	}
	return text, nil
}

// Parse is Read for a file that holds this text.
func (l *Loader) Parse(w *task.Work, name string, text []byte) (*Walkthrough, error) {
	named := map[string]bool{}
	wt, err := parse(name, text, func(lab *model.Lab, a model.Assignment) (model.Assignment, error) {
		k := lab.Knob(a.Knob)
		if k.Kind != model.File || k.CheckChoice(a.Text) == nil {
			return a, nil
		}
		a.Text = asPath(k, Beside(filepath.Dir(name), a.Text))
		a.Data, named[a.Text] = l.data[keyOf(lab, a)], true
		read, err := lab.Load(w, l.host, []model.Assignment{a})
		if err != nil {
			return a, err
		}
		l.Remember(lab, read[0])
		return read[0], nil
	})
	if err == nil {
		wt.ID, wt.File, wt.Chapter, wt.chapter = name, name, usersChapter, -1
		wt.DataFiles = slices.Sorted(maps.Keys(named))
		_, err = wt.states(w, len(wt.Steps))
	}
	if err := cmp.Or(w.Context().Err(), err); err != nil {
		return nil, err
	}
	return wt, nil
}
