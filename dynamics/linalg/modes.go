package linalg

import (
	"cmp"
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"
)

// Defect is what is wrong with a mode, or with the weights.
type Defect uint8

// The defects that leave a Riccati equation without a stabilising solution.
const (
	Unreachable     Defect = iota // it is not stable, and B does not move it
	BarelyReachable               // it is not stable, and B moves it too little for double precision
	Unweighted                    // it is on the boundary of stability, and Q does not weigh it
	CheapControl                  // B is not at fault: R is so small that the best loop is lost in round-off
	DearControl                   // or so large
	Sensitive                     // A is stable, but so far from normal that round-off hides the best loop
)

// ModeError names the mode of A that leaves a Riccati equation without a stabilising solution.
type ModeError struct {
	Pole   complex128 // NaN if no mode could be singled out
	Defect Defect
}

// Mode names the mode of a pole: "the mode at 0.5 ± 2i".
func Mode(pole complex128) string {
	switch re, im := real(pole), math.Abs(imag(pole)); {
	case cmplx.IsNaN(pole):
		return "some mode"
	case im == 0:
		return fmt.Sprintf("the mode at %.4g", re)
	default:
		return fmt.Sprintf("the mode at %.4g ± %.4gi", re, im)
	}
}

func (e *ModeError) Error() string {
	switch e.Defect {
	case Unweighted:
		return "no stabilising gain is best: Q gives no weight to " + Mode(e.Pole) + ", which is on the boundary of stability"
	case CheapControl:
		return "the best gain is lost in round-off, since R is too small beside Q"
	case DearControl:
		return "the best gain is lost in round-off, since R is too large beside Q"
	case Sensitive:
		return "the best gain is lost in round-off, since A is too far from normal"
	case BarelyReachable:
		return "the plant cannot be stabilised in double precision: B barely reaches " + Mode(e.Pole)
	}
	return "the plant cannot be stabilised: B does not reach " + Mode(e.Pole) + ", which is not stable"
}

// tolerance is the relative size under which a mode's reach, or its distance from the boundary,
// counts as zero. A double pole is only known to about 1e-8.
const tolerance = 1e-7

func notStable(decay float64) bool { return decay <= tolerance }

// unreachableMode returns the error about a mode that is not stable and has less reach than a limit, if any.
func unreachableMode(time Time, A, B *Matrix, limit float64) error {
	if pole, reach := leastReached(time, withRandomFeedback(A, B), B, notStable); reach < limit {
		return &ModeError{pole, Unreachable}
	}
	return nil
}

func barelyReachableMode(time Time, A, B *Matrix) error {
	pole, _ := leastReached(time, A, B, notStable)
	if cmplx.IsNaN(pole) {
		return &ModeError{pole, Sensitive}
	}
	return &ModeError{pole, BarelyReachable}
}

func unweightedMode(time Time, A, Q *Matrix) error {
	marginal := func(decay float64) bool { return math.Abs(decay) <= tolerance }
	if pole, reach := leastReached(time, withRandomFeedback(Transposed(A), Q), Q, marginal); reach < 1e-13 {
		return &ModeError{pole, Unweighted}
	}
	return nil
}

// withRandomFeedback moves the modes that B reaches and leaves the others. That separates the two
// kinds where they share a pole, so each left eigenvector of the result belongs to one kind.
func withRandomFeedback(A, B *Matrix) *Matrix {
	K := New(B.cols, A.cols).Fill(rand.New(rand.NewPCG(1, 1)).NormFloat64)
	move := Product(unitColumns(B), K)
	return A.Clone().Add(cmp.Or(A.Norm(), 1)/cmp.Or(move.Norm(), 1), move)
}

func unitColumns(B *Matrix) *Matrix {
	unit := B.Clone()
	for j := range B.cols {
		unit.scaleColumn(j, 1/cmp.Or(mat.Norm(B.Dense().ColView(j), 2), 1))
	}
	return unit
}

// leastReached returns, among the poles of F whose relative decay is wanted, the one whose left
// eigenvector w has the least reach ‖w′B‖, with w and B's columns of length 1.
func leastReached(time Time, F, B *Matrix, wanted func(decay float64) bool) (pole complex128, reach float64) {
	pole, reach = cmplx.NaN(), math.Inf(1)
	form := schur(F)
	if form == nil {
		return pole, reach
	}
	scale := 1.0
	if time == Continuous {
		scale = cmp.Or(F.RowSumNorm(), 1)
	}
	tidy := func(x float64) float64 {
		if math.Abs(x) < tolerance*scale {
			return 0
		}
		return x
	}
	B = unitColumns(B)
	for k, w := range form.leftVectors() {
		if z, size := form.poles[k], Product(w, B).Norm(); wanted(time.Decay(z)/scale) && size < reach {
			pole, reach = complex(tidy(real(z)), tidy(imag(z))), size
		}
	}
	return pole, reach
}
