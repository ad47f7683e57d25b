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
	Body          Body
}

// MassSpring is the default plant of both labs.
var MassSpring = &Example{
	Name: "mass-spring", Help: "a chain of masses, springs and dampers, with a force on each mass",
	Build: plant.MassSpring, StatesPerMass: 2, Body: Chain,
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
	at := slices.IndexFunc(all, func(e *Example) bool { return e.Name == Plant.Choice(s) })
	if at < 0 {
		return nil
	}
	return all[at]
}

// Source returns the scenario's plant, without building it.
func (all Examples) Source(s model.Scenario) Source {
	if file, given := Plant.In(s); given {
		return Source{File: file}
	}
	return Source{Example: all.chosen(s), Masses: Masses.Int(s)}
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

// Body says what the plant's states stand for.
func (s Source) Body() Body {
	if s.File != nil {
		return Abstract
	}
	return s.Example.Body
}

// The handles of the knobs.
const (
	Plant      model.FileKnob[*datafile.Plant] = "plant"
	Masses     model.NumberKnob                = "masses"
	Iterations model.NumberKnob                = "iterations"
	Step       model.NumberKnob                = "step"
)

// Knobs are plant and masses.
func (all Examples) Knobs() []*model.Knob {
	choice := Plant.Declare(model.Knob{
		Default: model.Text(all[0].Name),
		Help:    "the system to control: a built-in one, or a JSON file with its matrices",
		Load: func(ctx context.Context, name string, r io.Reader, _ func(float64)) (model.Data, error) {
			return datafile.ReadPlant(ctx, name, r)
		},
	})
	most := 0
	for _, e := range all {
		choice.Choices = append(choice.Choices, model.Option{Name: e.Name, Help: e.Help})
		if e.StatesPerMass > 0 {
			most = max(most, plant.MaxStates/e.StatesPerMass)
		}
	}
	return []*model.Knob{choice, Masses.Declare(model.Knob{
		Kind: model.Integer, Meaning: "masses", Default: model.Number(10), Min: 1, Max: float64(most),
		Help:  fmt.Sprintf("the size of a built-in plant, up to %d states", plant.MaxStates),
		Nudge: model.Round, Slider: model.Log(1, 100),
		OverruledBy: func(s model.Scenario) model.Handle {
			if e := all.chosen(s); e == nil || e.StatesPerMass == 0 {
				return Plant
			}
			return nil
		},
		Range: func(s model.Scenario) (lo, hi float64, why string) {
			e := all.chosen(s)
			if e == nil || e.StatesPerMass == 0 {
				return 1, float64(most), ""
			}
			why = fmt.Sprintf("for %s (at most %d states)", e.Name, plant.MaxStates)
			return float64(max(1, e.FewestMasses)), float64(plant.MaxStates / e.StatesPerMass), why
		},
	})}
}

// IterationsKnob is the knob that bounds a run.
func IterationsKnob() *model.Knob {
	return Iterations.Declare(model.Knob{
		Kind: model.Integer, Default: model.Number(1000), Min: 0, Max: 1e6,
		Help:  "the most iterations; a run stops sooner once it has converged",
		Nudge: model.RoundOrZero(1), Slider: model.Log(1, 1e5),
	})
}

// StepKnob is the knob of the fixed step, which a first nudge sets to start. FixedStep reads it.
func StepKnob(start float64) *model.Knob {
	return Step.Declare(model.Knob{
		Default: model.Number(math.NaN()), Unset: "adaptive", Min: 1e-30, Max: 1e30,
		Help:  "a fixed step α; without one, each iteration backtracks until the cost falls enough",
		Nudge: model.Round, Start: start, Slider: model.Log(1e-7, 1),
	})
}

// FixedStep is the scenario's step, or 0 if it has none.
func FixedStep(s model.Scenario) float64 {
	if step := Step.In(s); step > 0 {
		return step
	}
	return 0
}
