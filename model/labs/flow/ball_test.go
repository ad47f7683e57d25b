package flow

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/labtest"
)

func TestWithoutNoiseTheBallFollowsTheMatrixExponential(t *testing.T) {
	for _, knobs := range []string{"method=gradient", "method=heavy-ball", "method=nesterov kappa=1e4", "method=heavy-ball kappa=1e5", "beta=1.02"} {
		problem, w := labtest.Pose(t, Lab, knobs+" sigma=0"), labtest.Work(t)
		trail := labtest.Series(t, problem.Figure(w, "ball", model.PageRequest, nil), "trail")
		for i, tau := range trail.Extra[0].Values {
			flat, steep := problem.Value(w, "response_expm", 1/problem.Value(w, "kappa"), tau), problem.Value(w, "response_expm", 1, tau)
			if !(math.Hypot(trail.X[i]/trail.X[0]-flat, trail.Y[i]/trail.Y[0]-steep) < 1e-8) {
				t.Fatalf("%s: at τ = %v the ball is at (%v, %v), not (%v, %v) of its start", knobs, tau, trail.X[i], trail.Y[i], flat, steep)
			}
		}
	}
}

func TestTheShakenBallHoldsJ(t *testing.T) {
	const seeds = 400
	for _, knobs := range []string{"method=gradient", "method=heavy-ball", "method=nesterov kappa=1e6", "beta=0.9 gamma=-0.05"} {
		knobs += " n=2 sigma=0.5"
		squares, inside := 0.0, 0.0
		for seed := range seeds {
			f := labtest.Large(t, Lab, fmt.Sprint(knobs, " seed=", seed), "ball")
			dots, ellipse := labtest.Series(t, f, "shaken"), labtest.Series(t, f, "95% of the noise")
			x, y := dots.X[len(dots.X)-1], dots.Y[len(dots.Y)-1]
			squares += x*x + y*y
			inside += model.Bool(math.Hypot(x/slices.Max(ellipse.X), y/slices.Max(ellipse.Y)) <= 1)
		}
		if ratio := squares / seeds / labtest.Value(t, Lab, knobs, "J_lyapunov"); math.Abs(ratio-1) > 0.2 || math.Abs(inside/seeds-0.95) > 0.035 {
			t.Errorf("%s: the ball ends with %v of J, and inside the ellipse %v times in %d", knobs, ratio, inside, seeds)
		}
	}
}

func TestAPinnedBallKeepsTime(t *testing.T) {
	pins := []model.Pin{{Name: "pinned", Problem: labtest.Pose(t, Lab, "method=gradient")}}
	f := labtest.Pose(t, Lab, "method=heavy-ball").Figure(labtest.Work(t), "ball", model.Request{Resolution: 80, Playhead: 40}, pins)
	for _, trail := range []figure.Series{labtest.Series(t, f, "trail"), labtest.Series(t, f, "pinned trail")} {
		if now := slices.Max(trail.Extra[0].Values); now != 10 {
			t.Errorf("the %s has reached τ = %v", trail.Name, now)
		}
	}
}
