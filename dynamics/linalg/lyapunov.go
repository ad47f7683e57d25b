package linalg

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/mat"
)

// Time says whether a system is dx/dt = Fx or x(t+1) = Fx(t).
type Time uint8

// The two kinds of time.
const (
	Continuous Time = iota
	Discrete
)

// ErrUnstable reports a system with a pole on or beyond the boundary of stability, or within
// about 1e-12 of it relative to the other poles.
var ErrUnstable = errors.New("the system is not stable")

const (
	negligible   = 1e-8 // a power this small changes a solution by round-off only
	maxDoublings = 45
	// Each doubling doubles the round-off in the slowest mode, so solutions that take more than
	// this many are refined against their residual.
	plainDoublings = 18
)

// Lyapunov returns the X with FX + XF′ + W = 0 or, in discrete time, FXF′ − X + W = 0: the
// steady covariance under noise of covariance W, which must be symmetric. The error is
// ErrUnstable or the context's.
func Lyapunov(ctx context.Context, time Time, F, W mat.Matrix) (*Matrix, error) {
	s := System{Time: time}
	if err := s.Factor(ctx, From(F)); err != nil {
		return nil, err
	}
	X := new(Matrix)
	return X, new(Solver).Covariance(ctx, X, &s, From(W))
}

// System is a stable matrix F, factored for any number of Lyapunov and Sylvester equations.
//
// The solution of X = DXD′ + X₀ is the sum of DᵏX₀D′ᵏ, and Smith's doubling X ← X + DXD′, D ← D²
// doubles the number of its terms each round. In discrete time D is F. In continuous time it is
// the Cayley transform 2qG − I, where G = (qI − F)⁻¹, and X₀ = 2qGWG′.
//
// Squaring a matrix that is far from normal, as a loop with high gains and few inputs is, moves
// its eigenvalues. Such a system is doubled in its Schur basis, where they stay on the diagonal.
type System struct {
	Time Time
	// Shift is q. Any positive value gives the same solutions; one near the moduli of the poles
	// takes the fewest rounds. Factor replaces 0 by BestShift and keeps any other value.
	Shift float64

	// sides[0] holds F, G and the powers of D; sides[1] holds their transposes.
	sides    [2]side
	rounds   int // the powers D^(2^k) with k < rounds matter; one more is stored
	inverter Inverter
	inverse  Matrix
}

type side struct {
	f, g   Matrix
	powers [maxDoublings + 1]Matrix
	// If there is a basis, g and the powers are those of inverseBasis·f·basis.
	basis, inverseBasis *Matrix
}

// Factor prepares s for equations in F. It is also the test of stability: the error is
// ErrUnstable, when the powers do not die out, or the context's.
func (s *System) Factor(ctx context.Context, F *Matrix) error {
	plain, flipped := &s.sides[0], &s.sides[1]
	flipped.f.Transpose(plain.f.Copy(F))
	plain.basis, plain.inverseBasis, flipped.basis, flipped.inverseBasis = nil, nil, nil, nil
	if err := s.square(ctx, F); !errors.Is(err, errCancels) {
		return err
	}
	T, V, inverseV := schur(F)
	if T == nil {
		return ErrUnstable
	}
	plain.basis, plain.inverseBasis, flipped.basis, flipped.inverseBasis = V, inverseV, Transposed(inverseV), Transposed(V)
	return s.square(ctx, T)
}

var errCancels = errors.New("the powers need the Schur basis")

// square stores the powers of the D that belongs to F, which is in the system's basis.
func (s *System) square(ctx context.Context, F *Matrix) error {
	plain, flipped := &s.sides[0], &s.sides[1]
	if s.Time == Discrete {
		plain.powers[0].Copy(F)
	} else if s.cayley(F) != nil {
		return ErrUnstable
	}
	for s.rounds = 0; ; s.rounds++ {
		D := &plain.powers[s.rounds]
		flipped.powers[s.rounds].Transpose(D)
		size := D.Norm()
		if size < negligible {
			return nil
		}
		// The trace of a stable matrix is under n, so a larger one gives instability away early.
		if s.rounds == maxDoublings || !(size <= math.MaxFloat64) || math.Abs(D.Trace()) > 2*float64(D.rows) {
			return ErrUnstable
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if plain.basis == nil && cancels(D, size) {
			return errCancels
		}
		plain.powers[s.rounds+1].Mul(D, D)
	}
}

// BestShift returns the geometric mean of the moduli of F's poles, or 0 if F is singular or time
// is discrete. It costs an inversion, and leaves the factored system as it is.
func (s *System) BestShift(F *Matrix) float64 {
	if s.Time == Discrete || s.inverter.Invert(s.inverse.Copy(F)) != nil {
		return 0
	}
	return s.inverter.meanModulus()
}

func (s *System) cayley(F *Matrix) error {
	plain := &s.sides[0]
	if s.Shift == 0 {
		if s.Shift = s.BestShift(F); s.Shift == 0 {
			return ErrSingular
		}
	}
	if err := s.inverter.Invert(plain.g.Copy(F).Scale(-1).AddDiagonal(s.Shift)); err != nil {
		return err
	}
	s.sides[1].g.Transpose(&plain.g)
	plain.powers[0].Copy(&plain.g).Scale(2 * s.Shift).AddDiagonal(-1)
	return nil
}

// Solver solves equations in factored systems and keeps its scratch space. The zero value is
// ready. Several solvers may use one System at once. The only error is the context's, and the
// solution must not share storage with the right-hand side.
type Solver struct {
	product, residual, correction Matrix
	alwaysRefine                  bool
}

// Covariance solves FX + XF′ + W = 0 or, in discrete time, FXF′ − X + W = 0. W is symmetric.
func (v *Solver) Covariance(ctx context.Context, X *Matrix, s *System, W *Matrix) error {
	return v.solve(ctx, X, equation{s, s, 1, symmetric}, W)
}

// Value solves F′P + PF + M = 0 or, in discrete time, F′PF − P + M = 0. M is symmetric.
func (v *Solver) Value(ctx context.Context, P *Matrix, s *System, M *Matrix) error {
	return v.solve(ctx, P, equation{s, s, 0, symmetric}, M)
}

// CrossCovariance solves the Sylvester equation F₁X + XF₂′ + W = 0 or, in discrete time,
// F₁XF₂′ − X + W = 0. The systems must have the same Time and Shift.
func (v *Solver) CrossCovariance(ctx context.Context, X *Matrix, s1, s2 *System, W *Matrix) error {
	return v.solve(ctx, X, equation{s1, s2, 1, 0}, W)
}

// CrossValue solves the Sylvester equation F₁′P + PF₂ + M = 0 or, in discrete time,
// F₁′PF₂ − P + M = 0. The systems must have the same Time and Shift.
func (v *Solver) CrossValue(ctx context.Context, P *Matrix, s1, s2 *System, M *Matrix) error {
	return v.solve(ctx, P, equation{s1, s2, 0, 0}, M)
}

// equation is U′X + XV + W = 0 or U′XV − X + W = 0, with U and V the given side of each system.
type equation struct {
	left, right *System
	side        int
	shape       form
}

func (v *Solver) solve(ctx context.Context, X *Matrix, e equation, W *Matrix) error {
	if e.left.Time != e.right.Time || e.left.Shift != e.right.Shift {
		panic("linalg: the systems of a Sylvester equation differ in Time or Shift")
	}
	if err := v.sum(ctx, X, e, W); err != nil || (min(e.left.rounds, e.right.rounds) <= plainDoublings && !v.alwaysRefine) {
		return err
	}
	if e.left.sides[0].basis != nil || e.right.sides[0].basis != nil {
		return nil // far from normal, the round-off in a residual outweighs the error that it measures
	}
	U, V := &e.left.sides[e.side].f, &e.right.sides[e.side].f
	v.residual.Copy(W)
	if e.left.Time == Discrete {
		v.residual.Add(-1, X).AddTMul(1, U, v.product.Mul(X, V))
	} else {
		v.residual.AddTMul(1, U, X).AddMul(1, X, V)
	}
	if e.shape == symmetric {
		v.residual.AddTranspose().Scale(0.5)
	}
	if err := v.sum(ctx, &v.correction, e, &v.residual); err != nil {
		return err
	}
	X.Add(1, &v.correction)
	return nil
}

func (v *Solver) sum(ctx context.Context, X *Matrix, e equation, W *Matrix) error {
	left, right := &e.left.sides[e.side], &e.right.sides[e.side]
	W = between(left.basis, W, right.basis)
	if e.left.Time == Discrete {
		X.Copy(W)
	} else {
		X.multiply(2*e.left.Shift, &left.g, v.product.Mul(W, &right.g), transposed|e.shape)
	}
	rounds := min(e.left.rounds, e.right.rounds)
	if e.left.rounds != e.right.rounds {
		rounds++ // only one factor is negligible yet
	}
	for k := range rounds {
		if err := ctx.Err(); err != nil {
			return err
		}
		X.multiply(1, &left.powers[k], v.product.Mul(X, &right.powers[k]), transposed|added|e.shape)
	}
	if back := between(left.inverseBasis, X, right.inverseBasis); back != X {
		X.Copy(back)
	}
	if e.shape == symmetric {
		X.AddTranspose().Scale(0.5)
	}
	return nil
}

// between returns U′XV, where nil stands for the identity.
func between(U, X, V *Matrix) *Matrix {
	if U != nil {
		X = new(Matrix).TMul(U, X)
	}
	if V != nil {
		X = Product(X, V)
	}
	return X
}
