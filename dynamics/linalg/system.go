package linalg

import (
	"context"
	"errors"
	"fmt"
	"math"

	"rhoscope/dynamics/parallel"
)

// Time says whether a system is dx/dt = Fx or x(t+1) = Fx(t).
type Time uint8

// The two kinds of time.
const (
	Continuous Time = iota
	Discrete
)

// Accuracy is the share of a solution that may be rounding error.
const Accuracy = 1e-10

var (
	// ErrUnstable reports a system with a pole on or beyond the boundary of stability.
	ErrUnstable = errors.New("the system is not stable")
	// ErrInexact reports a result that failed its check.
	ErrInexact = errors.New("the result is lost in round-off")
	// ErrMarginal is both: a pole is on the boundary, or too near it to tell on which side.
	ErrMarginal = fmt.Errorf("%w, or %w", ErrUnstable, ErrInexact)
)

const (
	roundOff     = 0x1p-53
	negligible   = 1e-8 // a power this small changes a solution by round-off only
	maxDoublings = 45
	// Powers with a larger error than this neither decide stability nor let refinement converge.
	usablePowers = 1e-5
)

// System is a stable matrix F, factored for any number of Lyapunov and Sylvester equations.
//
// The solution of X = DXD′ + X₀ is the sum of DᵏX₀D′ᵏ, and Smith's doubling X ← X + DXD′, D ← D²
// doubles the number of its terms each round. In discrete time D is F. In continuous time it is
// the Cayley transform 2qG − I, where G = (qI − F)⁻¹, and X₀ = 2qGWG′.
//
// Two things magnify round-off. Each round doubles it in the slowest mode. And the squares of a
// matrix that is far from normal, as a loop with high gains and few inputs is, are small sums of
// large terms. Factor measures both, and extends F, and then the powers, as they need.
type System struct {
	Time Time
	// Shift is q. Any positive value gives the same solutions; one near the moduli of the poles
	// takes the fewest rounds. Factor replaces 0 by BestShift and keeps any other value.
	Shift float64

	sides        [2]side                  // F and G, and their transposes
	powers       [maxDoublings + 1]Matrix // of D
	rounds       int                      // the powers D^(2^k) with k < rounds matter; one more is stored
	stiffness    float64                  // the size of F over q; 1 in discrete time
	cancellation float64                  // the most by which the terms of a square exceeded their sum
	inverter     Inverter
	scratch      [2]Matrix
}

type side struct{ f, g Matrix }

// F returns the factored matrix, which is extended if its solutions are.
func (s *System) F() *Matrix { return &s.sides[0].f }

// Cancellation says how far F is from normal in any units of the states: about 1 if it is normal.
func (s *System) Cancellation() float64 { return s.cancellation }

// Factor prepares s for equations in F. It is also the test of stability: the error is
// ErrUnstable, ErrMarginal or the context's.
func (s *System) Factor(ctx context.Context, F *Matrix) error {
	err := s.FactorAsIs(ctx, F)
	if errors.Is(err, ErrInexact) && !F.IsExtended() {
		return s.FactorAsIs(ctx, F.Clone().Extend())
	}
	return err
}

// FactorLoop is Factor for F = A − BK, which it forms without rounding where that would matter.
// It chooses the Shift.
func (s *System) FactorLoop(ctx context.Context, A, B, K *Matrix) error {
	s.Shift = 0
	err := s.FactorAsIs(ctx, A.Clone().AddMul(-1, B, K))
	if errors.Is(err, ErrInexact) && !s.F().IsExtended() {
		s.Shift = 0
		return s.FactorAsIs(ctx, A.Clone().Extend().AddMul(-1, B, K))
	}
	return err
}

// FactorAsIs is Factor for a caller that computed F, and must compute it again with more digits
// if its rounding matters. The error for such an F of doubles is ErrInexact.
func (s *System) FactorAsIs(ctx context.Context, F *Matrix) error {
	s.sides[1].f.Transpose(s.F().Copy(F))
	s.cancellation = 1
	if s.Time == Continuous && F.Trace() > 0 && F.Trace() > Accuracy*F.RowSumNorm() { // the poles add up to the trace
		return ErrUnstable
	}
	if s.Time == Continuous && s.Shift == 0 {
		s.Shift = s.BestShift(F)
	}
	err := s.square(ctx, false)
	switch {
	case !F.IsExtended() && err == nil && s.magnification()*roundOff > Accuracy:
		return ErrInexact
	case F.IsExtended() && errors.Is(err, ErrInexact):
		return s.square(ctx, true)
	}
	return err
}

// slowness is about the time that the slowest mode takes to settle, in steps of D.
func (s *System) slowness() float64 { return max(1, math.Ldexp(1, s.rounds)/8) }

// magnification estimates by how much round-off has grown in the powers so far.
func (s *System) magnification() float64 {
	return s.slowness() * s.cancellation * max(s.stiffness, math.Sqrt(s.cancellation))
}

// square stores the powers of D, until they die out or show that they will not.
func (s *System) square(ctx context.Context, extended bool) error {
	s.rounds, s.stiffness, s.cancellation = 0, 1, 1
	if !s.transform(extended) {
		return ErrMarginal
	}
	unit := roundOff
	if extended {
		unit *= roundOff
	}
	for ; ; s.rounds++ {
		D := &s.powers[s.rounds]
		size, n := D.Norm(), float64(D.rows)
		if size*size > 2*n+8*s.cancellation {
			Dt := s.scratch[0].Transpose(D)
			s.cancellation = max(s.cancellation, squareTerms(D, Dt)/max(1, math.Abs(D.Dot(Dt))/n))
		}
		trusted, growing := s.magnification()*unit <= usablePowers, math.Abs(D.Trace()) > 2*n // a stable D has a trace under n
		switch {
		case !trusted && (growing || !extended): // nothing is better than extended powers, so the solver's check decides on them
			return ErrMarginal
		case size < negligible:
			return nil
		case growing:
			return ErrUnstable
		case s.rounds == maxDoublings || !(size <= math.MaxFloat64):
			return ErrMarginal
		case parallel.Checkpoint(ctx) != nil:
			return ctx.Err()
		}
		s.powers[s.rounds+1].Mul(D, D)
	}
}

// transform sets D, and G in continuous time. It reports whether they exist.
func (s *System) transform(extended bool) bool {
	plain, flipped := &s.sides[0], &s.sides[1]
	D := s.powers[0].Copy(&plain.f)
	if !extended {
		D.Round()
	}
	if s.Time == Discrete {
		return true
	}
	if s.Shift == 0 {
		return false
	}
	s.stiffness = math.Sqrt(squareTerms(&plain.f, &flipped.f)) / s.Shift
	if s.inverter.Invert(plain.g.Copy(D).Scale(-1).AddDiagonal(s.Shift)) != nil {
		// Unless F is too large beside q to tell, q is a pole, which D maps to infinity.
		D.Zero(D.Dims()).AddDiagonal(1 / roundOff)
		return s.stiffness < 1e3
	}
	flipped.g.Transpose(&plain.g)
	D.Copy(&plain.g).Scale(2 * s.Shift).AddDiagonal(-1)
	return true
}

// squareTerms returns the largest sum of the sizes of the terms in a diagonal entry of a². No
// change of units affects it. For a normal matrix it is about the square of the largest pole.
func squareTerms(a, transpose *Matrix) (largest float64) {
	for i := range a.rows {
		var terms float64
		column := transpose.Row(i)
		for j, entry := range a.Row(i) {
			terms += math.Abs(entry * column[j])
		}
		largest = max(largest, terms)
	}
	return largest
}

// BestShift returns about the geometric mean of the moduli of F's fastest and slowest poles, or 0
// if F is singular or time is discrete. It costs an inversion, and leaves the factored system as it is.
func (s *System) BestShift(F *Matrix) float64 {
	if s.Time == Discrete {
		return 0
	}
	inverse, transpose := s.scratch[0].Copy(F).Round(), &s.scratch[1]
	fast := math.Sqrt(squareTerms(F, transpose.Transpose(inverse)))
	if s.inverter.Invert(inverse) != nil {
		if F.IsExtended() && F.lowPart().Norm() > 0 {
			return fast * math.Sqrt(roundOff) // rounding hid the slow poles
		}
		return 0
	}
	if shift := math.Sqrt(fast / math.Sqrt(squareTerms(inverse, transpose.Transpose(inverse)))); shift <= math.MaxFloat64 {
		return shift
	}
	return 0
}
