package localhost

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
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
		err := Files{}.Save(path, step.replace, func(w io.Writer) error {
			_, _ = io.WriteString(w, step.text)
			return step.failure
		})
		left, _ := os.ReadFile(path)
		if entries, _ := os.ReadDir(folder); !errors.Is(err, step.wants) || string(left) != step.left || len(entries) != 1 {
			t.Fatalf("saving %s: %v, leaving %q in %d files", step.text, err, left, len(entries))
		}
	}
}
