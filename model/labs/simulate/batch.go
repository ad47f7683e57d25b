package simulate

import (
	"math"
	"slices"

	"rhoscope/dynamics/minibatch"
	"rhoscope/dynamics/simulate"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/batched"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/task"
)

// This file has the lab's knob, values and words under minibatch noise.

const orderHandle model.ChoiceKnob = "order"

var order = orderHandle.Declare(model.Knob{
	Default: model.Text("fresh"), Help: "how the batches are drawn from the table",
	Choices: []model.Option{
		{Name: "fresh", Help: "each on its own, as the theory has it"},
		{Name: "epochs", Help: "the rows are shuffled and gone through, as by a DataLoader with drop_last"},
	},
	OverruledBy: func(s model.Scenario) model.Handle {
		if knobs.HasData(s) {
			return knobs.NeedsMinibatch(s)
		}
		return knobs.Data
	},
})

func inEpochs(s model.Scenario) bool {
	return knobs.SetByRows(s) != nil && orderHandle.In(s) == "epochs"
}

func freshOnly(s model.Scenario) string {
	if inEpochs(s) {
		return "the theory is for fresh batches, not for epochs"
	}
	return ""
}

const mostBatchRuns = 10_000

func (p problem) checkBatches() error {
	work := float64(p.Steps) * float64(p.Runs) * float64(p.Spectrum.N()) * float64(p.batches.Batch)
	switch {
	case p.Steps > minibatch.MaxSteps:
		return model.Impossible(stepsHandle.Name(), "may be at most %s under minibatch noise", figure.Number(minibatch.MaxSteps))
	case p.Runs > mostBatchRuns:
		return model.Impossible(runsHandle.Name(), "may be at most %d under minibatch noise", mostBatchRuns)
	case p.batches.HasRows() && work > maxWork:
		return model.Impossible(stepsHandle.Name(), "steps × runs × n × batch is %s, and may be at most %s: lower one of them", figure.Up(work, 6), figure.Number(maxWork))
	}
	return nil
}

func (p problem) sgd(w *task.Work) (minibatch.Outcome, bool) {
	return p.batches.Run(w, minibatch.Experiment{Parameters: p.Method.Parameters, Epochs: p.epochs, Steps: p.Steps, Runs: p.Runs, Seed: p.Seed})
}

// finalLoss is that of the runs: NaN until they are done.
func (p problem) finalLoss(w *task.Work) simulate.Estimate {
	e := simulate.Estimate{Mean: math.NaN(), Stderr: math.NaN()}
	if o, ready := p.sgd(w); ready {
		e.Mean, e.Stderr = o.Mean(len(o.Times) - 1)
	}
	return e
}

var settle batched.Settler[problem] = func(w *task.Work, p problem) minibatch.Steady {
	steady, _ := p.batches.Settle(w, p.Method)
	return steady
}

// withBatches fits the values for white noise to minibatches, and adds their own.
func withBatches(white []value) []value {
	instead := settle.Numbers()
	instead["diverged_at"] = func(w *task.Work, p problem) float64 {
		o, _ := p.sgd(w)
		return model.OrNaN(float64(o.Diverged()), o.Diverged() > 0)
	}
	all := slices.Concat([]value{
		{Name: "excess_loss_simulated", Help: "mean of f(x) − f* over the runs of SGD, after the last step", Unfit: batched.Only,
			Of: func(w *task.Work, p problem) float64 { return p.finalLoss(w).Mean }},
		{Name: "excess_loss_stderr", Help: "its standard error, from the spread between the runs", Unfit: batched.Only,
			Of: func(w *task.Work, p problem) float64 { return p.finalLoss(w).Stderr }},
		{Name: "excess_loss_predicted", Help: "its exact expected value; for the logistic loss, that of the quadratic at the minimiser", Unfit: batched.Only,
			Of: func(w *task.Work, p problem) float64 { return p.batches.Final(w, p.Method, p.Steps) }},
	}, batched.Revise(white, func(p problem) bool { return p.batches.On() }, instead), []value{
		{Name: "stable", Kind: model.Boolean, Help: "whether the mean square of the error converges under minibatch noise", Unfit: batched.Only, Of: instead["stable"]},
		{Name: "rho", Help: "the factor by which its root shrinks a step", Unfit: batched.Only, Of: instead["rho"]},
	}, settle.Values(func(p problem) batched.Setup { return p.batches }))
	for i, v := range all {
		if !slices.Contains([]string{"excess_loss_simulated", "excess_loss_stderr", "diverged_at", "rows"}, v.Name) {
			all[i].Unfit = v.Unfit.Or(freshOnly)
		}
	}
	return all
}

func batchSentence(w *task.Work, p problem) (string, bool) {
	b := p.batches
	o, ran := p.sgd(w)
	steady, ready := b.Settle(w, p.Method)
	if !ran || !ready {
		return "Simulating " + figure.Count(p.Runs, "run", "runs") + " of SGD at " + b.Name() + "…", false
	}
	runs := p.finalLoss(w)
	text := "After " + figure.Count(p.Steps, "step", "steps") + " the loss is " + withError(runs) + " above its least"
	switch {
	case o.Diverged() > 0 && !steady.Stable:
		return "Diverges: a run had blown up by step " + figure.Exact(float64(o.Diverged())) + ". " + b.Cure(w, p.Method, p.tied, steady), true
	case o.Diverged() > 0:
		return "A run had blown up by step " + figure.Exact(float64(o.Diverged())) + ", although the theory for fresh batches near the minimiser calls the method stable.", true
	case p.epochs:
		return text + ". The theory does not cover epochs; for fresh batches it gives " + figure.Number(b.Final(w, p.Method, p.Steps)) + ".", false
	case !steady.Stable && b.Logistic:
		return text + ". The minimiser repels the runs. " + b.Cure(w, p.Method, p.tied, steady), true
	case !steady.Stable:
		return "No run has blown up yet, but the mean over all possible runs grows without bound. " + b.Cure(w, p.Method, p.tied, steady), true
	}
	expected := b.Final(w, p.Method, p.Steps)
	text += ", and the theory predicts " + figure.Digits(expected, digitsOf(runs)) + "."
	if expected > runs.Mean+3*runs.Stderr && expected > 1.01*runs.Mean && !b.Logistic {
		return text + " Rare runs carry that mean: add runs.", false
	}
	return text + b.Caveat(), false
}
