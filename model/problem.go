package model

import (
	"cmp"
	"math"

	"rhoscope/model/figure"
	"rhoscope/model/task"
)

// Problem answers questions about one scenario. Each answer is computed when it is asked for.
// The names must be the lab's own. Look at Work.Err afterwards.
type Problem interface {
	Value(w *task.Work, name string, args ...float64) float64
	Matrix(w *task.Work, name string) [][]float64
	// Figure returns a fitted figure, with a ghost of each pin.
	Figure(w *task.Work, name string, r Request, pins []Pin) figure.Figure
	// Drag returns the scenario that puts a handle of a figure at (x, y).
	Drag(name, handle string, x, y float64) Scenario
	Sentence(w *task.Work) (text string, alarm bool)
	Code(w *task.Work) []string
	Primer() string
	Timeline(w *task.Work) Timeline
	Act(w *task.Work, key string, st State) (State, error)
}

type posed[P any] struct {
	spec     *Spec[P]
	scenario Scenario
	problem  P
}

func (p *posed[P]) value(name string) *Value[P] {
	return find(p.spec.Values, func(v Value[P]) bool { return v.Name == name })
}

func (p *posed[P]) figure(name string) *Figure[P] {
	return find(p.spec.Figures, func(f Figure[P]) bool { return f.Name == name })
}

func (p *posed[P]) Value(w *task.Work, name string, args ...float64) float64 {
	v := p.value(name)
	if v.Unfit.In(p.scenario) != "" {
		return math.NaN()
	} else if v.At != nil {
		return v.At(w, p.problem, args)
	}
	return v.Of(w, p.problem)
}

func (p *posed[P]) Matrix(w *task.Work, name string) [][]float64 {
	return p.value(name).Rows(w, p.problem)
}

func (p *posed[P]) Figure(w *task.Work, name string, r Request, pins []Pin) figure.Figure {
	if len(pins) == 0 {
		return p.draw(w, name, r)
	}
	own := p.scenario.nameBeside(p.scenario, pins)
	pins = append([]Pin{{Problem: p}}, pins...)
	all := make([]figure.Pin, len(pins))
	for i, pin := range pins {
		all[i] = figure.Pin{Name: pin.Name, Figure: pin.Problem.Figure(w, name, r, nil)}
	}
	// Those that chose narrower axes than the widest are drawn again, so that their curves reach the edges.
	r = r.Reaching(all[0].Figure.Beside(all[1:]...))
	for i, pin := range pins {
		widened := all[i].Figure.Cover(*r.shared)
		if widened {
			all[i].Figure = pin.Problem.Figure(w, name, r, nil)
		}
	}
	all[0].Figure.Own = own
	return all[0].Figure.Beside(all[1:]...)
}

func (p *posed[P]) draw(w *task.Work, name string, r Request) figure.Figure {
	f := figure.Figure{Title: name, Notice: p.figure(name).Unfit.In(p.scenario)}
	if f.Notice == "" {
		f = p.figure(name).Draw(w, p.problem, r)
	}
	f.Fit()
	for i, stat := range f.Stats {
		if w.Pending() && stat.Text == "" && math.IsNaN(stat.Value) {
			f.Stats[i].Text = figure.Waiting
		}
	}
	return f
}

func (p *posed[P]) Drag(name, handle string, x, y float64) Scenario {
	return p.figure(name).Drag(p.scenario, p.problem, handle, x, y)
}

func (p *posed[P]) Sentence(w *task.Work) (string, bool) { return p.spec.Sentence(w, p.problem) }

func (p *posed[P]) Code(w *task.Work) []string {
	if p.spec.Code == nil {
		return nil
	}
	return p.spec.Code(w, p.problem)
}

func (p *posed[P]) Primer() string {
	if p.spec.PrimerFor == nil {
		return p.spec.Primer
	}
	return cmp.Or(p.spec.PrimerFor(p.problem), p.spec.Primer)
}

func (p *posed[P]) Timeline(w *task.Work) Timeline {
	if p.spec.Timeline == nil {
		return Timeline{}
	}
	return p.spec.Timeline(w, p.problem)
}

func (p *posed[P]) Act(w *task.Work, key string, st State) (State, error) {
	return find(p.spec.Actions, func(a Action[P]) bool { return a.Key == key }).Do(w, p.problem, st)
}
