// Package plant describes the linear systems that the lqr and lqg packages control, and builds
// the examples of the thesis.
package plant

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/rounded"
)

// MaxStates is the most states, inputs or outputs that a plant may have.
const MaxStates = 400

// Plant is dx/dt = Ax + Bu + w, y = Cx + v or, in discrete time, x(t+1) = Ax(t) + Bu(t), with
// the running cost x′Qx + u′Ru. It has n states, m inputs and p outputs, and is not changed once
// it is in use.
type Plant struct {
	Time    linalg.Time
	A, B, C *linalg.Matrix // C is nil when the plant has no outputs
	Q, R    *linalg.Matrix
	Omega   *linalg.Matrix // the covariance of the initial state, for LQR
	W, V    *linalg.Matrix // the intensities of w and v, for LQG
	K0, L0  *linalg.Matrix // the gains to start from, or nil
}

// States returns n.
func (p *Plant) States() int { return p.A.Rows() }

// Inputs returns m.
func (p *Plant) Inputs() int { return p.B.Cols() }

// Outputs returns p.
func (p *Plant) Outputs() int {
	if p.C == nil {
		return 0
	}
	return p.C.Rows()
}

// Close sets F = A − BK and M = Q + K′RK, the dynamics and the running cost under u = −Kx, and RK.
func (p *Plant) Close(K, F, M, RK *linalg.Matrix) {
	F.Copy(p.A).AddMul(-1, p.B, K)
	M.Copy(p.Q).AddSymTMul(1, K, RK.Mul(p.R, K))
}

// Closed returns A − BK, extended if rounding would change how it behaves.
func (p *Plant) Closed(ctx context.Context, K *linalg.Matrix) *linalg.Matrix {
	system := linalg.System{Time: p.Time}
	if system.FactorLoop(ctx, p.A, p.B, K) != nil && system.Cancellation() > 1e3 { // unstable, and far from normal
		return p.A.Clone().Extend().AddMul(-1, p.B, K)
	}
	return system.F().Clone()
}

// Dual returns the plant (A′, C′) with the weights W and V. Its gains are the transposes of p's
// observer gains.
func (p *Plant) Dual() *Plant {
	dual := &Plant{Time: p.Time, A: linalg.Transposed(p.A), B: linalg.Transposed(p.C), Q: p.W, R: p.V, Omega: p.Omega}
	if p.L0 != nil {
		dual.K0 = linalg.Transposed(p.L0)
	}
	return dual
}

// New checks a plant and returns it with the identity for each weight that was left out.
// The error names the matrix at fault.
func New(p Plant) (*Plant, error) {
	if p.A == nil || p.B == nil {
		return nil, errors.New("a plant needs the matrices A and B")
	}
	if err := p.checkShapes(); err != nil {
		return nil, err
	}
	p.fillWeights()
	for _, weight := range []struct {
		name     string
		matrix   **linalg.Matrix
		definite bool
	}{{"Q", &p.Q, false}, {"R", &p.R, true}, {"Omega", &p.Omega, true}, {"W", &p.W, false}, {"V", &p.V, true}} {
		if *weight.matrix == nil {
			continue
		}
		checked, err := checkWeight(*weight.matrix, weight.definite)
		if err != nil {
			return nil, fmt.Errorf("%s %w", weight.name, err)
		}
		*weight.matrix = checked
	}
	return &p, nil
}

func (p *Plant) fillWeights() *Plant {
	n := p.States()
	for weight, size := range map[**linalg.Matrix]int{&p.Q: n, &p.R: p.Inputs(), &p.Omega: n, &p.W: n, &p.V: p.Outputs()} {
		if *weight == nil && size > 0 {
			*weight = linalg.Identity(size)
		}
	}
	return p
}

// maxEntry keeps the products of a few matrices, and their squares, within range.
const maxEntry = 1e30

func (p *Plant) checkShapes() error {
	type size struct {
		count int
		of    string
	}
	n, m, outputs := size{p.States(), "states"}, size{p.Inputs(), "inputs"}, size{p.Outputs(), "outputs"}
	for _, s := range []size{n, m, outputs} {
		if s.count > MaxStates {
			return fmt.Errorf("the plant has %d %s; the limit is %d", s.count, s.of, MaxStates)
		}
	}
	if p.C == nil && (p.V != nil || p.L0 != nil) {
		return errors.New("V and L0 need the matrix C, which says what is measured")
	}
	for _, want := range []struct {
		name       string
		matrix     *linalg.Matrix
		rows, cols size
	}{
		{"A", p.A, n, n}, {"B", p.B, n, m}, {"C", p.C, outputs, n}, {"Q", p.Q, n, n}, {"R", p.R, m, m},
		{"Omega", p.Omega, n, n}, {"W", p.W, n, n}, {"V", p.V, outputs, outputs}, {"K0", p.K0, m, n}, {"L0", p.L0, n, outputs},
	} {
		if want.matrix == nil {
			continue
		}
		if rows, cols := want.matrix.Dims(); rows != want.rows.count || cols != want.cols.count {
			return fmt.Errorf("%s is %d×%d, but its size must be %d×%d (%s × %s)",
				want.name, rows, cols, want.rows.count, want.cols.count, want.rows.of, want.cols.of)
		}
		if !(want.matrix.RowSumNorm() <= maxEntry) {
			return fmt.Errorf("%s has entries beyond %g in size; change the units", want.name, maxEntry)
		}
	}
	return nil
}

// checkWeight returns S made exactly symmetric and, if it was semidefinite only up to its digits, exactly so.
// It judges S after scaling its diagonal to 1, so that the units of the states play no part.
func checkWeight(S *linalg.Matrix, definite bool) (*linalg.Matrix, error) {
	kind := "semidefinite"
	if definite {
		kind = "definite"
	}
	n, size := S.Rows(), S.RowSumNorm()
	units := make([]float64, n)
	for i := range units {
		d := S.At(i, i)
		if d < -1e-15*size || (definite && !(d >= 1/maxEntry)) {
			return nil, fmt.Errorf("must be positive %s, but has %g at (%d, %[3]d) on its diagonal", kind, d, i+1)
		}
		units[i] = math.Sqrt(size) + 1/maxEntry
		if d > 0 {
			units[i] = math.Sqrt(d)
		}
	}
	scaled := linalg.New(n, n)
	for i := range n {
		for j := range n {
			if math.Abs(S.At(i, j)-S.At(j, i)) > 1e-8*units[i]*units[j] {
				return nil, fmt.Errorf("must be symmetric, but has %g at (%d, %d) and %g at (%[3]d, %[2]d)", S.At(i, j), i+1, j+1, S.At(j, i))
			}
			scaled.Set(i, j, S.At(i, j)/units[i]/units[j])
		}
	}
	S = S.Clone().AddTranspose().Scale(0.5)
	least, greatest := linalg.EigenRange(scaled)
	slight := least >= -1e-5*math.Sqrt(float64(n)) // as after arithmetic on six digits, which hides how many there were
	switch {
	case definite && least >= 1e-13, !definite && least >= -1e-14*greatest:
		return S, nil
	case definite && slight:
		return nil, errors.New("must be positive definite, but is singular or nearly so")
	case !definite:
		nearest, explained := rounded.Semidefinite(n, slices.Concat(S.ToRows()...))
		if slight || explained && isSmallRepair(S, nearest) {
			return linalg.FromRows(slices.Collect(slices.Chunk(nearest, n))), nil
		}
	}
	least, _ = linalg.EigenRange(S)
	return nil, fmt.Errorf("must be positive %s, but has the negative eigenvalue %.3g", kind, least)
}

// isSmallRepair reports whether each diagonal entry grows by little, beside the largest of those that its row joins.
func isSmallRepair(S *linalg.Matrix, repaired []float64) bool {
	const share = 2e-3
	n := S.Rows()
	for i := range n {
		largest := 0.0
		for j, x := range S.Row(i) {
			if x != 0 {
				largest = max(largest, S.At(j, j))
			}
		}
		if largest > 0 && repaired[i*n+i]-S.At(i, i) > share*largest {
			return false
		}
	}
	return true
}
