package network

import (
	"math"

	"rhoscope/dynamics"
	"rhoscope/dynamics/spectrum"
	"rhoscope/model"
	"rhoscope/model/parts/declare"
	"rhoscope/model/parts/knobs"
	"rhoscope/model/parts/quadratic"
	"rhoscope/model/task"
)

type value = model.Value[problem]

var graphValues = []value{
	declare.Count("nodes", "number of nodes", func(p problem) int { return p.graph.Nodes() }),
	declare.Count("components", "connected parts; each finds its own average", func(p problem) int { return p.graph.Components() }),
	declare.Quick("m", "smallest non-zero eigenvalue of the Laplacian", func(p problem) float64 { return p.Spectrum.M() }),
	declare.Quick("L", "largest eigenvalue of the Laplacian", func(p problem) float64 { return p.Spectrum.L() }),
	declare.Quick("kappa", "condition number L/m", func(p problem) float64 { return p.Spectrum.Kappa() }),
}

var parameters = declare.Parameters(func(p problem) dynamics.Method { return p.Method })

var values = []value{
	declare.Whether("stable", "whether the nodes come to agree", func(p problem) bool { return p.Steady(p.noise).Stable }),
	declare.Quick("rho", "rate: the factor by which disagreement shrinks a step", func(p problem) float64 { return p.Steady(p.noise).Rho }),
	declare.Quick("settling_time", "Tₛ = 1/(1−ρ)", func(p problem) float64 { return p.Steady(p.noise).SettlingTime() }),
	{Name: "J", Help: "noise: the steady-state mean of the squared distance from the average, summed over the nodes",
		Of: func(w *task.Work, p problem) float64 { return p.J(w, p.noise) }},
	{Name: "J_per_node", Help: "J over the number of nodes",
		Of: func(w *task.Work, p problem) float64 { return p.perNode(w, p.Setup) }},
}

// secondRoutes start from the graph's edges rather than from a formula for its eigenvalues.
var secondRoutes = []value{
	{Name: "m_dense", OnRequest: true, Help: "m again, from the Laplacian matrix of a named graph of up to 600 nodes",
		Of: func(w *task.Work, p problem) float64 { return p.dense(w, spectrum.Spectrum.M) }},
	{Name: "J_dense", OnRequest: true, Help: "J again, from the eigenvalues of that matrix",
		Of: func(w *task.Work, p problem) float64 {
			return p.dense(w, func(s spectrum.Spectrum) float64 {
				m := dynamics.Custom(s.Kappa(), s.L(), p.Method.Alpha, p.Method.Beta, p.Method.Gamma)
				return quadratic.Setup{Method: m, Spectrum: s}.J(w, p.noise)
			})
		}},
}

var denseSpectrum = task.Task[knobs.Network, spectrum.Spectrum]{
	Label: "finding the Laplacian's eigenvalues",
	Run: func(job *task.Job[spectrum.Spectrum], n knobs.Network) (spectrum.Spectrum, error) {
		return n.Graph().Spectrum(job, job.Progress)
	},
}

func (p problem) dense(w *task.Work, of func(spectrum.Spectrum) float64) float64 {
	const mostNodes = 600
	if p.graph.Nodes() <= mostNodes {
		if s, ready := denseSpectrum.Get(w, p.graph); ready {
			return of(s)
		}
	}
	return math.NaN()
}
