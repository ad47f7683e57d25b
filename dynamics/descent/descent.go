// Package descent runs descent methods on a cost of feedback gains: a function of one matrix that
// is finite where the gains stabilise and infinite elsewhere.
package descent

import (
	"context"
	"math"

	"rhoscope/dynamics/linalg"
)

// Objective is a cost, with the scratch space to evaluate it. Errors are the context's, or
// linalg.ErrInexact for a gradient that is lost in round-off.
type Objective interface {
	// Cost returns the cost of x, +Inf if x does not stabilise, or NaN if round-off hides the answer.
	Cost(ctx context.Context, x *linalg.Matrix) (float64, error)
	// Gradient returns the gradient at the x that Cost last took, whose cost must have been
	// finite. The result is valid until the next call of either method.
	Gradient(ctx context.Context) (*linalg.Matrix, error)
}

// Method says where an iteration goes.
type Method interface {
	// Aim prepares a move from x, and returns the rate at which the cost falls with the step.
	// Unless the method is Random, the objective was last evaluated at x.
	Aim(ctx context.Context, x, gradient *linalg.Matrix) (slope float64, err error)
	// Move sets dst to the point that a step reaches from x, and returns the step that it took.
	Move(ctx context.Context, dst, x *linalg.Matrix, step float64) (taken float64, err error)
}

// Along is the Method that moves in a straight line, against the matrix that Direction returns.
type Along struct {
	Direction func(ctx context.Context, x, gradient *linalg.Matrix) (*linalg.Matrix, error)
	direction *linalg.Matrix
}

// Steepest returns gradient descent.
func Steepest() *Along {
	return &Along{Direction: func(_ context.Context, _, gradient *linalg.Matrix) (*linalg.Matrix, error) { return gradient, nil }}
}

// Aim implements Method.
func (a *Along) Aim(ctx context.Context, x, gradient *linalg.Matrix) (slope float64, err error) {
	if a.direction, err = a.Direction(ctx, x, gradient); err != nil {
		return 0, err
	}
	if !a.direction.Finite() {
		return 0, Overflowed
	}
	return a.direction.Dot(gradient), nil
}

// Move implements Method.
func (a *Along) Move(_ context.Context, dst, x *linalg.Matrix, step float64) (float64, error) {
	dst.Copy(x).Add(-step, a.direction)
	return step, nil
}

// Stop is why a run ended. A Method ends a run by returning one as its error.
type Stop uint8

// The reasons.
const (
	Running    Stop = iota
	Finished        // it took all its iterations
	Converged       // the cost is the optimum to round-off
	Critical        // the gradient is zero, at a cost above the optimum
	Stalled         // backtracking no longer lowers the cost
	Unstable        // the last iteration left the stabilising set
	Overflowed      // the direction is not finite
	TooStiff        // a flow needs too many steps for one iteration
	Inexact         // the next iterate's cost or gradient is lost in round-off
)

func (s Stop) Error() string {
	return [...]string{"running", "finished", "converged", "at a critical point", "stalled", "unstable", "overflowed", "too stiff", "inexact"}[s]
}

// Rule says how long a run's steps are, and when it ends.
type Rule struct {
	Iterations int
	// Step is a fixed step. If it is 0 each iteration backtracks: it starts from twice the last
	// step, or from FirstStep, and halves that until the cost falls by half of what the slope promises.
	Step, FirstStep float64
	// Random marks a direction that may point uphill. Backtracking then takes any fall, and stays
	// where it is after a few trials without one.
	Random bool
	// Damped marks a fixed step that lowers the cost in exact arithmetic, as Newton's does. It is
	// halved until that can be seen.
	Damped bool
	// Optimum is the least cost. It does not steer: it shows convergence, a cost that is wrong, and a step not worth trying.
	Optimum float64
}

// Iterate is one point of a run.
type Iterate struct {
	Index           int
	X               *linalg.Matrix // a visitor must copy it to keep it
	Cost            float64        // +Inf outside the stabilising set
	GradientSquared float64        // ‖∇f‖², or NaN outside the stabilising set
	Step            float64        // the step that led here
}

const (
	// RoundOff is the share of a cost that is rounding error on a well-conditioned plant.
	RoundOff = 1e-13
	// Tolerance is the most that it is on any plant, so a cost this near the optimum has reached it.
	Tolerance = 10 * linalg.Accuracy
)

// Ends are where the runs on a problem start, and where they should end.
type Ends struct {
	Start, Optimum           *linalg.Matrix
	InitialCost, OptimalCost float64
	InitialGradient          *linalg.Matrix
	StartFound               bool // the plant is unstable and named no start, so one was computed
}

// Gap returns (cost − optimal cost)/(initial cost − optimal cost), or NaN if the cost is infinite
// or the start is optimal. A cost that round-off put under the optimum has the gap 0.
func (e *Ends) Gap(cost float64) float64 {
	if math.IsInf(cost, 1) || e.Reached(e.InitialCost) {
		return math.NaN()
	}
	return max(0, cost-e.OptimalCost) / (e.InitialCost - e.OptimalCost)
}

// Ratio returns cost/optimal cost, which is at least 1.
func (e *Ends) Ratio(cost float64) float64 {
	if cost <= e.OptimalCost {
		return 1
	}
	return cost / e.OptimalCost
}

// Reached reports whether a cost is the optimum to round-off.
func (e *Ends) Reached(cost float64) bool {
	return cost <= floor(e.OptimalCost, e.InitialCost, Tolerance)
}

// floor is the cost that is a share above the optimum. An optimum of 0 has no scale but the start's.
func floor(optimum, initial, share float64) float64 {
	if optimum == 0 {
		return initial * share * share
	}
	return optimum * (1 + share)
}
