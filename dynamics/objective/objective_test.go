package objective_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/diff/fd"

	"rhoscope/dynamics/objective"
)

func TestGradientIsTheSlopeAndCurvatureStaysInTheClass(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, shape := range objective.Shapes() {
		f := objective.Function{Shape: shape, M: 0.5, L: 7}
		if f.Value(0) != 0 || f.Gradient(0) != 0 {
			t.Errorf("%v: the minimum is not f(0) = 0", shape)
		}
		for range 500 {
			x, y := 3*rng.NormFloat64(), 3*rng.NormFloat64()
			slope := fd.Derivative(f.Value, x, &fd.Settings{Formula: fd.Central})
			if got := f.Gradient(x); math.Abs(got-slope) > 1e-5 {
				t.Errorf("%v: f′(%g) = %g, but the slope is %g", shape, x, got, slope)
			}
			if c := (f.Gradient(x) - f.Gradient(y)) / (x - y); c < f.M-1e-9 || c > f.L+1e-9 {
				t.Errorf("%v: curvature %g between %g and %g", shape, c, x, y)
			}
		}
	}
}

func TestLogCoshKeepsItsDigitsAtBothEnds(t *testing.T) {
	f := objective.Function{Shape: objective.LogCosh, L: 1}
	for x, want := range map[float64]float64{1e-10: 5e-21, -1e4: 1e4 - math.Ln2} {
		if got := f.Value(x); math.Abs(got/want-1) > 1e-14 {
			t.Errorf("log cosh %g = %g, want %g", x, got, want)
		}
	}
}

func TestNamesRoundTrip(t *testing.T) {
	for _, shape := range objective.Shapes() {
		if got, ok := objective.Named(shape.String()); !ok || got != shape {
			t.Errorf("Named(%q) = %v, %v", shape, got, ok)
		}
	}
	if _, ok := objective.Named("quadratic"); ok {
		t.Error("an unknown name was accepted")
	}
}

func ExampleFunction_Gradients() {
	f := objective.Function{Shape: objective.Cycle, M: 1, L: 25}
	x := []float64{-1, 1.5, 3}
	f.Gradients(x, x)
	fmt.Println(x)
	// Output: [-25 25.5 51]
}
