package control_test

import (
	"math"
	"slices"
	"testing"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/labs/lqg"
	"rhoscope/model/labs/lqr"
	"rhoscope/model/parts/labtest"
)

func motion(t *testing.T, lab *model.Lab, settings string) func(playhead int) figure.Figure {
	p, w := pose(t, lab, settings)
	return func(playhead int) figure.Figure {
		return p.Figure(w, "motion", model.Request{Resolution: 120, Playhead: playhead}, nil)
	}
}

// released solves x″ + damping·x′ + stiffness·x = 0 from x = 1 at rest, for a mass that swings.
func released(stiffness, damping, t float64) float64 {
	decay := damping / 2
	turn := math.Sqrt(stiffness - decay*decay)
	return math.Exp(-decay*t) * (math.Cos(turn*t) + decay/turn*math.Sin(turn*t))
}

func TestOneMassMovesAsItDoesByHand(t *testing.T) {
	at := motion(t, lqr.Lab, "masses=1 algorithm=kleinman")
	stiffness := math.Sqrt(5) // with the optimal gain, which solves the Riccati equation by hand
	damping := math.Sqrt(1 + 2*stiffness)
	before := 0.0
	for _, playhead := range []int{10, 20, 60} {
		f := at(playhead)
		first, now := labtest.Series(t, f, "first"), labtest.Series(t, f, "now")
		time := now.Extra[1].Values[0]
		if time <= before {
			t.Errorf("the clock stands at %v", time)
		}
		before = time
		if got, want := first.Extra[0].Values[0], released(2, 2, time); math.Abs(got-want) > 1e-10 {
			t.Errorf("at %v the first gain has the mass at %v, not %v", time, got, want)
		}
		if got, want := now.Y[0], released(stiffness, damping, time); math.Abs(got-want) > 1e-7 {
			t.Errorf("at %v the best gain has the mass at %v, not %v", time, got, want)
		}
	}
}

func TestTheStillPictureTellsTheGainsApart(t *testing.T) {
	for lab, all := range map[*model.Lab][]string{
		lqr.Lab: {"masses=10", "masses=30 algorithm=kleinman", "plant=pendula masses=1 algorithm=kleinman", "plant=pendula masses=12 algorithm=kleinman"},
		lqg.Lab: {"masses=6 iterations=200"},
	} {
		for _, settings := range all {
			stats := motion(t, lab, settings)(model.End).Stats
			if now, first := stats[0].Value, stats[1].Value; first < 0.3 || now > 0.6*first {
				t.Errorf("%s %s: %v now, and %v at first", lab.Name, settings, now, first)
			}
		}
	}
}

func TestTheEstimateStartsAtZeroAndCatchesUp(t *testing.T) {
	at := motion(t, lqg.Lab, "masses=1 iterations=30")
	estimate := func(playhead int) (value, truth float64) {
		f := at(playhead)
		return labtest.Series(t, f, "observer's estimate").Y[0], labtest.Series(t, f, "now").Y[0]
	}
	if value, truth := estimate(0); value != 0 || truth != 1 {
		t.Errorf("at the start the estimate is %v and the mass at %v", value, truth)
	}
	if value, truth := estimate(100); value == 0 || math.Abs(value-truth) > 1e-4 {
		t.Errorf("later the estimate is %v and the mass at %v", value, truth)
	}
}

func TestAFileShowsItsStates(t *testing.T) {
	at := motion(t, lqr.Lab, `algorithm=kleinman plant={"A":0.5,"B":1,"time":"discrete"}`)
	whole, half := at(model.End), at(60)
	first := labtest.Series(t, whole, "first x1")
	if got := first.Extra[0].Values[:4]; !slices.Equal(got, []float64{1, 0.5, 0.25, 0.125}) {
		t.Errorf("without feedback the state goes %v", got)
	}
	if drawn := len(labtest.Series(t, half, "x1").X); drawn != (len(first.X)+1)/2 {
		t.Errorf("halfway through, %d of %d points are drawn", drawn, len(first.X))
	}
}

func TestAnUnstableStateDoesNotSeemToLevelOff(t *testing.T) {
	f := motion(t, lqr.Lab, `step=20 plant={"A":0.5,"B":1,"time":"discrete"}`)(model.End)
	heights := labtest.Series(t, f, "x1").Y
	if !math.IsNaN(heights[len(heights)-1]) || len(f.Labels) != 1 || f.Stats[1].Note != "unstable" {
		t.Errorf("heights %v, labels %v, stats %v", heights, f.Labels, f.Stats)
	}
}
