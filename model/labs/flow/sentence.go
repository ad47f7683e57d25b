package flow

import (
	"fmt"
	"math"

	"rhoscope/dynamics/flow"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

func sentence(w *task.Work, p problem) (string, bool) {
	if !p.flow.Stable() {
		return whyUnstable(p.flow), true
	}
	text := whatLimits(p.flow)
	if ratio := p.againstGradient(w); p.power > 0 && math.Abs(ratio-1) > 0.02 {
		text += " It has " + figure.Times(ratio) + " the noise of the gradient flow."
	}
	return text, false
}

func whyUnstable(f flow.Flow) string {
	where, remedy := "both ends have", cure(f)
	if f.AtM.Stable() {
		where = "the L end has"
	} else if f.AtL.Stable() {
		where = "the m end has"
	}
	if f.Rho() == 0 {
		return fmt.Sprintf("Never settles: %s no damping at all, b = 0, so the swings go on for ever. %s", where, remedy)
	}
	return fmt.Sprintf("Diverges: %s crossed b = 0, where friction turns into a push and the swings grow. %s", where, remedy)
}

// cure gives a β at which the flow was found stable.
func cure(f flow.Flow) string {
	symbol, limit := "β", 1+min(f.Gamma, f.Gamma/f.Kappa)
	works := func(beta float64) bool { return flow.Custom(f.Kappa, beta, f.Gamma).Stable() }
	if f.Gamma == f.Beta && f.Kappa > 1 {
		symbol, limit = "β = γ", f.Kappa/(f.Kappa-1)
		works = func(beta float64) bool { return flow.Custom(f.Kappa, beta, beta).Stable() }
	}
	if text, ok := figure.Tried(limit, math.Inf(-1), 4, works); ok {
		return "Bring " + symbol + " below " + text + "."
	}
	return "Bring β and γ to 0."
}

func whatLimits(f flow.Flow) string {
	slowest := f.Slowest()
	switch {
	case f.FirstOrder() && f.Kappa == 1:
		return "Every direction has the same curvature, and decays at the rate 1. Raise κ to make it hard."
	case f.FirstOrder():
		return "The gradient flow has no inertia, so the flat mode m takes the time κ. Choose heavy-ball: with mass and little friction it takes √κ."
	case f.SettlingTime() < 1.001*math.Sqrt(f.Kappa):
		return "The m end sits in the corner X, critically damped: no flow settles faster than this √κ."
	case slowest != f.AtM && slowest.Real():
		return "The slowest mode is the steep one, L: look-ahead damps it so hard that it creeps. Lower γ."
	case slowest != f.AtM:
		return "The slowest mode is the steep one, L: it has the least damping and rings on. Raise γ."
	case critical(slowest):
		return "The slowest mode, m, is about critically damped: there is little speed left to gain."
	case slowest.Real():
		return "The slowest mode, m, creeps against too much friction: raise β."
	}
	return "The slowest mode, m, swings, and decays at only half its damping b: lower β."
}
