// Package walktest helps the tests of walkthroughs, their claims and their recording.
package walktest

import (
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"rhoscope/model"
	"rhoscope/model/claim"
	"rhoscope/model/parts/labtest"
	"rhoscope/model/walkthrough"
)

// Folder is a model.LocalHost whose files are in memory.
type Folder map[string]string

func (f Folder) Open(name string) (io.ReadCloser, error) {
	if text, has := f[filepath.ToSlash(name)]; has {
		return io.NopCloser(strings.NewReader(text)), nil
	}
	return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
}

func (Folder) Save(string, bool, func(io.Writer) error) error { return model.ErrNoFiles }
func (Folder) List(string) []string                           { return nil }
func (Folder) Lasts(string) bool                              { return true }

func (f Folder) Append(name string, old, more []byte) error {
	if f[name] != string(old) {
		return model.ErrChanged
	}
	f[name] += string(more)
	return nil
}

// Read loads a text as my.toml.
func Read(t testing.TB, text string) (*walkthrough.Walkthrough, error) {
	return walkthrough.Read(labtest.Work(t), Folder{"my.toml": text}, "my.toml")
}

// MustRead is Read for a text without mistakes.
func MustRead(t testing.TB, text string) *walkthrough.Walkthrough {
	t.Helper()
	wt, err := Read(t, text)
	if err != nil {
		t.Fatal(err)
	}
	return wt
}

// MustState is the screen of a step.
func MustState(t testing.TB, wt *walkthrough.Walkthrough, step int) model.State {
	t.Helper()
	st, err := wt.State(labtest.Work(t), step)
	if err != nil {
		t.Fatal(err)
	}
	return st
}

// EachBuiltin runs a test for every embedded file, side by side.
func EachBuiltin(t *testing.T, test func(t *testing.T, wt *walkthrough.Walkthrough)) {
	if err := walkthrough.Builtin().Err(); err != nil {
		t.Fatal(err)
	}
	for _, wt := range walkthrough.Builtin().Search("") {
		t.Run(wt.ID, func(t *testing.T) {
			t.Parallel()
			test(t, wt)
		})
	}
}

// EachCheck visits the checks of a walkthrough with their steps' scenarios.
func EachCheck(t *testing.T, wt *walkthrough.Walkthrough, visit func(c *claim.Check, s model.Scenario)) {
	for i, step := range wt.Steps {
		s := MustState(t, wt, i).Scenario
		for _, c := range step.Checks {
			visit(c, s)
		}
	}
}
