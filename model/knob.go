package model

import (
	"context"
	"io"
	"slices"

	"rhoscope/model/figure"
	"rhoscope/model/task"
)

// Kind is the type of a knob or a value.
type Kind uint8

// The kinds. Knobs are Real, Integer, Choice, File or Word; values are Real, Integer, Boolean or Matrix.
const (
	Real Kind = iota
	Integer
	Choice
	File // a file name, or one of the knob's Choices
	Word // any text
	Boolean
	Matrix
)

// Auto is the text that returns any knob to its default.
const Auto = "auto"

// Knob declares one input of a lab.
type Knob struct {
	Name    string // the flag, and the name in formulas and walkthroughs
	Symbol  string // what the screen calls it, if not Name
	Help    string // one line, in lower case and without a full stop
	Kind    Kind
	Example string // a formula that a user might type for it
	Minor   bool   // left out of captions unless it is set
	Hidden  bool   // left out of the knob panel
	Tucked  bool   // left out of the knob panel and of captions until it is set

	// Meaning is shared by knobs that mean the same in several labs. A setting follows the user
	// between knobs of the same Name and Meaning, and stays in its lab when Meaning is empty.
	Meaning string
	// Unit is the scale that a number is measured against, if that differs between labs. A setting
	// follows the user as the same multiple of it.
	Unit func(Scenario) float64

	// Default applies when the knob is not set and Derive gives nothing. A number may be NaN,
	// for a knob that can be left out.
	Default Setting
	// Unset describes a default that is not a fixed value: "the method's", "backtracking".
	Unset string
	// Derive, if it returns true, gives the value in force: a default that depends on other knobs,
	// or what an overruling knob dictates. It reads this knob's own setting with its Handle's Stored.
	Derive func(Scenario) (Setting, bool)

	Min, Max float64 // the accepted range of a number, ends included
	// Range narrows Min and Max according to other knobs, and says why in a few words, such as
	// "for nesterov-family at this κ". Outside it the command line refuses and the explorer stops at the end.
	Range func(Scenario) (lo, hi float64, why string)

	Choices []Option
	// Load reads the file of a File knob. Its errors name the file.
	Load func(ctx context.Context, name string, r io.Reader, progress func(done float64)) (Data, error)
	// Prepare does the slow work that a scenario needs before it can be posed, if this knob is set. What is wrong
	// with the scenario it leaves for posing to report.
	Prepare func(w *task.Work, s Scenario) error
	// Detail adds to the file's summary what the other knobs make of it.
	Detail func(Scenario) string

	// OverruledBy returns the knob that leaves this one without effect, or nil.
	// The command line refuses the pair. The explorer hides this knob, unless Derive gives it a value.
	OverruledBy func(Scenario) Handle
	// Needs, unless it is nil, is what must stand beside the knob's flag on a command line.
	Needs *Needs
	// Clears lists the knobs that return to their defaults when this one is set.
	Clears []Handle
	// ByHand prepares a scenario before the explorer moves this knob, such as by freezing others.
	ByHand func(Scenario) Scenario

	Nudge  Nudge                      // how a key moves a number
	Start  float64                    // where the first nudge puts a number that was left out
	Slider func(Scenario) figure.Axis // the useful stretch of a number, for its slider; see Linear and Log
	Show   func(value float64) string // how the screen writes a number, if not to four digits
}

// Option is one of a knob's choices.
type Option struct{ Name, Help string }

// Setting is the value of a knob.
type Setting struct {
	Number float64
	Text   string // the choice, or the name of the file
	Data   Data   // what the file held

	origin *Lab // where a number with a Unit was set
}

// Data is the content of a file. It is a pointer and never changes, so it can be part of a Task's key.
type Data interface {
	// Summary says in one line what was read, so that a misreading cannot hide.
	Summary() string
}

// Number is the Setting of a numeric knob.
func Number(value float64) Setting { return Setting{Number: value} }

// Text is the Setting of a choice.
func Text(choice string) Setting { return Setting{Text: choice} }

// Linear is a Slider from lo to hi.
func Linear(lo, hi float64) func(Scenario) figure.Axis {
	return func(Scenario) figure.Axis { return figure.Axis{Min: lo, Max: hi} }
}

// Log is a Slider from lo to hi on a log scale.
func Log(lo, hi float64) func(Scenario) figure.Axis {
	return func(Scenario) figure.Axis { return figure.Axis{Min: lo, Max: hi, Log: true} }
}

// Label is what the screen calls the knob.
func (k *Knob) Label() string {
	if k.Symbol != "" {
		return k.Symbol
	}
	return k.Name
}

// Numeric reports whether the knob holds a number.
func (k *Knob) Numeric() bool { return k.Kind == Real || k.Kind == Integer }

// ChoiceNames lists the names of the knob's choices.
func (k *Knob) ChoiceNames() []string {
	names := make([]string, len(k.Choices))
	for i, option := range k.Choices {
		names[i] = option.Name
	}
	return names
}

// ChoiceIndex is the place of a choice among the knob's, or -1.
func (k *Knob) ChoiceIndex(name string) int {
	return slices.IndexFunc(k.Choices, func(option Option) bool { return option.Name == name })
}

// Accepts describes the numbers that the knob takes: "a whole number from 2 to 1e9".
func (k *Knob) Accepts() string {
	noun := "a number"
	if k.Kind == Integer {
		noun = "a whole number"
	} else if k.Min > 0 && k.Min < 1e-6 {
		noun = "a positive number"
	}
	if k.Min < -1e300 && k.Max > 1e300 {
		return "any finite number"
	}
	return noun + " from " + figure.Exact(k.Min) + " to " + figure.Exact(k.Max)
}

// DefaultText describes the knob's default.
func (k *Knob) DefaultText() string {
	switch {
	case k.Unset != "":
		return k.Unset
	case k.Numeric():
		return figure.Exact(k.Default.Number)
	}
	return k.Default.Text
}
