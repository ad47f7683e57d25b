package control

import (
	"context"
	"errors"
	"math"

	"rhoscope/dynamics/descent"
	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/plant"
	"rhoscope/model"
	"rhoscope/model/task"
)

// Setup is a solved problem, as the shared values and figures see it. It does not change.
type Setup struct {
	*descent.Ends
	Plant     *plant.Plant
	Objective func() descent.Objective
	// Inspect returns the view of stabilising or unstable gains. It may be slow.
	Inspect     func(gains *linalg.Matrix) *View
	First, Best *Frame // of the start and the optimum
}

// NewSetup returns the Setup of a problem.
func NewSetup(p *plant.Plant, ends *descent.Ends, objective func() descent.Objective, inspect func(*linalg.Matrix) *View) *Setup {
	return &Setup{ends, p, objective, inspect, &Frame{Gains: ends.Start}, &Frame{Gains: ends.Optimum}}
}

// Subject is a lab's problem.
type Subject interface {
	// Setup returns nil if it is not ready.
	Setup(w *task.Work) *Setup
	// History returns the run so far, or nil if it has not begun.
	History(w *task.Work) *History
}

// PlantError marks an error in solving a plant as the user's, unless the work was cancelled.
func PlantError(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return model.BadInput(Plant.Name(), "%w", err)
}

// measurement is slow work at some gains that gives two numbers.
type measurement struct {
	run func(ctx context.Context, f descent.Objective, gains *linalg.Matrix) (first, second float64, err error)
}

type measureKey struct {
	what  *measurement
	setup *Setup
	gains *linalg.Matrix
}

var measureTask = task.Task[measureKey, [2]float64]{
	Label: "measuring the cost",
	Needs: func(key measureKey) int { return 3 * key.setup.Needs() }, // with the Lanczos vectors
	Keeps: func(key measureKey, _ [2]float64) int { return key.setup.Bytes() },
	Run: func(job *task.Job[[2]float64], key measureKey) (pair [2]float64, err error) {
		pair[0], pair[1], err = key.what.run(job, key.setup.Objective(), key.gains)
		return pair, err
	},
}

// at returns the two numbers at these gains, or NaN while they are not ready or gains is nil.
func (m *measurement) at(w *task.Work, s *Setup, gains *linalg.Matrix) [2]float64 {
	if gains != nil {
		if pair, ready := measureTask.Get(w, measureKey{m, s, gains}); ready {
			return pair
		}
	}
	return [2]float64{math.NaN(), math.NaN()}
}
