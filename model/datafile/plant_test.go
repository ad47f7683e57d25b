package datafile

import (
	"strings"
	"testing"
)

const ab = `"A": [[0, 1], [0, 0]], "B": [[0], [1]]`

// plantFiles gives a part of the summary or of the error for each file.
var plantFiles = map[string]string{
	`{` + ab + `}`: "2 states, 1 input in continuous time; every weight is the identity",
	"\ufeff{" + ab + ",\r\n\"time\": \"Discrete\", \"K0\": null}":                           "2 states, 1 input in discrete time",
	`{"A": [[0, 1], [0, 0]], "B": [0, 1], "C": [1, 0], "R": 2, "K0": [1, 1], "L0": [1, 1]}`: "1 input, 1 output in continuous time; with R, K0, L0",
	`{"A": -1, "B": [1, 2], "C": [1, 2, 3], "K0": [0, 0], "L0": [0, 0, 0]}`:                 "1 state, 2 inputs, 3 outputs",
	`{` + ab + `, "Q": [[0.111111, 0.222223], [0.222223, 0.444444]]}`:                       "with Q",

	`{"A": -1, "B": "2", "R": [["0.5"]]}`:                  "1 state, 1 input",
	`{` + ab + `, "Q": [[0.1681, 0.327], [0.327, 0.636]]}`: "with Q (rounded, so made semidefinite)",

	"":                                "p.json: the file is empty",
	"[1]":                             "line 1: the file must hold a JSON object",
	"{\"A\": [[1, 2],\n[3]]}":         "line 2: in A, this row has 1 cell",
	"{\"A\":\n[NaN]}":                 `line 2: "NaN" is not`,
	"{\"A\":\n[1,":                    "line 2: not valid JSON",
	`{` + ab + `} {"Q": 1}`:           "not valid JSON",
	`{` + ab + `, "Q": [1, 2]}`:       "with Q",
	`{` + ab + `, "Q": [[1, 2]]}`:     "Q must be square",
	`{` + ab + `, "Q": [1, 0, 0, 1]}`: "Q is 4×4, but its size must be 2×2",
	`{` + ab + `, "dt": 0.1, "C": [1, 0], "D": [[0]]}`:      "in discrete time",
	`{` + ab + `, "dt": true, "D": 0}`:                      "in discrete time",
	`{` + ab + `, "dt": 0, "D": []}`:                        "in continuous time",
	`{` + ab + `, "dt": null}`:                              "in continuous time",
	`{` + ab + `, "dt": -2}`:                                "dt must be",
	`{` + ab + `, "dt": 0.1, "time": "continuous"}`:         "leave one out",
	`{` + ab + `, "D": [[0.5]]}`:                            "y − Du",
	`{` + ab + `, "N": [0, 1]}`:                             "cross term",
	`{` + ab + `, "Q": [[0.1681, 0.327], [0.327, 0.6301]]}`: "Q must be positive semidefinite",
	`{"A": [[1]]}`:                                          "p.json: B is missing",
	`{` + ab + `, "time": "sampled"}`:                       `time must be "continuous" or "discrete"`,
	`{` + ab + `, "time": 0.1}`:                             "time must be",
	`{` + ab + `, "omega": 1}`:                              "Omega",
	`{` + ab + `, "Q": [[1, 1], [0, 1]]}`:                   "not symmetric",
	`{` + ab + ",\n\n\"R\": [[-1]]}":                        "3: R must be positive definite",
	`{` + ab + `, "K0": [[1], [1]]}`:                        "K0 is 2×1, but its size must be 1×2 (inputs × states)",
	`{"A": [0, 1, 0, 0], "B": [0, 1]}`:                      "A is 4×1, but its size must be 4×4",
	`{"A": 1, "B": [` + strings.Repeat("1,", 400) + `1]}`:   "the limit is 400",
}

func TestPlantFiles(t *testing.T) {
	for text, want := range plantFiles {
		var got string
		if p, err := ReadPlant(t.Context(), "p.json", strings.NewReader(text)); err != nil {
			got = err.Error()
		} else {
			got = p.Summary()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%.80s: got %q, want %q", text, got, want)
		}
	}
}
