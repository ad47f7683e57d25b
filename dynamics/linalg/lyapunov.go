package linalg

import (
	"context"
	"math"

	"rhoscope/dynamics/parallel"

	"gonum.org/v1/gonum/mat"
)

// Lyapunov returns the X with FX + XF′ + W = 0 or, in discrete time, FXF′ − X + W = 0: the
// steady covariance under noise of covariance W, which must be symmetric. The error is
// ErrUnstable, ErrInexact or the context's.
func Lyapunov(ctx context.Context, time Time, F, W mat.Matrix) (*Matrix, error) {
	s := System{Time: time}
	if err := s.Factor(ctx, From(F)); err != nil {
		return nil, err
	}
	X := new(Matrix)
	if err := new(Solver).Covariance(ctx, X, &s, From(W)); err != nil {
		return nil, err
	}
	return X.Round(), nil
}

// Solver solves equations in factored systems and keeps its scratch space. The zero value is
// ready. Several solvers may use one System at once. The solution must not share storage with the
// right-hand side.
//
// A solution in doubles stands if its residual, times the system's condition, is under Accuracy.
// Any other is corrected against its extended residual, and the size of the last correction is
// its check. It is extended if the system or the right-hand side is. The error is ErrInexact or the context's.
type Solver struct {
	product, residual, correction Matrix
	weights                       []float64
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
	if err := v.sum(ctx, X, e, v.residual.Copy(W)); err != nil {
		return err
	}
	if W.IsExtended() || e.left.F().IsExtended() || e.right.F().IsExtended() {
		return v.refine(ctx, X.Extend(), e, W)
	}
	if v.share(v.findResidual(X, e, W), X, e.shape)*e.condition() <= Accuracy {
		return nil
	}
	defer X.Round()
	return v.refine(ctx, X.Extend(), e, W)
}

// condition estimates the error that a residual of size 1 stands for.
func (e equation) condition() float64 {
	condition := min(e.left.slowness(), e.right.slowness()) * math.Sqrt(e.left.cancellation*e.right.cancellation)
	if e.left.Time == Continuous {
		return condition / (2 * e.left.Shift)
	}
	return condition
}

func (v *Solver) refine(ctx context.Context, X *Matrix, e equation, W *Matrix) error {
	const (
		settled = 1e-22 // leaves digits for the cancellation in what is computed from X
		enough  = Accuracy / 100
	)
	for last := 1.0; ; {
		if err := v.sum(ctx, &v.correction, e, v.findResidual(X, e, W)); err != nil {
			return err
		}
		change := v.share(&v.correction, X.Add(1, &v.correction), e.shape)
		switch stuck := !(change < last/4); {
		case change*change <= settled*last:
			return nil
		case stuck && (change <= enough || v.correction.Norm() <= settled*X.Norm()):
			return nil
		case stuck:
			return ErrInexact
		}
		last = change
	}
}

func (v *Solver) findResidual(X *Matrix, e equation, W *Matrix) *Matrix {
	U, V := &e.left.sides[e.side].f, &e.right.sides[e.side].f
	switch {
	case e.left.Time == Discrete:
		return v.residual.Copy(W).Add(-1, X).multiply(1, U, v.product.Mul(X, V), transposed|added|e.shape)
	case e.shape == symmetric:
		v.product.Mul(X, V)
		return v.residual.Transpose(&v.product).Add(1, &v.product).Add(1, W)
	}
	return v.residual.Copy(W).AddTMul(1, U, X).AddMul(1, X, V)
}

// share returns the size of a small matrix beside X. If X has a positive diagonal, each entry is
// measured in the units of its own two states, so that large states cannot hide an error in small ones.
func (v *Solver) share(small, X *Matrix, shape form) float64 {
	v.weights = v.weights[:0]
	for i := 0; shape == symmetric && i < X.rows && X.At(i, i) > 0; i++ {
		v.weights = append(v.weights, 1/X.At(i, i))
	}
	if len(v.weights) < X.rows || !small.Finite() {
		return small.Norm() / (X.Norm() + math.SmallestNonzeroFloat64)
	}
	var largest float64
	for i, weight := range v.weights {
		others := v.weights[i:]
		for j, entry := range small.Row(i)[i:] {
			if square := (entry * weight) * (entry * others[j]); square > largest {
				largest = square
			}
		}
	}
	return math.Sqrt(largest)
}

// sum solves the equation in the precision of the systems' powers, and uses W up.
func (v *Solver) sum(ctx context.Context, X *Matrix, e equation, W *Matrix) error {
	left, right := &e.left.sides[e.side], &e.right.sides[e.side]
	if e.left.powers[0].IsExtended() || e.right.powers[0].IsExtended() {
		W.Extend()
	} else {
		W.Round()
	}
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
		if err := parallel.Checkpoint(ctx); err != nil {
			return err
		}
		if e.side == 0 {
			X.multiply(1, &e.left.powers[k], v.product.Mul(X, &e.right.powers[k]), transposed|added|e.shape)
		} else {
			X.multiply(1, &e.left.powers[k], v.product.Mul(X, W.Transpose(&e.right.powers[k])), added|e.shape)
		}
	}
	return nil
}
