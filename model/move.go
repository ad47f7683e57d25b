package model

import (
	"math"

	"rhoscope/model/figure"
)

// footprint remembers where a nudge came from, so that the opposite nudge returns exactly.
type footprint struct {
	knob     string
	up       bool
	before   Scenario
	previous *footprint
	depth    int
}

const longestTrail = 1000

func (last *footprint) then(knob string, up bool, before Scenario) *footprint {
	if last == nil || last.depth == longestTrail {
		return &footprint{knob: knob, up: up, before: before}
	}
	return &footprint{knob, up, before, last, last.depth + 1}
}

// Nudge moves a knob by some steps, up if positive, stopping at the end of its range. A choice
// wraps around. If it cannot move at all, the error says why.
func (st State) Nudge(name string, steps int) (State, error) {
	k, up := st.Lab().mustKnob(name), steps > 0
	if !k.Numeric() {
		return st.cycle(k.Knob, up)
	}
	var refusal error
	start := st
	for range max(steps, -steps) {
		if last := st.trail; last != nil && last.knob == name && last.up != up {
			st.Scenario, st.trail = last.before, last.previous
			continue
		}
		next, err := st.Scenario.Slide(name, st.Scenario.nudged(k.Knob, up))
		if err == nil && next.Number(name) == st.Scenario.Number(name) {
			err = BadInput("", "%s is at the end of its range", k.Label())
		}
		if err != nil {
			refusal = err
			break
		}
		st.Scenario, st.trail = next, st.trail.then(name, up, st.Scenario)
	}
	if st == start {
		return st, refusal
	}
	trail := st.trail
	st = st.With(st.Scenario)
	st.trail = trail
	return st, nil
}

func (s Scenario) nudged(k *Knob, up bool) float64 {
	value := s.Number(k.Name)
	if math.IsNaN(value) {
		return k.Start
	}
	next := k.Nudge(s, value, up)
	switch {
	case k.Kind != Integer:
		return next
	case up:
		return max(value+1, math.Round(next))
	}
	return min(value-1, math.Round(next))
}

// Slide moves a numeric knob by hand to a value, or as near as its range allows.
func (s Scenario) Slide(name string, value float64) (Scenario, error) {
	if s.lab.mustKnob(name).Kind == Integer {
		value = math.Round(value)
	}
	next := s.byHand(name).With(name, Number(value)).prevailing(name)
	lo, hi := next.span(name)
	return s.orPosed(next.With(name, Number(max(lo, min(value, hi)))), nil)
}

// SliderAxis is the scale of a knob's slider, and false if it has none.
func (s Scenario) SliderAxis(name string) (figure.Axis, bool) {
	k := s.lab.mustKnob(name)
	if k.Slider == nil {
		return figure.Axis{}, false
	}
	axis := k.Slider(s)
	return axis, axis.Min < axis.Max
}

// cycle moves to the next choice that poses a problem.
func (st State) cycle(k *Knob, up bool) (State, error) {
	err := BadInput("", "press enter and type the name of a file for %s", k.Label())
	if k.Kind == Word {
		err = BadInput("", "press enter and type the %s", k.Label())
	}
	at, by := k.ChoiceIndex(st.Scenario.Text(k.Name)), 1
	if !up {
		at, by = max(at, 0), -1
	}
	for range k.Choices {
		at = wrap(at+by, len(k.Choices))
		next := st.Scenario.byHand(k.Name).Clear(k.Clears...).With(k.Name, Text(k.Choices[at].Name))
		next, err = st.Scenario.orPosed(next.prevailing(k.Name), nil)
		if err == nil {
			return st.With(next), nil
		}
	}
	return st, err
}
