package lqg

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"rhoscope/dynamics/descent"
	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/lqr"
	"rhoscope/dynamics/plant"
)

// Problem is a plant with stabilising gains to start from and the optimum of the separation
// principle (8.5), both joined. It is not changed once it is made.
type Problem struct {
	*plant.Plant
	descent.Ends
	Regulator *lqr.Problem // the same plant with its whole state in view
}

// Check says why LQG does not take a plant, or returns nil.
func Check(p *plant.Plant) error {
	switch {
	case p.Time == linalg.Discrete:
		return errors.New("lqg needs a plant in continuous time, and this one is discrete")
	case p.C == nil:
		return errors.New("lqg needs the matrix C, which says what is measured")
	}
	return nil
}

// NewProblem solves the two Riccati equations of p and settles where descent starts. Each gain
// starts at K0 or L0, or else with entry in every place if the plant is stable, or else as
// lqr.NewProblem chooses. An error that is not the context's says what is wrong with the plant.
func NewProblem(ctx context.Context, p *plant.Plant, entry float64) (*Problem, error) {
	if err := Check(p); err != nil {
		return nil, err
	}
	var (
		plants = [2]*plant.Plant{p, p.Dual()}
		halves [2]*lqr.Problem
		errs   [2]error
	)
	loop := NewLoop(p)
	err := linalg.Apart(ctx, p.States(), 2, func(_, i int) {
		halves[i], errs[i] = lqr.NewProblem(ctx, plants[i])
	})
	if err := cmp.Or(err, errs[0], asObserver(errs[1])); err != nil {
		return nil, err
	}
	pr := &Problem{Plant: p, Regulator: halves[0], Ends: descent.Ends{
		Start:      start(halves, entry),
		Optimum:    Join(halves[0].Optimum, linalg.Transposed(halves[1].Optimum)),
		StartFound: halves[0].StartFound || halves[1].StartFound,
	}}
	pr.InitialCost, err = loop.Cost(ctx, pr.Start)
	if err != nil {
		return nil, err
	}
	if math.IsNaN(pr.InitialCost) {
		return nil, errors.New("the cost of the first gains is lost in round-off; give K0 and L0 that stabilise more firmly")
	}
	if math.IsInf(pr.InitialCost, 1) {
		return nil, fmt.Errorf("gains with %g in every entry do not stabilise the plant; %s", entry, remedy(ctx, loop, halves, entry))
	}
	gradient, err := loop.Gradient(ctx)
	if err != nil {
		return nil, err
	}
	pr.InitialGradient = gradient.Clone().Round()
	loop.evaluations = 0
	pr.OptimalCost, err = loop.Cost(ctx, pr.Optimum)
	if err == nil && !(pr.OptimalCost*(1-descent.Tolerance) <= pr.InitialCost) {
		return nil, lqr.ErrOptimumInexact
	}
	return pr, err
}

// start joins the halves' first gains, with entry in place of a zero that the plant did not give.
func start(halves [2]*lqr.Problem, entry float64) *linalg.Matrix {
	var gains [2]*linalg.Matrix
	for i, half := range halves {
		gains[i] = half.Start.Clone()
		if half.K0 == nil && !half.StartFound {
			gains[i].Fill(func() float64 { return entry })
		}
	}
	return Join(gains[0], linalg.Transposed(gains[1]))
}

// remedy names a smaller entry that stabilises, if there is one.
func remedy(ctx context.Context, loop *Loop, halves [2]*lqr.Problem, entry float64) string {
	for power := int(math.Log10(entry)) - 2; power >= -30; power -= 2 {
		if cost, _ := loop.Cost(ctx, start(halves, math.Pow10(power))); cost < math.Inf(1) {
			return fmt.Sprintf("the entry %g does", math.Pow10(power))
		}
	}
	return "give K0 and L0"
}

// asObserver rewords an error about the dual plant as one about the observer.
func asObserver(err error) error {
	if start, is := errors.AsType[*lqr.StartError](err); is {
		return &lqr.StartError{Gain: "L0", Loop: "A − L0·C", Pole: start.Pole, Inexact: start.Inexact}
	}
	fault, is := errors.AsType[*linalg.ModeError](err)
	if !is {
		return err
	}
	switch mode := linalg.Mode(fault.Pole); fault.Defect {
	case linalg.Unreachable:
		return fmt.Errorf("the plant is not detectable: C does not show %s, which is not stable", mode)
	case linalg.BarelyReachable:
		return fmt.Errorf("the plant is not detectable in double precision: C barely shows %s", mode)
	case linalg.Unweighted:
		return fmt.Errorf("no stabilising observer is best: W does not excite %s, which is on the boundary of stability", mode)
	case linalg.CheapControl:
		return errors.New("the best observer is lost in round-off, since V is too small beside W")
	case linalg.DearControl:
		return errors.New("the best observer is lost in round-off, since V is too large beside W")
	}
	return err
}

// Run descends along the gradient from the problem's start, with a fixed step or, if step is 0,
// with backtracking. It calls visit with each iterate and says why it stopped.
func (pr *Problem) Run(ctx context.Context, iterations int, step float64, visit func(descent.Iterate)) (descent.Stop, error) {
	rule := descent.Rule{Iterations: iterations, Step: step, FirstStep: 1e-3, Optimum: pr.OptimalCost}
	return descent.Run(ctx, NewLoop(pr.Plant), descent.Steepest(), pr.Start, rule, visit)
}
