package lqr

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"rhoscope/dynamics/descent"
	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/plant"
)

// Problem is a plant with a stabilising start and the optimum to measure runs against.
// It is not changed once it is made.
type Problem struct {
	*plant.Plant
	descent.Ends

	curvature *linalg.Matrix // S at the optimum
}

// StartError reports a gain to start from that does not stabilise.
type StartError struct {
	Gain, Loop string // "K0" and "A − B·K0"
	Pole       complex128
}

func (e *StartError) Error() string {
	return fmt.Sprintf("%s does not stabilise the plant: %s has %s; leave %[1]s out to have a start found",
		e.Gain, e.Loop, linalg.Mode(e.Pole))
}

// NewProblem solves the Riccati equation of p and settles where descent starts: at K0, or else at
// 0 if the plant is stable, or else at the optimum for Q = I and R = 100·I. The error is a
// *linalg.ModeError, a *StartError or the context's.
func NewProblem(ctx context.Context, p *plant.Plant) (*Problem, error) {
	pr := &Problem{Plant: p}
	pr.Start = cmp.Or(p.K0, linalg.New(p.Inputs(), p.States()))
	var err error
	if _, pr.Optimum, err = linalg.Riccati(ctx, p.Time, p.A, p.B, p.Q, p.R); err != nil {
		return nil, err
	}
	atOptimum, err := pr.At(ctx, pr.Optimum)
	if err != nil {
		return nil, err
	}
	pr.OptimalCost, pr.curvature = atOptimum.M.Dot(&atOptimum.X), atOptimum.S.Clone()

	atStart, err := pr.At(ctx, pr.Start)
	if errors.Is(err, linalg.ErrUnstable) {
		if p.K0 != nil {
			return nil, &StartError{"K0", "A − B·K0", p.Time.Slowest(linalg.Poles(p.Closed(p.K0)))}
		}
		pr.StartFound, pr.Start = true, pr.cautiousGain(ctx)
		atStart, err = pr.At(ctx, pr.Start)
	}
	if err != nil {
		return nil, err
	}
	pr.InitialCost, pr.InitialGradient = atStart.M.Dot(&atStart.X), atStart.gradient.Clone()
	return pr, nil
}

// cautiousGain returns a stabilising gain that is not the optimum, unless no other can be found.
func (pr *Problem) cautiousGain(ctx context.Context) *linalg.Matrix {
	_, K, _ := linalg.Riccati(ctx, pr.Time, pr.A, pr.B, linalg.Identity(pr.States()), linalg.Identity(pr.Inputs()).Scale(100))
	return cmp.Or(K, pr.Optimum)
}

// At returns a new Loop with all its matrices evaluated at K. The error is linalg.ErrUnstable or
// the context's.
func (pr *Problem) At(ctx context.Context, K *linalg.Matrix) (*Loop, error) {
	loop := NewLoop(pr.Plant)
	if gradient, err := descent.GradientAt(ctx, loop, K); gradient == nil {
		return nil, cmp.Or(err, linalg.ErrUnstable)
	}
	return loop, nil
}

// Excess returns tr((K − K*)′S(K − K*)X(K)), which Lemma 6.2 shows to be f(K) − f*. S is R or, in
// discrete time, R + B′P*B. It is NaN if K does not stabilise.
func (pr *Problem) Excess(ctx context.Context, K *linalg.Matrix) (float64, error) {
	loop, err := pr.At(ctx, K)
	if err != nil {
		return math.NaN(), ctx.Err()
	}
	miss := K.Clone().Add(-1, pr.Optimum)
	return linalg.Product(pr.curvature, miss, &loop.X).Dot(miss), nil
}
