package model

import (
	"cmp"
	"maps"
	"math"
	"path/filepath"
	"unique"

	"rhoscope/model/figure"
)

// Scenario is an immutable set of knob values, seen from one lab. It also remembers what was set
// in other labs. Scenarios that are == are the same; Equal compares their settings.
//
// Labs read it through a Handle. Its methods that take a name are for code that goes through a
// lab's list of knobs, and panic on a name that is not there.
type Scenario struct {
	lab      *Lab
	settings *settings
}

type (
	settings map[settingKey]Setting
	// settingKey is shared by the knobs of one name that mean the same in several labs.
	settingKey = unique.Handle[[2]string]
)

// Lab is the lab that the scenario is seen from, or nil for the zero Scenario.
func (s Scenario) Lab() *Lab { return s.lab }

// In returns the scenario as another lab sees it.
func (s Scenario) In(lab *Lab) Scenario { return Scenario{lab, s.settings} }

// Pose checks that the knobs go together and returns the problem that they describe.
func (s Scenario) Pose() (Problem, error) {
	problem, err := s.lab.pose(s)
	if err == nil && s.Estimated() {
		return refining{problem, s}, nil
	}
	return problem, err
}

// Equal reports whether two scenarios set the same knobs of the same lab to the same values.
func (s Scenario) Equal(other Scenario) bool {
	if s.lab == nil || s.lab != other.lab {
		return s.lab == other.lab
	}
	for _, k := range s.lab.Knobs {
		mine, set := s.stored(k.Name)
		if theirs, setToo := other.stored(k.Name); set != setToo || mine != theirs {
			return false
		}
	}
	return true
}

func (s Scenario) key(name string) settingKey { return s.lab.mustKnob(name).key }

// stored returns what the user set the knob to, if anything.
func (s Scenario) stored(name string) (Setting, bool) { return s.storedIn(s.lab.mustKnob(name)) }

func (s Scenario) storedIn(k slot) (Setting, bool) {
	if s.settings == nil {
		return Setting{}, false
	}
	setting, set := (*s.settings)[k.key]
	if set && k.Kind == Choice && k.ChoiceIndex(setting.Text) < 0 { // only another lab offers it
		return Setting{}, false
	}
	if origin := setting.origin; origin != nil {
		setting.origin = nil
		if origin != s.lab {
			setting.Number = max(k.Min, min(setting.Number*(k.Unit(s)/origin.mustKnob(k.Name).Unit(s.In(origin))), k.Max))
		}
	}
	return setting, set
}

// IsSet reports whether the user set the knob.
func (s Scenario) IsSet(name string) bool {
	_, set := s.stored(name)
	return set
}

// Derived returns the value that other knobs give this one, if they do.
func (s Scenario) Derived(name string) (Setting, bool) {
	if k := s.lab.mustKnob(name); k.Derive != nil {
		return k.Derive(s)
	}
	return Setting{}, false
}

func (s Scenario) inForce(k slot) Setting {
	if k.Derive != nil {
		if derived, is := k.Derive(s); is {
			return derived
		}
	}
	if stored, set := s.storedIn(k); set {
		return stored
	}
	return k.Default
}

// Number is the value in force of a numeric knob, kept inside its Range.
func (s Scenario) Number(name string) float64 {
	k := s.lab.mustKnob(name)
	value := s.inForce(k).Number
	if k.Range != nil && s.OverruledBy(name) == "" {
		lo, hi, _ := k.Range(s)
		return max(lo, min(value, hi))
	}
	return value
}

// Text is the choice in force, or the name of the file.
func (s Scenario) Text(name string) string { return s.inForce(s.lab.mustKnob(name)).Text }

// Data is what the knob's file held, or nil.
func (s Scenario) Data(name string) Data { return s.inForce(s.lab.mustKnob(name)).Data }

// span is the stretch of numbers that the knob accepts in this scenario.
func (s Scenario) span(name string) (lo, hi float64) {
	k := s.lab.mustKnob(name)
	if k.Range == nil {
		return k.Min, k.Max
	}
	lo, hi, _ = k.Range(s)
	return max(lo, k.Min), min(hi, k.Max)
}

// OverruledBy names the knob that leaves this one without effect, or returns "".
func (s Scenario) OverruledBy(name string) string {
	if k := s.lab.mustKnob(name); k.OverruledBy != nil {
		if by := k.OverruledBy(s); by != nil {
			return by.Name()
		}
	}
	return ""
}

// Shown is the knob's value as the screen writes it.
func (s Scenario) Shown(name string) string {
	k := s.lab.mustKnob(name)
	if !k.Numeric() {
		if text := s.Text(name); k.Kind == Word {
			return Printable(cmp.Or(text, k.Unset))
		} else if text != "" {
			return Printable(filepath.Base(text)) // a file's folders would crowd out its name
		}
		return "none"
	}
	switch value := s.Number(name); {
	case math.IsNaN(value) && k.Unset != "":
		return k.Unset
	case k.Show != nil:
		return k.Show(value)
	case k.Kind == Integer:
		return figure.Exact(value)
	default:
		return figure.Digits(value, 4)
	}
}

// Visible lists the knobs that have something to show: all but those overruled and without a value.
func (s Scenario) Visible() []*Knob {
	var knobs []*Knob
	for _, k := range s.lab.Knobs {
		if s.OverruledBy(k.Name) != "" {
			if _, derived := s.Derived(k.Name); !derived {
				continue
			}
		}
		if !k.Hidden && (!k.Tucked || s.IsSet(k.Name)) {
			knobs = append(knobs, k)
		}
	}
	return knobs
}

// With returns the scenario with one knob set. It checks nothing: users' input goes through
// Parse or Apply.
func (s Scenario) With(name string, setting Setting) Scenario {
	s = s.copied()
	if s.lab.mustKnob(name).Unit != nil {
		setting.origin = s.lab
	}
	(*s.settings)[s.key(name)] = setting
	return s
}

// without returns the scenario with these knobs at their defaults.
func (s Scenario) without(names ...string) Scenario {
	s = s.copied()
	for _, name := range names {
		delete(*s.settings, s.key(name))
	}
	return s
}

// Reset returns the scenario with all of this lab's knobs at their defaults.
func (s Scenario) Reset() Scenario { return s.without(s.lab.KnobNames()...) }

func (s Scenario) copied() Scenario {
	copied := settings{}
	if s.settings != nil {
		maps.Copy(copied, *s.settings)
	}
	return Scenario{s.lab, &copied}
}
