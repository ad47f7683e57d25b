package batched

import (
	"rhoscope/dynamics"
	"rhoscope/dynamics/minibatch"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

// FamilyOf is the methods that a change of α or β leads to. If tied, γ follows β.
func FamilyOf(m dynamics.Method, tied bool) minibatch.Family {
	if tied {
		return minibatch.Family{Tied: true}
	}
	return minibatch.Family{Gamma: m.Gamma}
}

type momentum struct {
	minibatch.Family
	beta float64
}

var safeSteps = NewTask("finding a safe step", nil, func(job *task.Job[float64], s minibatch.Sampling, m momentum) (float64, error) {
	return s.SafeStep(job, m.Family, m.beta)
})

// Cure says which batch, or which α, would steady a method that diverges. Both have been tried.
func (s Setup) Cure(w *task.Work, m dynamics.Method, tied bool, steady minibatch.Steady) string {
	step := func(m momentum) (text string, none bool) {
		alpha, ready := safeSteps.Get(w, s.Anywhere(), m)
		if !ready {
			return "α to " + figure.Waiting, false
		}
		return "α to " + figure.Exact(alpha), alpha == 0
	}
	change, none := step(momentum{FamilyOf(m, tied), m.Beta})
	if none {
		change, _ = step(momentum{})
		change = "β and γ to 0 and " + change
	}
	if batch := SafeBatch(steady); batch <= 1e6 {
		return "Raise the batch to " + figure.Exact(batch) + ", or bring " + change + "."
	}
	return "Bring " + change + "."
}
