package momentum

import (
	"math"
	"slices"

	"rhoscope/dynamics"
	"rhoscope/dynamics/minibatch"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/batched"
	"rhoscope/model/parts/declare"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/task"
)

// This file has the lab's values and words under minibatch noise.

var settle batched.Settler[problem] = func(w *task.Work, p problem) minibatch.Steady {
	steady, _ := p.batches.Settle(w, p.Method)
	return steady
}

// withBatches fits the values for white noise to minibatches, and adds their own.
func withBatches(white []value) []value {
	instead := settle.Numbers()
	instead["J_weighted"] = func(w *task.Work, p problem) float64 { return 2 * settle(w, p).Excess }
	instead["J_at_m"] = func(w *task.Work, p problem) float64 { return modal(settle(w, p), 0) }
	instead["J_at_L"] = func(w *task.Work, p problem) float64 { return modal(settle(w, p), p.Spectrum.Len()-1) }
	return slices.Concat(
		batched.Revise(white, func(p problem) bool { return p.batches.On() }, instead,
			"alpha", "beta", "gamma", "m", "L", "kappa", "n", "flat_modes", "radius"),
		settle.Values(func(p problem) batched.Setup { return p.batches }),
		declare.OnRequest(
			value{Name: "rho_noiseless", Help: "the rate that full batches would have", Unfit: batched.Only,
				Of: func(_ *task.Work, p problem) float64 { return p.Method.Rho }},
			ofKronecker("rho_kronecker", "ρ from powers of the Kronecker matrix of the whole iteration, for a table of up to 8 features", 0),
			ofKronecker("excess_loss_kronecker", "excess_loss from the same matrix", 1),
		))
}

// modal is Ĵ of a level: +Inf if the method diverges, and NaN until that is known.
func modal(steady minibatch.Steady, level int) float64 {
	if steady.Modal == nil {
		return steady.J
	}
	return steady.Modal[level]
}

var kronecker = batched.NewTask("squaring the Kronecker matrix", nil,
	func(job *task.Job[[2]float64], s minibatch.Sampling, p dynamics.Parameters) ([2]float64, error) {
		rho, excess, err := s.Source.(*minibatch.Fit).Kronecker(job, p, s.Batch)
		return [2]float64{rho, excess}, err
	})

func ofKronecker(name, help string, which int) value {
	return value{Name: name, Help: help, Unfit: batched.WithRows, Of: func(w *task.Work, p problem) float64 {
		both, ready := kronecker.Get(w, p.batches, p.Method.Parameters)
		return model.OrNaN(both[which], ready)
	}}
}

func batchSentence(w *task.Work, p problem) (string, bool) {
	b := p.batches
	steady, ready := b.Settle(w, p.Method)
	switch {
	case !ready:
		return "Working out the noise at " + b.Name() + "…", false
	case !p.Method.Stable():
		return whyUnstable(p.Method) + " No batch helps. " + b.Cure(w, p.Method, p.tied, steady), true
	case !steady.Stable:
		return "Inside Δ, yet it diverges at " + b.Name() + ": the noise grows with the error. " + b.Cure(w, p.Method, p.tied, steady) + p.localCaveat(), true
	case b.Batch == b.Rows():
		return "Every row is in every batch, so there is no noise. " + whatLimits(p.Method, p.tied), false
	}
	text := "Stable at any batch."
	if least := batched.SafeBatch(steady); least > 1 {
		text = "Stable down to a batch of " + figure.Exact(least) + "."
	}
	if steady.Excess > 0 {
		text += " At " + figure.Exact(float64(b.Batch)) + " the loss hovers " + figure.Number(steady.Excess) + " above its least."
	}
	return text + b.Caveat(), false
}

func (p problem) localCaveat() string {
	if p.batches.Logistic {
		return " (Near x*.)"
	}
	return ""
}

// batchStart is the usual start under minibatch noise: x = 0 with a table, and otherwise well outside the noise at σ = 1.
func batchStart(s model.Scenario) spot {
	if knobs.HasData(s) {
		flat, steep := knobs.DataStart(s)
		return spot{flat, steep}
	}
	steep := figure.Rounded(3/math.Sqrt(knobs.L.In(s)), 2)
	return spot{-4 * steep, steep}
}
