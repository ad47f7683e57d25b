package descent

import (
	"context"
	"errors"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics/linalg"
)

// bowl is 1 + Σ cᵢxᵢ²/2 inside the ball of radius 10, and infinite outside.
type bowl struct {
	c        []float64
	gradient linalg.Matrix
}

func (b *bowl) Cost(ctx context.Context, x *linalg.Matrix) (float64, error) {
	if x.Norm() > 10 {
		return math.Inf(1), nil
	}
	b.gradient.Copy(x)
	for i, c := range b.c {
		b.gradient.Row(0)[i] *= c
	}
	return 1 + b.gradient.Dot(x)/2, ctx.Err()
}

func (b *bowl) Gradient(context.Context) (*linalg.Matrix, error) { return &b.gradient, nil }

func ones() *linalg.Matrix { return linalg.FromRows([][]float64{{1, 1}}) }

func TestRunSaysWhyItStopped(t *testing.T) {
	uphill := &Along{Direction: func(_ context.Context, _, g *linalg.Matrix) (*linalg.Matrix, error) { return g.Clone().Scale(-1), nil }}
	blind := &Along{Direction: func(_ context.Context, _, g *linalg.Matrix) (*linalg.Matrix, error) {
		return g.Clone().Scale(math.Inf(1)), nil
	}}
	for _, c := range []struct {
		name       string
		curvatures []float64
		method     Method
		rule       Rule
		want       Stop
		at         int // 0: before the last iteration
	}{
		{"short step", []float64{1, 2}, Steepest(), Rule{Step: 1e-30, Optimum: 1}, Finished, 500},
		{"long step", []float64{1, 2}, Steepest(), Rule{Step: 2, Optimum: 1}, Unstable, 3},
		{"backtracking", []float64{1, 2}, Steepest(), Rule{FirstStep: 1, Optimum: 1}, Converged, 0},
		{"a first step too short to measure", []float64{1, 2}, Steepest(), Rule{FirstStep: 1e-25, Optimum: 1}, Converged, 0},
		{"flat above the optimum", []float64{0, 0}, Steepest(), Rule{FirstStep: 1, Optimum: 0.5}, Critical, 0},
		{"random and uphill", []float64{1, 2}, uphill, Rule{FirstStep: 1, Random: true, Optimum: 1}, Stalled, patience},
		{"infinite direction", []float64{1, 2}, blind, Rule{Step: 1, Optimum: 1}, Overflowed, 0},
	} {
		c.rule.Iterations = 500
		last := 0
		stop, err := Run(t.Context(), &bowl{c: c.curvatures}, c.method, ones(), c.rule, func(it Iterate) { last = it.Index })
		if err != nil || stop != c.want || (last != c.at && (c.at != 0 || last == 500)) {
			t.Errorf("%s: %v at %d, %v", c.name, stop, last, err)
		}
	}
}

func TestFlowFollowsAStiffBowl(t *testing.T) {
	for _, oneStride := range []bool{false, true} {
		f := &bowl{c: []float64{1, 3000}}
		var elapsed float64
		_, err := Run(t.Context(), f, &Flow{F: f, OneStride: oneStride}, ones(), Rule{Iterations: 40, Step: 0.05}, func(it Iterate) {
			elapsed += it.Step
			for i, c := range f.c {
				if want := math.Exp(-c * elapsed); math.Abs(it.X.At(0, i)-want) > 1e-6 {
					t.Fatalf("at time %g entry %d is %g, want %g", elapsed, i, it.X.At(0, i), want)
				}
			}
		})
		if err != nil || elapsed == 0 || (!oneStride && math.Abs(elapsed-2) > 1e-12) {
			t.Fatalf("time %g, %v", elapsed, err)
		}
	}
}

func TestRunStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := Run(ctx, &bowl{c: []float64{1, 2}}, Steepest(), ones(), Rule{Iterations: 100, Step: 1e-3}, func(Iterate) { cancel() })
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
}

func TestCurvaturesOfABowl(t *testing.T) {
	least, greatest, err := Curvatures(t.Context(), &bowl{c: []float64{-2, 7}}, ones())
	if err != nil || !(math.Abs(least+2)+math.Abs(greatest-7) < 1e-7) {
		t.Fatalf("got [%g, %g], %v", least, greatest, err)
	}
}

func TestASurveyOfABowlGoesRowByRow(t *testing.T) {
	plane := Plane{linalg.New(1, 2), ones(), linalg.FromRows([][]float64{{1, -1}})}
	if x, y := plane.Project(plane.At(2, -3)); x != 2 || y != -3 {
		t.Errorf("(2, -3) projects to (%g, %g)", x, y)
	}
	costs, err := plane.Survey(t.Context(), func() Objective { return &bowl{c: []float64{1, 1}} }, []float64{0, 1, 2}, []float64{0, 3}, func() {})
	if want := []float64{1, 2, 5, 10, 11, 14}; err != nil || !floats.EqualApprox(costs, want, 1e-12) {
		t.Errorf("got %v and %v, want %v", costs, err, want)
	}
}
