package certify

import (
	"math"

	"rhoscope/dynamics"
	"rhoscope/dynamics/certify"
	"rhoscope/dynamics/cycle"
	"rhoscope/model"
	"rhoscope/model/task"
)

// question is what the solver is asked about: a stable method, and the memory that a proof may use.
type question struct {
	method dynamics.Method
	memory int
}

// ruling is a verdict, with the cycle behind it if there is one.
type ruling struct {
	verdict certify.Verdict
	cycle   cycle.Cycle
}

func boundOf(c *certify.Certificate) float64 {
	if c == nil {
		return math.NaN()
	}
	return c.Bound
}

var (
	solvedLemmas = task.Task[dynamics.Method, certify.Lemmas]{
		Label: "solving the inequality",
		Run: func(job *task.Job[certify.Lemmas], m dynamics.Method) (certify.Lemmas, error) {
			return certify.SolveLemmas(job, m), job.Err()
		},
	}
	solvedTight = task.Task[question, *certify.Tight]{
		Label: "solving the inequality",
		Run: func(job *task.Job[*certify.Tight], q question) (*certify.Tight, error) {
			if t, ok := certify.TightNoise(job, q.method, q.memory); ok {
				return &t, job.Err()
			}
			return nil, job.Err()
		},
	}
	judged = task.Task[question, ruling]{
		Label: "looking for a proof or a cycle",
		Run: func(job *task.Job[ruling], q question) (r ruling, err error) {
			r.verdict, r.cycle = certify.Judge(job, q.method, q.memory)
			return r, job.Err()
		},
	}
)

func (p problem) lemmas(w *task.Work) (l certify.Lemmas, ready bool) {
	if !p.Method.Stable() {
		return l, true
	}
	return solvedLemmas.Get(w, p.Method)
}

// certificate is the thesis's best bound on the noise, or nil.
func (p problem) certificate(w *task.Work) *certify.Certificate {
	l, _ := p.lemmas(w)
	return l.Best()
}

// tight is the bound with memory, or nil.
func (p problem) tight(w *task.Work) (t *certify.Tight, ready bool) {
	if !p.Method.Stable() {
		return nil, true
	}
	return solvedTight.Get(w, question{p.Method, p.memory})
}

// tightBound is for one coordinate at σw = 1, and NaN if there is none.
func (p problem) tightBound(w *task.Work) float64 {
	if t, _ := p.tight(w); t != nil {
		return t.Bound
	}
	return math.NaN()
}

// solved reports whether the method's own bounds and verdict are ready. Curves and maps wait for that,
// so that these do not queue behind them.
func (p problem) solved(w *task.Work) bool {
	_, bounded := p.tight(w)
	_, decided := p.ruling(w)
	_, tested := p.lemmas(w)
	return bounded && decided && tested
}

// ruling is Open until it is ready.
func (p problem) ruling(w *task.Work) (r ruling, ready bool) {
	if !p.Method.Stable() {
		return ruling{verdict: certify.Diverges}, true
	}
	r, ready = judged.Get(w, question{p.Method, p.memory})
	if !ready {
		return ruling{verdict: certify.Open}, false
	}
	return r, true
}

func converges(w *task.Work, p problem) float64 {
	r, _ := p.ruling(w)
	return model.OrNaN(model.Bool(r.verdict == certify.Proved), r.verdict != certify.Open)
}

// ofCycle declares a value that is read off the cycle.
func ofCycle(name, help string, of func(problem, cycle.Cycle) float64) value {
	return value{Name: name, Help: help, Of: func(w *task.Work, p problem) float64 {
		if r, _ := p.ruling(w); r.verdict == certify.Cycles {
			return of(p, r.cycle)
		}
		return math.NaN()
	}}
}

// meetsQuadratic reports whether a bound is the worst quadratic's noise, to the solver's accuracy.
func meetsQuadratic(m dynamics.Method, bound float64) bool { return bound < (1+1e-6)*worstQuadratic(m) }
