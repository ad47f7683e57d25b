package model

import (
	"cmp"
	"context"
	"math"

	"rhoscope/model/figure"
	"rhoscope/model/task"
)

// Estimate is Data from which some values may follow only roughly, such as the spectrum of a very large matrix.
type Estimate interface {
	Data
	// Estimated reports whether they do.
	Estimated() bool
	// Refined returns a better estimate of the same, or nil. progress is told the share of all the refining that is done.
	Refined(ctx context.Context, progress func(done float64)) (Estimate, error)
	// Replica is one of the independent estimates of which this is the mean. There are two at least.
	Replica(i int) Data
	// Error is the standard error of a number, given what it is on each replica.
	Error(of func(replica int) float64) float64
}

var refinement = task.Task[Estimate, Estimate]{
	Label: "refining the estimate",
	Run: func(job *task.Job[Estimate], e Estimate) (Estimate, error) {
		shown := 0.0
		for {
			next, err := e.Refined(job, func(done float64) {
				if done >= shown+0.01 { // each report has the panes drawn again
					shown = done
					job.Progress(done)
				}
			})
			if next == nil {
				return e, err
			}
			e = next
			job.Publish(e, shown)
		}
	},
}

// estimate returns the scenario's estimated file and its knob, or nil.
func (s Scenario) estimate() (string, Estimate) {
	for _, name := range s.lab.files {
		if e, is := s.Data(name).(Estimate); is && e.Estimated() && s.OverruledBy(name) == "" {
			return name, e
		}
	}
	return "", nil
}

// Estimated reports whether some of the scenario's values may have an Error.
func (s Scenario) Estimated() bool {
	_, e := s.estimate()
	return e != nil
}

func (s Scenario) withData(name string, data Data) Scenario {
	return s.With(name, Setting{Text: s.Text(name), Data: data})
}

// refined has the last stage of the estimate, or the latest if w will not wait for that.
func (s Scenario) refined(w *task.Work) Scenario {
	name, e := s.estimate()
	if better, _ := refinement.Get(w, e); better != nil {
		return s.withData(name, better)
	}
	return s
}

// Quantity is a number that a posed scenario gives.
type Quantity func(Scenario, Problem) float64

func (s Scenario) onReplica(i int, q Quantity) float64 {
	name, e := s.estimate()
	replica := s.withData(name, e.Replica(i))
	problem, err := s.lab.pose(replica)
	if err != nil {
		return math.NaN()
	}
	return q(replica, problem)
}

// scatters reports whether a quantity depends on the estimate, as m and L do not. One that does not need not wait for it.
func (s Scenario) scatters(q Quantity) bool {
	first, second := s.onReplica(0, q), s.onReplica(1, q)
	return Finite(first) != Finite(second) || math.Abs(first-second) > 1e-10*math.Abs(first)
}

// Error is the standard error that an estimated file leaves in a quantity. It is 0 if there is no such file, or if
// the quantity does not depend on it.
func (s Scenario) Error(w *task.Work, q Quantity) float64 {
	if !s.Estimated() || !s.scatters(q) {
		return 0
	}
	s = s.refined(w)
	_, e := s.estimate()
	return e.Error(func(i int) float64 { return s.onReplica(i, q) })
}

// ErrorOf is the Error of one of the lab's values.
func (s Scenario) ErrorOf(w *task.Work, name string) float64 {
	if v := s.lab.Value(name); v.Sampled || v.Args != nil || v.Kind == Boolean || v.Kind == Matrix {
		return 0
	}
	return s.Error(w, func(_ Scenario, p Problem) float64 { return p.Value(w, name) })
}

// refining is the problem of an estimated scenario. It answers from the best stage that a Work will wait for.
type refining struct {
	Problem  // on the first stage
	scenario Scenario
}

func (r refining) best(w *task.Work) Problem {
	if problem, err := r.scenario.lab.pose(r.scenario.refined(w)); err == nil {
		return problem
	}
	return r.Problem
}

func (r refining) Value(w *task.Work, name string, args ...float64) float64 {
	value := func(_ Scenario, p Problem) float64 { return p.Value(w, name, args...) }
	if r.scenario.lab.Value(name).Sampled || r.scenario.scatters(value) {
		return r.best(w).Value(w, name, args...)
	}
	return r.Problem.Value(w, name, args...)
}

// Figure adds to each stat that is one of the lab's values its standard error.
func (r refining) Figure(w *task.Work, name string, request Request, pins []Pin) figure.Figure {
	best := r.best(w)
	f := best.Figure(w, name, request, pins)
	for i, stat := range f.Stats {
		like := cmp.Or(stat.Like, stat.Label)
		if r.scenario.lab.Value(like) == nil || stat.Text != "" || !Finite(stat.Value) {
			continue
		}
		if err := r.scenario.ErrorOf(w, like); err > 0 {
			f.Stats[i] = stat.Within(err / math.Abs(best.Value(w, like)))
		}
	}
	return f
}

func (r refining) Sentence(w *task.Work) (string, bool) { return r.best(w).Sentence(w) }

func (r refining) Code(w *task.Work) []string { return r.best(w).Code(w) }
