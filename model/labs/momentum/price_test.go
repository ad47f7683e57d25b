package momentum

import (
	"fmt"
	"math"
	"testing"

	"rhoscope/model/parts/labtest"
)

func TestThePriceShowsAGapOverItsFloor(t *testing.T) {
	for _, name := range []string{"price", "price-best"} {
		for _, noise := range []string{"iterate", "gradient", "langevin"} {
			for _, knobs := range []string{"kappa=2", "method=nesterov kappa=100", "method=heavy-ball kappa=1e6", "alpha=0.05"} {
				f := labtest.Large(t, Lab, knobs+" noise="+noise, name)
				floor, curve := labtest.Series(t, f, "floor"), labtest.Series(t, f, "heavy-ball-family")
				widest := 0.0
				for i := range floor.Y {
					low, high := f.Y.Share(floor.Y[i]), f.Y.Share(curve.Y[i])
					if !(-1e-9 <= low && low <= high && high <= 1) {
						t.Fatalf("%s %s %s: at Tₛ = %v the floor is at %v of the axis, and the curve at %v", name, knobs, noise, floor.X[i], low, high)
					}
					widest = max(widest, high-low)
				}
				if noise == "iterate" && widest < 0.15 {
					t.Errorf("%s %s: the gap is at most %v of the axis", name, knobs, widest)
				}
			}
		}
	}
}

func TestThePriceCurveIsTheFamilysNoise(t *testing.T) {
	for name, value := range map[string]string{"price": "J_max_lyapunov", "price-best": "J_min_lyapunov"} {
		curve := labtest.Series(t, labtest.Large(t, Lab, "noise=gradient", name), "heavy-ball-family")
		for i := 1; i < len(curve.X); i += 10 {
			want := labtest.Value(t, Lab, fmt.Sprint("noise=gradient method=heavy-ball-family ts=", curve.X[i]), value)
			if math.Abs(curve.Y[i]/want-1) > 1e-7 {
				t.Errorf("%s at Tₛ = %v is %v, and %s %v", name, curve.X[i], curve.Y[i], value, want)
			}
		}
	}
}

func TestASettlingBarGrowsWithItsTime(t *testing.T) {
	length := func(kappa float64) float64 {
		f := labtest.Large(t, Lab, fmt.Sprint("kappa=", kappa), "settling")
		return f.BarScale.Share(f.Bars[0].Value)
	}
	for _, kappa := range []float64{2.5, 25, 150, 1e4, 1e5} {
		if before, after := length(kappa), length(10*kappa); after < before+0.15 || after > 1 {
			t.Errorf("ten times κ = %v takes the bar from %v to %v of its row", kappa, before, after)
		}
	}
}
