package flow_test

import (
	"context"
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics/flow"
	"rhoscope/dynamics/internal/numtest"
	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/spectrum"
)

func Example() {
	s := spectrum.Low(100, 1, 10)
	for _, f := range []flow.Flow{flow.Gradient(100), flow.HeavyBall(100), flow.Nesterov(100)} {
		j, _ := f.J(context.Background(), s)
		fmt.Printf("settling time %.0f, J = %.1f\n", f.SettlingTime(), j)
	}
	// Output:
	// settling time 100, J = 450.5
	// settling time 10, J = 2252.5
	// settling time 10, J = 2250.5
}

func system(f flow.Flow, a float64) *mat.Dense {
	return mat.NewDense(2, 2, []float64{0, 1, -a, -(1 - f.Beta + f.Gamma*a)})
}

func randomFlow(rng *rand.Rand) flow.Flow {
	kappa := math.Pow(10, 3*rng.Float64())
	beta, gamma := flow.Through(kappa, math.Pow(10, 2.5*rng.Float64()-2), math.Pow(10, 2.5*rng.Float64()-2))
	return flow.Custom(kappa, beta, gamma)
}

func TestAgreesWithTheMatricesOfItsModes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		f := randomFlow(rng)
		s := spectrum.Geometric(f.Kappa, 7, 6)
		j, rho := 0.0, math.Inf(1)
		for level := range s.All() {
			a := level.Lambda / 7
			covariance, err := linalg.Lyapunov(t.Context(), linalg.Continuous, system(f, a), mat.NewDiagDense(2, []float64{0, 1}))
			if err != nil {
				t.Fatal(err)
			}
			j += covariance.At(0, 0)
			b := complex(1-f.Beta+f.Gamma*a, 0)
			rho = min(rho, real(b-cmplx.Sqrt(b*b-complex(4*a, 0)))/2)

			var moved mat.Dense
			moved.Scale(3, system(f, a))
			moved.Exp(mat.DenseCopyOf(&moved))
			if got := f.Mode(level).Response(3); math.Abs(got-moved.At(0, 0)) > 1e-9 {
				t.Errorf("%+v: response %v, want %v", f, got, moved.At(0, 0))
			}
		}
		got, _ := f.J(t.Context(), s)
		numtest.Near(t, "J", got, j, 1e-9)
		numtest.Near(t, "ρ", f.Rho(), rho, 1e-7)
	}
}

func TestRangeIsTheExtremesAndObeysTheBound(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		f := randomFlow(rng)
		least, most := math.Inf(1), 0.0
		for level := range spectrum.Uniform(f.Kappa, 1, 2000).All() {
			least, most = min(least, f.Mode(level).Variance()), max(most, f.Mode(level).Variance())
		}
		ends, got := f.AtM.Variance()+f.AtL.Variance(), f.JRange(5)
		moved := f.Damped(0.7)
		numtest.Near(t, "b(m) after Damped", flow.Custom(f.Kappa, moved.Beta, f.Gamma).AtM.B, 0.7, 1e-9)
		numtest.Near(t, "b(L) after Damped", flow.Custom(f.Kappa, moved.Beta, f.Gamma).AtL.B, moved.AtL.B, 1e-9)
		numtest.Near(t, "J_min", got.Min, ends+3*least, 1e-6)
		numtest.Near(t, "J_max", got.Max, ends+3*most, 1e-12)
		if floor := flow.Lower(f.Kappa, 5, f.SettlingTime()); got.Min < floor.Min || got.Max < floor.Max {
			t.Errorf("%+v: %+v is below the bound %+v", f, got, floor)
		}
	}
}

func TestFastestFlowsMatchTheirParameters(t *testing.T) {
	for _, kappa := range []float64{4, 25, 1e4, 1e12} {
		for _, f := range []flow.Flow{flow.HeavyBall(kappa), flow.Nesterov(kappa), flow.Fastest(kappa, 1)} {
			numtest.Near(t, "ρ", f.Rho(), 1/math.Sqrt(kappa), 1e-12)
			typed := flow.Custom(kappa, f.Beta, f.Gamma)
			numtest.Near(t, "b(m)", typed.AtM.B, f.AtM.B, 1e-9)
			numtest.Near(t, "b(L)", typed.AtL.B, f.AtL.B, 1e-9)
		}
	}
}

func TestExtremeParametersGiveNoNaN(t *testing.T) {
	extremes := []float64{-math.MaxFloat64, -1e160, -1, 0, 5e-324, 1, 1e160, math.MaxFloat64}
	for _, beta := range extremes {
		for _, gamma := range extremes {
			f := flow.Custom(1e12, beta, gamma)
			j, _ := f.J(t.Context(), spectrum.Geometric(1e12, 1, 5))
			if span := f.JRange(5); math.IsNaN(j + f.SettlingTime() + span.Min + span.Max) {
				t.Errorf("β = %v, γ = %v: J = %v, Ts = %v, range %v", beta, gamma, j, f.SettlingTime(), span)
			}
			if stable := 1-beta+gamma > 0 && 1-beta+gamma/1e12 > 0; beta != gamma && gamma != 5e-324 && f.Stable() != stable {
				t.Errorf("β = %v, γ = %v: stable is %v", beta, gamma, f.Stable())
			}
		}
	}
}
