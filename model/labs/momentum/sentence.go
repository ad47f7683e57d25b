package momentum

import (
	"fmt"
	"math"

	"rhoscope/dynamics"
	"rhoscope/model/figure"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/task"
)

func sentence(w *task.Work, p problem) (string, bool) {
	if p.batches.On() {
		return batchSentence(w, p)
	} else if !p.steady.Stable {
		return whyUnstable(p.Method) + " " + knobs.Cure(p.Method, p.tied), true
	}
	text := whatLimits(p.Method, p.tied)
	if ratio := p.againstGradient(w); p.noise.Sigma > 0 && math.Abs(ratio-1) > 0.02 {
		text += fmt.Sprintf(" Its %s noise is %s gradient descent's.", p.noise.Model, figure.Times(ratio))
	}
	return text, false
}

// whyUnstable says which end left the triangle through which edge.
func whyUnstable(m dynamics.Method) string {
	mode, end := m.Slowest(), "the L end"
	switch {
	case !m.AtM.Stable() && !m.AtL.Stable() && m.AtM.Crossed() == m.AtL.Crossed():
		end = "the segment"
	case mode == m.AtM:
		end = "the m end"
	}
	verdict, how := lineup.Verdict(m), "left Δ through"
	if m.Gap == 0 {
		how = "lies on"
	}
	edge := "right edge, where overshoots never shrink"
	if mode.Crossed() == dynamics.EdgeH {
		edge = "top edge, where the swings stop dying out"
	}
	return fmt.Sprintf("%s: %s %s the %s.", verdict, end, how, edge)
}

// whatLimits says what sets a stable method's rate, and what would improve it.
func whatLimits(m dynamics.Method, tied bool) string {
	level := math.Abs(m.AtM.Gap()-m.AtL.Gap()) < 1e-3*m.Gap
	switch {
	case m.Rho == 0:
		return "Every direction has the same curvature, so a step of 1/L lands on the minimum. Raise κ to make it hard."
	case m.SettlingTime() < 1.001*dynamics.LeastSettlingTime(m.Kappa):
		return "Both ends sit in the corners of Δρ: no method settles faster at this κ."
	case level && m.Beta == 0 && m.Gamma == 0 && advice(m, tied) == moreMomentum:
		return "Gradient descent at its best: it creeps along the flat mode, m, and zigzags across the steep one, L. Raise β to add momentum, and watch Tₛ fall."
	}
	limit := "The slowest mode, m, " + behaviour(m.AtM)
	switch {
	case level && behaviour(m.AtM) == behaviour(m.AtL):
		limit = "Every mode " + behaviour(m.AtM)
	case level:
		limit = "The mode m " + behaviour(m.AtM) + " and L " + behaviour(m.AtL)
	case m.Slowest() != m.AtM:
		limit = "The slowest mode, L, " + behaviour(m.AtL)
	}
	return limit + ": " + advice(m, tied) + "."
}

func behaviour(mode dynamics.Mode) string {
	switch {
	case mode.Rho() < 0.1:
		return "dies at once"
	case nearlyCritical(mode) && mode.B < 0:
		return "is about critically damped"
	case !mode.Real():
		return "swings"
	case mode.B > 0:
		return "overshoots"
	}
	return "creeps"
}

const moreMomentum = "more momentum would settle it sooner"

// advice names the nudge that would speed the method up, by trying them: β first, then α.
func advice(m dynamics.Method, tied bool) string {
	gap := func(alpha, beta float64) float64 {
		gamma := m.Gamma
		if tied {
			gamma = beta
		}
		return dynamics.Custom(m.Kappa, m.L, alpha, beta, gamma).Gap
	}
	now := gap(m.Alpha, m.Beta) * (1 + 1e-3)
	switch {
	case gap(m.Alpha, knobs.NudgeMomentum(m.Kappa, m.Beta, true)) > now:
		return moreMomentum
	case gap(m.Alpha, knobs.NudgeMomentum(m.Kappa, m.Beta, false)) > now:
		return "less momentum would settle it sooner"
	case gap(m.Alpha*knobs.StepRatio, m.Beta) > now:
		return "more momentum won't help, a longer step would"
	case gap(m.Alpha/knobs.StepRatio, m.Beta) > now:
		return "more momentum won't help, a shorter step would"
	}
	return "no nudge of α or β alone is faster"
}

// nearlyCritical reports whether a mode's two roots are close, compared with their distance from 1.
func nearlyCritical(mode dynamics.Mode) bool {
	margin := min(mode.D, mode.L)
	damping := (margin + mode.H) * (margin + mode.H) / (4 * margin) // 1 at a double root
	return damping > 0.9 && damping < 1.05
}
