package momentum

import (
	"testing"

	"rhoscope/model/formula"
	"rhoscope/model/parts/labtest"
)

// A walkthrough notices a bound that is too tight. This notices one that is looser than its theorem.
func TestDrawnBoundsAreThoseOfTheTheorems(t *testing.T) {
	for knobs, claims := range map[string][]string{
		"method=heavy-ball-family ts=10": {
			"drawn_fastest == (sqrt(kappa) + 1)/2",
			"drawn_ceiling == sigma^2*n*(1 + rho^2)*(ts/(1 + rho))^3",
			"drawn_floor_max*ts == sigma^2*((n - 1)*kappa^2/64 + (sqrt(kappa) + 1)/2)",
			"drawn_floor_min*ts == sigma^2*(kappa^2/64 + (n - 1)*(sqrt(kappa) + 1)/2)",
			"drawn_family_max*ts == sigma^2*n*kappa*(kappa + 1)/2",
			"drawn_family_min*ts == sigma^2*kappa*(kappa + n - 1)",
		},
		"method=heavy-ball-family ts=70": {
			"drawn_slow_max == sigma^2*((n - 1)*ts/(2*(1 + rho)^2) + 1)",
			"drawn_slow_min == sigma^2*(ts/(2*(1 + rho)^2) + n - 1)",
			"drawn_family_max == sigma^2*n*ts",
			"drawn_family_min == 2*sigma^2*(1 + (n - 2)/kappa)*ts",
		},
		"method=heavy-ball-family ts=10 noise=gradient": {
			"drawn_ceiling == sigma^2*n*(1 + rho)*(1 + rho^2)*ts^3/L^2",
			"drawn_floor_max*ts == sigma^2*((n - 1)*kappa^2/4 + max(kappa^2/ts^3, 1/4))/L^2",
			"drawn_floor_min*ts == sigma^2*(kappa^2/4 + (n - 1)*max(kappa^2/ts^3, 1/4))/L^2",
			"drawn_family_max*ts == sigma^2*n*kappa*(kappa + 1)/L^2",
			"drawn_family_min*ts == 2*sigma^2*kappa*(kappa + 4*n - 7)/L^2",
		},
		"method=nesterov": {
			"drawn_growth(7)^2 == 36*rho^14 + 49*rho^12",
			"drawn_peak_min/rho == drawn_peak_max*rho == -sqrt(2)/(e*log(rho))",
			"drawn_time_min == floor(-1/log(rho)) and drawn_time_max == 1 - 1/log(rho)",
		},
	} {
		s := labtest.Scenario(t, Lab, "kappa=90 L=3 sigma=0.7 n=9 "+knobs)
		for _, claim := range claims {
			if holds, err := formula.Evaluate(claim, s.Scope(labtest.Work(t))); holds != 1 {
				t.Errorf("%s: %s does not hold: %v", knobs, claim, err)
			}
		}
	}
}
