package doctest

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// layers is the import rule of docs/architecture.md: a package imports only from its own row and those above.
var layers = []string{"presets", "dynamics", "model", "tui", "internal", "main.go"}

// lessons are the packages of walkthroughs. Each imports only those before it, and the rest of model none of them.
var lessons = []string{"model/tomltree", "model/claim", "model/walkthrough", "model/recorder"}

// eachFile visits the project's files with an ending, by their paths from its root.
func eachFile(t *testing.T, ending string, visit func(path string, text []byte)) {
	root, visited := os.DirFS("../.."), 0
	err := fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path != "." && entry.IsDir() && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		if strings.HasSuffix(path, ending) {
			text, err := fs.ReadFile(root, path)
			visit(path, text)
			visited++
			return err
		}
		return nil
	})
	if err != nil || visited == 0 {
		t.Fatalf("visited %d files: %v", visited, err)
	}
}

func TestImportsPointUpwards(t *testing.T) {
	layer := func(path string) int { return slices.Index(layers, strings.Split(path, "/")[0]) }
	eachFile(t, ".go", func(path string, text []byte) {
		file, err := parser.ParseFile(token.NewFileSet(), path, text, parser.ImportsOnly)
		if err != nil || layer(path) < 0 {
			t.Fatalf("%s is in no layer, or %v", path, err)
		}
		lesson := slices.Index(lessons, filepath.ToSlash(filepath.Dir(path)))
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			own, ours := strings.CutPrefix(imported, "rhoscope/")
			switch {
			case strings.HasSuffix(path, "_test.go") || strings.Contains(path, "/walktest/"):
			case ours && layer(own) > layer(path):
				t.Errorf("%s imports %s, from a row below", path, imported)
			case imported == "os" && layer(path) < layer("internal"):
				t.Errorf("%s imports os: files are reached through model.Host", path)
			case slices.Index(lessons, own) > lesson && layer(path) <= layer("model"):
				t.Errorf("%s imports %s, which is built on it", path, imported)
			case (layer(path) > layer("model") || lesson >= 0) && strings.HasPrefix(own, "model/labs/"):
				t.Errorf("%s imports %s: only labs know particular labs", path, imported)
			}
		}
	})
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^)#:\s]+\.\w+)(#[^)]*)?\)`)
	eachFile(t, ".md", func(path string, text []byte) {
		for _, match := range link.FindAllSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join("../..", filepath.Dir(path), string(match[1]))); err != nil {
				t.Errorf("%s links to %s", path, match[1])
			}
		}
	})
}
