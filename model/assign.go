package model

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"slices"
	"strconv"
	"strings"

	"rhoscope/model/figure"
	"rhoscope/model/formula"
	"rhoscope/model/nearest"
)

// Assignment is a knob and the text that a user gave it: a number, a formula, a choice, the
// name of a file, or Auto.
type Assignment struct {
	Knob, Text string
	Data       Data // the file's content, which Lab.Load fills in
}

// Assign is the Assignment of a number.
func Assign(knob string, value float64) Assignment {
	return Assignment{Knob: knob, Text: figure.Exact(value)}
}

// Load returns the assignments with their files read through host.
func (lab *Lab) Load(w *Work, host Host, assignments []Assignment) ([]Assignment, error) {
	loaded := slices.Clone(assignments)
	for i, a := range loaded {
		k := lab.Knob(a.Knob)
		if k == nil || k.Kind != File || a.Data != nil || a.Text == Auto || k.ChoiceIndex(a.Text) >= 0 {
			continue
		}
		file, err := host.Open(a.Text)
		if len(k.Choices) > 0 && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrNoFiles)) {
			return nil, BadInput(k.Name, "%q is not built in (%s), and %w", a.Text, nearest.Hint(a.Text, k.ChoiceNames()), err)
		} else if err != nil {
			return nil, BadInput(k.Name, "%w", err)
		}
		waiting := context.AfterFunc(w.ctx, func() { _ = file.Close() }) // ends a read that waits for input
		if fixed, is := host.(FixedHost); is {
			loaded[i].Data, _ = readFixed.Get(w, fixedFile{fixed, k, fixed.Fixed(a.Text)})
			err = w.Err()
		} else {
			loaded[i].Data, err = k.Load(w.ctx, a.Text, file, func(done float64) {
				w.report(Progress{"reading " + Printable(a.Text), done})
			})
		}
		waiting()
		_ = file.Close() // it was only read
		if w.ctx.Err() != nil {
			return nil, w.ctx.Err()
		} else if err != nil {
			return nil, BadInput("", "%w", err)
		}
	}
	return loaded, nil
}

// Parse makes the assignments by the command line's rules: a knob that another overrules, or a
// value outside the range that the others leave it, is bad input.
func (s Scenario) Parse(w *Work, assignments ...Assignment) (Scenario, error) {
	next, err := s.assign(w, assignments)
	if err != nil {
		return s, err
	}
	for _, a := range assignments {
		if err := next.checkOverruled(a.Knob); err != nil {
			return s, err
		}
	}
	return s.orPosed(next, assignments)
}

// Apply makes the assignments by the rules of the explorer and the walkthroughs: the later
// setting wins over one that would overrule it, and a value stops at the end of its range.
func (s Scenario) Apply(w *Work, assignments ...Assignment) (Scenario, error) {
	return s.apply(w, assignments, nil)
}

// Change is Apply, but refuses a value outside its range.
func (s Scenario) Change(w *Work, assignments ...Assignment) (Scenario, error) {
	return s.apply(w, assignments, assignments)
}

func (s Scenario) apply(w *Work, assignments, strict []Assignment) (Scenario, error) {
	next, err := s.assign(w, assignments)
	if err != nil {
		return s, err
	}
	for _, a := range assignments {
		next = next.prevailing(a.Knob)
	}
	return s.orPosed(next, strict)
}

// Enter is Change for what a user types in the explorer, with the knob's ByHand first.
func (s Scenario) Enter(w *Work, a Assignment) (Scenario, error) {
	if a.Text != Auto {
		s = s.byHand(a.Knob)
	}
	return s.Change(w, a)
}

func (s Scenario) byHand(name string) Scenario {
	if k := s.lab.Knob(name); k != nil && k.ByHand != nil {
		return k.ByHand(s)
	}
	return s
}

// orPosed returns next if it poses a problem and the strict knobs are in range, else s and why not.
func (s Scenario) orPosed(next Scenario, strict []Assignment) (Scenario, error) {
	for _, a := range strict {
		if err := next.checkRange(a.Knob); err != nil {
			return s, err
		}
	}
	if _, err := next.Pose(); err != nil {
		return s, err
	}
	return next, nil
}

// assign stores plain values first and then formulas, in order, so that 1/L sees the new L.
func (s Scenario) assign(w *Work, assignments []Assignment) (Scenario, error) {
	for _, a := range assignments {
		k := s.lab.Knob(a.Knob)
		if k == nil {
			return s, BadInput("", "the %s lab has no knob %q: %s", s.lab.Name, a.Knob, nearest.Hint(a.Knob, s.lab.KnobNames()))
		}
		if k.Clears != nil {
			s = s.Without(k.Clears...)
		}
	}
	for _, formulas := range []bool{false, true} {
		for _, a := range assignments {
			k := s.lab.Knob(a.Knob)
			if isFormula(k, a.Text) != formulas {
				continue
			}
			if a.Text == Auto {
				s = s.Without(k.Name)
				continue
			}
			setting, err := s.read(w, k, a)
			if err != nil {
				return s, err
			}
			s = s.With(k.Name, setting)
		}
	}
	return s, nil
}

func isFormula(k *Knob, text string) bool {
	_, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return k.Numeric() && text != Auto && errors.Is(err, strconv.ErrSyntax)
}

func (s Scenario) read(w *Work, k *Knob, a Assignment) (Setting, error) {
	switch {
	case k.Numeric():
		return s.readNumber(w, k, a.Text)
	case a.Data != nil || k.ChoiceIndex(a.Text) >= 0:
		return Setting{Text: a.Text, Data: a.Data}, nil
	case len(k.Choices) == 0:
		return Setting{}, BadInput(k.Name, "%w", ErrNoFiles)
	}
	return Setting{}, BadInput(k.Name, "there is no %q: %s", a.Text, nearest.Hint(a.Text, k.ChoiceNames()))
}

func (s Scenario) readNumber(w *Work, k *Knob, text string) (Setting, error) {
	value, _ := strconv.ParseFloat(strings.TrimSpace(text), 64)
	got := Printable(text)
	if isFormula(k, text) {
		var err error
		if value, err = formula.Evaluate(text, s.Scope(w)); err != nil {
			return Setting{}, BadInput(k.Name, "%w", err)
		}
		if whole := math.Round(value); k.Kind == Integer && math.Abs(value-whole) < 1e-9 {
			value = whole
		}
		got += ", which is " + figure.Digits(value, 6)
	}
	switch {
	case math.IsNaN(value):
		return Setting{}, BadInput(k.Name, "must be %s; what was given is not a number", k.Accepts())
	case value < k.Min || value > k.Max || k.Kind == Integer && value != math.Trunc(value):
		return Setting{}, BadInput(k.Name, "must be %s, not %s", k.Accepts(), got)
	}
	return Number(value + 0), nil
}

func (s Scenario) checkOverruled(name string) error {
	by := s.OverruledBy(name)
	switch {
	case by == "" || !s.IsSet(name):
		return nil
	case s.lab.mustKnob(by).Kind == File && s.Text(by) == "":
		return BadInput(name, "has no effect without --%s", by)
	}
	return BadInput(name, "has no effect beside --%s %s: leave one of them out", by, s.Shown(by))
}

func (s Scenario) checkRange(name string) error {
	k := s.lab.mustKnob(name)
	stored, set := s.Stored(name)
	if !set || k.Range == nil || s.OverruledBy(name) != "" {
		return nil
	}
	// An end of the range is itself a rounded number, so a user's version of it may differ in the last digits.
	const rounding = 1e-14
	lo, hi := s.Range(name)
	if stored.Number >= lo-rounding*math.Abs(lo) && stored.Number <= hi+rounding*math.Abs(hi) {
		return nil
	}
	_, _, why := k.Range(s)
	return Impossible(name, "must be from %s to %s %s, not %s", figure.Exact(lo), figure.Exact(hi), why, figure.Exact(stored.Number))
}

// prevailing clears the knobs that overrule this one, if that gives it effect.
func (s Scenario) prevailing(name string) Scenario {
	cleared := s
	for s.IsSet(name) {
		by := cleared.OverruledBy(name)
		if by == "" {
			return cleared
		}
		if !cleared.IsSet(by) {
			break
		}
		cleared = cleared.Without(by)
	}
	return s
}
