package momentum

import (
	"math"
	"math/big"
	"math/cmplx"

	"rhoscope/dynamics"
	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/parallel"
	"rhoscope/model"
	"rhoscope/model/task"
)

// recurrence is x₊ = −b·x − a·x₋, the method along one eigenvalue (3.18).
type recurrence struct{ b, a float64 }

func along(m dynamics.Method, lambda float64) recurrence {
	step := m.Alpha * lambda
	return recurrence{b: (1+m.Gamma)*step - (1 + m.Beta), a: m.Beta - m.Gamma*step}
}

func (r recurrence) radius() float64 {
	if !model.Finite(r.a*r.a, r.b*r.b) {
		return math.NaN()
	}
	return cmplx.Abs(linalg.Discrete.Slowest(linalg.Poles(linalg.FromRows([][]float64{{0, 1}, {-r.a, -r.b}}))))
}

// eachMode folds a number over the spectrum's distinct eigenvalues.
func eachMode[V any](job *task.Job[V], r run, visit func(lambda, count float64) error) error {
	done := 0
	for level := range r.Spectrum.All() {
		done++
		if done%64 == 0 {
			job.Progress(float64(done) / float64(r.Spectrum.Len()))
		}
		if err := visit(level.Lambda, float64(level.Count)); err != nil {
			return err
		}
		if parallel.Checkpoint(job) != nil {
			return job.Err()
		}
	}
	return nil
}

var (
	largestRadius = routeTask{Label: "finding eigenvalues", Run: func(job *task.Job[float64], r run) (largest float64, err error) {
		err = eachMode(job, r, func(lambda, _ float64) error {
			largest = max(largest, along(r.Method, lambda).radius())
			return nil
		})
		return largest, err
	}}
	lyapunovSum = routeTask{Label: "solving Lyapunov equations", Run: func(job *task.Job[float64], r run) (sum float64, err error) {
		err = eachMode(job, r, func(lambda, count float64) error {
			sum += count * lyapunov(r.Method, lambda)
			return nil
		})
		return sum, err
	}}
)

// wide is a number with bits enough that a mode next to an edge of stability keeps its digits.
type wide struct{ *big.Float }

func widen(x float64) wide       { return wide{big.NewFloat(x).SetPrec(192)} }
func (x wide) plus(y wide) wide  { return wide{new(big.Float).Add(x.Float, y.Float)} }
func (x wide) minus(y wide) wide { return wide{new(big.Float).Sub(x.Float, y.Float)} }
func (x wide) times(y wide) wide { return wide{new(big.Float).Mul(x.Float, y.Float)} }
func (x wide) over(y wide) wide  { return wide{new(big.Float).Quo(x.Float, y.Float)} }

// lyapunov solves P = APAᵀ + BBᵀ for the mode at λ and returns the variance of x. It is +Inf unless
// P is positive definite, which is Lyapunov's test of stability.
func lyapunov(m dynamics.Method, lambda float64) float64 {
	if !model.Finite(m.Alpha, m.Beta, m.Gamma, lambda) {
		return math.NaN()
	}
	exact, one, zero := widen(lambda), widen(1), widen(0)
	if lambda == m.M() {
		exact = widen(m.L).over(widen(m.Kappa))
	}
	step := widen(m.Alpha).times(exact)
	a := widen(m.Beta).minus(widen(m.Gamma).times(step))
	b := step.minus(one).minus(a)
	// The first entry of the equation says that P₁₁ = P₂₂. The other two are linear in P₂₂ and P₁₂:
	//   b·P₂₂ + (1 + a)·P₁₂ = 0        (1 − a² − b²)·P₂₂ − 2ab·P₁₂ = 1
	first := [2]wide{b, one.plus(a)}
	second := [2]wide{one.minus(a.times(a)).minus(b.times(b)), zero.minus(a.plus(a).times(b))}
	determinant := first[0].times(second[1]).minus(first[1].times(second[0]))
	if determinant.Sign() == 0 {
		return math.Inf(1)
	}
	variance, covariance := zero.minus(first[1]).over(determinant), first[0].over(determinant)
	if variance.minus(covariance).Sign() <= 0 || variance.plus(covariance).Sign() <= 0 {
		return math.Inf(1)
	}
	rounded, _ := variance.Float64()
	return rounded
}
