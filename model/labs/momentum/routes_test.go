package momentum

import (
	"math"
	"testing"

	"rhoscope/model"
	"rhoscope/model/formula"
	"rhoscope/model/parts/labtest"
)

func TestSecondRoutesAgree(t *testing.T) {
	for _, knobs := range []string{
		"kappa=1", "method=heavy-ball kappa=400 noise=gradient sigma=3 L=7", "method=nesterov spectrum=high n=5",
		"alpha=1.1716 beta=0.95 kappa=2 n=9 spectrum=uniform", "alpha=0.5 beta=-0.3 gamma=0.2 noise=langevin",
	} {
		s, err := labtest.Parse(t, Lab, knobs)
		if err != nil {
			t.Fatal(err)
		}
		for _, difference := range []string{
			"J_lyapunov/J - 1", "J_dense/J - 1", "J_max_lyapunov/J_max - 1", "J_min_lyapunov/J_min - 1",
			"Jhat_kicks(m)/J_at_m - 1", "Jhat_lyapunov((m + L)/2)/Jhat((m + L)/2) - 1", "rho_eigen - rho",
			"peak_run - peak", "peak_time_run - max(1, peak_time)", "peak_balanced_run - peak_balanced",
			"growth_run(peak_time) - peak", "growth_dense(7) - growth_run(7)", "x_run(L, 9, 0, 1) - impulse(L, 9)",
		} {
			if got, err := formula.Evaluate(difference, s.Scope(labtest.Work(t))); err != nil || !(math.Abs(got) < 1e-7) {
				t.Errorf("%s: %s = %v, %v", knobs, difference, got, err)
			}
		}
	}
}

func TestSecondRoutesHaveNoFalseValues(t *testing.T) {
	for knobs, texts := range map[string][]string{
		"alpha=3":              {"J_lyapunov", "J_dense", "J_min_lyapunov", "peak_run", "Jhat_kicks(L)", "growth_dense(1e6)"},
		"beta=1e308 gamma=1e9": {"J_lyapunov", "J_dense", "rho_eigen", "growth_dense(3)", "peak_run"},
		"n=101":                {"J_dense", "Jhat(2*L)", "Jhat_lyapunov(0/0)", "x_run(m, 1.5, 1, 1)", "growth_run(1e9)", "radius(1/0, 0)"},
	} {
		s, err := labtest.Parse(t, Lab, knobs)
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range texts {
			w := labtest.Work(t)
			if got, err := formula.Evaluate(text, s.Scope(w)); err != nil || w.Err() != nil || model.Finite(got) {
				t.Errorf("%s: %s = %v, %v, %v", knobs, text, got, err, w.Err())
			}
		}
	}
}
