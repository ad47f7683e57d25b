package certify

import (
	"iter"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"

	"rhoscope/dynamics"
	"rhoscope/dynamics/certify"
	"rhoscope/dynamics/cycle"
	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/lmi"
	"rhoscope/model"
	"rhoscope/model/parts/declare"
	"rhoscope/model/task"
)

// secondRoutes try the certificates' claims by other means than those that made them.
var secondRoutes = declare.OnRequest(
	value{Name: "J_simulated", Help: "noise of simulated runs on the objective; none if the method takes over 2000 steps to settle",
		Of: func(w *task.Work, p problem) float64 { return p.simulated(w, p.Method).Mean }},
	value{Name: "J_stderr", Help: "its standard error",
		Of: func(w *task.Work, p problem) float64 { return p.simulated(w, p.Method).Stderr }},
	value{Name: "J_lyapunov", Help: "J_quadratic, from a Lyapunov equation", Of: lyapunovNoise},
	declare.Slow("J_bound_objective", "the bound of Lemma 2.2 alone", func(w *task.Work, p problem) float64 {
		l, _ := p.lemmas(w)
		return p.total(p.Method, boundOf(l.Objective))
	}),
	ofCycle("cycle_miss", "how far a run of one period on the cycle's function ends from its start, as a share of a step",
		func(p problem, c cycle.Cycle) float64 { return c.Miss(p.Method) }),
	certified("supply", "n·σw² times the most that E V(ψ⁺) − V(ψ) + x² reaches at random states of the objective", problem.largestSupply),
	value{Name: "sector_feasible", Kind: model.Boolean, Help: "whether the solver finds a point of (2.23)", Of: sectorFeasible},
	declare.Whether("circle_criterion", "whether the equivalent test on frequencies holds", func(p problem) bool { return certify.SectorHolds(p.Method) }),
	declare.Quick("J_proof", "the bound that the proof of Theorem 2.5 gives for nesterov-standard at this κ", func(p problem) float64 {
		point, _ := certify.StandardMultipliers(p.Method.Kappa, p.Method.L)
		return p.total(p.Method, point.X2+p.Method.L*point.Lambda2)
	}),
	declare.Quick("proof_eigenvalue", "largest eigenvalue of (2.24) at that proof's point", func(p problem) float64 { return p.proofEigenvalue(false) }),
	declare.Quick("printed_eigenvalue", "the same with λ₂ as it is printed", func(p problem) float64 { return p.proofEigenvalue(true) }),
	declare.Quick("f_change", "change of f in one step, at the random state where Lemma 4.3 is tightest",
		func(p problem) float64 { change, _ := p.tightestDescent(); return change }),
	declare.Quick("f_change_bound", "that lemma's bound at the same state", func(p problem) float64 { _, bound := p.tightestDescent(); return bound }),
	declare.Quick("transient_eigenvalue", "largest eigenvalue of (4.21) at the point (C.13), over θ₂ and with L = 1", func(p problem) float64 {
		if transient, ok := certify.NewTransient(p.Method); ok {
			return lmi.LargestEigenvalue(transient.Inequality())
		}
		return math.NaN()
	}),
	value{Name: "run_peak", Help: "largest |x| of the noiseless run", Of: func(w *task.Work, p problem) float64 { return p.run(w).peak }},
	declare.Quick("run_bound", "the bound (4.23a) on it", problem.reach),
	value{Name: "run_end", Help: "largest |x| in the last quarter of that run", Of: func(w *task.Work, p problem) float64 { return p.run(w).end }},
	value{Name: "run_rate", Help: "rate at which that run falls from 1e-20 to 1e-280; none if it takes over 1e7 steps",
		Of: func(w *task.Work, p problem) float64 { return model.OrNaN(longRunRate.Get(w, p.start())) }},
	value{Name: "energy_ratio", Help: "largest factor by which a step of that run multiplies the energy of Lemma 4.4",
		Of: func(w *task.Work, p problem) float64 { return p.run(w).energyRatio }},
)

var sectorPoint = task.Task[start, bool]{
	Label: "solving the inequality",
	Run: func(job *task.Job[bool], s start) (bool, error) {
		return certify.Feasible(job, s.rule.at(s.kappa), certify.Sector), job.Err()
	},
}

func sectorFeasible(w *task.Work, p problem) float64 {
	feasible, ready := sectorPoint.Get(w, start{rule: p.rule, kappa: p.Method.Kappa})
	return model.OrNaN(model.Bool(feasible), ready)
}

var longRunRate = task.Task[start, float64]{
	Label: "running the method",
	Run: func(job *task.Job[float64], s start) (float64, error) {
		trial, before, x := certify.Trial{Method: s.rule.at(s.kappa), Shape: s.shape}, s.x0, s.x1
		first, steps := 0.0, 0.0
		for t := range 10_000_000 {
			size := max(math.Abs(before), math.Abs(x))
			switch {
			case t%4096 == 0 && job.Err() != nil, !(size < 1e100), t == 0 && size < 1e-20:
				return math.NaN(), job.Err()
			case size > 1e-20:
				first, steps = size, 0
			case size < 1e-280:
				return math.Pow(size/first, 1/steps), nil
			}
			before, x, steps = x, trial.Step(before, x), steps+1
		}
		return math.NaN(), nil
	},
}

func lyapunovNoise(w *task.Work, p problem) float64 {
	m := p.Method
	step := m.Alpha * m.M()
	a := mat.NewDense(2, 2, []float64{0, 1, m.Gamma*step - m.Beta, 1 + m.Beta - (1+m.Gamma)*step})
	x, err := linalg.Lyapunov(w.Context(), linalg.Discrete, a, mat.NewDiagDense(2, []float64{0, 1}))
	if err != nil {
		return math.NaN()
	}
	return p.total(m, x.At(0, 0))
}

// states yields seeded pairs of successive iterates, of sizes from 0.01 to 10.
func (p problem) states() iter.Seq2[float64, float64] {
	return func(yield func(before, x float64) bool) {
		rng := rand.New(rand.NewPCG(p.seed, 0))
		for range 200 {
			size := math.Pow(10, 3*rng.Float64()-2)
			if !yield(size*rng.NormFloat64(), size*rng.NormFloat64()) {
				return
			}
		}
	}
}

func (p problem) largestSupply(c *certify.Certificate) float64 {
	largest := math.Inf(-1)
	for before, x := range p.states() {
		largest = max(largest, p.Supply(c.Multipliers, before, x))
	}
	return p.total(p.Method, largest)
}

func (p problem) tightestDescent() (change, bound float64) {
	change, bound = math.NaN(), math.NaN()
	least := math.Inf(1)
	for before, x := range p.states() {
		c, b := p.Descent(before, x)
		if slack := (b - c) / (math.Abs(b) + math.Abs(c)); slack < least {
			least, change, bound = slack, c, b
		}
	}
	return change, bound
}

func (p problem) proofEigenvalue(printed bool) float64 {
	kappa, l := p.Method.Kappa, p.Method.L
	if kappa == 1 {
		return math.NaN()
	}
	point, divisor := certify.StandardMultipliers(kappa, l)
	if printed {
		point.Lambda2 /= divisor
	}
	return lmi.LargestEigenvalue(certify.Inequality(dynamics.NesterovStandard.Method(kappa, l, 0), point))
}
