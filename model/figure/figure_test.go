package figure

import (
	"flag"
	"math"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func init() { _ = flag.Set("rapid.seed", "1") } // -rapid.seed=0 draws a fresh one

func TestNumbersForReading(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Number(93.42), "93.4"}, {Number(1204.4), "1204"}, {Number(99999.7), "1e5"}, {Number(2.5e9), "2.5e9"},
		{Number(0.99996), "1"}, {Number(-0.000123), "-1.23e-4"}, {Number(math.NaN()), Missing}, {Number(math.Inf(1)), "∞"},
		{NearOne(0.265), "0.735"}, {NearOne(0.0013), "0.9987"}, {NearOne(2e-6), "1-2e-6"}, {NearOne(-2e-6), "1+2e-6"},
		{Times(1.71), "1.7×"}, {Times(1.021), "1.02×"}, {Times(12342), "12000×"}, {Exact(1e12), "1e12"}, {Exact(190809), "190809"},
	} {
		if c.got != c.want {
			t.Errorf("got %s, want %s", c.got, c.want)
		}
	}
}

func TestExactReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Float64().Draw(t, "x")
		if back, err := strconv.ParseFloat(Exact(x), 64); err != nil || back != x {
			t.Fatalf("%v became %s", x, Exact(x))
		}
	})
}

func TestAFittedAxisHoldsItsDataAndHasDistinctTicks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := rapid.SliceOfN(rapid.Float64Range(-1e200, 1e200), 0, 4).Draw(t, "data")
		f := Figure{X: Axis{Log: rapid.Bool().Draw(t, "log")}, Series: []Series{{X: append(data, math.NaN())}}}
		f.Fit()
		for _, x := range data {
			if share := f.X.Share(x); math.Abs(x) > 1e-290 && (share < -1e-6 || share > 1+1e-6) {
				t.Fatalf("%v lies outside %+v", x, f.X)
			}
		}
		seen := map[string]bool{}
		for _, tick := range f.X.RoundTicks(6) {
			if share := f.X.Share(tick.At); seen[tick.Text] || !(share > -0.01 && share < 1.01) {
				t.Fatalf("tick %+v on %+v", tick, f.X)
			}
			seen[tick.Text] = true
		}
		if len(seen) == 0 {
			t.Fatalf("no ticks on %+v", f.X)
		}
	})
}

func TestBesideAddsAGhostAndRatiosAndKeepsThePinnedAxes(t *testing.T) {
	at := func(y float64) Figure {
		f := Figure{Series: []Series{Segment("frame", 0, 0, 1, 0, Guide), Point("mine", 1, y, Disc, Main).Pin()}, Stats: []Stat{{Label: "J", Value: y}}}
		f.Fit()
		return f
	}
	f := at(3).Beside(at(12))
	if len(f.Series) != 3 || f.Series[1].Role != Ghost || f.Series[1].Y[0] != 12 || f.Stats[0].Ratio != 0.25 || f.Y.Max != at(12).Y.Max {
		t.Fatalf("%+v", f)
	}
}
