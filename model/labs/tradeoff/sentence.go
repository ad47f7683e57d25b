package tradeoff

import (
	"fmt"

	"rhoscope/dynamics"
	"rhoscope/dynamics/front"
	"rhoscope/model/figure"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/task"
)

// thinHeadroom is the share of L below which a design is too near divergence to pass without a word.
const thinHeadroom = 0.05

// ratio writes j over another J, which is NaN or 0 until it is ready.
func ratio(j, other float64) string {
	if other > 0 {
		return figure.Times(j / other)
	}
	return figure.Waiting
}

func sentence(w *task.Work, p problem) (string, bool) {
	if p.batches.On() {
		return batchSentence(w, p)
	}
	p.sigma = 1 // the ratios do not depend on it
	best, ready := p.best(w)
	if !ready {
		return "Looking for the quietest method that settles in " + figure.Number(p.ts) + " steps…", false
	}
	if p.smooth {
		return p.smoothSentence(w, best), false
	}
	var text string
	switch settles := best.Method.SettlingTime(); {
	case p.ts <= p.Fastest()*(1+1e-12):
		text = fmt.Sprintf("Only tuned %s is this fast, so there is nothing to choose.", p.Restrict.Quickest())
		if p.Restrict != front.Any {
			text = fmt.Sprintf("No %s method is faster, so there is nothing to choose.", p.Restrict)
		}
		return text + " Raise Tₛ to trade speed for quiet.", false
	case settles < 0.99*p.ts && p.Margin == 0:
		text = fmt.Sprintf("Patience buys no more: the quietest design settles in %s, and a slower one gathers more %s noise.", figure.Number(settles), p.Noise)
	case p.free().Problem != p.Problem:
		cause := "restriction"
		if p.Restrict == front.Any {
			cause = "margin"
		} else if p.Margin > 0 {
			cause = "restriction and margin"
		}
		free, _ := p.free().best(w)
		text = fmt.Sprintf("With this %s the best design has %s the %s noise of the free optimum.", cause, ratio(best.J, free.J), p.Noise)
	default:
		text = fmt.Sprintf("For Tₛ = %s the best design has %s the %s noise of the heavy-ball family.",
			figure.Number(p.ts), ratio(best.J, p.tunedJ(w, dynamics.HeavyBallFamily)), p.Noise)
	}
	if room := lineup.Headroom(best.Method); room < thinHeadroom {
		return text + " It diverges if L grows by " + figure.Up(100*room, 2) + "%: add a margin.", false
	}
	return text + " Press a to adopt it.", false
}
