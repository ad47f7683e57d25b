package model

import (
	"math"

	"rhoscope/model/figure"
	"rhoscope/model/nearest"
	"rhoscope/model/task"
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

// Parse makes the assignments by the command line's rules: a knob that another overrules, or a
// value outside the range that the others leave it, is bad input.
func (s Scenario) Parse(w *task.Work, assignments ...Assignment) (Scenario, error) {
	next, _, err := s.ParseAndPose(w, assignments...)
	return next, err
}

// ParseAndPose is Parse for a caller who wants the problem too.
func (s Scenario) ParseAndPose(w *task.Work, assignments ...Assignment) (Scenario, Problem, error) {
	next, err := s.assign(w, assignments)
	for i := 0; err == nil && i < len(assignments); i++ {
		err = next.checkOverruled(assignments[i].Knob)
	}
	var problem Problem
	if err == nil {
		problem, err = next.poseInRange(assignments)
	}
	if err != nil {
		return s, nil, err
	}
	return next, problem, nil
}

// Apply makes the assignments by the rules of the explorer and the walkthroughs: the later
// setting wins over one that would overrule it, and a value stops at the end of its range.
func (s Scenario) Apply(w *task.Work, assignments ...Assignment) (Scenario, error) {
	return s.apply(w, assignments, nil)
}

// Change is Apply, but refuses a value outside its range.
func (s Scenario) Change(w *task.Work, assignments ...Assignment) (Scenario, error) {
	return s.apply(w, assignments, assignments)
}

func (s Scenario) apply(w *task.Work, assignments, strict []Assignment) (Scenario, error) {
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
func (s Scenario) Enter(w *task.Work, a Assignment) (Scenario, error) {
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
	if _, err := next.poseInRange(strict); err != nil {
		return s, err
	}
	return next, nil
}

func (s Scenario) poseInRange(strict []Assignment) (Problem, error) {
	for _, a := range strict {
		if err := s.checkRange(a.Knob); err != nil {
			return nil, err
		}
	}
	return s.Pose()
}

// assign stores plain values first and then formulas, in order, so that 1/L sees the new L.
func (s Scenario) assign(w *task.Work, assignments []Assignment) (Scenario, error) {
	for _, a := range assignments {
		k := s.lab.Knob(a.Knob)
		if k == nil {
			return s, BadInput("", "the %s lab has no knob %q: %s", s.lab.Name, a.Knob, nearest.Hint(a.Knob, s.lab.KnobNames()))
		}
		if k.Clears != nil {
			s = s.Clear(k.Clears...)
		}
	}
	for _, formulas := range []bool{false, true} {
		for _, a := range assignments {
			k := s.lab.Knob(a.Knob)
			if isFormula(k, a.Text) != formulas {
				continue
			}
			if a.Text == Auto {
				s = s.without(k.Name)
				continue
			}
			if formulas {
				if err := s.prepare(w); err != nil {
					return s, err
				}
			}
			setting, err := s.read(w, k, a)
			if err != nil {
				return s, err
			}
			s = s.With(k.Name, setting)
		}
	}
	return s, s.prepare(w)
}

func (s Scenario) prepare(w *task.Work) error {
	for _, k := range s.lab.Knobs {
		if k.Prepare != nil && s.IsSet(k.Name) {
			if err := k.Prepare(w, s); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s Scenario) checkOverruled(name string) error {
	by := s.OverruledBy(name)
	switch {
	case by == "" || !s.IsSet(name):
		return nil
	case s.lab.mustKnob(by).Kind == File && s.Text(by) == "":
		return BadInput(name, "has no effect without --%s", by)
	case !s.IsSet(by):
		return BadInput(name, "has no effect while %s is %s: choose another --%s", by, s.Shown(by), by)
	}
	return BadInput(name, "has no effect beside --%s %s: leave one of them out", by, s.Shown(by))
}

func (s Scenario) checkRange(name string) error {
	k := s.lab.mustKnob(name)
	stored, set := s.stored(name)
	if !set || k.Range == nil || s.OverruledBy(name) != "" {
		return nil
	}
	// An end of the range is itself a rounded number, so a user's version of it may differ in the last digits.
	const rounding = 1e-14
	lo, hi := s.span(name)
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
		cleared = cleared.without(by)
	}
	return s
}
