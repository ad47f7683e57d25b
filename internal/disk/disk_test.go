package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"rhoscope/model"
)

func TestSaveKeepsTheOldFileUnlessTheNewOneIsWhole(t *testing.T) {
	folder := t.TempDir()
	path, broken := filepath.Join(folder, "figure.svg"), errors.New("broken")
	for _, step := range []struct {
		text           string
		replace        bool
		failure, wants error
		left           string
	}{
		{"first", false, nil, nil, "first"},
		{"second", false, nil, fs.ErrExist, "first"},
		{"third", true, broken, broken, "first"},
		{"fourth", true, nil, nil, "fourth"},
	} {
		err := new(Files).Save(path, step.replace, func(w io.Writer) error {
			_, _ = io.WriteString(w, step.text)
			return step.failure
		})
		left, _ := os.ReadFile(path)
		if entries, _ := os.ReadDir(folder); !errors.Is(err, step.wants) || string(left) != step.left || len(entries) != 1 {
			t.Fatalf("saving %s: %v, leaving %q in %d files", step.text, err, left, len(entries))
		}
	}
}

func TestSaveRespectsTheOldFilesMode(t *testing.T) {
	for mode, left := range map[fs.FileMode]string{0o444: "old", 0o666: "new"} {
		path := filepath.Join(t.TempDir(), "table.csv")
		if err := errors.Join(os.WriteFile(path, []byte("old"), mode), os.Chmod(path, mode)); err != nil {
			t.Fatal(err)
		}
		err := new(Files).Save(path, true, func(w io.Writer) error {
			_, err := io.WriteString(w, "new")
			return err
		})
		text, _ := os.ReadFile(path)
		if info, _ := os.Stat(path); string(text) != left || info.Mode() != mode || (err == nil) != (left == "new") {
			t.Errorf("a file of mode %v now holds %q with mode %v: %v", mode, text, info.Mode(), err)
		}
	}
}

func TestSaveKeepsAFileThatCameMeanwhile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "figure.svg")
	err := new(Files).Save(path, false, func(io.Writer) error { return os.WriteFile(path, []byte("theirs"), 0o600) })
	if text, _ := os.ReadFile(path); !errors.Is(err, fs.ErrExist) || string(text) != "theirs" {
		t.Errorf("%v, leaving %q", err, text)
	}
}

func TestAppendAddsOnlyToWhatWasRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lecture.toml")
	for _, step := range []struct {
		old, left string
		wants     error
	}{{"gone", "", model.ErrChanged}, {"", "+", nil}, {"", "+", model.ErrChanged}, {"-", "+", model.ErrChanged}, {"+", "++", nil}} {
		err := new(Files).Append(path, []byte(step.old), []byte("+"))
		if text, _ := os.ReadFile(path); !errors.Is(err, step.wants) || string(text) != step.left {
			t.Fatalf("after %q: %v, leaving %q", step.old, err, text)
		}
	}
}
