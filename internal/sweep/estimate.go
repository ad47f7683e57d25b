package sweep

import (
	"context"
	"math"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

// errorAt is the standard error that an estimated file leaves in a column.
func (c column) errorAt(w *task.Work, p point) float64 {
	if c.formula == nil {
		return p.scenario.ErrorOf(w, c.Name)
	}
	return p.scenario.Error(w, func(s model.Scenario, problem model.Problem) float64 {
		number, _ := c.at(w, point{s, problem, p.variables}) // the number itself has met any fault
		return number
	})
}

// findEstimates lists the values that have an error at a corner or at one of some points between, since a method may
// be unstable at both ends. Each gets a further column.
func (s *Sweep) findEstimates(w *task.Work) {
	const between = 8
	points := s.corners()
	for i := range between {
		points = append(points, (2*i+1)*s.points/(2*between))
	}
	for i, c := range s.values {
		for _, at := range points {
			if p, err := s.pose(w, s.at(at)); err == nil && c.errorAt(w, p) > 0 {
				s.estimates = append(s.estimates, i)
				break
			}
		}
	}
}

// withErrors leaves a row's estimates the digits that they have, and adds their errors.
func (s *Sweep) withErrors(ctx context.Context, swept []model.Assignment, numbers []float64) []float64 {
	w, errs := s.tasks.Work(ctx, nil), make([]float64, len(numbers))
	p, err := s.pose(w, swept)
	for i, c := range s.values {
		errs[i] = math.NaN()
		if err == nil && model.Finite(numbers[i]) {
			numbers[i], errs[i] = figure.Measured(numbers[i], c.errorAt(w, p))
		}
	}
	for _, i := range s.estimates {
		numbers = append(numbers, errs[i])
	}
	return numbers
}
