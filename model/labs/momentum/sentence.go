package momentum

import (
	"fmt"
	"math"

	"rhoscope/dynamics"
	"rhoscope/model"
	"rhoscope/model/figure"
)

func sentence(w *model.Work, p problem) (string, bool) {
	if !p.Method.Stable() {
		return WhyUnstable(p.Method), true
	}
	text := whatLimits(p.Method)
	if ratio := p.againstGradient(w); p.noise.Sigma > 0 && math.Abs(ratio-1) > 0.02 {
		text += fmt.Sprintf(" It has %s the %s noise of gradient descent.", figure.Times(ratio), p.noise.Model)
	}
	return text, false
}

// WhyUnstable says which end left the triangle through which edge, and what would bring it back.
func WhyUnstable(m dynamics.Method) string {
	mode, end := m.Slowest(), "the L end"
	switch {
	case !m.AtM.Stable() && !m.AtL.Stable() && m.AtM.Crossed() == m.AtL.Crossed():
		end = "the segment"
	case mode == m.AtM:
		end = "the m end"
	}
	verdict, how := "Diverges", "left Δ through"
	if m.Gap == 0 {
		verdict, how = "Never settles", "lies on"
	}
	if mode.Crossed() == dynamics.EdgeH {
		remedy := "Lower β, or raise γ."
		if m.Gamma == 0 {
			remedy = "Bring β below 1."
		} else if m.Gamma == m.Beta {
			remedy = "Bring β nearer to 0."
		}
		return fmt.Sprintf("%s: %s %s the top edge, where momentum keeps all its speed and the swings stop dying out. %s", verdict, end, how, remedy)
	}
	remedy := "Raise β above −1."
	if longest := 2 * (1 + m.Beta) / ((1 + 2*m.Gamma) * m.L); m.Beta > -1 && longest > 0 {
		remedy = "Bring α below " + figure.Digits(longest, 4) + "."
	}
	return fmt.Sprintf("%s: %s %s the right edge, where each step overshoots the minimum by at least as much as the last. %s", verdict, end, how, remedy)
}

// whatLimits says what sets a stable method's rate, and what would improve it.
func whatLimits(m dynamics.Method) string {
	slowest, name := m.Slowest(), "L"
	if slowest == m.AtM {
		name = "m"
	}
	level := math.Abs(m.AtM.Gap()-m.AtL.Gap()) < 1e-3*m.Gap
	switch {
	case m.Rho == 0:
		return "Every direction has the same curvature, so a step of 1/L lands on the minimum. Raise κ to make it hard."
	case m.SettlingTime() < 1.001*dynamics.LeastSettlingTime(m.Kappa):
		return "Both ends sit in the corners of Δρ: no method settles faster at this κ."
	case level && m.Beta == 0 && m.Gamma == 0 && m.Kappa > 1:
		return "The flat direction m creeps while the steep one L overshoots, so no other step size is faster. Momentum is: raise β and watch the orange triangle shrink."
	case nearlyCritical(slowest) && slowest.B < 0:
		return "The slowest mode, " + name + ", is about critically damped: more momentum won't help."
	case !slowest.Real():
		return "The slowest modes swing, and their rate is √a: momentum now slows them. Lower β."
	case slowest.B > 0:
		return "The slowest mode, " + name + ", overshoots and flips sign each step: shorten α."
	}
	return "The slowest mode, " + name + ", creeps: more momentum or a longer step would help."
}

// nearlyCritical reports whether a mode's two roots are close, compared with their distance from 1.
func nearlyCritical(mode dynamics.Mode) bool {
	margin := min(mode.D, mode.L)
	damping := (margin + mode.H) * (margin + mode.H) / (4 * margin) // 1 at a double root
	return damping > 0.9 && damping < 1.05
}
