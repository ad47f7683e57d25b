package certify

import (
	"math"

	"rhoscope/dynamics"
	"rhoscope/dynamics/certify"
	"rhoscope/dynamics/cycle"
	"rhoscope/model"
	"rhoscope/model/parts/declare"
	"rhoscope/model/task"
)

type value = model.Value[problem]

// certified declares a value that is read off the best noise certificate.
func certified(name, help string, of func(problem, *certify.Certificate) float64) value {
	return value{Name: name, Help: help, Of: func(w *task.Work, p problem) float64 {
		if c := p.certificate(w); c != nil {
			return of(p, c)
		}
		return math.NaN()
	}}
}

var parameters = declare.Parameters(func(p problem) dynamics.Method { return p.Method })

var values = []value{
	declare.Quick("m", "least curvature", func(p problem) float64 { return p.Method.M() }),
	declare.Whether("stable", "whether the method converges on every quadratic of the class", func(p problem) bool { return p.Method.Stable() }),
	{Name: "converges", Kind: model.Boolean, Of: converges,
		Help: "true if it is proved to converge on every function of the class, false if it diverges or cycles on one"},
	declare.Whole(ofCycle("cycle_period", "the number of steps in that cycle", func(_ problem, c cycle.Cycle) float64 { return float64(c.Period) })),
	declare.Slow("J_tight", "bound on the noise for every function of the class, with memory and for any γ; beyond the thesis",
		func(w *task.Work, p problem) float64 { return p.total(p.Method, p.tightBound(w)) }),
	certified("J_bound", "the thesis's bound on that noise: the better of Lemmas 2.1 and 2.2",
		func(p problem, c *certify.Certificate) float64 { return p.total(p.Method, c.Bound) }),
	declare.Slow("J_bound_simple", "the bound of Lemma 2.1 alone", func(w *task.Work, p problem) float64 {
		l, _ := p.lemmas(w)
		return p.total(p.Method, boundOf(l.Sector))
	}),
	declare.Quick("J_quadratic", "n·Ĵ(m), the noise on m‖x‖²/2, which no bound can be under",
		func(p problem) float64 { return p.total(p.Method, p.Method.AtM.Variance()) }),
	declare.Quick("rate_bound", "least rate that is proved for every function of the class", func(p problem) float64 { return rateBound(p.Method) }),
	declare.Quick("rho", "rate on quadratics, which no proved rate can be under", func(p problem) float64 { return p.Method.Rho }),
	declare.Quick("peak_bound", "bound (4.23a) on the growth of the error from the worst start", problem.peakBound),
	{Name: "peak_quadratic", Help: "that growth on the quadratic with eigenvalues m and L",
		Of: func(w *task.Work, p problem) float64 { return p.quadraticPeak(w) }},
	{Name: "X", Kind: model.Matrix, Help: "the matrix of the noise certificate's storage function",
		Rows: func(w *task.Work, p problem) [][]float64 {
			if c := p.certificate(w); c != nil {
				return [][]float64{{c.X1, c.X0}, {c.X0, c.X2}}
			}
			return nil
		}},
	certified("lambda1", "its weight on the sector", func(_ problem, c *certify.Certificate) float64 { return c.Lambda1 }),
	certified("lambda2", "its weight on the objective", func(_ problem, c *certify.Certificate) float64 { return c.Lambda2 }),
	certified("margin", "least eigenvalue of its inequalities, scaled to a unit diagonal; 0 for gradient descent's closed form",
		func(_ problem, c *certify.Certificate) float64 { return c.Margin }),
}

// worstQuadratic is the most noise that a coordinate of a quadratic can have, at σw = 1.
func worstQuadratic(m dynamics.Method) float64 { return max(m.AtM.Variance(), m.AtL.Variance()) }

func rateBound(m dynamics.Method) float64 { return model.OrNaN(certify.Rate(m)) }

func (p problem) peakBound() float64 {
	transient, ok := certify.NewTransient(p.Method)
	return model.OrNaN(transient.Peak(), ok)
}

var endsPeak = task.Task[dynamics.Method, dynamics.Peak]{
	Label: "finding the peak",
	Run: func(job *task.Job[dynamics.Peak], m dynamics.Method) (dynamics.Peak, error) {
		return m.Peak(job, m.Ends(2))
	},
}

func (p problem) quadraticPeak(w *task.Work) float64 {
	if !p.Method.Stable() {
		return math.Inf(1)
	}
	peak, ready := endsPeak.Get(w, p.Method)
	return model.OrNaN(peak.Value, ready && !peak.Capped)
}
