package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"rhoscope/model"
	"rhoscope/model/parts/labtest"
)

// referenceCase is a command line and what independent software found for it.
type referenceCase struct {
	ID     string
	Args   []string
	Files  caseFiles
	Expect map[string]json.RawMessage
	Rtol   float64
	Error  []string // the case must be refused with one of these words, or meet Expect if it has that
}

// caseFiles is a host whose files are in memory.
type caseFiles map[string]string

func (files caseFiles) Open(name string) (io.ReadCloser, error) {
	text, exists := files[name]
	if !exists {
		return nil, fs.ErrNotExist
	}
	return io.NopCloser(strings.NewReader(text)), nil
}

func (caseFiles) Save(string, bool, func(io.Writer) error) error { return model.ErrNoFiles }

func runWith(t testing.TB, host model.Host, args ...string) (status int, stdout, stderr string) {
	var out, errs bytes.Buffer
	status = Run(t.Context(), args, Env{Stdout: &out, Stderr: &errs, Host: host})
	return status, out.String(), errs.String()
}

func TestReferenceCases(t *testing.T) {
	paths, err := filepath.Glob("testdata/cases/*.json")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var cases []referenceCase
		if err := json.Unmarshal(text, &cases); err != nil {
			t.Fatal(err)
		}
		for _, c := range cases {
			t.Run(filepath.Base(path)+"/"+c.ID, func(t *testing.T) {
				if slices.Contains(c.Args, "smooth") {
					labtest.Long(t)
				}
				t.Parallel()
				c.check(t)
			})
		}
	}
}

func (c referenceCase) check(t *testing.T) {
	status, stdout, stderr := runWith(t, c.Files, slices.Concat([]string{"eval"}, c.Args, []string{"--json"})...)
	if c.Error != nil && (c.Expect == nil || status != exitDone) {
		named := slices.ContainsFunc(c.Error, func(word string) bool {
			return strings.Contains(strings.ToLower(stderr), strings.ToLower(word))
		})
		if status != exitBadInput || !named || strings.Count(stderr, "\n") != 1 {
			t.Fatalf("want exit 2 and one line with one of %q, got %d: %s", c.Error, status, stderr)
		}
		return
	}
	var answer struct{ Values map[string]json.RawMessage }
	if err := json.Unmarshal([]byte(stdout), &answer); err != nil || status != exitDone {
		t.Fatalf("exit %d, %v: %s", status, err, stderr)
	}
	for name, want := range c.Expect {
		if err := matches(answer.Values[name], want, max(c.Rtol, 1e-9)); err != nil {
			t.Errorf("%s = %.80s, want %.80s: %v", name, answer.Values[name], want, err)
		}
	}
}

// matches compares with a constant, a range {"min", "max"}, a number or a matrix.
func matches(got, want json.RawMessage, rtol float64) error {
	if bytes.Equal(got, want) {
		return nil
	}
	numbers := flatten(got)
	bounds := struct{ Min, Max float64 }{math.Inf(-1), math.Inf(1)}
	if want[0] == '{' && json.Unmarshal(want, &bounds) == nil {
		if len(numbers) != 1 || numbers[0] < bounds.Min || numbers[0] > bounds.Max {
			return fmt.Errorf("outside the range")
		}
		return nil
	}
	wanted := flatten(want)
	if len(wanted) == 0 || len(wanted) != len(numbers) {
		return fmt.Errorf("another shape")
	}
	size := floats.Norm(wanted, 2)
	if size == 0 {
		size = 1
	}
	if distance := floats.Distance(numbers, wanted, 2); distance > rtol*size {
		return fmt.Errorf("off by %.2g", distance/size)
	}
	return nil
}

func flatten(encoded json.RawMessage) []float64 {
	var rows [][]float64
	var number *float64
	if json.Unmarshal(encoded, &number) == nil && number != nil {
		return []float64{*number}
	}
	if json.Unmarshal(encoded, &rows) != nil {
		return nil
	}
	return slices.Concat(rows...)
}
