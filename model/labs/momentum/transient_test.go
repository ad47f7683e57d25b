package momentum

import (
	"math"
	"slices"
	"testing"

	"rhoscope/model/parts/labtest"
)

func TestATraceAboveTheWorstSaysThatItsStartIsLarger(t *testing.T) {
	f := labtest.Large(t, Lab, "method=heavy-ball", "transient")
	worst, fromRest := slices.Max(labtest.Series(t, f, "worst unit start").Y), slices.Max(labtest.Series(t, f, "x₁ = x₀ = 1").Y)
	if !(worst < fromRest && fromRest <= math.Sqrt2*worst) {
		t.Errorf("the worst start reaches %v, and the one from rest %v", worst, fromRest)
	}
}

func TestSwingsThatNeverEndFillTheAxis(t *testing.T) {
	f := labtest.Large(t, Lab, "beta=1", "transient")
	if top := f.Y.Share(slices.Max(labtest.Series(t, f, "worst start").Y)); !(top > 0.45 && top <= 1) {
		t.Errorf("the swings reach %v of the axis", top)
	}
}
