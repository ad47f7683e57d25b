package momentum

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics/linalg"
	"rhoscope/model"
	"rhoscope/model/task"
)

// mostDense is the largest dimension of the routes that never split the problem into modes.
const mostDense = 100

// system is the matrix that takes (x₋, x) to (x, x₊), on a Hessian that has the spectrum's eigenvalues
// and no eigenvector along an axis. It is nil if it is too large or not finite, and for a density.
func (r run) system() *mat.Dense {
	n, m := r.Spectrum.N(), r.Method
	if n > mostDense || !r.Spectrum.Whole() {
		return nil
	}
	hessian, i := mat.NewSymDense(n, nil), 0
	for level := range r.Spectrum.All() {
		for range int(level.Count) {
			hessian.SymRankOne(hessian, level.Lambda, sineWave(n, i))
			i++
		}
	}
	a := mat.NewDense(2*n, 2*n, nil)
	for i := range n {
		a.Set(i, n+i, 1)
		for j := range n {
			identity, step := model.Bool(i == j), m.Alpha*hessian.At(i, j)
			a.Set(n+i, j, m.Gamma*step-m.Beta*identity)
			a.Set(n+i, n+j, (1+m.Beta)*identity-(1+m.Gamma)*step)
		}
	}
	if !model.Finite(mat.Norm(a, 2) * mat.Norm(a, 2)) {
		return nil
	}
	return a
}

// sineWave is the k-th vector of an orthonormal basis of n dimensions.
func sineWave(n, k int) *mat.VecDense {
	wave := mat.NewVecDense(n, nil)
	for i := range n {
		wave.SetVec(i, math.Sqrt(2/float64(n+1))*math.Sin(math.Pi*float64((i+1)*(k+1))/float64(n+1)))
	}
	return wave
}

var (
	denseNoise = routeTask{Label: "solving a Lyapunov equation", Run: func(job *task.Job[float64], r run) (float64, error) {
		a, n := r.system(), r.Spectrum.N()
		if a == nil {
			return math.NaN(), nil
		}
		kicks := mat.NewDense(2*n, 2*n, nil)
		for i := n; i < 2*n; i++ {
			kicks.Set(i, i, 1)
		}
		covariance, err := linalg.Lyapunov(job, linalg.Discrete, a, kicks)
		if errors.Is(err, linalg.ErrUnstable) {
			return math.Inf(1), nil
		} else if err != nil {
			return 0, err
		}
		return covariance.Trace() / 2, nil // x₋ and x vary alike
	}}
	denseGrowth = routeTask{Label: "raising the matrix to a power", Run: func(_ *task.Job[float64], r run) (float64, error) {
		a, n := r.system(), r.Spectrum.N()
		if a == nil {
			return math.NaN(), nil
		}
		var power mat.Dense
		power.Pow(a, int(r.time))
		rows := linalg.From(power.Slice(0, n, 0, 2*n).T())
		size := rows.RowSumNorm() // scaled by it, their squares stay in range
		if size < 1e-300 {
			return 0, nil
		}
		return size * linalg.SpectralNorm(rows.Scale(1/size)), nil
	}}
)
