package tradeoff

import (
	"fmt"
	"math"
	"testing"

	"rhoscope/model/labs/certify"
	"rhoscope/model/parts/labtest"
)

func TestASmoothDesignHasItsBoundAndRateInTheCertifyLab(t *testing.T) {
	labtest.Long(t)
	const class, knobs = "kappa=40 L=3 n=7 sigma=2 noise=gradient ", "functions=smooth ts=9"
	value := func(name string) float64 { return labtest.Value(t, lab, class+knobs, name) }
	there := class + fmt.Sprintf("alpha=%v beta=%v gamma=%v", value("alpha"), value("beta"), value("gamma"))
	if got := labtest.Value(t, certify.Lab, there, "J_tight"); !(math.Abs(got/value("J_best")-1) < 1e-7) {
		t.Errorf("J_tight is %g there, and J_best %g here", got, value("J_best"))
	}
	if rho := labtest.Value(t, certify.Lab, there, "rate_bound"); !(1/(1-rho) <= 9) {
		t.Errorf("the proved rate is %v", rho)
	}
	if !(value("J_best_quadratic") < value("J_best") && value("J_best") <= value("J_robust_accelerated")) {
		t.Errorf("J_best %g is not between %g and %g", value("J_best"), value("J_best_quadratic"), value("J_robust_accelerated"))
	}
}

func TestEverySmoothFigureIsDrawn(t *testing.T) {
	labtest.DrawAll(t, lab, "functions=smooth kappa=1 ts=1")
}

func TestTheShownDigitsOfASmoothDesignKeepItsProof(t *testing.T) {
	const class, ts = "kappa=1e4 ", 100
	typed := class
	for i, stat := range labtest.Large(t, lab, class+fmt.Sprint("functions=smooth ts=", ts), "design").Stats[:3] {
		typed += []string{"alpha=", " beta=", " gamma="}[i] + stat.Text
	}
	if rho := labtest.Value(t, certify.Lab, typed, "rate_bound"); !(1/(1-rho) <= 1.0001*ts) {
		t.Errorf("%s is proved to settle in %v", typed, 1/(1-rho))
	}
}
