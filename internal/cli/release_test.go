package cli

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"gonum.org/v1/gonum/floats/scalar"

	"rhoscope/internal/disk"
	"rhoscope/model/parts/labtest"
)

// amongReleasedFiles unpacks the first release, and makes its folder of inputs the current one.
func amongReleasedFiles(t *testing.T) {
	archive, err := zip.OpenReader("testdata/release-0.1.0.zip")
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	folder := t.TempDir()
	if err := os.CopyFS(folder, archive); err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Join(folder, "files"))
}

func released(t *testing.T, least int, patterns ...string) (names []string) {
	for _, pattern := range patterns {
		found, _ := filepath.Glob(pattern)
		names = append(names, found...)
	}
	if len(names) < least {
		t.Fatalf("found only %v", names)
	}
	return names
}

func TestTheReleasedManualsCommandsRun(t *testing.T) {
	labtest.Long(t)
	amongReleasedFiles(t)
	command, ran := regexp.MustCompile(`(?m)^ *(?:\$ )?rhoscope ([^#>\n]*)`), 0
	for _, page := range released(t, 15, "../*.md", "../docs/*.md", "../docs/labs/*.md") {
		text, _ := os.ReadFile(page)
		for _, line := range command.FindAllStringSubmatch(string(text), -1) {
			args, _ := shellquote.Split(line[1])
			if args[0] == "serve" { // its flags must parse, but a test listens on no other address than loopback
				args = append(args, "--help")
			}
			if status, _, stderr := runWith(t, new(disk.Files), args...); status != exitDone {
				t.Errorf("%s: %s: exit %d: %s", page, line[0], status, stderr)
			}
			ran++
		}
	}
	if ran < 30 {
		t.Errorf("found only %d commands", ran)
	}
}

func TestTheReleasedWalkthroughsOpenWhole(t *testing.T) {
	labtest.Long(t)
	amongReleasedFiles(t)
	for _, file := range released(t, 49, "../presets/*/*.toml") {
		text, _ := os.ReadFile(file)
		last := fmt.Sprintf("\n%d. ", strings.Count(string(text), "[[step]]"))
		if _, stdout, stderr := runWith(t, new(disk.Files), "tour", file); !strings.Contains(stdout, last) {
			t.Errorf("%s does not open whole: %s", file, stderr)
		}
		if status, _, stderr := runWith(t, new(disk.Files), "tour", strings.TrimSuffix(filepath.Base(file), ".toml")); status != exitDone {
			t.Error(stderr)
		}
	}
	if status, stdout, stderr := runWith(t, new(disk.Files), "verify", "lecture.toml", "louder.toml", "../presets/momentum/start.toml"); status != exitDone {
		t.Errorf("exit %d\n%s%s", status, stdout, stderr)
	}
}

func TestTheReleasedValuesKeepTheirNamesAndNumbers(t *testing.T) {
	amongReleasedFiles(t)
	text, _ := os.ReadFile("../values.json")
	var printed map[string]map[string]json.RawMessage
	if err := json.Unmarshal(text, &printed); err != nil || len(printed) == 0 {
		t.Fatal(err)
	}
	words := regexp.MustCompile(`[^][,\s]+`)
	same := func(a, b string) bool {
		var x, y *float64
		numbers := json.Unmarshal([]byte(a), &x) == nil && json.Unmarshal([]byte(b), &y) == nil
		return a == b || numbers && x != nil && y != nil && scalar.EqualWithinAbsOrRel(*x, *y, 1e-9, 1e-5)
	}
	for args, values := range printed {
		_, stdout, stderr := runWith(t, new(disk.Files), strings.Fields("eval "+args+" --json")...)
		var now struct{ Values map[string]json.RawMessage }
		_ = json.Unmarshal([]byte(stdout), &now)
		for name, was := range values {
			byRoundOff := name == "iterations" || name == "margin"
			if !byRoundOff && !slices.EqualFunc(words.FindAllString(string(was), -1), words.FindAllString(string(now.Values[name]), -1), same) {
				t.Errorf("%s: %s was %s and is %s %s", args, name, was, now.Values[name], stderr)
			}
		}
	}
}
