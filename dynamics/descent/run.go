package descent

import (
	"context"
	"errors"
	"math"

	"rhoscope/dynamics/linalg"
)

const (
	randomTrials = 8
	mostHalvings = 200 // of a damped step
	patience     = 60  // iterations of backtracking without a new lowest cost
)

// Run descends from start, calls visit with each iterate, the start included, and says why it stopped.
func Run(ctx context.Context, f Objective, method Method, start *linalg.Matrix, rule Rule, visit func(Iterate)) (Stop, error) {
	r := &run{f: f, method: method, rule: rule, trial: start.Clone(), nextStep: rule.FirstStep, lowest: math.Inf(1)}
	r.at.X = new(linalg.Matrix)
	cost, err := f.Cost(ctx, r.trial)
	if err == nil {
		err = r.accept(ctx, cost, 0)
	}
	r.floor = floor(rule.Optimum, cost, RoundOff)
	for err == nil {
		visit(r.at)
		if stop := r.verdict(); stop != Running {
			return stop, nil
		}
		err = r.iterate(ctx)
	}
	if errors.Is(err, linalg.ErrInexact) {
		return Inexact, nil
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
	case r.rule.Damped && !r.shrinking && r.stalled() == Converged:
		return Converged
	case flat:
		return Critical
	case r.at.Index >= r.rule.Iterations:
		return Finished
	case backtracking && r.at.Index-r.lowestAt >= patience:
		return r.stalled()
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
		return r.fixedStep(ctx)
	}
	for step, trials := r.nextStep, 1; step > 0; step, trials = step/2, trials+1 {
		if !r.rule.Random && step*slope/2 > r.at.Cost-r.rule.Optimum*(1-Tolerance)+RoundOff*r.at.Cost {
			continue // the fall that it must make would go below the optimum
		}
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
	return r.stalled()
}

func (r *run) fixedStep(ctx context.Context) error {
	for step, trials := r.rule.Step, 1; trials <= mostHalvings; step, trials = step/2, trials+1 {
		cost, taken, err := r.try(ctx, step)
		if err != nil {
			return err
		}
		if !r.rule.Damped || cost <= r.at.Cost*(1+Tolerance) {
			return r.accept(ctx, cost, taken)
		}
	}
	return Inexact
}

// stalled allows for a slow run, whose falls vanish in round-off a little above the floor.
func (r *run) stalled() Stop {
	if r.at.Cost <= r.rule.Optimum*(1+Tolerance) {
		return Converged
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
	taken, err = r.method.Move(ctx, r.trial, r.at.X, step)
	if err != nil {
		return 0, 0, err
	}
	cost, err = r.f.Cost(ctx, r.trial.Round())
	if cost < r.rule.Optimum*(1-Tolerance) {
		cost = math.NaN() // no gain costs less than the optimum
	}
	return cost, taken, err
}

// accept moves to the trial point, where the objective was last evaluated.
func (r *run) accept(ctx context.Context, cost, step float64) error {
	if math.IsNaN(cost) {
		return Inexact
	}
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
