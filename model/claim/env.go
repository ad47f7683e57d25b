package claim

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"rhoscope/model"
	"rhoscope/model/formula"
	"rhoscope/model/nearest"
	"rhoscope/model/task"
	"rhoscope/model/tomltree"
)

// A claim may come to maxOperations once its names are written out, and they may nest maxDepth deep.
const (
	maxOperations = 20000
	maxDepth      = 32
)

// Binding is the value of a free variable.
type Binding struct {
	Name  string
	Value float64
}

// evaluation is what the scopes of one claim share.
type evaluation struct {
	lets map[string]*definition
	// work is nil in a rehearsal, which looks up every name and counts the operations but computes nothing.
	work *task.Work
	// through, unless it is nil, stands between the claim and the numbers of each scenario.
	through           func(model.Scenario, formula.Scope) formula.Scope
	operations, depth int
	err               error // the first mistake
}

// env is the scope of a walkthrough's formulas: variables, then definitions, then the lab's names.
type env struct {
	*evaluation
	scenario model.Scenario
	own      formula.Scope // the scenario's; nil in a rehearsal, and if a change left no problem to pose
	bound    []Binding
	named    map[string]*env // the scenarios that have been asked for
}

func (ev *evaluation) env(s model.Scenario, bound []Binding) *env {
	e := &env{evaluation: ev, scenario: s, bound: bound}
	if ev.work != nil {
		e.own = s.Scope(ev.work)
	}
	if ev.through != nil {
		e.own = ev.through(s, e.own)
	}
	return e
}

func (e *env) bind(bindings ...Binding) *env {
	return &env{evaluation: e.evaluation, scenario: e.scenario, own: e.own, bound: slices.Concat(bindings, e.bound)}
}

// spend counts operations. A rehearsal that stays within the limit shows that every evaluation does.
func (ev *evaluation) spend(operations int) error {
	if ev.work != nil {
		return ev.work.Context().Err()
	}
	ev.operations += operations
	if ev.operations > maxOperations {
		return fmt.Errorf("with its names written out, this claim has more than %d operations", maxOperations)
	}
	return nil
}

// value evaluates a formula that was written at source. After a mistake everything is NaN.
func (e *env) value(f *formula.Formula, source *tomltree.Node) float64 {
	if e.err != nil {
		return math.NaN()
	}
	e.depth++
	defer func() { e.depth-- }()
	x, err := math.NaN(), e.spend(f.Size())
	if e.depth > maxDepth {
		err = errors.New("this name is defined in terms of itself")
	} else if err == nil {
		x, err = f.Value(e)
	}
	if err != nil && e.err == nil {
		e.err = source.Errorf("%w", err)
	}
	return x
}

// Number implements formula.Scope.
func (e *env) Number(name string, args ...float64) (float64, bool) {
	if i := slices.IndexFunc(e.bound, func(b Binding) bool { return b.Name == name }); i >= 0 {
		return e.bound[i].Value, len(args) == 0
	}
	lab := e.scenario.Lab()
	k, value := lab.Knob(name), lab.Value(name)
	if d := e.lets[name]; d != nil && k == nil && value == nil {
		if d.body == nil || len(args) != len(d.params) {
			return 0, false
		}
		inner := e
		for i, param := range d.params {
			inner = inner.bind(Binding{param, args[i]})
		}
		return inner.value(d.body, d.source), true
	}
	if e.own != nil {
		return e.own.Number(name, args...)
	}
	if value != nil {
		return math.NaN(), value.Kind != model.Matrix && len(value.Args) == len(args)
	}
	k, _ = lab.FindKnob(name)
	return math.NaN(), k != nil && k.Numeric() && len(args) == 0
}

// Names implements formula.Scope.
func (e *env) Names() []string {
	names := e.scenario.Scope(nil).Names()
	for _, b := range e.bound {
		names = append(names, b.Name)
	}
	return append(names, e.defined(false)...)
}

func (e *env) defined(scenarios bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(e.lets)), func(name string) bool { return (e.lets[name].body == nil) != scenarios })
}

// Is implements formula.Scenario.
func (e *env) Is(knob, choice string) (bool, error) {
	k, err := e.scenario.Lab().FindKnob(knob)
	if err != nil {
		return false, err
	}
	if k.Numeric() {
		return false, fmt.Errorf("%s is a number, so it cannot be %q", knob, choice)
	}
	return e.scenario.OverruledBy(k.Name) == "" && e.scenario.Text(k.Name) == choice, k.CheckChoice(choice)
}

// Named implements formula.Scenario.
func (e *env) Named(name string) (formula.Scenario, error) {
	if known := e.named[name]; known != nil {
		return known, nil
	}
	d := e.lets[name]
	if d == nil || d.body != nil {
		return nil, fmt.Errorf("no let names a scenario %q: %s", name, nearest.Hint(name, e.defined(true)))
	}
	lab := cmp.Or(d.lab, e.scenario.Lab())
	changes := make([]model.Assignment, len(d.changes))
	for i, change := range d.changes {
		k, err := lab.FindKnob(change.Key)
		switch {
		case err != nil:
		case !k.Numeric() || change.Text == model.Auto:
			changes[i], err = model.Assignment{Knob: k.Name, Text: change.Text}, k.CheckChoice(change.Text)
		case d.values[i] == nil:
			_, err = formula.Parse(change.Text)
		default:
			changes[i] = assignNumber(k, e.value(d.values[i], change))
		}
		if err != nil {
			e.err = cmp.Or(e.err, change.Errorf("%w", err))
			return nil, err
		}
	}
	if e.named == nil {
		e.named = map[string]*env{}
	}
	e.named[name] = e.changed(lab, changes...)
	return e.named[name], nil
}

// Moved implements formula.Scenario.
func (e *env) Moved(knob string, value float64) (formula.Scenario, error) {
	k, err := e.scenario.Lab().FindKnob(knob)
	if err != nil {
		return nil, err
	}
	if !k.Numeric() {
		return nil, fmt.Errorf("a slope needs a knob that is a number, which %s is not", knob)
	}
	return e.changed(e.scenario.Lab(), assignNumber(k, value)), e.spend(maxOperations / 200)
}

func assignNumber(k *model.Knob, value float64) model.Assignment {
	if k.Kind == model.Integer {
		value = math.Round(value)
	}
	return model.Assign(k.Name, value)
}

// changed is the scope of another scenario. If that poses no problem, its numbers do not exist.
func (e *env) changed(lab *model.Lab, changes ...model.Assignment) *env {
	s := e.scenario.In(lab)
	if e.own != nil {
		if next, err := s.Apply(e.work, changes...); err == nil {
			return e.env(next, e.bound)
		}
	}
	return &env{evaluation: e.evaluation, scenario: s, bound: e.bound}
}
