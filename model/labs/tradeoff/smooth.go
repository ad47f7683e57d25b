package tradeoff

import (
	"fmt"
	"math"

	"rhoscope/dynamics"
	"rhoscope/dynamics/certify"
	"rhoscope/dynamics/front"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/parts/lineup"
	"rhoscope/model/task"
)

const functionsHandle model.ChoiceKnob = "functions"

const smoothFunctions = "smooth"

var functions = functionsHandle.Declare(model.Knob{
	Default: model.Text("quadratic"), Minor: true, OverruledBy: knobs.NeedsWhiteNoise,
	Help: "the functions on which a design must keep its settling time and its J",
	Choices: []model.Option{
		{Name: "quadratic", Help: "the quadratic with this very spectrum"},
		{Name: smoothFunctions, Help: "every function with curvature from m to L, by proof; beyond the thesis"},
	},
})

func isSmooth(s model.Scenario) bool {
	return functionsHandle.In(s) == smoothFunctions && !knobs.IsMinibatch(s)
}

// bySmooth overrules the knobs that only the search on quadratics obeys.
func bySmooth(s model.Scenario) model.Handle {
	if isSmooth(s) {
		return functionsHandle
	}
	return nil
}

func needsQuadratic(s model.Scenario) string {
	if isSmooth(s) {
		return "it is about quadratics: set functions to quadratic"
	}
	return ""
}

func needsSmooth(s model.Scenario) string {
	if !isSmooth(s) {
		return "it needs functions smooth"
	}
	return ""
}

var (
	robustAccelerated = lineup.Rival{Name: "robust accelerated", Tuning: dynamics.RobustAccelerated, Role: figure.Second}
	robustMomentum    = lineup.Rival{Name: "robust momentum", Tuning: dynamics.RobustMomentum, Role: figure.Third}
)

var smoothValues = []value{
	{Name: "J_robust_accelerated", Help: "J_tight of the robust accelerated method at ts, which J_best never exceeds", Unfit: needsSmooth,
		Of: func(w *task.Work, p problem) float64 { return p.provedJ(w, robustAccelerated) }},
	{Name: "J_best_quadratic", Help: "J_best if only this spectrum's quadratic mattered", Unfit: needsSmooth,
		Of: func(w *task.Work, p problem) float64 {
			best, ready := p.onQuadratic().best(w)
			return model.OrNaN(best.J, ready)
		}},
}

// wholeClass is the problem for every function with the spectrum's m and L.
func (p problem) wholeClass() front.Smooth {
	return front.Smooth{Kappa: p.Spectrum.Kappa(), L: p.Spectrum.L(), Noise: p.Noise}
}

func (p problem) onQuadratic() problem {
	p.smooth = false
	return p
}

// fastest is the least settling time that can be asked for.
func (p problem) fastest() float64 {
	if p.smooth {
		return p.wholeClass().Fastest()
	}
	return p.Fastest()
}

// settlingTime is a design's, on the functions that it is for.
func (p problem) settlingTime(m dynamics.Method) float64 {
	if p.smooth {
		return 1 / (1 - model.OrNaN(certify.Rate(m)))
	}
	return m.SettlingTime()
}

// inAll turns the bound of one coordinate at σ = 1 into J. It is NaN if nothing is proved.
func (p problem) inAll(bound float64) float64 {
	return model.OrNaN(bound*float64(p.Spectrum.N())*p.sigma*p.sigma, model.Finite(bound))
}

type smoothRequest struct {
	front.Smooth
	ts float64
}

type rivalRequest struct {
	front.Smooth
	method dynamics.Method
}

var (
	bestSmooth = task.Task[smoothRequest, front.Design]{
		Label: "finding the best design",
		Run:   func(job *task.Job[front.Design], r smoothRequest) (front.Design, error) { return r.Best(job, r.ts) },
	}
	provedRival = task.Task[rivalRequest, float64]{
		Label: "solving the inequality",
		Run: func(job *task.Job[float64], r rivalRequest) (float64, error) {
			return r.Priced(job, r.method).J, job.Err()
		},
	}
)

func (p problem) bestProved(w *task.Work) (front.Design, bool) {
	design, ready := bestSmooth.Get(w, smoothRequest{p.wholeClass(), p.ts})
	design.J = p.inAll(design.J)
	return design, ready
}

// provedJ is the bound of a family's member at ts, or NaN.
func (p problem) provedJ(w *task.Work, family lineup.Rival) float64 {
	method, exists := p.member(family.Tuning, p.ts)
	if !exists {
		return math.NaN()
	}
	j, ready := provedRival.Get(w, rivalRequest{p.wholeClass(), method})
	return model.OrNaN(p.inAll(j), ready)
}

func (p problem) smoothSentence(w *task.Work, best front.Design) string {
	const adopt = " Press a to adopt it."
	switch settles := p.settlingTime(best.Method); {
	case math.IsNaN(best.J):
		return "So slow a method is too near the edge of stability for the solver to bound its noise. Lower Tₛ."
	case p.ts <= p.fastest()*(1+1e-8):
		return "No method is proved faster than triple momentum on every function, so there is nothing to choose. Raise Tₛ to trade speed for quiet."
	case settles < 0.99*p.ts:
		return fmt.Sprintf("Patience buys no more: the quietest design is proved to settle in %s on every function of the class.", figure.Number(settles)) + adopt
	}
	return fmt.Sprintf("On every function it settles in %s, with %s the bound on the %s noise of the robust accelerated method.",
		figure.Number(p.ts), ratio(best.J, p.provedJ(w, robustAccelerated)), p.Noise) + adopt
}
