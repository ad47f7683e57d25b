package sweep

import (
	"errors"
	"math"
	"slices"
	"testing"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/labs"
	"rhoscope/model/task"
)

func drawn(t *testing.T, value string, over ...string) figure.Figure {
	t.Helper()
	s, err := New(task.Alone().Work(t.Context(), nil), labs.All[0], nil, over, []string{value})
	if err != nil {
		t.Fatal(err)
	}
	table, err := s.Compute(t.Context(), func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	f, err := table.Figure(8, figure.View{})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestCurvesFollowTheClosedFormsInEitherOrder(t *testing.T) {
	const methods = "method=gradient,heavy-ball"
	for _, over := range [][]string{{methods, "kappa=1:1e4:9:log"}, {"kappa=1e4:1:9:log", methods}, {methods, "kappa=100,1,1e4"}} {
		f := drawn(t, "settling_time", over...)
		if len(f.Series) != 2 || f.Series[1].Name != "heavy-ball" || !f.X.Log || f.Series[0].X[0] != 1 {
			t.Fatalf("%v: got %+v", over, f)
		}
		for i, kappa := range f.Series[0].X {
			if math.Abs(f.Series[0].Y[i]/((kappa+1)/2)-1)+math.Abs(f.Series[1].Y[i]/((math.Sqrt(kappa)+1)/2)-1) > 1e-9 {
				t.Errorf("%v: at κ = %g got %g and %g", over, kappa, f.Series[0].Y[i], f.Series[1].Y[i])
			}
		}
	}
}

func TestACurveOfYesAndNoHasThemOnItsAxis(t *testing.T) {
	if f := drawn(t, "stable", "alpha=1,3"); len(f.Y.Ticks) != 2 || f.Y.Ticks[1] != (figure.Tick{At: f.Series[0].Y[0], Text: "true"}) {
		t.Errorf("the axis is %+v, for %v", f.Y, f.Series[0].Y)
	}
}

func TestEachCellOfAMapLiesAtItsPoint(t *testing.T) {
	for _, over := range [][]string{{"alpha=0.1:3.9:7:log", "beta=0:0.8:4"}, {"alpha=3.9:0.2:7", "beta=0.8:0:4"}} {
		sum, noise := drawn(t, "sum=alpha+100*beta", over...).Field, drawn(t, "J", over...).Field
		for cell, number := range sum.Values {
			alpha, beta := sum.Centre(cell)
			shade := noise.Shades[noise.ShadeOf(cell)]
			if math.Abs(number-alpha-100*beta) > 1e-9 || (shade.Level == "") != (alpha > 2*(1+beta)) {
				t.Errorf("%v: the cell at (%g, %g) has %g, and the shade %q", over, alpha, beta, number, shade.Name)
			}
		}
	}
}

func FuzzValues(f *testing.F) {
	for _, seed := range []string{"J,rho", "a=min(J, t),b=rho==1", "a=(,", "t=1", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, values string) {
		_, err := New(task.Alone().Work(t.Context(), nil), labs.All[0], nil, []string{"t=0:1:2"}, []string{values})
		if _, isInput := errors.AsType[*model.InputError](err); err != nil && !isInput {
			t.Errorf("%q: %v", values, err)
		}
	})
}

func TestYesAndNoAreDrawnAsTheTableSpellsThem(t *testing.T) {
	bars := drawn(t, "stable", "method=gradient,nesterov").Bars
	field := drawn(t, "stable", "alpha=1:5:2", "beta=0:0.1:2").Field
	got := []string{bars[0].Shown(), field.Shades[field.ShadeOf(0)].Name, field.Shades[field.ShadeOf(1)].Name}
	if !slices.Equal(got, []string{"true", "stable: true", "stable: false"}) {
		t.Errorf("got %q", got)
	}
}
