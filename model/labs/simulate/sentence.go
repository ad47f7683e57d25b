package simulate

import (
	"fmt"
	"math"

	"rhoscope/dynamics/objective"
	"rhoscope/dynamics/simulate"
	"rhoscope/model/figure"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/task"
)

func sentence(w *task.Work, p problem) (string, bool) {
	if p.still() {
		return "Without noise, runs that start at the minimiser stay there. Raise σ, or start them from another x₀.", false
	} else if p.batches.On() {
		return batchSentence(w, p)
	}
	result, ready := results.Get(w, recording{p.Experiment, frames})
	switch {
	case result.Diverged > 0 && p.Method.Stable():
		return fmt.Sprintf("Diverges: the runs were stopped at step %d. The method is stable on every quadratic with this m and L, but not on this objective.", result.Diverged), true
	case result.Diverged > 0:
		return fmt.Sprintf("Diverges: the runs were stopped at step %d. The momentum lab shows which mode is unstable. %s", result.Diverged, knobs.Cure(p.Method, p.tied)), true
	case p.quadratic() && !p.Method.Stable():
		return "The method is unstable: the longer the runs, the farther they stray. " + knobs.Cure(p.Method, p.tied), true
	case !ready:
		return "Simulating " + figure.Number(float64(p.Runs)) + " runs of " + figure.Number(float64(p.Steps)) + " steps; the panes fill in as they go.", false
	case p.quadratic():
		return p.againstTheory(w, result.J()), false
	}
	if period := p.period(w); period > 0 {
		return fmt.Sprintf("Trapped: without noise, the method repeats the same %d points for ever from x₀ = %s, although f is smooth and strongly convex.",
			period, figure.Number(p.X0)), true
	}
	return p.average(result.J()) + ". " + map[objective.Shape]string{
		objective.LogCosh:  "This objective is steep near the minimum and flat far from it, so J/σ² grows with σ.",
		objective.OneSided: "The iterates linger on the flat side of the minimum, so the noise is near that of the mode at m.",
		objective.Cycle:    "To see heavy-ball trapped in a cycle, take κ = 25, σ = 0 and x₀ = 3.3.",
	}[p.Source.(simulate.Curved).Shape], false
}

// average speaks of the whole run, which the panes may not have reached yet.
func (p problem) average(e simulate.Estimate) string {
	return "By step " + figure.Exact(float64(p.Steps)) + " the runs average " + withError(e)
}

func withError(e simulate.Estimate) string {
	if !(e.Stderr > 1e-9*e.Mean) {
		return figure.Number(e.Mean)
	}
	return figure.Digits(e.Mean, digitsOf(e)) + " ± " + figure.Digits(e.Stderr, 2)
}

// digitsOf is how many digits of an estimate its error leaves meaningful, and one more.
func digitsOf(e simulate.Estimate) int {
	if !(e.Stderr > 1e-9*e.Mean) {
		return 3
	}
	return int(min(max(3, 2+math.Floor(math.Log10(e.Mean))-math.Floor(math.Log10(e.Stderr))), 6))
}

func (p problem) againstTheory(w *task.Work, simulated simulate.Estimate) string {
	expected, limit := predicted(w, p), steady(w, p)
	text := p.average(simulated) + " and the theory predicts " + figure.Digits(expected, digitsOf(simulated)) + "."
	switch {
	case p.Noise.Sigma == 0:
		return text + " Without noise that is all left over from the start."
	case expected < 0.9*limit:
		return text + " That is short of " + p.steadyText(limit, figure.Number(limit)) + ": the noise is still building up, so add steps."
	case expected > 1.1*limit:
		return text + " That is above " + p.steadyText(limit, figure.Number(limit)) + " because the start still counts: add steps."
	case p.Runs == 1:
		return text + " One run has no error bar: add runs."
	}
	return text + " Longer runs close on the steady state, " + p.steadyText(limit, figure.Digits(limit, digitsOf(simulated))) + "."
}

// steadyText names J by its exact text, or by the two digits that any estimate of a spectrum has.
func (p problem) steadyText(j float64, exact string) string {
	if p.Spectrum.Estimated() {
		return "J ≈ " + figure.Bare(figure.Rounded(j, 2))
	}
	return "J = " + exact
}
