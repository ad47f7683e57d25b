package datafile

import (
	"strings"
	"testing"
)

const cleanProblem = "2 variables with curvature from 1 to 3; 1 constraint of rank 1"

// problemFiles gives a part of the summary or of the error for each file.
var problemFiles = map[string]string{
	`{"Q": [[2, 1], [1, 2]], "T": [[1, -1]]}`:                        cleanProblem,
	"\ufeff{\"T\": [1, -1],\r\n\"Q\": [[2.0, 1e0], [1, 2]]}\r\n":     cleanProblem,
	`{"Q": 4, "T": [1, 2, 3]}`:                                       "1 variable with curvature from 4 to 4; 3 constraints of rank 1",
	`{"Q": [[1, 0], [0, 1]], "T": [[0.1, 0.3], [0.2, 0.6], [0, 0]]}`: "3 constraints of rank 1",
	`{"Q": [[2, 1], [1, 2]]}`:                                        "p.json: T is missing",
	`{"Q": [[2, 1], [0, 2]], "T": [[1, 0]]}`:                         "symmetric",
	`{"Q": [[1, 2], [2, 1]], "T": [[1, 0]]}`:                         "positive definite",
	`{"Q": [[2, 1], [1, 2]], "T": [[1], [0]]}`:                       "T is 2×1 but Q is 2×2",
	`{"Q": [[2, 1], [1, 2]], "T": [[1, 0]], "b": [1]}`:               "unknown key",
	`{"Q": 1, "T": [` + strings.Repeat("1,", MaxConstraints) + `1]}`: "too large",
}

func TestProblemFiles(t *testing.T) {
	for text, want := range problemFiles {
		var got string
		if p, err := ReadProblem(t.Context(), "p.json", strings.NewReader(text)); err != nil {
			got = err.Error()
		} else {
			got = p.Summary()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%.80s: got %q, want %q", text, got, want)
		}
	}
}
