package doctest

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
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

// forbidden says why a package may not import another, or returns "". Ours go by their folders.
func forbidden(pkg, imported string, ours bool) string {
	layer := func(path string) int { return slices.Index(layers, strings.Split(path, "/")[0]) }
	inLab := strings.HasPrefix(pkg, "model/labs/") || strings.HasPrefix(pkg, "model/parts/")
	switch {
	case !ours && imported == "os" && layer(pkg) < layer("internal"):
		return "files are reached through model.Host"
	case !ours:
		return ""
	case layer(imported) > layer(pkg):
		return "it is in a row below"
	case slices.Index(lessons, imported) > slices.Index(lessons, pkg) && layer(pkg) <= layer("model"):
		return "it is built on this one"
	case strings.HasPrefix(imported, "model/labs/") && pkg != "model/labs":
		return "only the list of labs knows a particular lab"
	case strings.HasPrefix(imported, "model/parts/") && !inLab:
		return "it is for labs"
	case imported == "model/figure/layout" && inLab:
		return "a renderer decides what fits"
	case pkg == "model/task" && imported != "dynamics/parallel":
		return "the scheduler knows nothing of what it runs"
	case pkg == "model/datafile" && imported == "dynamics/eigen":
		return "a reader leaves eigenvalues to its caller"
	}
	return ""
}

func TestEachImportRuleForbidsSomething(t *testing.T) {
	for _, pair := range [][2]string{
		{"dynamics/lqr", "model"}, {"model/claim", "model/walkthrough"}, {"model/labs/tradeoff", "model/labs/momentum"},
		{"model/parts/knobs", "model/labs/flow"}, {"tui", "model/parts/knobs"}, {"model/labs/flow", "model/figure/layout"},
		{"model/task", "model/figure"}, {"model/datafile", "dynamics/eigen"},
	} {
		if forbidden(pair[0], pair[1], true) == "" {
			t.Errorf("%s may import %s", pair[0], pair[1])
		}
	}
}

// eachSource visits the program's Go files, without tests and the packages that only tests use.
func eachSource(t *testing.T, visit func(pkg string, file *ast.File, at func(ast.Node) token.Position)) {
	eachFile(t, ".go", func(name string, text []byte) {
		pkg, positions := path.Dir(name), token.NewFileSet()
		file, err := parser.ParseFile(positions, name, text, 0)
		if err != nil || !slices.Contains(layers, strings.Split(name, "/")[0]) {
			t.Fatalf("%s is in no layer, or %v", name, err)
		}
		if pkg == "." {
			pkg = name
		}
		if !strings.HasSuffix(name, "_test.go") && !strings.HasSuffix(pkg, "test") {
			visit(pkg, file, func(n ast.Node) token.Position { return positions.Position(n.Pos()) })
		}
	})
}

func TestImportsKeepTheRules(t *testing.T) {
	eachSource(t, func(pkg string, file *ast.File, at func(ast.Node) token.Position) {
		for _, spec := range file.Imports {
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "rhoscope/")
			if why := forbidden(pkg, imported, ours); why != "" {
				t.Errorf("%v imports %s, but %s", at(spec), imported, why)
			}
		}
	})
}

func TestLabsReachKnobsByHandles(t *testing.T) {
	byName := []string{"Number", "Text", "Data", "IsSet", "Derived", "With", "OverruledBy", "Shown", "Slide", "Knob"}
	eachSource(t, func(pkg string, file *ast.File, at func(ast.Node) token.Position) {
		ast.Inspect(file, func(n ast.Node) bool {
			call, isCall := n.(*ast.CallExpr)
			if !isCall || len(call.Args) == 0 {
				return strings.HasPrefix(pkg, "model/labs") || strings.HasPrefix(pkg, "model/parts")
			}
			method, isMethod := call.Fun.(*ast.SelectorExpr)
			literal, isLiteral := call.Args[0].(*ast.BasicLit)
			if isMethod && isLiteral && literal.Kind == token.STRING && slices.Contains(byName, method.Sel.Name) && types.ExprString(method.X) != "model" {
				t.Errorf("%v names the knob %s in a string", at(call), literal.Value)
			}
			return true
		})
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
