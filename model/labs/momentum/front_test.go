package momentum

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"rhoscope/model/parts/labtest"
)

func TestNoMethodIsUnderTheFrontAndItsAxesStayPut(t *testing.T) {
	labtest.Long(t)
	random := rand.New(rand.NewPCG(1, 2))
	for _, setting := range []string{"kappa=25", "kappa=100 noise=gradient sigma=3"} {
		first := labtest.Large(t, Lab, setting, "front")
		best := labtest.Series(t, first, "the best possible")
		for range 40 {
			beta := 0.8 * random.Float64()
			knobs := fmt.Sprint(setting, " beta=", beta, " gamma=", -0.1*random.Float64(), " alpha=", (1+beta)*(1+0.9*random.Float64()))
			f := labtest.Large(t, Lab, knobs, "front")
			if f.X.Max != first.X.Max || f.Y.Min != first.Y.Min || f.Y.Max != first.Y.Max {
				t.Fatalf("%s moved the axes", knobs)
			}
			ts, j := labtest.Value(t, Lab, knobs, f.X.Value), labtest.Value(t, Lab, knobs, "J_lyapunov")
			if slower, _ := slices.BinarySearch(best.X, ts); slower < len(best.X) && j < 0.99*best.Y[slower] {
				t.Errorf("%s has J = %v at Tₛ = %v, under the front's %v", knobs, j, ts, best.Y[slower])
			}
			if math.IsInf(ts, 1) {
				continue
			}
			if own := labtest.Series(t, f, "this method"); own.X[0] != min(ts, f.X.Max) || !(own.Y[0] <= j*(1+1e-9) && own.Y[0] >= min(j, f.Y.Max)*(1-1e-9)) {
				t.Errorf("%s is drawn at %v, %v, and has %v, %v", knobs, own.X, own.Y, ts, j)
			}
		}
	}
}
