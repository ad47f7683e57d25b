package model

import (
	"math"
	"slices"
	"strings"

	"rhoscope/model/formula"
	"rhoscope/model/task"
)

// Scope gives a formula the scenario's numeric knobs and the lab's values. A knob's hyphens are
// written as underscores. Where a knob and a value share a name, it means the knob.
func (s Scenario) Scope(w *task.Work) formula.Scope { return &scope{scenario: s, work: w} }

type scope struct {
	scenario Scenario
	work     *task.Work
	problem  Problem // posed when a value is first needed
}

func (sc *scope) Number(name string, args ...float64) (float64, bool) {
	lab := sc.scenario.lab
	if k := lab.Knob(strings.ReplaceAll(name, "_", "-")); k != nil && k.Numeric() && len(args) == 0 {
		return sc.scenario.Number(k.Name), true
	}
	value := lab.Value(name)
	if value == nil || value.Kind == Matrix || len(value.Args) != len(args) {
		return 0, false
	}
	if sc.problem == nil {
		var err error
		if sc.problem, err = sc.scenario.Pose(); err != nil {
			return math.NaN(), true
		}
	}
	return sc.problem.Value(sc.work, name, args...), true
}

func (sc *scope) Names() []string {
	var names []string
	for _, k := range sc.scenario.lab.Knobs {
		if k.Numeric() {
			names = append(names, strings.ReplaceAll(k.Name, "-", "_"))
		}
	}
	for _, value := range sc.scenario.lab.Values {
		if value.Kind != Matrix && !slices.Contains(names, value.Name) {
			names = append(names, value.Name)
		}
	}
	return names
}
