package control

import (
	"fmt"
	"math"

	"rhoscope/dynamics/descent"
	"rhoscope/model/figure"
)

// Sentence says how a run stands. The method is its subject, such as "Gradient descent".
func Sentence(method string, h *History) (text string, alarm bool) {
	if h == nil {
		return "Solving the Riccati equation, whose answer the run is measured against.", false
	}
	k, gap := h.Last(), figure.Digits(h.GapAt(h.Last()), 2)
	switch {
	case h.Stop == descent.Unstable:
		return fmt.Sprintf("Iteration %d left the stable set: the step %s carried a pole across the boundary. Shorten the step, or type auto for it.",
			k, figure.Number(h.Points[k].Step)), true
	case h.Stop == descent.Overflowed:
		return fmt.Sprintf("Iteration %d has no direction: its roll-outs or its solve overflowed. In random search, shrink the radius or the horizon.", k+1), true
	case h.Stop == descent.TooStiff:
		return fmt.Sprintf("The flow is too stiff to follow for so long in iteration %d. Shorten the step, or type auto for it.", k+1), true
	case math.IsNaN(h.GapAt(0)):
		return "The start already has the optimal cost, so there is nothing to learn.", false
	case h.Stop == descent.Running:
		return fmt.Sprintf("%s is at iteration %d of %d, with the gap at %s.", method, k, h.Planned, gap), false
	case h.Stop == descent.Converged:
		return fmt.Sprintf("%s ends after %s, with the cost down from %s to %s: the optimum of the Riccati equation, to round-off.",
			method, iterations(k), figure.Digits(h.InitialCost, 4), figure.Digits(h.OptimalCost, 4)), false
	case h.Stop == descent.Critical:
		return fmt.Sprintf("The gradient is exactly zero, yet the cost is %s against the optimum %s: descent cannot leave this point.",
			figure.Digits(h.Points[k].Cost, 4), figure.Digits(h.OptimalCost, 4)), true
	case h.Stop == descent.Stalled:
		return fmt.Sprintf("%s stalled at the gap %s after %s: no step along its direction lowers the cost any more.", method, gap, iterations(k)), false
	case k == 0:
		return fmt.Sprintf("The start costs %s, and the optimum %s. Raise the iterations to descend.",
			figure.Digits(h.InitialCost, 4), figure.Digits(h.OptimalCost, 4)), false
	}
	text = fmt.Sprintf("%s ends after %s, with the gap at %s", method, iterations(k), gap)
	if trend := h.Trend(); trend.PerDecade() > 0 && trend.Straightness > 0.8 {
		return text + fmt.Sprintf(". At its last rate each further digit takes about %s more.", figure.Digits(trend.PerDecade(), 2)), false
	}
	return text + ".", false
}

func iterations(count int) string {
	if count == 1 {
		return "1 iteration"
	}
	return fmt.Sprintf("%d iterations", count)
}
