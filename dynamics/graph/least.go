package graph

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics/eigen"
	"rhoscope/dynamics/parallel"
	"rhoscope/dynamics/sparse"
)

// plainKappa is the condition number up to which the Laplacian itself gives its least eigenvalue to nine digits.
const plainKappa = 1e7

// refineLeast replaces the small eigenvalues of a connected graph, which are lost in the rounding of
// its large ones, by the reciprocals of the large eigenvalues of the Laplacian's pseudo-inverse.
func refineLeast(ctx context.Context, part sparse.Part, values []float64) error {
	n, most := part.Rows, values[part.Rows-1]
	if values[1] > most/plainKappa || values[1] < most/(10*maxKappa) {
		return nil
	}
	inverse, err := pseudoInverse(ctx, part, most)
	if err != nil {
		return err
	}
	reciprocals, err := eigen.Symmetric(ctx, n, inverse, nil)
	if err != nil {
		return err
	}
	for i := 1; i < n && values[i] < most/math.Sqrt(reciprocals[n-1]); i++ {
		values[i] = most / reciprocals[n-i]
	}
	slices.Sort(values)
	return nil
}

// pseudoInverse returns that of the Laplacian over unit, by rows. It grounds the last node and
// eliminates the others as Grassmann, Taksar and Heyman do: each pivot is the sum of the weights that
// remain, so nothing is subtracted and a weak edge keeps its digits.
func pseudoInverse(ctx context.Context, part sparse.Part, unit float64) ([]float64, error) {
	n := part.Rows
	a, pivots := make([]float64, n*n), make([]float64, n)
	row := func(i int) []float64 { return a[i*n:][:n] }
	for e := range part.Upper {
		if e.Row != e.Column {
			row(e.Row)[e.Column] -= e.Value / unit
		}
	}
	for k := range n - 1 {
		pivots[k] = floats.Sum(row(k)[k+1:])
		err := parallel.For(ctx, n-k-1, func(_, i int) {
			i += k + 1
			if weight := row(k)[i]; weight != 0 {
				floats.AddScaled(row(i)[i+1:], weight/pivots[k], row(k)[i+1:])
			}
		})
		if err != nil {
			return nil, err
		}
	}
	// The inverse takes the place of the weights, from the last node back. Each row is a mean of later ones.
	shares := make([]float64, n)
	for k := n - 2; k >= 0; k-- {
		if err := parallel.Checkpoint(ctx); err != nil {
			return nil, err
		}
		later := row(k)[k+1:]
		floats.ScaleTo(shares[k+1:], 1/pivots[k], later)
		clear(later)
		for i := k + 1; i < n; i++ {
			if shares[i] != 0 {
				floats.AddScaled(later, shares[i], row(i)[k+1:])
			}
		}
		row(k)[k] = 1/pivots[k] + floats.Dot(shares[k+1:], later)
		for i := k + 1; i < n; i++ {
			row(i)[k] = row(k)[i]
		}
	}
	means := shares
	for i := range means {
		means[i] = floats.Sum(row(i)) / float64(n)
	}
	mean := floats.Sum(means) / float64(n)
	for i := range n {
		floats.Sub(row(i), means)
		floats.AddConst(mean-means[i], row(i))
	}
	return a, nil
}
