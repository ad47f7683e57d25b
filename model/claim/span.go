package claim

import (
	"math"

	"rhoscope/model"
	"rhoscope/model/figure"
	"rhoscope/model/formula"
	"rhoscope/model/tomltree"
)

// span is the range of a knob or a free variable: choices, listed values, or a stretch between two ends.
// A place in it is a number from 0 to 1.
type span struct {
	source     *tomltree.Node
	name       string
	choices    []string
	values     []*formula.Formula
	ends       []*formula.Formula
	log, whole bool
	clears     []string // the knobs that this one resets
}

func pick[T any](items []T, place float64) T {
	return items[min(int(place*float64(len(items))), len(items)-1)]
}

// assignment sets the knob to a place in its range.
func (s span) assignment(e *env, place float64) model.Assignment {
	switch {
	case s.choices != nil:
		return model.Assignment{Knob: s.name, Text: pick(s.choices, place)}
	case s.values != nil:
		return model.Assign(s.name, e.value(pick(s.values, place), s.source))
	}
	return model.Assign(s.name, s.between(e.value(s.ends[0], s.source), e.value(s.ends[1], s.source), place))
}

// at is the number at a place from lo to hi.
func (s span) at(lo, hi, place float64) float64 {
	if s.log {
		return lo * math.Pow(hi/lo, place)
	}
	return lo + place*(hi-lo)
}

// between is the number at a place from lo to hi, rounded so that it reads well on the screen.
func (s span) between(lo, hi, place float64) float64 {
	if s.whole {
		lo, hi = math.Ceil(min(lo, hi)), math.Floor(max(lo, hi))
	}
	x := s.at(lo, hi, place)
	switch {
	case s.whole:
		return math.Round(x)
	case place == 0 || lo == hi:
		return lo
	case place == 1:
		return hi
	}
	const digits = 4 // and more in a range that is narrow beside its numbers
	extra := max(0, min(math.Log10(math.Abs(x/(hi-lo)))+1, 12))
	x = figure.Rounded(x, digits+int(extra))
	return max(min(lo, hi), min(x, max(lo, hi)))
}

// grid lists the values of a free variable: all of them if they are few, else count with both ends.
func (s span) grid(e *env, count int) []float64 {
	var grid []float64
	for _, value := range s.values {
		grid = append(grid, e.value(value, s.source))
	}
	if grid != nil {
		return grid
	}
	lo, hi := e.value(s.ends[0], s.source), e.value(s.ends[1], s.source)
	if wholes := math.Abs(hi-lo) + 1; s.whole && wholes <= float64(2*count) {
		s.log, count = false, max(2, int(math.Ceil(wholes)))
	}
	for i := range count {
		if x := s.between(lo, hi, float64(i)/float64(count-1)); i == 0 || x != grid[len(grid)-1] {
			grid = append(grid, x)
		}
	}
	return grid
}
