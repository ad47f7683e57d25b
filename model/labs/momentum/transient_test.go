package momentum

import (
	"math"
	"slices"
	"testing"

	"rhoscope/model/parts/labtest"
)

func TestNoStartIsWorseThanTheWorst(t *testing.T) {
	for _, knobs := range []string{"method=heavy-ball kappa=100", "method=nesterov", "", "alpha=1.98 beta=0.98", "beta=-0.3 alpha=1", "beta=1.1"} {
		f := labtest.Large(t, Lab, knobs, "transient")
		worst, fromRest := labtest.Series(t, f, "worst start"), labtest.Series(t, f, "from rest")
		for i := range worst.Y {
			if fromRest.Y[i] > worst.Y[i]*(1+1e-9) {
				t.Errorf("%s: at step %v the error from rest is %v, and the worst %v", knobs, worst.X[i], fromRest.Y[i], worst.Y[i])
			}
		}
	}
}

func TestTheCurveFromRestGrowsAsARunDoes(t *testing.T) {
	const knobs = "method=heavy-ball kappa=100"
	curve := labtest.Series(t, labtest.Large(t, Lab, knobs, "transient"), "from rest").Y
	if drawn, run := slices.Max(curve)/curve[0], labtest.Value(t, Lab, knobs, "peak_balanced_run"); math.Abs(drawn/run-1) > 1e-9 {
		t.Errorf("the curve grows %v-fold, and a run %v-fold", drawn, run)
	}
}

func TestSwingsThatNeverEndFillTheAxis(t *testing.T) {
	f := labtest.Large(t, Lab, "beta=1", "transient")
	if top := f.Y.Share(slices.Max(labtest.Series(t, f, "worst start").Y)); !(top > 0.45 && top <= 1) {
		t.Errorf("the swings reach %v of the axis", top)
	}
}
