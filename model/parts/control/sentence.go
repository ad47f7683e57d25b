package control

import (
	"fmt"

	"rhoscope/dynamics/descent"
	"rhoscope/model/figure"
)

// Backtrack is the remedy for a step that is too long. Backtracking takes stable gains only.
const Backtrack = "Type auto for the step, and it stays inside."

// Sentence says how a run stands. The method is its subject, such as "Gradient descent".
func Sentence(method string, h *History) (text string, alarm bool) {
	if h == nil {
		return "Solving the Riccati equation, whose answer the run is measured against.", false
	}
	k := h.Last()
	first, last, best := figure.Digits(h.InitialCost, 4), figure.Digits(h.Points[k].Cost, 4), figure.Digits(h.OptimalCost, 4)
	switch {
	case h.Stop == descent.Unstable:
		return fmt.Sprintf("Iteration %d left the stable set: the step %s carried a pole across the boundary. %s", k, figure.Number(h.Points[k].Step), Backtrack), true
	case h.Reached(h.InitialCost):
		return "The start already has the optimal cost, so there is nothing to learn.", false
	case h.Stop == descent.Running:
		return fmt.Sprintf("%s is at iteration %d of %d, %s.", method, k, h.Planned, h.Standing()), false
	case h.Converged():
		return fmt.Sprintf("%s has converged after %s, with the cost down from %s to %s: the optimum of the Riccati equation.", method, iterations(k), first, last), false
	case h.Stop == descent.Overflowed:
		return fmt.Sprintf("Iteration %d has no direction, which overflowed. The run ends %s.", k+1, h.Standing()), true
	case h.Stop == descent.Inexact:
		return fmt.Sprintf("Iteration %d leads to a loop whose cost is lost in round-off, so the run ends before it, %s.", k+1, h.Standing()), true
	case h.Stop == descent.TooStiff:
		return fmt.Sprintf("The flow is too stiff to follow for so long in iteration %d. With auto for the step, it takes the strides that it can.", k+1), true
	case h.Stop == descent.Critical:
		return fmt.Sprintf("The gradient is exactly zero, yet the cost is %s against the optimum %s: descent cannot leave this point.", last, best), true
	case h.Stop == descent.Stalled:
		return fmt.Sprintf("%s stalled after %s, %s: no step along its direction lowers the cost any more.", method, iterations(k), h.Standing()), false
	case k == 0:
		return fmt.Sprintf("The start costs %s, and the optimum %s. Raise the iterations to descend.", first, best), false
	}
	text = fmt.Sprintf("%s has not converged: after %s it is %s", method, iterations(k), h.Standing())
	if trend := h.Trend(); trend.PerDecade() > 0 && trend.Straightness > 0.8 {
		return text + fmt.Sprintf(". At its last rate each further digit takes about %s.", figure.Digits(trend.PerDecade(), 2)), false
	}
	return text + ".", false
}

// Standing sets the latest cost beside the optimum: "at 2.1× the optimal cost".
func (h *History) Standing() string {
	cost := h.Points[h.Last()].Cost
	switch ratio := h.Ratio(cost); {
	case h.Converged():
		return "at the optimal cost"
	case h.OptimalCost == 0:
		return "at the cost " + figure.Number(cost)
	case ratio >= 1.5:
		return "at " + figure.Times(ratio) + " the optimal cost"
	default:
		return figure.Percent(ratio-1) + " above the optimal cost"
	}
}

func iterations(count int) string { return figure.Count(count, "iteration", "iterations") }
