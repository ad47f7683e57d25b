// Package layout makes the choices that the terminal and the page share: ticks, ranges, legends
// and the places of labels. Each renderer measures in its own units, and only draws the result.
package layout

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"rhoscope/model/figure"
)

// Ticks returns an axis's own ticks if it has any, else about most round ones, ascending.
func Ticks(a figure.Axis, most int) []figure.Tick {
	if a.Ticks != nil {
		return slices.DeleteFunc(slices.Clone(a.Ticks), func(t figure.Tick) bool { return !(math.Abs(a.Share(t.At)-0.5) < 0.5+1e-6) })
	}
	count := float64(max(most, 2))
	if !inDecades(a) {
		step := figure.RoundUp((a.Max - a.Min) / count)
		if a.Whole {
			step = max(step, 1)
		}
		return linearTicks(a, step)
	}
	decades := math.Log10(a.Max) - math.Log10(a.Min)
	if 2*decades <= count && decades < 3 {
		return logTicks(a, halfDecade)
	}
	return logTicks(a, math.Ceil(decades/count))
}

// inDecades reports whether an axis is long enough for ticks at powers of ten.
func inDecades(a figure.Axis) bool { return a.Log && a.Max >= 9*a.Min }

// multiples returns the first whole multiple of a step from lo to hi, in steps, and how many there are.
func multiples(lo, hi, step float64) (first float64, count int) {
	first = math.Ceil(lo/step - 1e-9)
	return first, int(math.Floor(hi/step+1e-9)-first) + 1
}

func linearTicks(a figure.Axis, step float64) (ticks []figure.Tick) {
	digits := max(4, 3+int(math.Log10(max(math.Abs(a.Min), math.Abs(a.Max))/step)))
	first, count := multiples(a.Min, a.Max, step)
	for i := range count {
		at := (first + float64(i)) * step
		text := figure.Digits(at, digits)
		if size := math.Abs(at); step < 1e-3 && size >= 1e-3 && size < 1e-2 && digits == 4 { // in step with its neighbours
			text = figure.Digits(at*1e3, digits) + "e-3"
		}
		ticks = append(ticks, figure.Tick{At: at, Text: text})
	}
	return ticks
}

// halfDecade is the stride of ticks at 1, 3, 10, 30.
const halfDecade = 0.5

func logTicks(a figure.Axis, stride float64) (ticks []figure.Tick) {
	lo, hi := math.Log10(a.Min), math.Log10(a.Max)
	first, count := multiples(lo-stride, hi+stride, stride)
	for i := range count {
		exponent := (first + float64(i)) * stride
		power, factor := int(math.Floor(exponent)), 1.0
		if exponent != float64(power) {
			factor = 3
		}
		if at := factor * math.Pow10(power); at >= a.Min*(1-1e-9) && at <= a.Max*(1+1e-9) {
			text := figure.Number(at)
			if power >= 3 && hi > 4.5 || power <= -2 && lo < -3.5 { // in step with its neighbours
				text = figure.Number(factor) + "e" + strconv.Itoa(power)
			}
			ticks = append(ticks, figure.Tick{At: at, Text: text})
		}
	}
	return ticks
}

// Ruler is the room for the texts of a horizontal axis.
type Ruler struct {
	Length float64 // texts lie between 0 and this
	Gap    float64 // the least between two texts
	At     func(value float64) float64
	Width  func(text string) float64
}

// PlacedTick is a tick on a ruler, with the ends of its text.
type PlacedTick struct {
	Text            string
	At, Left, Right float64
}

// Place returns the ticks whose texts fit, from left to right. If the axis asks for round ticks
// between its own, they keep well clear of those.
func (r Ruler) Place(a figure.Axis, ticks func(figure.Axis) []figure.Tick) (placed []PlacedTick) {
	add := func(all []figure.Tick, gap float64) {
		for _, tick := range all {
			at, width := r.At(tick.At), r.Width(tick.Text)
			left := max(0, min(at-width/2, r.Length-width))
			if !slices.ContainsFunc(placed, func(p PlacedTick) bool { return left < p.Right+gap && p.Left < left+width+gap }) {
				placed = append(placed, PlacedTick{tick.Text, at, left, left + width})
			}
		}
	}
	all := ticks(a)
	add(all, r.Gap)
	skipsOne := func(offered []figure.Tick) bool {
		return len(placed) > 0 && placed[len(placed)-1].Text != offered[len(placed)-1].Text
	}
	for nth := 2; a.Ticks == nil && skipsOne(every(nth-1, all)); nth++ { // round ticks are thinned evenly
		placed = nil
		add(every(nth, all), r.Gap)
	}
	if a.Between {
		a.Ticks = nil
		add(ticks(a), 3*r.Gap)
	}
	slices.SortFunc(placed, func(p, q PlacedTick) int { return cmp.Compare(p.At, q.At) })
	return placed
}
