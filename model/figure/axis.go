package figure

import "math"

// Axis is one scale of a figure.
type Axis struct {
	Label    string
	Value    string  // the lab's value that it plots, so that a goal for that value can be drawn
	Min, Max float64 // when equal, Figure.Fit chooses round ends that hold the data
	Log      bool
	Whole    bool   // ticks fall on whole numbers
	Ticks    []Tick // in place of round ticks
	Between  bool   // round ticks fill the room between the Ticks of a horizontal axis
}

// Tick is a labelled place on an axis.
type Tick struct {
	At   float64
	Text string
}

// Holds reports whether v has a place on the axis's scale, inside its ends or not.
func (a Axis) Holds(v float64) bool {
	return !math.IsNaN(v) && !math.IsInf(v, 0) && (!a.Log || v > 0)
}

// Share is how far along the axis v lies: 0 at Min, 1 at Max, NaN if it has no place.
func (a Axis) Share(v float64) float64 {
	switch {
	case !a.Holds(v):
		return math.NaN()
	case a.Log:
		return (math.Log(v) - math.Log(a.Min)) / (math.Log(a.Max) - math.Log(a.Min))
	}
	return (v - a.Min) / (a.Max - a.Min)
}

// At is the inverse of Share.
func (a Axis) At(share float64) float64 {
	switch {
	case share == 0:
		return a.Min
	case share == 1:
		return a.Max
	case a.Log:
		return math.Exp(math.Log(a.Min) + share*(math.Log(a.Max)-math.Log(a.Min)))
	}
	return a.Min + share*(a.Max-a.Min)
}

// Samples returns count values, at least two, evenly spread along the axis from end to end.
func (a Axis) Samples(count int) []float64 {
	values := make([]float64, max(count, 2))
	for i := range values {
		values[i] = a.At(float64(i) / float64(len(values)-1))
	}
	return values
}

// Spanning returns the axis with round ends that hold lo and hi. The ends move rarely, so that
// a nudge moves the curve and not the scale.
func (a Axis) Spanning(lo, hi float64) Axis {
	const widest, slack = 1e300, 1e-9
	lo, hi = max(-widest, min(lo, widest)), max(-widest, min(hi, widest))
	switch {
	case a.Log:
		a.Min = math.Pow10(int(math.Floor(math.Log10(max(lo, 1/widest)) + slack)))
		a.Max = max(10*a.Min, math.Pow10(int(math.Ceil(math.Log10(max(hi, 1/widest))-slack))))
	case lo == 0 && hi > 0:
		a.Min, a.Max = 0, RoundUp(hi)
	case hi-lo <= 1e-12*math.Abs(hi)+1/widest:
		half := RoundUp(math.Abs(hi) / 10)
		a.Min, a.Max = lo-half, hi+half
	default:
		step := RoundUp((hi - lo) / 4)
		a.Min, a.Max = step*math.Floor(lo/step+slack), step*math.Ceil(hi/step-slack)
	}
	return a
}

// RoundUp returns the least of 1, 2 and 5 times a power of ten that is at least x, or 1 if x is
// not a positive number.
func RoundUp(x float64) float64 { return roundUp(x, 1, 2, 5) }

// RoundUpClosely is RoundUp with more round numbers, for an axis that must not waste room.
func RoundUpClosely(x float64) float64 { return roundUp(x, 1, 2, 3, 4, 6, 8) }

func roundUp(x float64, factors ...float64) float64 {
	if !(x > 1e-300) || math.IsInf(x, 1) {
		return 1
	}
	exponent := int(math.Floor(math.Log10(x)))
	for _, factor := range factors {
		// Dividing by an exact power of ten gives 5e-6, where multiplying gives 4.9999999999999996e-6.
		if round := factor * math.Pow10(max(exponent, 0)) / math.Pow10(max(-exponent, 0)); x <= round*(1+1e-9) {
			return round
		}
	}
	return math.Pow10(exponent + 1)
}

// Fit gives each axis that has no usable ends round ones that hold the figure's data.
func (f *Figure) Fit() {
	xs, ys := f.Points()
	f.X, f.Y, f.BarScale = f.X.fitted(xs), f.Y.fitted(ys), f.BarScale.fitted([][]float64{f.Lengths()})
}

func (a Axis) usable() bool {
	return a.Holds(a.Min) && a.Holds(a.Max) && a.Max-a.Min > 1e-290+1e-14*math.Abs(a.Min) && max(-a.Min, a.Max) <= 1e305
}

func (a Axis) fitted(data [][]float64) Axis {
	if a.usable() {
		return a
	}
	lo, hi := math.Inf(1), math.Inf(-1)
	for _, values := range data {
		for _, v := range values {
			if a.Holds(v) {
				lo, hi = min(lo, v), max(hi, v)
			}
		}
	}
	if lo > hi {
		lo, hi = 0, 1
		if a.Log {
			lo = 1
		}
	}
	return a.Spanning(lo, hi)
}
