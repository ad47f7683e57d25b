package model

import (
	"math"
	"strconv"
)

// Nudge moves a value one step up or down. The knob's range is applied afterwards.
type Nudge func(s Scenario, value float64, up bool) float64

// Add moves in equal steps.
func Add(step float64) Nudge {
	return func(_ Scenario, value float64, up bool) float64 {
		if !up {
			return Tidy(value-step, step)
		}
		return Tidy(value+step, step)
	}
}

// Ratio multiplies or divides.
func Ratio(factor float64) Nudge {
	return func(_ Scenario, value float64, up bool) float64 {
		if !up {
			return value / factor
		}
		return value * factor
	}
}

// roundNumbers has ten steps to a decade, so that a shifted nudge multiplies by ten.
var roundNumbers = []string{"1", "1.2", "1.5", "2", "2.5", "3", "4", "5", "6", "8"}

// Round moves a positive value to the next round number: 20, 25, 30, 40.
func Round(_ Scenario, value float64, up bool) float64 {
	below := value
	for power := int(math.Floor(math.Log10(value))) - 1; value > 0 && power < 308; power++ {
		for _, digits := range roundNumbers {
			round, _ := strconv.ParseFloat(digits+"e"+strconv.Itoa(power), 64)
			switch {
			case round < value*(1-1e-9):
				below = round
			case !up:
				return below
			case round > value*(1+1e-9):
				return round
			}
		}
	}
	return value
}

// RoundOrZero is Round for a knob that can be zero: below least, the next value down is 0.
func RoundOrZero(least float64) Nudge {
	return func(s Scenario, value float64, up bool) float64 {
		switch {
		case up && value < least:
			return least
		case !up && value <= least:
			return 0
		}
		return Round(s, value, up)
	}
}

// Tidy rounds away the error that adding a step of this size leaves, so that 0.1+0.2 is 0.3.
func Tidy(value, step float64) float64 {
	decimals := max(0, 9-int(math.Floor(math.Log10(step))))
	tidy, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'f', decimals, 64), 64)
	return tidy + 0
}
