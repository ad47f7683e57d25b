package figure

import (
	"math"
	"testing"
)

func TestAnEstimateKeepsOnlyTheDigitsThatItHas(t *testing.T) {
	for _, c := range [][4]float64{{1573912.3, 1134, 1573900, 1100}, {1573912.3, 4321, 1574000, 4000}, {-0.0123456, 0.00029, -0.0123, 0.0003}, {1.0 / 3, 0, 1.0 / 3, 0}, {12, 70, 10, 70}} {
		if value, err := Measured(c[0], c[1]); value != c[2] || err != c[3] {
			t.Errorf("%v ± %v became %v ± %v", c[0], c[1], value, err)
		}
	}
	if value, _ := Measured(3, math.NaN()); !math.IsNaN(value) {
		t.Errorf("a value with an unknown error is given as %v", value)
	}
	for share, want := range map[float64]string{0.0007: "2.328e4 ±0.07%", 0.02: "2.33e4 ±2%", 0.19: "2.3e4 ±20%", 0: "23280"} {
		if got := (Stat{Label: "J", Value: 23279.7}).Within(share).Shown(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
