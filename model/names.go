package model

import (
	"strings"

	"rhoscope/model/formula"
	"rhoscope/model/nearest"
)

// FindKnob finds a knob however its name is spelt: κ, kappa, flat-below or flat_below.
func (lab *Lab) FindKnob(name string) (*Knob, error) {
	if k := lab.Knob(strings.ReplaceAll(formula.Plain(name), "_", "-")); k != nil {
		return k, nil
	}
	return nil, BadInput("", "the %s lab has no knob %q: %s", lab.Name, name, nearest.Hint(name, lab.KnobNames()))
}

// CheckChoice refuses a choice that the knob does not have.
func (k *Knob) CheckChoice(choice string) error {
	if choice == Auto || k.ChoiceIndex(choice) >= 0 {
		return nil
	}
	return BadInput(k.Name, "there is no %q: %s", choice, nearest.Hint(choice, k.ChoiceNames()))
}
