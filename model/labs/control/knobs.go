// Package control holds what the lqr and lqg labs share: the choice of a plant, the record of a
// run as it streams in, and the values, figures and sentences that describe any such run.
package control

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"

	"rhoscope/dynamics/linalg"
	"rhoscope/dynamics/plant"
	"rhoscope/model"
	"rhoscope/model/datafile"
)

// Example is a built-in plant.
type Example struct {
	Name, Help    string
	Build         func(masses int) *plant.Plant
	StatesPerMass int // 0 for a plant of one size
	FewestMasses  int
	Discrete      bool
}

// MassSpring is the default plant of both labs.
var MassSpring = &Example{
	Name: "mass-spring", Help: "a chain of masses, springs and dampers, with a force on each mass",
	Build: plant.MassSpring, StatesPerMass: 2,
}

// Source says where a plant comes from. It is comparable.
type Source struct {
	Example *Example
	Masses  int
	File    *datafile.Plant // in place of the others
}

// Examples are a lab's built-in plants, the default first.
type Examples []*Example

func (all Examples) chosen(s model.Scenario) *Example {
	at := slices.IndexFunc(all, func(e *Example) bool { return e.Name == s.Text("plant") })
	if at < 0 || s.Data("plant") != nil {
		return nil
	}
	return all[at]
}

// Source returns the scenario's plant, without building it.
func (all Examples) Source(s model.Scenario) Source {
	if file, given := s.Data("plant").(*datafile.Plant); given {
		return Source{File: file}
	}
	return Source{Example: all.chosen(s), Masses: s.Int("masses")}
}

// Plant builds the plant.
func (s Source) Plant() *plant.Plant {
	if s.File != nil {
		return s.File.Plant
	}
	return s.Example.Build(s.Masses)
}

// States counts the plant's states.
func (s Source) States() int {
	if s.File != nil {
		return s.File.States()
	}
	return max(1, s.Example.StatesPerMass*s.Masses)
}

// Discrete reports whether the plant is in discrete time.
func (s Source) Discrete() bool {
	if s.File != nil {
		return s.File.Time == linalg.Discrete
	}
	return s.Example.Discrete
}

// Knobs are plant and masses.
func (all Examples) Knobs() []*model.Knob {
	choice := &model.Knob{
		Name: "plant", Kind: model.File, Default: model.Text(all[0].Name),
		Help: "the system to control: a built-in one, or a JSON file with its matrices",
		Load: func(ctx context.Context, name string, r io.Reader, _ func(float64)) (model.Data, error) {
			return datafile.ReadPlant(ctx, name, r)
		},
	}
	most := 0
	for _, e := range all {
		choice.Choices = append(choice.Choices, model.Option{Name: e.Name, Help: e.Help})
		if e.StatesPerMass > 0 {
			most = max(most, plant.MaxStates/e.StatesPerMass)
		}
	}
	return []*model.Knob{choice, {
		Name: "masses", Kind: model.Integer, Meaning: "masses", Default: model.Number(10), Min: 1, Max: float64(most),
		Help:  fmt.Sprintf("the size of a built-in plant, up to %d states", plant.MaxStates),
		Nudge: model.Round, Slider: model.Log(1, 100),
		OverruledBy: func(s model.Scenario) string {
			if e := all.chosen(s); e == nil || e.StatesPerMass == 0 {
				return "plant"
			}
			return ""
		},
		Range: func(s model.Scenario) (lo, hi float64, why string) {
			e := all.chosen(s)
			if e == nil || e.StatesPerMass == 0 {
				return 1, float64(most), ""
			}
			why = fmt.Sprintf("for %s (at most %d states)", e.Name, plant.MaxStates)
			return float64(max(1, e.FewestMasses)), float64(plant.MaxStates / e.StatesPerMass), why
		},
	}}
}

// Iterations is the knob that bounds a run.
func Iterations() *model.Knob {
	return &model.Knob{
		Name: "iterations", Kind: model.Integer, Default: model.Number(1000), Min: 0, Max: 1e6,
		Help:  "the most iterations; a run stops sooner once it has converged",
		Nudge: model.RoundOrZero(1), Slider: model.Log(1, 1e5),
	}
}

// Step is the knob of the fixed step, which a first nudge sets to start. FixedStep reads it.
func Step(start float64) *model.Knob {
	return &model.Knob{
		Name: "step", Kind: model.Real, Default: model.Number(math.NaN()), Unset: "adaptive", Min: 1e-30, Max: 1e30,
		Help:  "a fixed step α; without one, each iteration backtracks until the cost falls enough",
		Nudge: model.Round, Start: start, Slider: model.Log(1e-7, 1),
	}
}

// FixedStep is the scenario's step, or 0 if it has none.
func FixedStep(s model.Scenario) float64 {
	if step := s.Number("step"); step > 0 {
		return step
	}
	return 0
}
