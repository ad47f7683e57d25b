package sweep

import (
	"math"
	"strconv"
	"testing"

	"rhoscope/model"
	"rhoscope/model/labs"
	"rhoscope/model/task"
)

// FuzzParseAxis checks that a range which is accepted runs from one end to the other, in finite numbers.
func FuzzParseAxis(f *testing.F) {
	for _, text := range []string{
		"kappa=10:1e6:50:log", "alpha=0.1/L:2/L:20", "method=gradient,heavy-ball", "beta=-0.1:0.4:6", "n=2:1e3:7:log", "beta=1,2e0",
		"beta=-1.7976931348623157e308:1.7976931348623157e308:9", "beta=5e-324:1.7976931348623157e308:9:log", "beta=5e-324:1e-322:9",
		"beta=1:1.0000000000000004:9:log", "beta=0.1:0.1:7", "beta=1.7976931348623157e308:1.7976931348623157e308:9:log",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		a, err := parseAxis(task.Alone().Work(t.Context(), nil), labs.All[0], nil, text, nil)
		if err != nil && !model.IsBadInput(err) {
			t.Fatalf("not bad input: %v", err)
		}
		if err != nil || a.list != nil {
			return
		}
		lo, hi := min(a.from, a.to), max(a.from, a.to)
		if a.knob.Kind == model.Integer {
			lo, hi = math.Round(lo), math.Round(hi)
		}
		for i := 0; i < a.count; i += 1 + a.count/20 {
			if x, err := strconv.ParseFloat(a.at(i), 64); err != nil || x < lo || x > hi {
				t.Fatalf("%s: point %d is %q", text, i, a.at(i))
			}
		}
	})
}
