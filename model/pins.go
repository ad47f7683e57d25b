package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rhoscope/model/figure"
)

// MaxPins is how many scenarios can be pinned beside the one on show.
const MaxPins = figure.Ghosts

// Pins are the pinned scenarios, the oldest first and the unused places last. As an array they
// keep a State a plain value.
type Pins [MaxPins]Labelled

// Labelled is a scenario with the name that the user gave it, if any.
type Labelled struct {
	Scenario Scenario
	Label    string
}

// Count is the number of places in use.
func (pins Pins) Count() (count int) {
	for count < MaxPins && pins[count].Scenario.lab != nil {
		count++
	}
	return count
}

// Without returns the pins but one.
func (pins Pins) Without(index int) Pins {
	_ = slices.Delete(pins[:], index, index+1) // in place, in this copy
	return pins
}

func (pins Pins) changed(change func(Scenario) Scenario) Pins {
	for i := range pins.Count() {
		pins[i].Scenario = change(pins[i].Scenario)
	}
	return pins
}

// TogglePin pins the scenario, or removes the pin that holds it.
func (st State) TogglePin() (State, error) {
	count := st.Pins.Count()
	at := slices.IndexFunc(st.Pins[:count], func(pin Labelled) bool { return pin.Scenario.In(st.Lab()).Equal(st.Scenario) })
	switch {
	case at >= 0:
		st.Pins = st.Pins.Without(at)
	case count == MaxPins:
		return st, BadInput("", "%d scenarios are pinned, which is the most: P removes the last", MaxPins)
	default:
		st.Pins[count].Scenario = st.Scenario
	}
	return st, nil
}

// Pin is a pinned scenario as the lab on show sees it, with the name that figures give it.
type Pin struct {
	Labelled
	Name    string
	Problem Problem
}

// Pinned is the pins that mean something in the lab on show, or nil. Each has a name of its own:
// its label, or else what sets it apart.
func (st State) Pinned() (pins []Pin) {
	for _, pin := range st.Pins[:st.Pins.Count()] {
		pin.Scenario = pin.Scenario.In(st.Lab())
		if problem, err := pin.Scenario.Pose(); err == nil {
			pins = append(pins, Pin{Labelled: pin, Problem: problem})
		}
	}
	var taken []string
	for i, pin := range pins {
		name := cmp.Or(pin.Label, pin.Scenario.nameBeside(st.Scenario, pins), "pinned")
		if slices.Contains(taken, name) {
			name = fmt.Sprintf("%s (%d)", name, i+1)
		}
		pins[i].Name, taken = name, append(taken, name)
	}
	return pins
}

// nameBeside names s, which is own or one of its pins, by the knobs in which they are not all alike. Where
// those are several, a pin has only its differences from own. Knobs that follow from others count if no other does.
func (s Scenario) nameBeside(own Scenario, pins []Pin) string {
	all, marksDiffer := []Scenario{own}, false
	for _, pin := range pins {
		if pin.Scenario.lab != nil && (pin.Label == "" || s == own) {
			all, marksDiffer = append(all, pin.Scenario), marksDiffer || len(own.MarksTo(pin.Scenario)) > 0
		}
	}
	apart := slices.DeleteFunc(s.Visible(), func(k *Knob) bool {
		return k.Kind == File && s.Text(k.Name) == "" || !slices.ContainsFunc(all, func(other Scenario) bool { return s.exactly(k) != other.exactly(k) })
	})
	prefer := func(dropped func(*Knob) bool) {
		if kept := slices.DeleteFunc(slices.Clone(apart), dropped); len(kept) > 0 {
			apart = kept
		}
	}
	prefer(func(k *Knob) bool { _, derived := s.Derived(k.Name); return derived })
	prefer(func(k *Knob) bool { return s.exactly(k) == own.exactly(k) })
	var parts []string
	for _, k := range apart {
		shown := s.Shown(k.Name)
		if slices.ContainsFunc(all, func(other Scenario) bool { return other.Shown(k.Name) == shown && other.exactly(k) != s.exactly(k) }) {
			shown = s.exactly(k)
		}
		parts = append(parts, k.Naming(shown))
	}
	if marksDiffer {
		parts = append(parts, s.describeMarks(s.lab.Default())...)
	}
	return strings.Join(parts, ", ")
}

// exactly is Shown with all the digits of a number, and the folders of a file.
func (s Scenario) exactly(k *Knob) string {
	if k.Numeric() {
		return figure.Digits(s.Number(k.Name), 12)
	}
	return Printable(s.Text(k.Name))
}

var surnames = strings.NewReplacer("nesterov", "Nesterov", "kleinman", "Kleinman")

// Naming is what a legend calls the curve on which the knob has a value. Methods and files speak for themselves.
func (k *Knob) Naming(shown string) string {
	switch {
	case k.Kind == File:
		return shown
	case k.Name == "method" || k.Name == "algorithm":
		return surnames.Replace(shown)
	case k.Numeric() && shown != k.Unset && shown != figure.Missing:
		return k.Label() + " = " + shown
	}
	return k.Label() + " " + shown
}

// Caption says how the pin differs from a scenario, in the knobs that follow from others too.
func (pin Pin) Caption(own Scenario) string {
	var parts []string
	for _, k := range pin.Scenario.Visible() {
		if pin.Scenario.Shown(k.Name) != own.Shown(k.Name) {
			parts = append(parts, pin.Scenario.Describe(k))
		}
	}
	differences := strings.Join(append(parts, pin.Scenario.describeMarks(own)...), ", ")
	return strings.TrimSuffix(cmp.Or(pin.Label, "pinned")+": "+differences, ": ")
}
