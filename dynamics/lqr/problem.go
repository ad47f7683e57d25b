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
	root      *linalg.Matrix // Ω = root′·root
}

// StartError reports a gain to start from that has no finite cost.
type StartError struct {
	Gain, Loop string // "K0" and "A − B·K0"
	Pole       complex128
	Inexact    bool // the loop may be stable, but round-off hides its cost
}

func (e *StartError) Error() string {
	if e.Inexact {
		return fmt.Sprintf("%s does not stabilise the plant, or so barely that its cost is lost in round-off: %s has %s; leave %[1]s out to have a start found",
			e.Gain, e.Loop, linalg.Mode(e.Pole))
	}
	return fmt.Sprintf("%s does not stabilise the plant: %s has %s; leave %[1]s out to have a start found",
		e.Gain, e.Loop, linalg.Mode(e.Pole))
}

// ErrOptimumInexact reports a plant whose best gain has a cost that fails its check.
var ErrOptimumInexact = errors.New("the optimal cost is lost in round-off: the best loop is too far from normal, or its poles too far apart")

// NewProblem solves the Riccati equation of p and settles where descent starts: at K0, or else at
// 0 if the plant is stable, or else at the optimum for Q = I and R = 100·I. An error that is not
// the context's says what is wrong with the plant.
func NewProblem(ctx context.Context, p *plant.Plant) (*Problem, error) {
	root, err := linalg.Cholesky(p.Omega)
	if err != nil {
		return nil, fmt.Errorf("Omega: %w", err)
	}
	pr := &Problem{Plant: p, root: root}
	_, pr.Optimum, err = linalg.Riccati(ctx, p.Time, p.A, p.B, p.Q, p.R)
	if err != nil {
		return nil, err
	}
	atOptimum, err := pr.At(ctx, pr.Optimum)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), ErrOptimumInexact)
	}
	pr.OptimalCost, pr.curvature = atOptimum.cost, atOptimum.S.Clone()

	atStart, err := pr.findStart(ctx)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	pr.InitialCost, pr.InitialGradient = atStart.cost, atStart.gradient.Clone().Round()
	if pr.InitialCost < pr.OptimalCost*(1-descent.Tolerance) {
		return nil, ErrOptimumInexact
	}
	return pr, nil
}

func (pr *Problem) findStart(ctx context.Context) (*Loop, error) {
	pr.Start = cmp.Or(pr.K0, linalg.New(pr.Inputs(), pr.States()))
	loop, err := pr.At(ctx, pr.Start)
	switch {
	case err == nil && (pr.K0 != nil || !loop.F.IsExtended() || pr.firmlyStable(ctx)):
		return loop, nil
	case pr.K0 != nil:
		pole := pr.Time.Slowest(linalg.Poles(pr.Closed(ctx, pr.K0)))
		return nil, &StartError{"K0", "A − B·K0", pole, errors.Is(err, linalg.ErrInexact) && pr.Time.Decay(pole) > 0}
	}
	pr.StartFound = true
	_, pr.Start, err = linalg.Riccati(ctx, pr.Time, pr.A, pr.B, linalg.Identity(pr.States()), linalg.Identity(pr.Inputs()).Scale(100))
	if err == nil {
		loop, err = pr.At(ctx, pr.Start)
	}
	if err != nil { // no other gain is known to stabilise
		pr.Start = pr.Optimum
		return pr.At(ctx, pr.Start)
	}
	return loop, nil
}

// firmlyStable reports whether A is stable by more than the rounding of its entries.
func (pr *Problem) firmlyStable(ctx context.Context) bool {
	const nudge = 1e-13
	A := pr.A.Clone()
	if pr.Time == linalg.Discrete {
		A.Scale(1 + nudge)
	} else {
		for i := range A.Rows() {
			A.Set(i, i, A.At(i, i)+nudge*math.Abs(A.At(i, i)))
		}
	}
	return (&linalg.System{Time: pr.Time}).Factor(ctx, A) == nil
}

// At returns a new Loop with all its matrices evaluated at K. The error is linalg.ErrUnstable,
// linalg.ErrInexact or the context's.
func (pr *Problem) At(ctx context.Context, K *linalg.Matrix) (*Loop, error) {
	loop := NewLoop(pr.Plant)
	cost, err := loop.Cost(ctx, K)
	switch {
	case err != nil:
		return nil, err
	case math.IsInf(cost, 1):
		return nil, linalg.ErrUnstable
	case math.IsNaN(cost):
		return nil, linalg.ErrInexact
	}
	_, err = loop.Gradient(ctx)
	return loop, err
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
