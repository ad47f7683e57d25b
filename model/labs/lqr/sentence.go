package lqr

import (
	"fmt"
	"strconv"

	"rhoscope/dynamics/descent"
	"rhoscope/dynamics/lqr"
	"rhoscope/model/figure"
	"rhoscope/model/parts/control"
	"rhoscope/model/task"
)

func sentence(w *task.Work, p problem) (string, bool) {
	h := p.History(w)
	if h != nil && p.settings.Algorithm == lqr.RandomSearch && !h.Reached(h.InitialCost) {
		switch {
		case h.Stop == descent.Unstable:
			return fmt.Sprintf("Iteration %d left the stable set: a noisy estimate met too long a step. %s", h.Last(), control.Backtrack), true
		case h.Stop == descent.Overflowed:
			return fmt.Sprintf("Iteration %d has no direction: its roll-outs overflowed, since some probes are unstable.%s", h.Last()+1, remedy(w, p, h)), true
		case h.Stop == descent.Stalled:
			return fmt.Sprintf("Random search stalled %s: no step along its estimates lowers the cost.%s", h.Standing(), remedy(w, p, h)), false
		case h.Stop == descent.Finished && h.GapAt(h.Last()) < 1 && !h.Converged():
			return fmt.Sprintf("Random search has not converged: it ends %s, from the costs of %s roll-outs. Its directions never saw A or B.",
				h.Standing(), figure.Number(2*float64(h.Last()*p.settings.Sampling.Samples))), false
		}
	}
	return control.Sentence(algorithms[p.settings.Algorithm].subject, h)
}

// remedy runs a failed search again with other sampling, and names the first that at least halves its gap.
func remedy(w *task.Work, p problem, failed *control.History) string {
	own := p.settings.Sampling
	for _, factors := range []struct{ radius, horizon float64 }{{0.01, 1}, {1, 10}, {100, 1}, {1e-4, 1}, {1, 1000}} {
		radius, horizon := figure.Number(own.Radius*factors.radius), figure.Number(own.Horizon*factors.horizon)
		trial, advice := &p.settings.Sampling, "the radius "+radius
		*trial = own
		if factors.horizon == 1 {
			trial.Radius, _ = strconv.ParseFloat(radius, 64)
		} else {
			trial.Horizon, _ = strconv.ParseFloat(horizon, 64)
			advice = "the horizon " + horizon
		}
		if trial.Radius < leastRadius || trial.Radius > mostRadius || trial.Horizon > mostHorizon {
			continue
		}
		h := p.History(w)
		if h == nil || h.Stop == descent.Running {
			return ""
		}
		if h.GapAt(h.Last()) < failed.GapAt(failed.Last())/2 {
			return " With " + advice + " it gets further."
		}
	}
	return ""
}
