package layout

import (
	"flag"
	"image"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"rhoscope/model/figure"
)

func init() { _ = flag.Set("rapid.seed", "1") } // -rapid.seed=0 draws a fresh one

func fittedAxis(t *rapid.T) figure.Axis {
	number := rapid.OneOf(rapid.Float64Range(-1e200, 1e200), rapid.Float64Range(-100, 100))
	f := figure.Figure{X: figure.Axis{Log: rapid.Bool().Draw(t, "log")}, Series: []figure.Series{{X: rapid.SliceOfN(number, 0, 4).Draw(t, "data")}}}
	f.Fit()
	return f.X
}

func TestTicksAreDistinctAndOnTheAxis(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, seen := fittedAxis(t), map[string]bool{}
		for _, tick := range Ticks(a, 6) {
			if share := a.Share(tick.At); seen[tick.Text] || !(share > -0.01 && share < 1.01) {
				t.Fatalf("tick %+v on %+v", tick, a)
			}
			seen[tick.Text] = true
		}
		if len(seen) == 0 {
			t.Fatalf("no ticks on %+v", a)
		}
	})
}

func TestTicksAreTheSameNumberOfRowsApart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, most := fittedAxis(t), rapid.IntRange(5, 60).Draw(t, "rows")
		laid := OnRows(a, most)
		row := func(v float64) int { return int(math.Round(laid.Axis.Share(v) * float64(laid.Count-1))) }
		if len(laid.Ticks) < 2 || laid.Count > most || 4*laid.Count < 3*most || row(a.Min) != 0 || row(a.Max) != laid.Count-1 {
			t.Fatalf("%+v became %+v", a, laid)
		}
		if a.Log && laid.Ticks[1].At < 4*laid.Ticks[0].At && laid.Count > 20 {
			return // so many rows show that 3 is not quite halfway from 1 to 10
		}
		pitch := row(laid.Ticks[1].At) - row(laid.Ticks[0].At)
		for i, tick := range laid.Ticks[1:] {
			if pitch < 1 || pitch < 2 && most >= lowRows || row(tick.At)-row(laid.Ticks[i].At) != pitch || tick.Text == laid.Ticks[i].Text {
				t.Fatalf("%+v became %+v", a, laid)
			}
		}
	})
}

func TestALowPlotKeepsThreeTicksAndItsZero(t *testing.T) {
	for _, a := range []figure.Axis{{Min: -1.1, Max: 1.1}, {Max: 1}, {Min: -22, Max: 22}, {Max: 6}} {
		for most := 5; most < 12; most++ {
			ticks := OnRows(a, most).Ticks
			if len(ticks) < 3 || !slices.ContainsFunc(ticks, func(t figure.Tick) bool { return t.At == 0 }) {
				t.Errorf("%v to %v on %d rows has %v", a.Min, a.Max, most, ticks)
			}
		}
	}
}

func TestALegendNamesOnlyWhatIsWithinTheAxes(t *testing.T) {
	unit := figure.Axis{Max: 1}
	f := figure.Figure{X: unit, Y: unit, Field: &figure.Field{Values: []float64{0}, Shades: []figure.Shade{{Name: "used"}, {From: 1, Name: "unused"}}}}
	f.Add(figure.Segment("across", -1, 0.5, 2, 0.5, figure.Bound), figure.Segment("above", 0, 2, 1, 3, figure.Main), figure.Point("nowhere", math.NaN(), 0, figure.Disc, figure.Main))
	if entries := Legend(f, true); len(entries) != 2 || entries[0].Name != "used" || entries[1].Name != "across" {
		t.Errorf("%+v", entries)
	}
}

func TestRoundTicksGiveWayToNamedOnes(t *testing.T) {
	a := figure.Axis{Max: 10, Between: true, Ticks: []figure.Tick{{At: 0, Text: "start"}, {At: 9, Text: "end"}}}
	ruler := Ruler{Length: 50, Gap: 1, At: func(v float64) float64 { return 5 * v }, Width: func(text string) float64 { return float64(len(text)) }}
	var texts string
	for _, tick := range ruler.Place(a, func(a figure.Axis) []figure.Tick { return Ticks(a, 5) }) {
		texts += tick.Text + " "
	}
	if texts != "start 2 4 6 8 end " {
		t.Error(texts)
	}
}

func TestLabelsKeepClearOfEachOtherAndOnlyEssentialOnesCoverACurve(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bounds := image.Rect(0, 0, 20, 6)
		point := rapid.Custom(func(t *rapid.T) image.Point {
			return image.Pt(rapid.IntRange(0, 19).Draw(t, "x"), rapid.IntRange(0, 5).Draw(t, "y"))
		})
		curve := image.Rectangle{Min: point.Draw(t, "from"), Max: point.Draw(t, "to")}.Canon()
		sheet := Sheet{Size: bounds.Max, Step: image.Pt(1, 1),
			Spot: func(x, y float64) (image.Rectangle, bool) {
				return image.Rect(int(x), int(y), int(x)+1, int(y)+1), true
			},
			Measure: func(text string) image.Point { return image.Pt(len(text), 1) },
			Ink:     func(r image.Rectangle) int { return r.Intersect(curve).Dx() },
		}
		var f figure.Figure
		for i, at := range rapid.SliceOfN(point, 1, 6).Draw(t, "labels") {
			f.Labels = append(f.Labels, figure.Label{Text: "label", X: float64(at.X), Y: float64(at.Y), Priority: figure.Priority(i % 2)})
		}
		placed := sheet.Place(f)
		if len(placed) == 0 {
			t.Fatal("the first essential label is left out")
		}
		for i, label := range placed {
			if !label.Box.In(bounds) || label.Covers != label.Box.Overlaps(curve) || label.Covers && label.Priority != figure.Essential {
				t.Fatalf("%+v", label)
			}
			for _, other := range placed[:i] {
				if label.Box.Overlaps(other.Box) {
					t.Fatalf("%+v lies on %+v", label, other)
				}
			}
		}
	})
}
