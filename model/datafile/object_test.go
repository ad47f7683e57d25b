package datafile

import (
	"context"
	"fmt"
	"strings"
	"testing"
)

// readSample reads an object with a matrix A, a symmetric matrix Omega and a word.
func readSample(ctx context.Context, text string) (string, error) {
	o, err := readObject(ctx, "o", strings.NewReader(text), "A", "Omega", "time")
	if err != nil {
		return "", err
	}
	if _, err := o.symmetric("Omega", 3); err != nil {
		return "", err
	}
	word, err := o.word("time")
	if err != nil {
		return "", err
	}
	A, err := o.matrix("A", 3)
	if A == nil {
		return word, err
	}
	return fmt.Sprint(A.RawMatrix().Rows, A.RawMatrix().Data), nil
}

var sampleObjects = map[string]string{
	"\ufeff{\"A\": [[1, 2], [3, 4]]}":      "2 [1 2 3 4]",
	`{"A": [1, 2, 3]}`:                     "3 [1 2 3]",
	`{"A": -1}`:                            "1 [-1]",
	`{"A": null, "time": "discrete"}`:      "discrete",
	"":                                     "o: the file is empty",
	"[1]":                                  "o, line 1: the file must hold a JSON object",
	"{\n\"omega\": 1}":                     `o, line 2: unknown key "omega": did you mean Omega?`,
	"{\"A\": 1,\n\"A\": 2}":                "o, line 2: the key A is given twice",
	"{\"A\": [[1, 2],\n[3]]}":              "o, line 2: in A, this row has 1 cell",
	"{\"A\":\n[NaN]}":                      `o, line 2: "NaN" is not`,
	"{\"A\":\n[1,":                         "o, line 2: not valid JSON",
	`{"A": [1, 2, 3, 4]}`:                  "o, line 1: in A, the matrix is too large: the limit is 3",
	`{"A": true}`:                          "o, line 1: A must be a list of rows",
	`{"time": 1}`:                          "o, line 1: time must be a word",
	"{\"Omega\": [[1, 2],\n[3, 4]]}":       "o, line 2: in Omega, the matrix is not symmetric",
	"{\"time\": \"a\",\n\"Omega\": [1,2]}": "o, line 2: Omega must be square",
}

func TestObjects(t *testing.T) {
	for text, want := range sampleObjects {
		got, err := readSample(t.Context(), text)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
