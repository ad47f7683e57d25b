package linalg

import (
	"cmp"
	"context"
	"math"
)

const (
	maxRiccatiDoublings = 60
	maxNewtonSteps      = 100
	// A closed loop that takes more doublings than this has a pole suspiciously near the boundary.
	marginalDoublings = 22
	// A solution that Newton's last step still moved by more than this share is mostly round-off.
	mostDrift = 1e-5
)

// Riccati returns the stabilising solution P of the algebraic Riccati equation, and the gain K
// for which u = −Kx is the best feedback:
//
//	continuous   A′P + PA + Q = PBK,       K = R⁻¹B′P
//	discrete     A′PA − P + Q = A′PBK,     K = (R + B′PB)⁻¹B′PA
//
// Q is positive semidefinite and R positive definite; A may be singular. The structure-preserving
// doubling algorithm finds a stabilising gain, and Newton's method (Kleinman's, or Hewer's)
// polishes it. When there is no such solution the error is a *ModeError.
func Riccati(ctx context.Context, time Time, A, B, Q, R *Matrix) (P, K *Matrix, err error) {
	inverseR, err := Inverse(R)
	if err != nil {
		return nil, nil, err
	}
	r := riccati{time: time, A: A.Clone(), B: B.Clone(), Q: Q.Clone(), R: R, G: Product(B, inverseR, Transposed(B))}
	units := r.balance()
	// Doubling misses an unstable mode that Q does not weigh, and a definite weight does not.
	for _, extra := range []float64{0, cmp.Or(r.Q.RowSumNorm(), 1)} {
		start := r.double(ctx, r.Q.Clone().AddDiagonal(extra))
		var marginal, settled bool
		if P, K, marginal, settled = r.newton(ctx, start); ctx.Err() != nil {
			return nil, nil, ctx.Err()
		}
		if P == nil {
			continue
		}
		if marginal {
			if err := unweightedMode(time, r.A, r.Q); err != nil {
				return nil, nil, err
			}
		}
		if !settled {
			continue
		}
		for i, unit := range units {
			P.scaleRow(i, 1/unit).scaleColumn(i, 1/unit)
			K.scaleColumn(i, 1/unit)
		}
		return P, K, nil
	}
	return nil, nil, unreachableMode(time, r.A, r.B)
}

// riccati is an equation's data, with G = BR⁻¹B′.
type riccati struct {
	time          Time
	A, B, Q, R, G *Matrix
}

// balance changes the unit of each state by a power of two, so that the rows and columns of the
// Hamiltonian matrix have similar sizes. It returns the units.
func (r *riccati) balance() []float64 {
	units := make([]float64, r.A.rows)
	for i := range units {
		units[i] = 1
	}
	for sweep, changed := 0, true; changed && sweep < 30; sweep++ {
		changed = false
		for i := range units {
			var in, out float64
			for j := range units {
				in, out = in+math.Abs(r.G.At(i, j)), out+math.Abs(r.Q.At(i, j))
				if j != i {
					in, out = in+math.Abs(r.A.At(i, j)), out+math.Abs(r.A.At(j, i))
				}
			}
			if f := math.Exp2(math.Round(math.Log2(in/out) / 4)); f != 1 && f > 0 && f <= math.MaxFloat64 {
				r.A.scaleRow(i, 1/f).scaleColumn(i, f)
				r.B.scaleRow(i, 1/f)
				r.G.scaleRow(i, 1/f).scaleColumn(i, 1/f)
				r.Q.scaleRow(i, f).scaleColumn(i, f)
				units[i], changed = units[i]*f, true
			}
		}
	}
	return units
}

func (m *Matrix) scaleRow(i int, f float64) *Matrix {
	for j := range m.cols {
		m.data[i*m.stride+j] *= f
	}
	return m
}

func (m *Matrix) scaleColumn(j int, f float64) {
	for i := range m.rows {
		m.data[i*m.stride+j] *= f
	}
}

// double returns the solution for the weight H in place of Q, or nil if the iteration fails.
func (r *riccati) double(ctx context.Context, H *Matrix) *Matrix {
	A, G := r.A, r.G.Clone()
	if r.time == Continuous { // a Cayley transform gives a discrete equation with the same solution
		q := 1.5*A.RowSumNorm() + math.Sqrt(G.RowSumNorm()*H.RowSumNorm())
		shifted := A.Clone().AddDiagonal(-q)
		J, err := Inverse(shifted)
		if err != nil {
			return nil
		}
		HJ := Product(H, J)
		N, err := Inverse(Transposed(shifted).AddMul(1, HJ, G))
		if err != nil {
			return nil
		}
		N.Scale(2 * q)
		A, G, H = Transposed(N).AddDiagonal(1), new(Matrix).TMul(N, Product(G, Transposed(J))), Product(N, HJ)
	}
	for round := 0; round < maxRiccatiDoublings && ctx.Err() == nil && A.Finite(); round++ {
		if A.Norm() < negligible {
			return H
		}
		Z, err := Inverse(Product(G, H).AddDiagonal(1))
		if err != nil {
			return nil
		}
		At, ZA := Transposed(A), Product(Z, A)
		G.AddTMul(1, At, Product(Z, G, At)).AddTranspose().Scale(0.5)
		H.AddTMul(1, A, Product(H, ZA)).AddTranspose().Scale(0.5)
		A = Product(A, ZA)
	}
	return nil
}

// gain returns the best gain against the cost to go x′Px, or nil.
func (r *riccati) gain(P *Matrix) *Matrix {
	S, target := r.R, new(Matrix).TMul(r.B, P)
	if r.time == Discrete {
		S, target = Product(target, r.B).Add(1, r.R), Product(target, r.A)
	}
	inverse, err := Inverse(S)
	if err != nil {
		return nil
	}
	return Product(inverse, target)
}

// newton improves the gain of start for as long as that helps. It returns the last stabilising
// gain with its exact cost to go, or nil, whether that gain is close to not stabilising, and
// whether the cost had stopped moving.
func (r *riccati) newton(ctx context.Context, start *Matrix) (P, K *Matrix, marginal, settled bool) {
	if start == nil {
		return nil, nil, false, false
	}
	solver := Solver{alwaysRefine: true}
	system := System{Time: r.time}
	next, lastChange := r.gain(start), math.Inf(1)
	for range maxNewtonSteps {
		system.Shift = 0
		if next == nil || system.Factor(ctx, r.A.Clone().AddMul(-1, r.B, next)) != nil {
			break
		}
		value := new(Matrix)
		if solver.Value(ctx, value, &system, r.Q.Clone().AddSymTMul(1, next, Product(r.R, next))) != nil || !value.Finite() {
			break
		}
		falling := P == nil || value.Trace() < P.Trace()
		settled = P != nil && P.Add(-1, value).Norm() <= mostDrift*value.Norm()
		P, K, next = value, next, r.gain(value)
		if next == nil {
			break
		}
		change := next.Clone().Add(-1, K).Norm()
		if exact := change <= 1e-13*K.Norm(); exact || (change >= lastChange && !falling) {
			return P, K, system.rounds > marginalDoublings, settled || exact
		}
		lastChange = change
	}
	return P, K, true, settled
}
