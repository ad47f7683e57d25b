// Package batched holds what the labs share under minibatch noise: its tasks, values, words and learning curve.
package batched

import (
	"math"

	"rhoscope/dynamics"
	"rhoscope/dynamics/minibatch"
	"rhoscope/dynamics/spectrum"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/task"
)

// Setup is where a scenario's batches come from. The zero Setup stands for white noise.
type Setup struct {
	knobs.Recipe
	Batch  int
	normal minibatch.Normal // in place of a table
}

// Pose reads the knobs. start is for normal rows; a table's runs start from 0.
func Pose(s model.Scenario, eigenvalues spectrum.Spectrum, start minibatch.Start) (Setup, error) {
	if !knobs.IsMinibatch(s) {
		return Setup{}, nil
	}
	setup := Setup{Recipe: knobs.RecipeOf(s), Batch: knobs.Batch.Int(s)}
	if setup.HasRows() {
		return setup, nil
	} else if eigenvalues.N() > minibatch.MaxNormal {
		return setup, model.Impossible(knobs.Noise.Name(), "minibatch takes n up to %d, not %d", minibatch.MaxNormal, eigenvalues.N())
	} else if eigenvalues.Estimated() {
		return setup, model.Impossible(knobs.Noise.Name(), "minibatch needs every eigenvalue, and those of so large a matrix are estimated")
	} else if why := knobs.Density(s); why != "" {
		return setup, model.Impossible(knobs.Noise.Name(), "for minibatch, %s", why)
	}
	setup.normal = minibatch.Normal{Eigenvalues: eigenvalues, Sigma: knobs.Sigma.In(s), Start: start}
	return setup, nil
}

// On reports whether the noise is that of minibatches.
func (s Setup) On() bool { return s.Batch > 0 }

// HasRows reports whether the batches come from a table.
func (s Setup) HasRows() bool { return s.Rows() > 0 }

// Anywhere forgets the start, for a task that does not depend on it.
func (s Setup) Anywhere() Setup {
	s.normal.Start = minibatch.Start{}
	return s
}

// Sampling is the batches, once the table is fitted.
func (s Setup) Sampling(w *task.Work) (minibatch.Sampling, bool) {
	if !s.HasRows() {
		return minibatch.Sampling{Source: s.normal, Batch: s.Batch}, true
	}
	fit, ready := s.Fit(w)
	return minibatch.Sampling{Source: fit, Batch: s.Batch}, ready
}

// Question is the key of a task about some batches.
type Question[K comparable] struct {
	minibatch.Sampling
	About K
}

// Task is slow work on the batches of a setup.
type Task[K comparable, V any] struct{ task task.Task[Question[K], V] }

// NewTask declares one, with the memory that its source needs and keeps. keeps is the bytes of a result, or nil if they are few.
func NewTask[K comparable, V any](label string, keeps func(K) int, run func(job *task.Job[V], s minibatch.Sampling, about K) (V, error)) *Task[K, V] {
	own := func(q Question[K]) int {
		if keeps == nil {
			return 0
		}
		return keeps(q.About)
	}
	return &Task[K, V]{task.Task[Question[K], V]{
		Label: label,
		Needs: func(q Question[K]) int { return q.Needs() + own(q) },
		Keeps: func(q Question[K], _ V) int { return q.Bytes() + own(q) },
		Run:   func(job *task.Job[V], q Question[K]) (V, error) { return run(job, q.Sampling, q.About) },
	}}
}

// Get is as for any task.
func (t *Task[K, V]) Get(w *task.Work, s Setup, about K) (result V, ready bool) {
	sampling, ready := s.Sampling(w)
	if !ready {
		return result, false
	}
	return t.task.Get(w, Question[K]{sampling, about})
}

var settled = NewTask("solving for the noise", nil, func(job *task.Job[minibatch.Steady], s minibatch.Sampling, m dynamics.Method) (minibatch.Steady, error) {
	return s.Settle(job, m, job.Progress)
})

// Unknown is a steady state that is not ready.
var Unknown = minibatch.Steady{Rate: dynamics.Rate{Rho: math.NaN(), Gap: math.NaN()}, LeastBatch: math.NaN(), J: math.NaN(), Excess: math.NaN()}

// Settle is a method's steady state, or Unknown.
func (s Setup) Settle(w *task.Work, m dynamics.Method) (minibatch.Steady, bool) {
	if steady, ready := settled.Get(w, s.Anywhere(), m); ready {
		return steady, true
	}
	return Unknown, false
}

// Frames is how many steps of a curve or a run are kept, after the start.
const Frames = 250

var runs = NewTask("simulating", func(e minibatch.Experiment) int { return 24 * (Frames + 1) * e.Runs },
	func(job *task.Job[minibatch.Outcome], s minibatch.Sampling, e minibatch.Experiment) (minibatch.Outcome, error) {
		e.Sampling = s
		return e.Run(job, Frames, job.Progress)
	})

// Run makes the runs of an experiment, which needs no Sampling of its own.
func (s Setup) Run(w *task.Work, e minibatch.Experiment) (minibatch.Outcome, bool) {
	return runs.Get(w, s, e)
}

// Name is "batch 32".
func (s Setup) Name() string { return "batch " + figure.Exact(float64(s.Batch)) }

// Title names a figure, with its batch and what its numbers rest on.
func (s Setup) Title(what string) string { return what + ", " + s.Name() + s.Basis() }

// Basis ends the title of a figure whose numbers are not exact for a table.
func (s Setup) Basis() string {
	switch {
	case !s.HasRows():
		return ", model"
	case s.Logistic:
		return ", local"
	}
	return ""
}

// Caveat is a sentence, with a space before it, about what the numbers rest on. It is "" if they are exact.
func (s Setup) Caveat() string {
	switch {
	case !s.HasRows():
		return " The rows are a model; real ones are worse."
	case s.Logistic:
		return " For this loss the theory is local."
	}
	return ""
}

// SafeBatch is the least whole batch at which a method is stable.
func SafeBatch(steady minibatch.Steady) float64 { return math.Floor(steady.LeastBatch) + 1 }

// SafeBatchStat shows it.
func SafeBatchStat(steady minibatch.Steady) figure.Stat {
	stat := figure.Stat{Label: "least batch", Value: SafeBatch(steady), Role: figure.Second}
	if math.IsInf(stat.Value, 1) {
		stat.Text = "none"
	} else if stat.Value < 1e9 {
		stat.Text = figure.Exact(stat.Value)
	}
	return stat
}
