package certify

import (
	"fmt"
	"strconv"

	"rhoscope/dynamics"
	"rhoscope/dynamics/certify"
	"rhoscope/model/figure"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/task"
)

func sentence(w *task.Work, p problem) (string, bool) {
	m, c := p.Method, p.certificate(w)
	switch {
	case !m.Stable():
		return "It fails on a quadratic of the class, so there is nothing to certify. " + knobs.Cure(m, p.follows), true
	case c != nil && m.Kappa == 1:
		return "With κ = 1 the class holds a single quadratic, so the bound is its exact noise. Raise κ to widen the class.", false
	case c != nil && c.Bound < 1.005*worstQuadratic(m):
		return "No function of the class is noticeably noisier than a quadratic: " + lemma(c) + " closes the gap.", false
	case c != nil:
		text := fmt.Sprintf("%s proves that no function of the class is noisier than about %s the worst quadratic.",
			lemma(c), figure.Times(c.Bound/worstQuadratic(m)))
		if !certify.SectorHolds(m) {
			text += " Lemma 2.1 alone proves nothing here."
		}
		return text, false
	case certify.SectorHolds(m):
		return "Lemma 2.1 has a bound here, but the method is too near the edge of stability for the solver to find a point that it can check.", false
	case certify.Converges(m):
		why := "neither lemma bounds its noise." + shorterStep(m, "one does", hasNoiseBound)
		if m.Gamma != m.Beta {
			why = "Lemma 2.1 cannot bound its noise, and Lemma 2.2 needs γ = β."
		}
		return "It converges on every function of the class, at the rate " + provedRate(1-rateBound(m)) + " or better, but " + why, false
	case p.run(w).stuck:
		return "No certificate, and rightly: it converges on every quadratic, but on " + p.Shape.String() + " this run is trapped away from the minimum.", true
	}
	return "No certificate. It converges on every quadratic, and beyond them it may or may not." + shorterStep(m, "it is proved to", certify.Converges), false
}

func hasNoiseBound(m dynamics.Method) bool {
	_, ok := certify.BestNoise(m)
	return ok
}

// shorterStep offers a step at which a proof was found, if a few halvings find one.
func shorterStep(m dynamics.Method, outcome string, proved func(dynamics.Method) bool) string {
	for _, share := range []float64{0.5, 0.25, 0.1, 0.01} {
		text := figure.Digits(share*m.Alpha, 2)
		alpha, _ := strconv.ParseFloat(text, 64)
		if proved(dynamics.Custom(m.Kappa, m.L, alpha, m.Beta, m.Gamma)) {
			return " With α = " + text + " " + outcome + "."
		}
	}
	return ""
}
