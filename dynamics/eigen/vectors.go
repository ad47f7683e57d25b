package eigen

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics/parallel"
)

var errNoVectors = errors.New("the eigenvectors could not be found")

// Vectors returns the eigenvalues of the symmetric n×n matrix in a, in no order, and a unit eigenvector for each.
// It reads the upper triangle, and overwrites it. The vectors are rows throughout, so that a rotation runs along memory.
func Vectors(ctx context.Context, n int, a []float64) (values []float64, vectors [][]float64, err error) {
	size := floats.Norm(a, 2)
	if !(size <= math.MaxFloat64) {
		return nil, nil, ErrNotFinite
	}
	for i := range a {
		a[i] /= max(size, 1e-300)
	}
	values, beside, tau := make([]float64, n), make([]float64, n), make([]float64, n)
	lapack.Dsytd2(blas.Upper, n, a, n, values, beside, tau)
	for i := range n {
		vectors = append(vectors, make([]float64, n))
		vectors[i][i] = 1
	}
	for i := range n - 1 { // reflection i is stored above the diagonal in column i+1
		v := make([]float64, i+1)
		for k := range i {
			v[k] = a[k*n+i+1]
		}
		v[i] = 1
		for _, row := range vectors[:i+1] {
			floats.AddScaled(row[:i+1], -tau[i]*floats.Dot(row[:i+1], v), v)
		}
	}
	if err := diagonalise(ctx, values, beside, vectors); err != nil {
		return nil, nil, err
	}
	floats.Scale(size, values)
	return values, vectors, nil
}

// diagonalise is the QL iteration with implicit shifts, on a tridiagonal matrix of norm at most 1.
func diagonalise(ctx context.Context, d, e []float64, vectors [][]float64) error {
	const mostSweeps, negligible = 100, 1e-17
	for first := range d {
		for sweep := 0; ; sweep++ {
			last := first
			for last < len(d)-1 && math.Abs(e[last]) > negligible {
				last++
			}
			if last == first {
				break
			} else if sweep == mostSweeps {
				return errNoVectors
			}
			sweepQL(d[first:last+1], e[first:last+1], vectors[first:last+1])
		}
		if err := parallel.Checkpoint(ctx); err != nil {
			return err
		}
	}
	return nil
}

func sweepQL(d, e []float64, vectors [][]float64) {
	last := len(d) - 1
	g := (d[1] - d[0]) / (2 * e[0])
	g = d[last] - d[0] + e[0]/(g+math.Copysign(math.Hypot(g, 1), g))
	sin, cos, shift := 1.0, 1.0, 0.0
	for i := last - 1; i >= 0; i-- {
		f, b := sin*e[i], cos*e[i]
		r := math.Hypot(f, g)
		e[i+1] = r
		if r == 0 {
			d[i+1], e[last] = d[i+1]-shift, 0
			return
		}
		sin, cos, g = f/r, g/r, d[i+1]-shift
		r = (d[i]-g)*sin + 2*cos*b
		shift = sin * r
		d[i+1], g = g+shift, cos*r-b
		u, v := vectors[i], vectors[i+1][:len(vectors[i])]
		for k := range u {
			u[k], v[k] = cos*u[k]-sin*v[k], sin*u[k]+cos*v[k]
		}
	}
	d[0], e[0], e[last] = d[0]-shift, g, 0
}
