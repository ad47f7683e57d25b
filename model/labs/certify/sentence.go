package certify

import (
	"fmt"
	"math"
	"strconv"

	"rhoscope/dynamics"
	"rhoscope/dynamics/certify"
	"rhoscope/model/figure"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/task"
)

func sentence(w *task.Work, p problem) (string, bool) {
	m := p.Method
	r, _ := p.ruling(w)
	tight, c := p.tightBound(w), p.certificate(w)
	switch {
	case w.Pending():
		return "Looking for a proof or a cycle…", false
	case r.verdict == certify.Diverges:
		return "It fails on a quadratic of the class, so there is nothing to certify. " + knobs.Cure(m, p.follows), true
	case r.verdict == certify.Cycles:
		return fmt.Sprintf("It converges on every quadratic, yet on one smooth function it repeats %d steps for ever: g shows it.", r.cycle.Period) + p.remedy(), true
	case r.verdict == certify.Proved:
		return p.provedSentence(tight, c), false
	case p.run(w).stuck:
		return "No proof, and rightly: it converges on every quadratic, but on " + p.Shape.String() + " this run is trapped away from the minimum.", true
	}
	return "It converges on every quadratic. Beyond them there is neither a proof nor a cycle, so it may or may not." + p.remedy(), false
}

func (p problem) provedSentence(tight float64, c *certify.Certificate) string {
	const proved = "It converges on every function of the class"
	m, best := p.Method, tight
	if c != nil && !(tight < c.Bound) {
		best = c.Bound
	}
	times := func(bound float64) string { return provedNumber(bound/worstQuadratic(m)) + "×" }
	switch {
	case math.IsNaN(best) && p.memory == 0:
		return proved + ", but with no memory nothing bounds its noise. Raise memory."
	case math.IsNaN(best):
		return proved + ", but it is too near the edge for the solver to find a noise bound that it can check."
	case m.Kappa == 1:
		return "With κ = 1 the class holds a single quadratic, so the bound is its exact noise. Raise κ to widen the class."
	case meetsQuadratic(m, best):
		return proved + ", and the bound on its noise meets a quadratic's: no function is worse."
	}
	text := proved + ", with at most " + times(best) + " the worst quadratic's noise."
	switch {
	case c == nil:
		return text + " The thesis's lemmas give no bound here."
	case c.Bound > 1.01*best:
		return text + " The thesis's " + lemma(c) + " allows " + times(c.Bound) + "."
	}
	return text
}

// remedy offers less momentum, or else a shorter step, at which convergence is proved.
func (p problem) remedy() string {
	m := p.Method
	typed := func(x float64) (string, float64) {
		text := figure.Digits(x, 2)
		x, _ = strconv.ParseFloat(text, 64)
		return text, x
	}
	for _, share := range []float64{0.95, 0.9, 0.8, 0.6, 0.4} {
		text, beta := typed(share * m.Beta)
		gamma := m.Gamma
		if p.follows {
			gamma = beta
		}
		if certify.Converges(dynamics.Custom(m.Kappa, m.L, m.Alpha, beta, gamma)) {
			return " With β = " + text + " it is proved to converge."
		}
	}
	for _, share := range []float64{0.5, 0.25, 0.1, 0.01} {
		if text, alpha := typed(share * m.Alpha); certify.Converges(dynamics.Custom(m.Kappa, m.L, alpha, m.Beta, m.Gamma)) {
			return " With α = " + text + " it is proved to converge."
		}
	}
	return ""
}
