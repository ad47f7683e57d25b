package model

// Handle is how a lab's code reaches one of its knobs. Handles are constants, so that a knob's
// declaration can refer to others and to itself; their type says what the knob holds.
type Handle interface{ Name() string }

// NumberKnob is the Handle of a Real or an Integer knob.
type NumberKnob string

// ChoiceKnob is the Handle of a Choice knob.
type ChoiceKnob string

// WordKnob is the Handle of a Word knob.
type WordKnob string

// FileKnob is the Handle of a File knob whose files load as D.
type FileKnob[D Data] string

// Name is the knob's name.
func (h NumberKnob) Name() string { return string(h) }

// Declare returns k under the handle's name.
func (h NumberKnob) Declare(k Knob) *Knob { return declare(h, k, k.Kind) }

// In is the value in force, kept inside the knob's Range.
func (h NumberKnob) In(s Scenario) float64 { return s.Number(string(h)) }

// Int is In for an Integer knob.
func (h NumberKnob) Int(s Scenario) int { return int(h.In(s)) }

// Stored returns what the user set the knob to, if anything.
func (h NumberKnob) Stored(s Scenario) (float64, bool) {
	setting, set := s.stored(string(h))
	return setting.Number, set
}

// Range is the stretch of numbers that the knob accepts in this scenario.
func (h NumberKnob) Range(s Scenario) (lo, hi float64) { return s.span(string(h)) }

// Set returns the scenario with this value. It checks nothing.
func (h NumberKnob) Set(s Scenario, value float64) Scenario { return s.With(string(h), Number(value)) }

// Name is the knob's name.
func (h ChoiceKnob) Name() string { return string(h) }

// Declare returns k under the handle's name and kind.
func (h ChoiceKnob) Declare(k Knob) *Knob { return declare(h, k, Choice) }

// In is the choice in force.
func (h ChoiceKnob) In(s Scenario) string { return s.Text(string(h)) }

// Stored returns what the user chose, if anything.
func (h ChoiceKnob) Stored(s Scenario) (string, bool) {
	setting, set := s.stored(string(h))
	return setting.Text, set
}

// Set returns the scenario with this choice. It checks nothing.
func (h ChoiceKnob) Set(s Scenario, choice string) Scenario { return s.With(string(h), Text(choice)) }

// Name is the knob's name.
func (h WordKnob) Name() string { return string(h) }

// Declare returns k under the handle's name and kind.
func (h WordKnob) Declare(k Knob) *Knob { return declare(h, k, Word) }

// In is the text in force.
func (h WordKnob) In(s Scenario) string { return s.Text(string(h)) }

// Name is the knob's name.
func (h FileKnob[D]) Name() string { return string(h) }

// Declare returns k under the handle's name and kind.
func (h FileKnob[D]) Declare(k Knob) *Knob { return declare(h, k, File) }

// In returns what the knob's file held, and false if it names no file.
func (h FileKnob[D]) In(s Scenario) (D, bool) {
	data, given := s.Data(string(h)).(D)
	return data, given
}

// Choice is the knob's built-in choice in force, or "" if it names a file.
func (h FileKnob[D]) Choice(s Scenario) string {
	setting := s.inForce(s.lab.mustKnob(string(h)))
	if setting.Data != nil {
		return ""
	}
	return setting.Text
}

func declare(h Handle, k Knob, kind Kind) *Knob {
	k.Name, k.Kind = h.Name(), kind
	return &k
}

// Sets reports whether the user set any of these knobs.
func (s Scenario) Sets(knobs ...Handle) bool {
	for _, h := range knobs {
		if s.IsSet(h.Name()) {
			return true
		}
	}
	return false
}

// Clear returns the scenario with these knobs at their defaults.
func (s Scenario) Clear(knobs ...Handle) Scenario { return s.without(Names(knobs)...) }

// Names lists the names of knobs.
func Names(knobs []Handle) []string { return names(knobs, Handle.Name) }
