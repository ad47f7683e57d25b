package linalg

import (
	"cmp"
	"context"
	"math"

	"rhoscope/dynamics/parallel"

	"gonum.org/v1/gonum/mat"
)

const (
	maxRiccatiDoublings = 60
	maxNewtonSteps      = 150
	// A closed loop that takes more doublings than this has a pole suspiciously near the boundary.
	marginalDoublings = 22
)

// Riccati returns the stabilising solution P of the algebraic Riccati equation, and the gain K
// for which u = −Kx is the best feedback:
//
//	continuous   A′P + PA + Q = PBK,       K = R⁻¹B′P
//	discrete     A′PA − P + Q = A′PBK,     K = (R + B′PB)⁻¹B′PA
//
// Q is positive semidefinite and R positive definite; A may be singular. The structure-preserving
// doubling algorithm finds a stabilising gain, and Newton's method (Kleinman's, or Hewer's)
// polishes it until its step, which is the error of K, is under Accuracy. When there is no such
// solution, or round-off hides it, the error is a *ModeError with the cause.
func Riccati(ctx context.Context, time Time, A, B, Q, R *Matrix) (P, K *Matrix, err error) {
	r, err := newRiccati(time, A.Clone(), B.Clone(), Q.Clone(), R)
	if err != nil {
		return nil, nil, err
	}
	units := r.balance()
	P, K, err = r.solve(ctx)
	if ctx.Err() != nil || err != nil {
		return nil, nil, cmp.Or(ctx.Err(), err)
	}
	for i, unit := range units {
		P.scaleRow(i, 1/unit).scaleColumn(i, 1/unit)
		K.scaleColumn(i, 1/unit)
	}
	return P.Round(), K, nil
}

// solve tries Newton's method from one start after another, the cheapest first.
func (r *riccati) solve(ctx context.Context) (P, K *Matrix, err error) {
	// Doubling misses an unstable mode that Q does not weigh, and a definite weight does not.
	definite := r.Q.Clone().AddDiagonal(cmp.Or(r.Q.RowSumNorm(), 1))
	for attempt, weight := range []*Matrix{r.Q, definite, r.Q.Clone().Extend(), definite.Clone().Extend()} {
		if attempt == 2 {
			if err := unreachableMode(r.time, r.A, r.B, 1e-13); err != nil {
				return nil, nil, err
			}
		}
		P, K, err = r.newton(ctx, r.start(ctx, weight))
		if P != nil || err != nil {
			return P, K, err
		}
	}
	// Weights that suit B give a start where the true ones are too far out of proportion.
	speed, evenR := cmp.Or(r.A.RowSumNorm(), 1), Identity(r.B.cols)
	for j := range r.B.cols {
		evenR.Set(j, j, cmp.Or(math.Pow(mat.Norm(r.B.Dense().ColView(j), 2)/speed, 2), 1))
	}
	even := riccati{r.time, r.A, r.B, Identity(r.A.rows), evenR, r.G}
	start := even.start(ctx, even.Q.Clone().Extend())
	for _, K := range []*Matrix{start, New(r.B.cols, r.A.cols)} {
		P, K, err = r.newton(ctx, K)
		if P != nil || err != nil {
			return P, K, err
		}
	}
	const uneven = 1e6
	ratio := r.G.RowSumNorm() * r.Q.RowSumNorm() / (speed * speed)
	P, _, _ = even.newton(ctx, start)
	if P == nil || ratio < uneven && ratio > 1/uneven {
		return nil, nil, cmp.Or(unreachableMode(r.time, r.A, r.B, tolerance), unweightedMode(r.time, r.A, r.Q), barelyReachableMode(r.time, r.A, r.B))
	}
	if ratio > 1 {
		return nil, nil, &ModeError{Defect: CheapControl}
	}
	return nil, nil, cmp.Or[error](unweightedMode(r.time, r.A, r.Q), &ModeError{Defect: DearControl})
}

// riccati is an equation's data, with G = BR⁻¹B′.
type riccati struct {
	time          Time
	A, B, Q, R, G *Matrix
}

func newRiccati(time Time, A, B, Q, R *Matrix) (*riccati, error) {
	inverseR, err := Inverse(R)
	if err != nil {
		return nil, err
	}
	return &riccati{time, A, B, Q, R, Product(B, inverseR.Round(), Transposed(B))}, nil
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

// start returns the best gain for the weight H in place of Q, by doubling in H's precision, or
// nil if that fails. Newton's method checks it.
func (r *riccati) start(ctx context.Context, H *Matrix) *Matrix {
	A, G, H := r.A.Clone(), r.G.Clone(), H.Clone()
	var inverter Inverter
	if H.IsExtended() {
		inverseR := r.R.Clone().Extend()
		if inverter.Invert(inverseR) != nil {
			return nil
		}
		A, G = A.Extend(), Product(r.B, inverseR, Transposed(r.B))
	}
	if r.time == Continuous { // a Cayley transform gives a discrete equation with the same solution
		q := 1.5*A.RowSumNorm() + math.Sqrt(G.RowSumNorm()*H.RowSumNorm())
		J := A.Clone().AddDiagonal(-q)
		N := Transposed(J)
		if inverter.Invert(J) != nil {
			return nil
		}
		HJ := Product(H, J)
		if inverter.Invert(N.AddMul(1, HJ, G)) != nil {
			return nil
		}
		N.Scale(2 * q)
		A, G, H = Transposed(N).AddDiagonal(1), new(Matrix).TMul(N, Product(G, Transposed(J))), Product(N, HJ)
	}
	for round := 0; round < maxRiccatiDoublings && parallel.Checkpoint(ctx) == nil && A.Finite(); round++ {
		if A.Norm() < negligible {
			K, _ := r.gain(H)
			return K
		}
		Z := Product(G, H).AddDiagonal(1)
		if inverter.Invert(Z) != nil {
			return nil
		}
		At, ZA := Transposed(A), Product(Z, A)
		G.AddTMul(1, At, Product(Z, G, At)).AddTranspose().Scale(0.5)
		H.AddTMul(1, A, Product(H, ZA)).AddTranspose().Scale(0.5)
		A = Product(A, ZA)
	}
	return nil
}

// gain returns the best gain against the cost to go x′Px, in doubles, or nil, and whether it
// keeps its digits although P is rounded.
func (r *riccati) gain(P *Matrix) (K *Matrix, firm bool) {
	S, target, terms := r.R.Clone(), new(Matrix).TMul(r.B, P), Transposed(r.B).RowSumNorm()*P.RowSumNorm()
	if r.time == Discrete {
		terms *= r.A.RowSumNorm()
		S, target = Product(target, r.B).Add(1, r.R), Product(target, r.A)
	}
	if P.IsExtended() {
		S.Extend()
	}
	inverse, err := Inverse(S)
	if err != nil {
		return nil, false
	}
	K = Product(inverse, target).Round()
	return K, inverse.RowSumNorm()*(terms+S.RowSumNorm()*K.RowSumNorm())*roundOff <= Accuracy/100*K.RowSumNorm()
}

// newton improves a gain until it stops moving, and returns it with its cost to go. They are nil if
// it does not settle. The error names a mode for which no gain is best.
func (r *riccati) newton(ctx context.Context, K *Matrix) (_, _ *Matrix, err error) {
	var (
		solver               Solver
		system               = System{Time: r.time}
		P                    = new(Matrix)
		extended, suspected  bool
		lastChange, lastFall = math.Inf(1), math.Inf(1)
	)
	for step := 0; step < maxNewtonSteps && K != nil; step++ {
		gain := K.Clone()
		if extended {
			gain.Extend()
		}
		if system.FactorLoop(ctx, r.A, r.B, gain) != nil {
			break
		}
		if !suspected && (system.rounds > marginalDoublings || step > 20) {
			suspected = true
			if err := unweightedMode(r.time, r.A, r.Q); err != nil {
				return nil, nil, err
			}
		}
		if system.F().IsExtended() {
			gain.Extend()
		}
		if solver.Value(ctx, P, &system, r.Q.Clone().AddSymTMul(1, gain, Product(r.R, gain))) != nil {
			break
		}
		next, firm := r.gain(P)
		if !firm && !gain.IsExtended() {
			extended = true
			continue
		}
		if next == nil {
			break
		}
		move := next.Clone().Add(-1, K)
		change := move.Norm()
		if change <= 1e-13*K.Norm() || change >= lastChange/2 && change <= Accuracy*K.Norm() {
			// A large row of K can hide a small one that is still moving, but not from the cost.
			fall := r.fall(ctx, &system, P, move)
			if fall <= Accuracy*Accuracy || fall >= lastFall/2 && fall <= Accuracy/1000 {
				return P, K, nil
			}
			lastFall = fall
		}
		extended = extended || change >= lastChange && change < 1e-3*K.Norm() // round-off has taken over
		K, lastChange = next, change
	}
	return nil, nil, ctx.Err()
}

// fall returns the largest share by which a Newton step lowers the cost to go of a state, or NaN.
func (r *riccati) fall(ctx context.Context, loop *System, P, move *Matrix) (largest float64) {
	weighted := Product(r.R, move)
	if r.time == Discrete {
		weighted.AddTMul(1, r.B, Product(P, Product(r.B, move)))
	}
	var fall Matrix
	// Its size is all that matters, so the plain sum serves.
	if new(Solver).sum(ctx, &fall, equation{loop, loop, 0, symmetric}, new(Matrix).TMul(move, weighted)) != nil {
		return math.NaN()
	}
	floor := 1e-12*P.Trace() + math.SmallestNonzeroFloat64
	for i := range P.rows {
		largest = max(largest, math.Abs(fall.At(i, i))/(math.Abs(P.At(i, i))+floor))
	}
	return largest
}
