package rounded

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics/eigen"
	"rhoscope/dynamics/linalg"
)

// Spectrum holds eigenvalues in ascending order.
type Spectrum struct {
	Written []float64 // of the numbers as they stand
	Settled []float64 // with 0 for each that is a zero which rounding has moved

	Remark   string  // which zeros had moved by more than round-off, and why, or ""
	Doubtful float64 // the eigenvalues up to this size may as well be zeros as not, and stay as written; or 0
	Digits   string  // the precision that leaves that doubt
}

// Eigenvalues finds the spectrum of a matrix that is symmetric up to rounding, and leaves its symmetric
// part in a. progress, which may be nil, is called with a share that rises to 1.
func Eigenvalues(ctx context.Context, n int, a []float64, progress func(done float64)) (Spectrum, error) {
	p := precisionOf(a, typedDigits)
	if err := p.symmetrise(n, a); err != nil {
		return Spectrum{}, err
	}
	values, err := eigen.Symmetric(ctx, n, a, progress)
	if err != nil {
		return Spectrum{}, err
	}
	if math.IsInf(values[n-1]-values[0], 0) {
		return Spectrum{}, errors.New("the eigenvalues overflow: scale the matrix down")
	}
	s := Spectrum{Written: values, Settled: values}
	if values[n-1] < 1e-250 {
		return s, nil
	}
	tiny := roundOff * values[n-1]
	if !p.computed && p.digits == 0 { // short entries may be rounded too, if they are varied or leave a larger matrix indefinite
		if short := precisionOf(a, 1); short.digits > 0 && (short.varied || n > 3 && values[0] < -tiny) {
			p = short
		}
	}
	p.absolute = max(p.absolute, 1e-15*floats.Norm(a, math.Inf(1)))
	m := newScatter(p, a, slices.Repeat([]float64{1}, n), values)
	if values[0] < -tiny || upTo(values, m.worst) > upTo(values, tiny) {
		zeros, doubtful, settled, err := m.settle(ctx)
		if err != nil {
			return Spectrum{}, err
		}
		if values[0] < -tiny && zeros > 0 || zeros > upTo(values, tiny) {
			size := max(-values[0], values[zeros-1])
			mingled := zeros < n && size > 0.99*settled[zeros] // no size parts them from the rest
			switch {
			case doubtful && (!mingled || !p.computed || values[0] > 0):
				s.Doubtful, s.Digits = size, p.String()
			case mingled:
				s.Settled, s.Remark = settled, fmt.Sprintf("with %v, its rank is %d", p, n-zeros)
			default:
				s.Settled, s.Remark = settled, remark(p, values, zeros)
			}
		}
	}
	if s.Settled[0] >= -tiny {
		s.Settled = withZeros(s.Settled, upTo(s.Settled, tiny))
	}
	return s, nil
}

// settle counts the zeros, says whether they are in doubt, and returns the eigenvalues with those put right.
//
// A small eigenvalue of a graded matrix can be well determined, so they are counted in the units that make
// the errors equal, where there are as many (Sylvester's law of inertia).
func (m *scatter) settle(ctx context.Context) (zeros int, doubtful bool, settled []float64, err error) {
	n := len(m.values)
	scales := m.precision.scales(n, m.a)
	if slices.Max(scales) < 4*slices.Min(scales) {
		zeros, doubtful = m.zeros()
		return zeros, doubtful, withZeros(m.values, zeros), nil
	}
	even := scaled(m.a, scales)
	values, err := eigen.Symmetric(ctx, n, even, nil)
	if err != nil {
		return 0, false, nil, err
	}
	zeros, doubtful = newScatter(m.precision, m.a, scales, values).zeros()
	if zeros == 0 || zeros == n || m.values[zeros] > m.worst {
		return zeros, doubtful, withZeros(m.values, zeros), nil
	}
	// Zeros among the large entries may have strayed past true eigenvalues among the small ones.
	factor, err := cholesky(ctx, n, even, n-zeros)
	if err != nil {
		return 0, false, nil, err
	}
	for i, s := range scales {
		floats.Scale(1/s, factor.Row(i))
	}
	gram := new(linalg.Matrix).TMul(factor, factor)
	values, err = eigen.Symmetric(ctx, n-zeros, slices.Concat(gram.ToRows()...), nil)
	settled = append(make([]float64, zeros), values...)
	slices.Sort(settled)
	return zeros, doubtful, settled, err
}

// cholesky returns the n×rank matrix F with FFᵀ ≈ a, by Cholesky's method with diagonal pivots.
func cholesky(ctx context.Context, n int, a []float64, rank int) (*linalg.Matrix, error) {
	factor, left := linalg.New(n, rank), make([]float64, n) // left is the diagonal of a − FFᵀ
	for i := range left {
		left[i] = a[i*n+i]
	}
	for k := 0; k < rank && ctx.Err() == nil && slices.Max(left) > 0; k++ {
		pivot := floats.MaxIdx(left)
		root, earlier := math.Sqrt(left[pivot]), factor.Row(pivot)[:k]
		for i := range n {
			if !math.IsInf(left[i], -1) {
				x := (a[pivot*n+i] - floats.Dot(factor.Row(i)[:k], earlier)) / root
				factor.Set(i, k, x)
				left[i] -= x * x
			}
		}
		left[pivot] = math.Inf(-1)
	}
	return factor, ctx.Err()
}

// List takes over a list of eigenvalues. They stand as they are, unless they are in single precision.
// Then a negative one shows that zeros were scattered, and roughly how far.
func List(values []float64) Spectrum {
	const spread = 100 // of the strays, beside the most negative
	slices.Sort(values)
	s := Spectrum{Written: values, Settled: values}
	stray, largest := -values[0], values[len(values)-1]
	bound, tiny := singleError*largest, doubleError*largest
	if math.Abs(stray) > bound || largest <= 0 {
		return s
	}
	p := precisionOf(values, typedDigits)
	if p.digits > 0 || p.relative != singleError {
		return s
	}
	if stray > tiny {
		zeros := upTo(values, min(bound, spread*stray))
		s.Settled, s.Remark = withZeros(values, zeros), remark(p, values, zeros)
	} else if k := upTo(values, bound); p.computed && values[k-1] > tiny && values[k] > wideGap*values[k-1] {
		s.Doubtful, s.Digits = values[k-1], p.String()
	}
	return s
}

func remark(p precision, values []float64, zeros int) string {
	return fmt.Sprintf("with %v, eigenvalues up to %.2g in size are zero", p, max(-values[0], values[zeros-1]))
}

// upTo counts the ascending values that are at most bound.
func upTo(values []float64, bound float64) int {
	return sort.Search(len(values), func(i int) bool { return values[i] > bound })
}

func withZeros(values []float64, zeros int) []float64 {
	return append(make([]float64, zeros, len(values)), values[zeros:]...)
}
