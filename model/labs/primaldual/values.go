package primaldual

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"rhoscope/dynamics/lmi"
	"rhoscope/dynamics/normal"
	"rhoscope/dynamics/parallel"
	"rhoscope/dynamics/primaldual"
	"rhoscope/model"
	"rhoscope/model/parts/declare"
	"rhoscope/model/task"
)

var values = []model.Value[problem]{
	{Name: "J", Help: "noise under the constraint Tx = 0: the steady-state mean of ‖x − x*‖²",
		Of: func(w *task.Work, p problem) float64 { return p.solved(w).j }},
	declare.Quick("J_bound", "the bound (5.14), (n·s₁ + k·s₂)/2m, which holds for every convex g", func(p problem) float64 { return p.bound() }),
	{Name: "J_average", Help: "on a graph, the part of J in the average of each connected part",
		Of: func(w *task.Work, p problem) float64 { return model.OrNaN(p.solved(w).free, p.isGraph()) }},
	{Name: "J_deviation", Help: "on a graph, the part of J in the deviations from those averages",
		Of: func(w *task.Work, p problem) float64 { return model.OrNaN(p.solved(w).constrained, p.isGraph()) }},
	{Name: "n", Kind: model.Integer, Help: "number of variables, or of nodes",
		Of: func(_ *task.Work, p problem) float64 { n, _ := p.size(); return n }},
	{Name: "k", Kind: model.Integer, Help: "number of rows of T, or of edges",
		Of: func(_ *task.Work, p problem) float64 { _, k := p.size(); return k }},
	{Name: "rank", Kind: model.Integer, Help: "rank of T: the constraints that are not redundant", Of: rank},

	{Name: "J_isotropic", OnRequest: true, Help: "the closed form of Theorem 5.1, which is J when Q = mI", Of: isotropic},
	{Name: "J_lyapunov", OnRequest: true, Help: "J from the Lyapunov equation (5.12), on a graph of up to 100 nodes too",
		Of: func(w *task.Work, p problem) float64 { return p.dense(w).j }},
	{Name: "J_average_lyapunov", OnRequest: true, Help: "the part of that solution in the null space of T",
		Of: func(w *task.Work, p problem) float64 { return p.dense(w).free }},
	{Name: "J_simulated", Sampled: true, OnRequest: true, Help: "noise of the simulated run, under its penalty; none if the flow is too stiff or large for a run to settle",
		Of: func(w *task.Work, p problem) float64 {
			return p.ofRun(w, func(r *primaldual.Run) float64 { return r.J })
		}},
	{Name: "J_stderr", Sampled: true, OnRequest: true, Help: "its standard error",
		Of: func(w *task.Work, p problem) float64 {
			return p.ofRun(w, func(r *primaldual.Run) float64 { return r.Stderr })
		}},
	{Name: "dissipation", OnRequest: true, Of: leastDissipation,
		Help: "least rate at which the noiseless flow lowers (‖x‖² + ‖ν‖²)/2m, over ‖x‖², at random states"},
	{Name: "lmi_eigenvalue", OnRequest: true, Args: []string{"L", "t", "p", "lambda1", "lambda2"},
		Help: "largest eigenvalue of (5.19) at P = pI, for curvatures from m to L and a singular value t of T",
		At: func(_ *task.Work, p problem, args []float64) float64 {
			point := primaldual.Certificate{P: args[2], Lambda1: args[3], Lambda2: args[4]}
			return lmi.LargestEigenvalue(p.flow.Inequality(point, p.m, args[0], args[1]))
		}},
}

func rank(w *task.Work, p problem) float64 {
	s := p.solved(w)
	return model.OrNaN(float64(s.rank), !math.IsNaN(s.j))
}

func isotropic(w *task.Work, p problem) float64 {
	s := p.solved(w)
	if s.problem == nil {
		return s.j
	}
	return s.problem.Isotropic(p.flow)
}

func (p problem) dense(w *task.Work) solution {
	if n, _ := p.size(); !p.isGraph() {
		return p.solved(w)
	} else if n > 100 {
		return unknown
	}
	return p.from(w, &denseState)
}

var dissipation = task.Task[problem, float64]{
	Label: "trying the certificate",
	Run: func(job *task.Job[float64], p problem) (float64, error) {
		system, err := p.system(job)
		if err != nil {
			return 0, err
		}
		n, k := system.Size()
		state, noise, least := make([]float64, n+k), normal.New(p.seed, 0), math.Inf(1)
		for i := 0; i < 100 && parallel.Checkpoint(job) == nil; i++ {
			noise.Fill(state)
			floats.Scale(math.Exp(noise.Float64()), state)
			least = min(least, system.Dissipation(p.flow, p.penalty, state)/floats.Dot(state[:n], state[:n]))
		}
		return least, job.Err()
	},
}

func leastDissipation(w *task.Work, p problem) float64 {
	if p.canRun() {
		return model.OrNaN(dissipation.Get(w, p))
	}
	return math.NaN()
}
