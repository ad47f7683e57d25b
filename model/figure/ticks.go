package figure

import (
	"math"
	"strconv"
)

// RoundTicks returns the axis's own ticks if it has any, else about most round ones, ascending.
func (a Axis) RoundTicks(most int) []Tick {
	if a.Ticks != nil {
		return a.Ticks
	}
	most = max(most, 2)
	if a.Log && a.Max >= 9*a.Min {
		return a.logTicks(most)
	}
	step := RoundUp((a.Max - a.Min) / float64(most))
	if a.Whole {
		step = max(step, 1)
	}
	digits := max(4, 2+int(math.Log10(max(math.Abs(a.Min), math.Abs(a.Max))/step)))
	var ticks []Tick
	first := math.Ceil(a.Min/step - 1e-9)
	for i := range most + 2 {
		if at := (first + float64(i)) * step; at <= a.Max+1e-9*step {
			text := Digits(at, digits)
			if size := math.Abs(at); step < 1e-3 && size >= 1e-3 && size < 1e-2 && digits == 4 { // in step with its neighbours
				text = Digits(at*1e3, digits) + "e-3"
			}
			ticks = append(ticks, Tick{at, text})
		}
	}
	return ticks
}

func (a Axis) logTicks(most int) []Tick {
	lo, hi := math.Log10(a.Min), math.Log10(a.Max)
	stride := int(math.Ceil((hi - lo) / float64(most)))
	factors := []float64{1}
	if 2*(hi-lo) <= float64(most) && hi-lo < 3 {
		factors = []float64{1, 3}
	}
	var ticks []Tick
	for power := int(math.Floor(lo)); power <= int(math.Ceil(hi)); power++ {
		for _, factor := range factors {
			at := factor * math.Pow10(power)
			if power%stride == 0 && at >= a.Min*(1-1e-9) && at <= a.Max*(1+1e-9) {
				text := Number(at)
				if power >= 3 && hi > 4.5 || power <= -2 && lo < -3.5 { // in step with its neighbours
					text = Number(factor) + "e" + strconv.Itoa(power)
				}
				ticks = append(ticks, Tick{at, text})
			}
		}
	}
	return ticks
}
