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

func TestAFittedAxisHoldsItsData(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := rapid.SliceOfN(rapid.Float64Range(-1e200, 1e200), 0, 4).Draw(t, "data")
		f := Figure{X: Axis{Log: rapid.Bool().Draw(t, "log")}, Series: []Series{{X: append(data, math.NaN())}}}
		f.Fit()
		for _, x := range data {
			if share := f.X.Share(x); math.Abs(x) > 1e-290 && (share < -1e-6 || share > 1+1e-6) {
				t.Fatalf("%v lies outside %+v", x, f.X)
			}
		}
	})
}

func TestBesideAddsAGhostAndRatiosForEachPin(t *testing.T) {
	at := func(y float64) Figure {
		f := Figure{Series: []Series{Segment("frame", 0, 0, 1, 0, Guide), Point("mine", 1, y, Disc, Main).Pin()},
			Stats: []Stat{{Label: "J", Value: y}}, Bars: []Bar{{Label: "own", Value: y, Pinned: true}, {Label: "rival"}}}
		f.Fit()
		return f
	}
	var pins []Pin
	for i := range Ghosts {
		pins = append(pins, Pin{"pin " + strconv.Itoa(i), at(float64(3 * (i + 2)))})
	}
	f := at(3).Beside(pins...)
	if f.Y.Max != at(18).Y.Max || f.BarScale.Max < 18 || len(f.Series) != len(pins)+2 || len(f.Bars) != len(pins)+2 {
		t.Fatalf("%+v", f)
	}
	for i, pin := range pins {
		ghost, bar, ratio := f.Series[1+i], f.Bars[1+i], f.Stats[0].Ratios[i]
		if ghost.Name != pin.Name+" mine" || ghost.Y[0] != float64(3*(i+2)) || bar.Label != pin.Name || bar.Value != ghost.Y[0] ||
			f.Pins[ratio.Pin] != pin.Name || ratio.Value != 3/ghost.Y[0] || ghost.Role == f.Series[i].Role {
			t.Errorf("%s has %+v, %+v and %+v", pin.Name, ghost, bar, ratio)
		}
	}
}

func TestAContourOfABowlIsACircle(t *testing.T) {
	square := Axis{Min: -2, Max: 2}
	for _, steep := range []bool{false, true} {
		f := Field{X: square, Y: square, Cols: 50, Rows: 40, Steep: steep}
		for cell := range f.Cols * f.Rows {
			x, y := f.Centre(cell)
			if back, inside := f.Cell(x, y); !inside || back != cell {
				t.Fatalf("the centre of cell %d lies in cell %d", cell, back)
			}
			f.Values = append(f.Values, 1+x*x+y*y)
		}
		line := f.Contour("", Guide, 3)
		if len(line.X) < 100 {
			t.Fatalf("%d points", len(line.X))
		}
		for i, x := range line.X {
			if squared := x*x + line.Y[i]*line.Y[i]; (i%3 == 2) != math.IsNaN(squared) || math.Abs(squared-2) > 0.01 {
				t.Fatalf("point %d is (%g, %g)", i, x, line.Y[i])
			}
		}
	}
}
