package tradeoff

import (
	"math"
	"slices"
	"strings"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/batched"
	"rhoscope/model/task"
)

var call = model.Figure[problem]{
	Name: "call", Summary: "the best design under minibatch noise, and with a table its PyTorch call", Unfit: batched.Only, Draw: drawCall,
	Lesson: `
The stable α and β with the least expected loss after the budget of steps
or, for a settling time, in the steady state. They are lr and momentum of
torch.optim.SGD as they stand.

The call holds for the loss, the features and the batch that it names, from
zero weights. Give the DataLoader drop_last=True: a short last batch may be
under the least batch, at which the design diverges. eval prints the call,
and an export whose name ends in .py saves it.

For the logistic loss the theory is local. The design is therefore tried in
real runs. If they belie the theory, they take its place in the search.

Without a table the rows are taken as normal. Real ones have heavier tails
and diverge sooner, so no call is offered.`,
}

var learning = model.Figure[problem]{
	Name: "learning", Summary: "the expected loss of that design, step by step", Unfit: batched.Only, Lesson: batched.LearningLesson,
	Draw: func(w *task.Work, p problem, _ model.Request) figure.Figure {
		plan := p.plan(w)
		if !plan.found {
			return p.withoutPlan(p.batches.Title("loss"), plan)
		}
		return p.batches.Learning(w, plan.Method, p.goal.Horizon())
	},
}

func (p problem) withoutPlan(title string, plan plan) figure.Figure {
	if plan.ready {
		return figure.Figure{Title: title, Notice: "nothing is that fast at " + p.batches.Name()}
	}
	return figure.Figure{Title: title, Notice: figure.Waiting}
}

// arguments are those of torch.optim.SGD after the parameters, without the ones that keep their defaults.
func (p problem) arguments(plan plan) []string {
	all := []string{"lr=" + figure.Exact(plan.Method.Alpha), "momentum=" + figure.Exact(plan.Method.Beta)}
	if plan.Method.Gamma > 0 {
		all = append(all, "nesterov=True")
	}
	if p.batches.Ridge > 0 {
		all = append(all, "weight_decay="+figure.Exact(p.batches.Ridge))
	}
	return all
}

func (p problem) lossName() string {
	if p.batches.Logistic {
		return "BCEWithLogitsLoss"
	}
	return "MSELoss"
}

// conditions are the rest of what a call is for.
func (p problem) conditions(plan plan) []string {
	features, bias := "raw", "with"
	if p.batches.Standard {
		features = "standardised"
	}
	if !p.batches.Intercept {
		bias = "without"
	}
	all := []string{"# " + features + " features, " + bias + " a bias", "# from zero weights, drop_last=True"}
	if p.batches.Logistic {
		all = append(all, "# targets of 0 and 1")
	}
	if plan.Method.Gamma > 0 { // PyTorch's parameters are the look-ahead point
		all = append(all, "# after the last step, add to params", "#   lr * momentum * momentum_buffer")
	}
	return all
}

// code is the call for eval to print, or why there is none.
func code(w *task.Work, p problem) []string {
	if !p.batches.On() {
		return nil
	}
	switch plan := p.plan(w); {
	case !plan.found:
		return []string{"# " + p.noDesign()}
	case !p.batches.HasRows():
		return []string{"# The rows are a normal model, so no PyTorch call is offered: give them with --data."}
	case !plan.Passed:
		return []string{"# Real runs from zero stayed far from the local theory, so no PyTorch call is offered."}
	default:
		lines := append([]string{"# for " + p.lossName() + "() at batch_size=" + figure.Exact(float64(p.batches.Batch)) + ", " + p.purpose()}, p.conditions(plan)...)
		if advice := p.standardising(w); advice != "" {
			lines = slices.Insert(lines, 0, "# "+advice, "")
		}
		return append(lines, "torch.optim.SGD(params, "+strings.Join(p.arguments(plan), ", ")+")")
	}
}

func drawCall(w *task.Work, p problem, _ model.Request) figure.Figure {
	b, plan := p.batches, p.plan(w)
	title := "design for " + p.purpose()
	if !plan.found {
		return p.withoutPlan(title, plan)
	}
	f, steady := figure.Figure{Title: title}, settle(w, p)
	add := func(priority figure.Priority, lines ...string) {
		for _, line := range lines {
			f.Table = append(f.Table, figure.Row{Cells: []string{line}, Priority: priority})
		}
	}
	switch arguments := p.arguments(plan); {
	case !b.HasRows():
		add(figure.Essential, "a model: no PyTorch call", "α = "+figure.Exact(plan.Method.Alpha), "β = "+figure.Exact(plan.Method.Beta), "γ = "+figure.Exact(plan.Method.Gamma))
	case !plan.Passed:
		add(figure.Essential, "no call: it failed in real runs", "α = "+figure.Exact(plan.Method.Alpha), "β = "+figure.Exact(plan.Method.Beta))
	default:
		f.Program = strings.Join(code(w, p), "\n") + "\n"
		add(figure.Essential, "# "+p.lossName()+", "+b.Name())
		add(figure.Detail, p.conditions(plan)...)
		add(figure.Essential, "torch.optim.SGD(params,")
		last := len(arguments) - 1
		for _, argument := range arguments[:last] {
			add(figure.Essential, "    "+argument+",")
		}
		add(figure.Essential, "    "+arguments[last]+")")
	}
	loss := figure.Stat{Label: batched.Loss, Value: p.loss(w), Role: figure.Main}
	if !math.IsNaN(plan.Mean) {
		loss.Value, loss.Note = plan.Mean, "in real runs"
	}
	f.Stats = []figure.Stat{loss, batched.SafeBatchStat(steady), {Label: "Tₛ", Value: steady.SettlingTime(), Priority: figure.Detail}}
	if plan.Method.Beta > 0 && !b.Logistic && p.goal.Steps > 0 {
		p.goal.Momentum, p.goal.Nesterov = false, false
		f.Stats = append(f.Stats, figure.Stat{Label: "best plain SGD", Value: p.loss(w), Role: figure.Fourth, Priority: figure.Detail})
	}
	return f
}
