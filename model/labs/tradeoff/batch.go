package tradeoff

import (
	"cmp"
	"math"
	"slices"

	"rhoscope/dynamics"
	"rhoscope/dynamics/front"
	"rhoscope/dynamics/minibatch"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/batched"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/task"
)

// This file has the lab's knob, design, values and words under minibatch noise.

const stepsHandle model.NumberKnob = "steps"

var budget = stepsHandle.Declare(model.Knob{
	Kind: model.Integer, Help: "under minibatch noise, a budget of steps to design for in place of a settling time",
	Default: model.Number(1000), Unset: "1000, or 100 without data", Min: 1, Max: minibatch.MaxSteps, Nudge: model.Round, Slider: model.Log(10, 1e5),
	OverruledBy: func(s model.Scenario) model.Handle {
		if knobs.IsMinibatch(s) && !hasBudget(s) {
			return knobs.SettlingTime
		}
		return knobs.NeedsMinibatch(s)
	},
	Derive: func(s model.Scenario) (model.Setting, bool) {
		return model.Number(100), hasBudget(s) && !knobs.HasData(s) && !s.Sets(stepsHandle)
	},
})

// hasBudget reports whether the design is for a number of steps.
func hasBudget(s model.Scenario) bool {
	return knobs.IsMinibatch(s) && !s.Sets(knobs.SettlingTime)
}

// budgetOverrules is for the knob of the settling time.
func budgetOverrules(s model.Scenario) model.Handle {
	if knobs.IsMinibatch(s) && (s.Sets(stepsHandle) || !s.Sets(knobs.SettlingTime)) {
		return stepsHandle
	}
	return nil
}

// poseBatches completes a problem. Without a table every entry of the error starts at 1.
func (p problem) poseBatches(s model.Scenario) (_ problem, err error) {
	p.batches, err = batched.Pose(s, p.Spectrum, minibatch.Start{Flat: 1, Steep: 1, Others: 1})
	if err != nil || !p.batches.On() {
		return p, err
	}
	p.goal = minibatch.Goal{Time: p.ts, Momentum: p.Restrict != front.Gradient, Nesterov: p.Restrict == front.Nesterov}
	if hasBudget(s) {
		p.goal.Steps, p.goal.Time = stepsHandle.Int(s), 0
	}
	if p.Restrict == front.Any {
		return p, model.Impossible(restrictHandle.Name(), "under minibatch noise only the methods of PyTorch's SGD are searched: take heavy-ball, nesterov or gradient")
	}
	return p, nil
}

var batchDesigns = batched.NewTask("finding the best design", nil, func(job *task.Job[minibatch.Design], s minibatch.Sampling, goal minibatch.Goal) (minibatch.Design, error) {
	return s.Design(job, goal, job.Progress)
})

type attempt struct {
	minibatch.Goal
	method dynamics.Method
	seed   uint64
}

var trials = batched.NewTask("trying the design", nil, func(job *task.Job[minibatch.Trial], s minibatch.Sampling, a attempt) (minibatch.Trial, error) {
	return s.Try(job, a.Goal, a.method, a.seed, job.Progress)
})

// plan is a design, with its trial if the loss is logistic.
type plan struct {
	minibatch.Trial
	ready, found bool
}

func (p problem) plan(w *task.Work) plan {
	design, ready := batchDesigns.Get(w, p.batches, p.goal)
	if !ready || !design.Found || !p.batches.Logistic {
		return plan{minibatch.Trial{Method: design.Method, Mean: math.NaN(), Passed: true}, ready, ready && design.Found}
	}
	trial, ready := trials.Get(w, p.batches, attempt{p.goal, design.Method, uint64(knobs.Seed.In(p.scenario))})
	return plan{trial, ready, ready}
}

var settle batched.Settler[problem] = func(w *task.Work, p problem) minibatch.Steady {
	steady := batched.Unknown
	if plan := p.plan(w); plan.found {
		steady, _ = p.batches.Settle(w, plan.Method)
	}
	return steady
}

func ofPlan(of func(*task.Work, problem, plan) float64) batched.Number[problem] {
	return func(w *task.Work, p problem) float64 {
		if plan := p.plan(w); plan.found {
			return of(w, p, plan)
		}
		return math.NaN()
	}
}

var finalLoss = ofPlan(func(w *task.Work, p problem, plan plan) float64 {
	return p.batches.Final(w, plan.Method, p.goal.Horizon())
})

// loss is what the design makes least.
func (p problem) loss(w *task.Work) float64 {
	if p.goal.Steps > 0 {
		return finalLoss(w, p)
	}
	return settle(w, p).Excess
}

func forBudgetOnly(s model.Scenario) string {
	if hasBudget(s) {
		return ""
	}
	return "it needs a budget of --steps under minibatch noise"
}

func logisticOnly(s model.Scenario) string {
	if knobs.IsMinibatch(s) && knobs.RecipeOf(s).Logistic {
		return ""
	}
	return "only a design for the logistic loss is tried in real runs"
}

// withBatches fits the values for white noise to minibatches, and adds their own.
func withBatches(white []value) []value {
	instead := settle.Numbers()
	instead["alpha"] = ofPlan(func(_ *task.Work, _ problem, plan plan) float64 { return plan.Method.Alpha })
	instead["beta"] = ofPlan(func(_ *task.Work, _ problem, plan plan) float64 { return plan.Method.Beta })
	instead["gamma"] = ofPlan(func(_ *task.Work, _ problem, plan plan) float64 { return plan.Method.Gamma })
	return slices.Concat(batched.Revise(white, func(p problem) bool { return p.batches.On() }, instead), []value{
		{Name: "excess_loss_final", Help: "its expected f(x) − f* after the budget; for the logistic loss, that of the quadratic at the minimiser",
			Unfit: forBudgetOnly, Of: finalLoss},
		{Name: "excess_loss_simulated", Help: "for the logistic loss, the mean of f(x) − f* that real runs of it from zero reached", Unfit: logisticOnly,
			Of: ofPlan(func(_ *task.Work, _ problem, plan plan) float64 { return plan.Mean })},
		{Name: "stable", Kind: model.Boolean, Help: "whether it converges in the mean square under minibatch noise", Unfit: batched.Only, Of: instead["stable"]},
		{Name: "rho", Help: "its rate under minibatch noise", Unfit: batched.Only, Of: instead["rho"]},
		{Name: "J", Help: "its steady-state mean of ‖x − x*‖² under minibatch noise", Unfit: batched.Only, Of: instead["J"]},
	}, settle.Values(func(p problem) batched.Setup { return p.batches }))
}

// purpose is what the design is for: "2000 steps".
func (p problem) purpose() string {
	if p.goal.Steps > 0 {
		return figure.Count(p.goal.Steps, "step", "steps")
	}
	return "Tₛ = " + figure.Number(p.ts)
}

func (p problem) noDesign() string {
	if p.goal.Steps > 0 {
		return "No stable design was found at " + p.batches.Name() + "."
	}
	return "No " + string(p.Restrict) + " method was found with " + p.purpose() + " at " + p.batches.Name() + ": the noise slows them all. Raise Tₛ or the batch."
}

// standardising is advice to standardise a small table's features, if that has been found to end far lower, or "".
// With a ridge or without a bias it would be another problem.
func (p problem) standardising(w *task.Work) string {
	const smallTable, illConditioned, farLower = 2e7, 1000, 5
	b, n := p.batches, float64(p.Spectrum.N())
	if !b.HasRows() || b.Standard || !b.Intercept || b.Ridge > 0 || p.goal.Steps == 0 || float64(b.Rows())*n*n > smallTable || p.Spectrum.Kappa() < illConditioned {
		return ""
	}
	reached := func(p problem) float64 {
		if plan := p.plan(w); plan.found && b.Logistic {
			return plan.Mean
		}
		return p.loss(w)
	}
	raw := reached(p)
	p.batches.Standard = true
	if standard := reached(p); standard < raw/farLower {
		return "With --features standard the best design ends " + figure.Number(standard) + " above the least loss, not " + figure.Number(raw) + "."
	}
	return ""
}

func batchSentence(w *task.Work, p problem) (string, bool) {
	b, plan, advice := p.batches, p.plan(w), p.standardising(w)
	switch {
	case !plan.ready:
		return "Looking for the least loss for " + p.purpose() + " at " + b.Name() + "…", false
	case !plan.found:
		return p.noDesign(), true
	case !plan.Passed:
		return "Real runs from zero end " + figure.Number(plan.Mean) + " above the least loss, far from the local theory, so no call is offered. Design for a budget of steps, or add a ridge.", true
	case advice != "":
		return advice + " The raw features are ill-conditioned.", false
	case plan.Astray:
		return "Real runs from zero end " + figure.Number(plan.Mean) + " above the least loss. The curves, which are local, are far off here. Press a to adopt the design.", false
	case b.Logistic:
		return "The logistic theory is local, so the design was tried: " + figure.Count(plan.Runs, "run", "runs") + " from zero end " + figure.Number(plan.Mean) + " above the least loss. Press a to adopt it.", false
	}
	loss, steady := p.loss(w), settle(w, p)
	if math.IsNaN(loss) || math.IsNaN(steady.Gap) {
		return "Working out the loss of the best design…", false
	}
	text := "For " + p.purpose() + " the best design ends " + figure.Number(loss) + " above the least loss."
	if !b.HasRows() {
		return text + " The rows are only a model: advice for real training needs --data.", false
	}
	if least := batched.SafeBatch(steady); least > 1 {
		text += " It needs a batch of " + figure.Exact(least) + " or more."
	}
	return text + " Press a to adopt it.", false
}

func adoptPlan(w *task.Work, p problem, st model.State) (model.State, error) {
	plan := p.plan(w)
	if !plan.found {
		return st, cmp.Or(w.Err(), model.BadInput("", "there is no design to adopt"))
	}
	st = st.Switch(st.Lab().Marks)
	return st.With(knobs.Adopt(st.Scenario, plan.Method.Alpha, plan.Method.Beta, plan.Method.Gamma)), nil
}
