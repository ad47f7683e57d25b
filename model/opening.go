package model

import "slices"

// Opening is a choice that the explorer makes when it opens a lab and nothing has been asked for,
// because the default has little to show. Commands and walkthroughs keep the default.
type Opening struct {
	Knob   ChoiceKnob
	Choice string
}

// Welcome returns the state with its lab's Opening, in the pins too.
func (st State) Welcome() State {
	lab := st.Lab()
	st.Pins = st.Pins.changed(func(pin Scenario) Scenario { return pin.In(lab).openedOn(lab.Opening.Choice).In(pin.lab) })
	return st.With(st.Scenario.openedOn(lab.Opening.Choice))
}

// AsAsked spells out the default of the lab's Opening, so that no later Welcome changes the scenario.
func (s Scenario) AsAsked() Scenario {
	if k := s.lab.Knob(s.lab.Opening.Knob.Name()); k != nil {
		return s.openedOn(k.Default.Text)
	}
	return s
}

// openedOn sets the knob of the lab's Opening, unless the user has set any that belongs to this lab alone.
func (s Scenario) openedOn(choice string) Scenario {
	chosen := func(k *Knob) bool { return k.Meaning == "" && s.IsSet(k.Name) }
	if choice == "" || slices.ContainsFunc(s.lab.Knobs, chosen) {
		return s
	}
	return s.lab.Opening.Knob.Set(s, choice)
}
