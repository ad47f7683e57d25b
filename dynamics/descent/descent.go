// Package descent runs descent methods on a cost of feedback gains: a function of one matrix that
// is finite where the gains stabilise and infinite elsewhere.
package descent

import (
	"context"
	"errors"
	"math"

	"rhoscope/dynamics/linalg"
)

// Objective is a cost, with the scratch space to evaluate it. Errors are the context's.
type Objective interface {
	// Cost returns the cost of x, or +Inf if x does not stabilise.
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
)

func (s Stop) Error() string {
	return [...]string{"running", "finished", "converged", "at a critical point", "stalled", "unstable", "overflowed", "too stiff"}[s]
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
	// Optimum is the least cost. It only serves to recognise convergence.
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

// RoundOff is the share of a cost that may be rounding error.
const RoundOff = 1e-13

const (
	randomTrials = 8
	patience     = 60 // iterations of backtracking without a new lowest cost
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
	initial, optimum := e.InitialCost, e.OptimalCost
	switch {
	case math.IsInf(cost, 1) || initial-optimum <= 10*RoundOff*optimum:
		return math.NaN()
	case cost < optimum && cost > optimum*(1-1e-9):
		return 0
	}
	return (cost - optimum) / (initial - optimum)
}

// Run descends from start, calls visit with each iterate, the start included, and says why it stopped.
func Run(ctx context.Context, f Objective, method Method, start *linalg.Matrix, rule Rule, visit func(Iterate)) (Stop, error) {
	r := &run{f: f, method: method, rule: rule, trial: start.Clone(), nextStep: rule.FirstStep, lowest: math.Inf(1)}
	r.at.X = new(linalg.Matrix)
	cost, err := f.Cost(ctx, r.trial)
	if err == nil {
		err = r.accept(ctx, cost, 0)
	}
	r.floor = rule.Optimum*(1+RoundOff) + cost*RoundOff*RoundOff
	for err == nil {
		visit(r.at)
		if stop := r.verdict(); stop != Running {
			return stop, nil
		}
		err = r.iterate(ctx)
	}
	if stop, is := errors.AsType[Stop](err); is {
		return stop, nil
	}
	return Running, err
}

type run struct {
	f      Objective
	method Method
	rule   Rule

	at              Iterate
	gradient        linalg.Matrix
	trial           *linalg.Matrix
	nextStep, floor float64
	shrinking       bool // the gradient is smaller than at the last iterate
	lowest          float64
	lowestAt        int
}

func (r *run) verdict() Stop {
	flat, backtracking := r.at.GradientSquared == 0, r.rule.Step == 0
	switch {
	case math.IsInf(r.at.Cost, 1):
		return Unstable
	// A fixed step goes on improving the gains after the cost has stopped showing it.
	case r.at.Cost <= r.floor && (backtracking || flat || !r.shrinking):
		return Converged
	case flat:
		return Critical
	case r.at.Index >= r.rule.Iterations:
		return Finished
	case backtracking && r.at.Index-r.lowestAt >= patience:
		return Stalled
	}
	return Running
}

func (r *run) iterate(ctx context.Context) error {
	slope, err := r.method.Aim(ctx, r.at.X, &r.gradient)
	if err != nil {
		return err
	}
	r.at.Index++
	if r.rule.Step != 0 {
		cost, taken, err := r.try(ctx, r.rule.Step)
		if err != nil {
			return err
		}
		return r.accept(ctx, cost, taken)
	}
	for step, trials := r.nextStep, 1; step > 0; step, trials = step/2, trials+1 {
		cost, _, err := r.try(ctx, step)
		if err != nil {
			return err
		}
		if r.suffices(r.at.Cost-cost, step*slope) {
			r.nextStep = 2 * step
			return r.accept(ctx, cost, step)
		}
		if r.rule.Random && trials == randomTrials {
			r.nextStep, r.at.Step = r.nextStep/2, 0
			return nil
		}
		if !r.rule.Random && step*slope < RoundOff*RoundOff*r.at.Cost {
			break
		}
	}
	return Stalled
}

// suffices reports whether backtracking takes a step, given the fall that its slope promised.
func (r *run) suffices(fall, promised float64) bool {
	noise := RoundOff * r.at.Cost
	switch {
	case r.rule.Random:
		return fall > 0
	case promised < 100*noise && r.at.Cost-r.rule.Optimum > 1e7*noise:
		return fall > -100*noise // on a plateau, a step too short to measure must be taken so that it can grow
	}
	return fall >= promised/2-noise/100
}

func (r *run) try(ctx context.Context, step float64) (cost, taken float64, err error) {
	if taken, err = r.method.Move(ctx, r.trial, r.at.X, step); err == nil {
		cost, err = r.f.Cost(ctx, r.trial)
	}
	return cost, taken, err
}

// accept moves to the trial point, where the objective was last evaluated.
func (r *run) accept(ctx context.Context, cost, step float64) error {
	r.at.X, r.trial = r.trial, r.at.X
	r.at.Cost, r.at.Step = cost, step
	if math.IsInf(cost, 1) {
		r.at.GradientSquared = math.NaN()
		return nil
	}
	gradient, err := r.f.Gradient(ctx)
	if err != nil {
		return err
	}
	squared := r.gradient.Copy(gradient).Dot(gradient)
	r.shrinking, r.at.GradientSquared = squared < r.at.GradientSquared, squared
	if cost < r.lowest {
		r.lowest, r.lowestAt = cost, r.at.Index
	}
	return nil
}
