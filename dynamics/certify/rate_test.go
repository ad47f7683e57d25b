package certify

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"rhoscope/dynamics"
	"rhoscope/dynamics/lmi"
)

// rateIsFeasible solves the matrix inequality of the rate, on (x_t, x_{t+1}, a_{t−1}, ∇f), with L = 1.
func rateIsFeasible(method dynamics.Method, rho float64) bool {
	alpha, beta, gamma, m := method.Alpha*method.L, method.Beta, method.Gamma, 1/method.Kappa
	a := []float64{-gamma, 1 + gamma, 0, -1}
	b := []float64{m * gamma, -m * (1 + gamma), 0, 1}
	next := [][]float64{{0, 1, 0, 0}, {-beta, 1 + beta, 0, -alpha}, a}
	now := [][]float64{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}
	decrease, storage := lmi.Inequality{Sizes: []float64{1, 1, 1, 1}}, lmi.Inequality{Sizes: []float64{1, 1, 1}}
	for i := range 3 {
		for j := i; j < 3; j++ {
			decrease.Terms = append(decrease.Terms, lmi.Form{}.Plus(-1, next[i], next[j]).Plus(rho*rho, now[i], now[j]))
			storage.Terms = append(storage.Terms, lmi.Form{}.Plus(1, now[i], now[j]))
		}
	}
	decrease.Terms = append(decrease.Terms, lmi.Form{}.Plus(-1, a, b), lmi.Form{}.Plus(-1, a, b).Plus(rho*rho, now[2], b))
	return lmi.Solve(ctx, decrease, storage, lmi.Positive(6, 1), lmi.Positive(7, 1)).Z != nil
}

func TestRateIsWhereItsMatrixInequalityBecomesFeasible(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for range 150 {
		m := randomMethod(rng, 3)
		rho, ok := Rate(m)
		switch {
		case !ok && rateIsFeasible(m, 0.9999):
			t.Errorf("%+v: no rate, but the inequality holds", m)
		case ok && (!rateIsFeasible(m, rho+1e-3) || rateIsFeasible(m, rho-1e-3)):
			t.Errorf("%+v: the inequality does not change at ρ = %g", m, rho)
		}
	}
}

func TestRatesKnownInClosedForm(t *testing.T) {
	for kappa := 10.0; kappa <= 1e12; kappa *= 10 {
		for tuning, want := range map[dynamics.Tuning]float64{
			dynamics.Gradient:         (kappa - 1) / (kappa + 1),
			dynamics.GradientStandard: 1 - 1/kappa,
			dynamics.TripleMomentum:   1 - 1/math.Sqrt(kappa),
		} {
			if got, ok := Rate(tuning.Method(kappa, 7, 0)); !ok || got < want-1e-15 || got > want+1e-11 {
				t.Errorf("%s at κ = %g: got %.16g, %v; want %.16g", tuning, kappa, got, ok, want)
			}
		}
	}
}

func ExampleRate() {
	for _, kappa := range []float64{16, 25} {
		rho, ok := Rate(dynamics.HeavyBall.Method(kappa, 1, 0))
		fmt.Printf("%.6f %v\n", rho, ok)
	}
	// Output:
	// 0.974581 true
	// 0.000000 false
}
