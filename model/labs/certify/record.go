package certify

import (
	"math"

	"rhoscope/dynamics"
	"rhoscope/dynamics/certify"
	"rhoscope/dynamics/objective"
	"rhoscope/dynamics/parallel"
	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/task"
)

const (
	longestRun = 1e6
	runPoints  = 500
)

// start describes a run. It holds the method's parameters alone, since the modes of absurd ones may be NaN.
type start struct {
	rule          rule
	kappa         float64
	shape         objective.Shape
	x0, x1, steps float64
}

// record is a noiseless run. Each of its points holds the largest values until the next.
type record struct {
	steps                 float64
	times, x, f, energies []float64
	states                [][2]float64 // x and its successor, exactly at each of the times
	squares               []float64    // the sum of x² from each time to the next
	peak, end             float64      // the largest |x| of the run, and of its last quarter
	stuck                 bool         // it has stopped getting closer
	energyRatio           float64      // NaN where Lemma 4.4 does not apply
}

// runLength is long enough for about four digits.
func runLength(m dynamics.Method) float64 {
	steps := 100.0
	if rho, ok := certify.Rate(m); ok {
		steps = 8 * min(1/(1-rho), 3*m.SettlingTime())
	} else if m.Stable() {
		steps = 20 * m.SettlingTime()
	}
	return min(longestRun, figure.RoundUp(max(20, steps)))
}

var noiselessRun = task.Task[start, record]{
	Label: "running the method", Quick: func(s start) bool { return s.steps <= 2000 },
	Run: func(job *task.Job[record], s start) (record, error) {
		trial := certify.Trial{Method: s.rule.at(s.kappa), Shape: s.shape}
		r, f := record{steps: s.steps}, trial.Function()
		transient, hasEnergy := certify.NewTransient(trial.Method)
		stride, earlier := int(math.Ceil(r.steps/runPoints)), 0.0
		x, next, energy := s.x0, s.x1, math.NaN()
		for t := 0; t <= int(r.steps) && math.Abs(x) < 1e100; t++ {
			if t%stride == 0 {
				if err := parallel.Checkpoint(job); err != nil {
					return r, err
				}
				r.times, r.x, r.f, r.energies = append(r.times, float64(t)), append(r.x, 0), append(r.f, 0), append(r.energies, energy)
				r.states, r.squares = append(r.states, [2]float64{x, next}), append(r.squares, 0)
			}
			last := len(r.times) - 1
			r.x[last], r.f[last], r.peak = max(r.x[last], math.Abs(x)), max(r.f[last], f.Value(x)), max(r.peak, math.Abs(x))
			r.squares[last] += x * x
			if share := float64(t) / r.steps; share > 0.75 {
				r.end = max(r.end, math.Abs(x))
			} else if share > 0.5 {
				earlier = max(earlier, math.Abs(x))
			}
			if hasEnergy {
				after := transient.Energy(f, x, next)
				if energy > 1e-200 {
					r.energyRatio = max(r.energyRatio, after/energy)
				}
				energy = after
			}
			x, next = next, trial.Step(x, next)
		}
		if !(math.Abs(x) < 1e100) {
			r.peak, r.end = math.Inf(1), math.Inf(1)
		}
		r.energyRatio = model.OrNaN(r.energyRatio, hasEnergy)
		r.stuck = r.steps < longestRun && r.end > max(0.99*earlier, 1e-200) && !certify.Converges(trial.Method)
		return r, nil
	},
}

func (p problem) start() start {
	return start{fixed(p.Method), p.Method.Kappa, p.Shape, p.x0, p.x1, runLength(p.Method)}
}

// run holds NaN while it is being computed.
func (p problem) run(w *task.Work) record {
	key := p.start()
	if r, ready := noiselessRun.Get(w, key); ready {
		return r
	}
	return record{steps: key.steps, peak: math.NaN(), end: math.NaN(), energyRatio: math.NaN()}
}

func (p problem) reach() float64 {
	transient, ok := certify.NewTransient(p.Method)
	return model.OrNaN(transient.Reach(p.x0, p.x1), ok)
}
