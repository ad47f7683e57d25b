package layout

import (
	"math"

	"rhoscope/model/figure"
)

// Widened stretches an axis about its middle by a factor, unless its ends would overflow.
func Widened(a figure.Axis, factor float64) figure.Axis {
	if lo, hi := a.At((1-factor)/2), a.At((1+factor)/2); a.Holds(lo) && a.Holds(hi-lo) && hi > lo {
		a.Min, a.Max = lo, hi
	}
	return a
}

// Aspect is the height over the width at which a figure's units are as long up as across, and
// whether it asks for that.
func Aspect(f figure.Figure) (aspect float64, square bool) {
	return (f.Y.Max - f.Y.Min) / (f.X.Max - f.X.Min), f.Square && !f.X.Log && !f.Y.Log
}

// Squared widens one axis, so that a unit is as long across as up in a plot of this size.
func Squared(f figure.Figure, width, height float64) (x, y figure.Axis) {
	aspect, _ := Aspect(f)
	return Widened(f.X, max(1, aspect*width/height)), Widened(f.Y, max(1, height/width/aspect))
}

// Rows is a vertical axis laid over rows of text.
type Rows struct {
	Axis  figure.Axis // its ends are at the middles of the first and the last row
	Count int
	Ticks []figure.Tick
}

const (
	lowRows  = 6   // under so many rows, ticks may stand on adjacent ones
	sparse   = 1.1 // the cost of two ticks, which alone do not show that a scale is even
	lostZero = 1   // and of ticks that step over 0
	squashed = 1   // and of leaving more than a quarter of the rows empty
)

// OnRows lays an axis over at most so many rows, so that its ticks fall on the middles of rows and
// the same number of rows apart (3 counts as halfway from 1 to 10).
// Its ends stay inside the first and the last row. Of the round steps, it takes the one that best
// joins a pleasant spacing with few rows left over.
func OnRows(a figure.Axis, most int) Rows {
	if a.Ticks != nil {
		return namedRows(a, most)
	}
	best, least := Rows{a, most, Ticks(a, 1+most/3)}, math.Inf(1)
	if a.Log && !inDecades(a) {
		return best
	}
	lo, hi, value, ticksOf := a.Min, a.Max, func(v float64) float64 { return v }, linearTicks
	if a.Log {
		lo, hi, value, ticksOf = math.Log10(lo), math.Log10(hi), func(v float64) float64 { return math.Pow(10, v) }, logTicks
	}
	for _, s := range spacings(a, lo, hi, most) {
		rowsOver := func(length float64, pitch int) float64 { return math.Floor(length/s.span()*float64(pitch) + 0.51) }
		below, above := 0.0, math.Inf(1)
		pitch := 1 + int(float64(most)*(s.span()/(hi-lo)))
		for pitch > 1 && below+above >= float64(most) {
			pitch--
			below, above = rowsOver(s.first-lo, pitch), rowsOver(hi-s.first, pitch)
		}
		laid, row := a, s.span()/float64(pitch)
		laid.Min, laid.Max = value(s.first-below*row), value(s.first+above*row)
		count := int(below+above) + 1
		cost := s.oddness + 5*float64(most-count)/float64(most+3) + math.Abs(math.Log(float64(pitch)/(2.3+float64(most)/10)))/2
		if 4*count < 3*most {
			cost += squashed
		}
		if lo <= 0 && hi >= 0 && !a.Log && math.Mod(math.Round(s.first/s.step), float64(s.skip)) != 0 {
			cost += lostZero
		}
		if cost < least && (pitch > 1 || most < lowRows) && count <= most && a.Holds(laid.Min) && a.Holds(laid.Max) {
			best, least = Rows{laid, count, every(s.skip, ticksOf(a, s.step))}, cost
		}
	}
	return best
}

func every(nth int, ticks []figure.Tick) (kept []figure.Tick) {
	for i := 0; i < len(ticks); i += nth {
		kept = append(kept, ticks[i])
	}
	return kept
}

// spacing is ticks at some of the multiples of a round step, from first on.
type spacing struct {
	first, step float64
	skip        int     // steps from one tick to the next
	oddness     float64 // how much harder it is to read than steps of 1, 2 or 5
}

func (s spacing) span() float64 { return s.step * float64(s.skip) }

// spacings lists the ways to put two to most ticks from lo to hi, which are exponents on a log axis.
func spacings(a figure.Axis, lo, hi float64, most int) (all []spacing) {
	for power := math.Pow10(int(math.Floor(math.Log10((hi - lo) / float64(max(most, 1)))))); power > 0 && power <= hi-lo; power *= 10 {
		for _, round := range [...]struct{ factor, oddness float64 }{{1, 0}, {2, 0}, {5, 0}, {2.5, 0.3}, {3, 0.35}, {4, 0.6}, {6, 0.65}, {1.5, 0.65}, {8, 0.8}} {
			step := round.factor * power
			first, count := multiples(lo, hi, step)
			half := a.Log && step == halfDecade
			if count < 2 || count > most || (a.Log || a.Whole) && step != math.Round(step) && !half {
				continue
			}
			if a.Log { // any whole number of decades reads well
				round.oddness /= 4
			}
			if count > 2 {
				all = append(all, spacing{first * step, step, 1, round.oddness})
			}
			if !half && count > 3 && count%2 == 1 {
				all = append(all, spacing{first * step, step, count / 2, round.oddness + 0.15})
			}
			if !half {
				all = append(all, spacing{first * step, step, count - 1, round.oddness + sparse})
			}
		}
	}
	return all
}
