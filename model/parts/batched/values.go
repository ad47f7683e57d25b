package batched

import (
	"math"
	"slices"

	"rhoscope/dynamics/minibatch"
	"rhoscope/model"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/task"
)

// whiteOnly withholds what holds for white noise alone.
func whiteOnly(s model.Scenario) string {
	if knobs.IsMinibatch(s) {
		return "it assumes white noise, and a minibatch's grows with the error"
	}
	return ""
}

// Only withholds what has no meaning under white noise.
func Only(s model.Scenario) string {
	if knobs.IsMinibatch(s) {
		return ""
	}
	return "it needs minibatch noise"
}

// WithRows withholds what needs the minibatches of a table.
func WithRows(s model.Scenario) string {
	if knobs.SetByRows(s) == nil {
		return "it needs the minibatches of a table, from --data"
	}
	return ""
}

// Number is a value of a problem.
type Number[P any] = func(*task.Work, P) float64

// Revise fits a lab's values for white noise to minibatches. The kept ones hold as they are, some have another
// number instead, and all the rest are withheld.
func Revise[P any](values []model.Value[P], on func(P) bool, instead map[string]Number[P], kept ...string) []model.Value[P] {
	values = slices.Clone(values)
	for i, v := range values {
		if other := instead[v.Name]; other != nil {
			values[i].Of = func(w *task.Work, p P) float64 {
				if on(p) {
					return other(w, p)
				}
				return v.Of(w, p)
			}
		} else if !slices.Contains(kept, v.Name) {
			values[i].Unfit = v.Unfit.Or(whiteOnly)
		}
	}
	return values
}

// ForWhiteNoise withholds figures under minibatch noise.
func ForWhiteNoise[P any](figures ...model.Figure[P]) []model.Figure[P] {
	for i := range figures {
		figures[i].Unfit = figures[i].Unfit.Or(whiteOnly)
	}
	return figures
}

// Settler gives the steady state of a problem's method, or Unknown.
type Settler[P any] func(*task.Work, P) minibatch.Steady

// Numbers are those of the steady state that white noise has too, by the names of their values.
func (settle Settler[P]) Numbers() map[string]Number[P] {
	return map[string]Number[P]{
		"stable": func(w *task.Work, p P) float64 {
			steady := settle(w, p)
			return model.OrNaN(model.Bool(steady.Stable), !math.IsNaN(steady.Gap))
		},
		"rho":           func(w *task.Work, p P) float64 { return settle(w, p).Rho },
		"settling_time": func(w *task.Work, p P) float64 { return settle(w, p).SettlingTime() },
		"J":             func(w *task.Work, p P) float64 { return settle(w, p).J },
	}
}

// Values are those that only minibatch noise has.
func (settle Settler[P]) Values(setup func(P) Setup) []model.Value[P] {
	return []model.Value[P]{
		{Name: "batch_min", Help: "the method is stable in the mean square exactly when the batch is larger than this", Unfit: Only,
			Of: func(w *task.Work, p P) float64 { return settle(w, p).LeastBatch }},
		{Name: "excess_loss", Help: "under minibatch noise, the steady-state mean of f(x) − f*", Unfit: Only,
			Of: func(w *task.Work, p P) float64 { return settle(w, p).Excess }},
		{Name: "rows", Kind: model.Integer, Help: "number of examples in the table", Unfit: WithRows,
			Of: func(_ *task.Work, p P) float64 { return float64(setup(p).Rows()) }},
	}
}
