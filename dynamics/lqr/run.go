package lqr

import (
	"cmp"
	"context"
	"errors"

	"rhoscope/dynamics/descent"
	"rhoscope/dynamics/linalg"
)

// Algorithm is a way to improve a gain with a step α.
type Algorithm uint8

// The algorithms.
const (
	Gradient     Algorithm = iota // K ← K − α∇f
	Flow                          // dK/dt = −∇f for a time α
	Convex                        // Y ← Y − α∇h, in the variable Y = (K − K0)X that makes the cost convex
	Natural                       // K ← K − α∇f·X⁻¹
	Kleinman                      // K ← K − αS⁻¹∇f·X⁻¹, which is Newton's method on the Riccati equation when α = ½
	RandomSearch                  // K ← K − αḠ, with Ḡ estimated from roll-outs
)

// Settings describe a run.
type Settings struct {
	Algorithm  Algorithm
	Iterations int
	// Step is a fixed α. If it is 0 Kleinman takes ½, Flow takes one error-controlled stride an
	// iteration, and the others backtrack.
	Step     float64
	Sampling Sampling // for RandomSearch
}

// ErrDiscreteConvex reports that the convex form was asked of a plant in discrete time.
var ErrDiscreteConvex = errors.New("the convex form needs a plant in continuous time")

// Run descends from the problem's start, calls visit with each iterate and says why it stopped.
func (pr *Problem) Run(ctx context.Context, s Settings, visit func(descent.Iterate)) (descent.Stop, error) {
	loop := NewLoop(pr.Plant)
	rule := descent.Rule{Iterations: s.Iterations, Step: s.Step, FirstStep: 1, Optimum: pr.OptimalCost}
	along := descent.Steepest()
	var method descent.Method = along
	switch s.Algorithm {
	case Flow:
		method, rule.Step = &descent.Flow{F: loop, OneStride: s.Step == 0}, cmp.Or(s.Step, 1)
	case Convex:
		form, err := pr.newConvexForm(ctx, loop)
		if err != nil {
			return descent.Running, err
		}
		method = form
	case Natural:
		along.Direction = loop.naturalDirection
	case Kleinman:
		along.Direction, rule.Step = loop.newtonDirection, cmp.Or(s.Step, 0.5)
		rule.Damped = rule.Step <= 0.5
	case RandomSearch:
		estimator, draw := pr.NewEstimator(s.Sampling), 0
		along.Direction = func(ctx context.Context, K, _ *linalg.Matrix) (*linalg.Matrix, error) {
			draw++
			return estimator.Estimate(ctx, K, draw)
		}
		rule.Random, rule.FirstStep = true, 1e-3
	}
	return descent.Run(ctx, loop, method, pr.Start, rule, visit)
}

func (l *Loop) naturalDirection(context.Context, *linalg.Matrix, *linalg.Matrix) (*linalg.Matrix, error) {
	return &l.E, nil // only Gradient changes it, so it outlasts the trials
}

func (l *Loop) newtonDirection(context.Context, *linalg.Matrix, *linalg.Matrix) (*linalg.Matrix, error) {
	l.shift = 0 // a Newton step can move the poles by orders of magnitude
	inverse, err := linalg.Inverse(&l.S)
	if err != nil {
		return nil, descent.Inexact
	}
	return linalg.Product(inverse, &l.E), nil
}
