package flow

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics/linalg"
	"rhoscope/model/task"
)

// secondRoutes start from the flow's matrices and use none of its closed forms, so that
// walkthroughs can check those against them.
var secondRoutes = []value{
	{Name: "rho_eigen", OnRequest: true, Help: "the rate again, from the eigenvalues of the modes' matrices on a grid of λ; negative if unstable",
		Of: func(_ *task.Work, p problem) float64 { return p.rateByEigenvalues() }},
	{Name: "J_lyapunov", OnRequest: true, Help: "J again, by a Lyapunov solve for each of up to 2,000 different eigenvalues",
		Of: func(w *task.Work, p problem) float64 {
			if sum, ready := lyapunovNoise.Get(w, p.setup); ready {
				return p.scaled(sum)
			}
			return math.NaN()
		}},
	{Name: "drawn_floor_min", OnRequest: true, Help: "the floor that is drawn under J_min of an accelerated flow (Theorem 3.7)",
		Of: func(_ *task.Work, p problem) float64 { return p.scaled(p.floor().Min) }},
	{Name: "drawn_floor_max", OnRequest: true, Help: "the one under J_max",
		Of: func(_ *task.Work, p problem) float64 { return p.scaled(p.floor().Max) }},
	{Name: "Jhat_lyapunov", Args: []string{"lambda"}, Help: "Ĵ of the mode at λ, by a Lyapunov solve",
		At: func(w *task.Work, p problem, args []float64) float64 { return p.scaled(p.solveMode(w, args[0])) }},
	{Name: "rate_eigen", Args: []string{"lambda"}, Help: "the rate of the mode at λ, from its matrix's eigenvalues",
		At: func(_ *task.Work, p problem, args []float64) float64 { return p.modeRate(args[0]) }},
	{Name: "response_expm", Args: []string{"lambda", "tau"}, Help: "x at the time τ for the mode at λ, from rest at 1, by a matrix exponential",
		At: func(_ *task.Work, p problem, args []float64) float64 { return p.motion(args[0], args[1]) }},
}

// matrix is the state matrix of the mode at λ, (3.42), or nil if it is not finite.
func (s setup) matrix(lambda float64) *mat.Dense {
	a := lambda / s.spectrum.L()
	b := 1 - s.flow.Beta + s.flow.Gamma*a
	switch {
	case !(math.Abs(a)+math.Abs(b) < 1e100):
		return nil
	case s.flow.FirstOrder():
		return mat.NewDense(1, 1, []float64{-a})
	}
	return mat.NewDense(2, 2, []float64{0, 1, -a, -b})
}

func (s setup) rateByEigenvalues() float64 {
	rate := math.Inf(1)
	for _, lambda := range s.spectrum.Edges(16, true) {
		rate = min(rate, s.modeRate(lambda))
	}
	return rate
}

func (s setup) modeRate(lambda float64) float64 {
	matrix := s.matrix(lambda)
	if matrix == nil {
		return math.NaN()
	}
	return linalg.Continuous.SlowestDecay(linalg.Poles(linalg.From(matrix)))
}

func (s setup) motion(lambda, tau float64) float64 {
	matrix := s.matrix(lambda)
	if matrix == nil || !(math.Abs(tau) < 1e100) {
		return math.NaN()
	}
	var moved mat.Dense
	matrix.Scale(tau, matrix)
	moved.Exp(matrix)
	return moved.At(0, 0)
}

// solveMode is the variance of x for σ = 1, with the noise entering the last state.
func (s setup) solveMode(w *task.Work, lambda float64) float64 {
	matrix := s.matrix(lambda)
	if matrix == nil {
		return math.NaN()
	}
	states, _ := matrix.Dims()
	input := mat.NewDense(states, states, nil)
	input.Set(states-1, states-1, 1)
	covariance, err := linalg.Lyapunov(w.Context(), linalg.Continuous, matrix, input)
	if err != nil {
		return math.NaN()
	}
	return covariance.At(0, 0)
}

var lyapunovNoise = task.Task[setup, float64]{
	Label: "solving Lyapunov equations",
	Run: func(job *task.Job[float64], s setup) (sum float64, err error) {
		const mostSolves = 2000
		if s.spectrum.Len() > mostSolves {
			return math.NaN(), nil
		}
		for level := range s.spectrum.All() {
			sum += level.Count * s.solveMode(job.Work(), level.Lambda)
		}
		return sum, job.Err()
	},
}
