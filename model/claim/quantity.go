package claim

import (
	"cmp"
	"math"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/formula"
	"rhoscope/model/task"
	"rhoscope/model/tomltree"
)

// Unconditional returns the rules without their conditions and their ranges of knobs.
func (rules Rules) Unconditional() Rules {
	rules.when, rules.over = nil, nil
	return rules
}

// Quantity is a formula for a number, which may use the names of its file.
type Quantity struct {
	lets    map[string]*definition
	formula *formula.Formula
	source  *tomltree.Node
}

// Quantity reads a number or a formula.
func (r *Reader) Quantity(n *tomltree.Node, rules Rules) *Quantity {
	q := &Quantity{rules.lets, r.formula(n, r.Scalar(n)), n}
	r.rehearse(rules, func(e *env) { e.value(q.formula, n) })
	return q
}

// rehearse looks up every name that some formulas use.
func (r *Reader) rehearse(rules Rules, formulas func(*env)) {
	if r.Err == nil {
		e := (&evaluation{lets: rules.lets}).env(rules.lab.Default(), nil)
		formulas(e)
		r.Err, r.operations = e.err, r.operations+e.operations
	}
}

// String is the formula as it should be read.
func (q *Quantity) String() string { return model.Printable(q.formula.String()) }

// In works the quantity out. The Work must be one that waits.
func (q *Quantity) In(w *task.Work, s model.Scenario) (float64, error) {
	e := (&evaluation{lets: q.lets, work: w}).env(s, nil)
	x := e.value(q.formula, q.source)
	return x, cmp.Or(w.Context().Err(), w.Err(), e.err)
}

type quantityIn struct {
	quantity *Quantity
	scenario model.Scenario
}

var workingOut = task.Task[quantityIn, float64]{
	Label: "working out the answer",
	Run: func(job *task.Job[float64], q quantityIn) (float64, error) {
		return q.quantity.In(job.Work(), q.scenario)
	},
}

// Evaluate is In for any Work. It is NaN if w will not wait for the answer, or holds an error.
func (q *Quantity) Evaluate(w *task.Work, s model.Scenario) float64 {
	if x, ready := workingOut.Get(w, quantityIn{q, s}); ready {
		return x
	}
	return math.NaN()
}

// Ranges are knobs whose values are to be drawn. The zero Ranges has none.
type Ranges struct {
	lets  map[string]*definition
	spans []span
}

// Ranges reads a table of knobs and their ranges.
func (r *Reader) Ranges(table *tomltree.Node, rules Rules) Ranges {
	spans := r.spans(table, nil, func(n *tomltree.Node) span { return r.knobSpan(n, rules.lab) })
	r.rehearse(rules, func(e *env) {
		for _, s := range spans {
			s.rehearse(e)
		}
	})
	return Ranges{rules.lets, spans}
}

// Knobs names the knobs.
func (ranges Ranges) Knobs() []string {
	var names []string
	for _, s := range ranges.spans {
		names = append(names, s.name)
	}
	return names
}

// Draw gives each knob the value at its place, from 0 to 1, in its range. Marks depend on these
// numbers, so they must never change. Their few digits also hide how platforms differ in rounding.
func (ranges Ranges) Draw(w *task.Work, s model.Scenario, place func(knob string) float64) ([]model.Assignment, error) {
	ev := &evaluation{lets: ranges.lets, work: w}
	var drawn []model.Assignment
	for _, span := range ranges.spans {
		e := ev.env(s, nil)
		a := span.assignment(e, place(span.name))
		if span.ends != nil && !span.whole {
			lo, hi := e.value(span.ends[0], span.source), e.value(span.ends[1], span.source)
			a = model.Assign(span.name, brief(span.at(lo, hi, place(span.name)), min(lo, hi), max(lo, hi)))
		}
		next, err := s.Apply(w, a)
		if err := cmp.Or(ev.err, err); err != nil {
			return nil, err
		}
		s, drawn = next, append(drawn, a)
	}
	return drawn, nil
}

// brief rounds a number to three digits, or more in a range that is narrow beside its numbers.
func brief(x, lo, hi float64) float64 {
	digits := 3
	for width := hi - lo; 2*width < math.Abs(x) && digits < 15; width *= 10 {
		digits++
	}
	return max(lo, min(figure.Rounded(x, digits), hi))
}
