package figure

import (
	"math"
	"strconv"
	"strings"
)

// Measured rounds a standard error to one digit, or to two if it starts with 1, and a value to the same place.
// A value whose error is 0 stays as it is, and one whose error is unknown is withheld.
func Measured(value, err float64) (rounded, roundedErr float64) {
	switch {
	case err == 0 || value == 0 || math.IsInf(value, 0):
		return value, err
	case math.IsNaN(value+err) || math.IsInf(err, 0):
		return math.NaN(), math.NaN()
	}
	last := math.Floor(math.Log10(err / 2))
	upTo := func(x float64) float64 { return Rounded(x, max(1, int(math.Floor(math.Log10(math.Abs(x)))-last)+1)) }
	return upTo(value), upTo(err)
}

// Within gives a stat a standard error, as a share of its value, and only the digits that this leaves: "1.573e6 ±0.2%".
func (s Stat) Within(share float64) Stat {
	if value, _ := Measured(s.Value, share*math.Abs(s.Value)); share > 0 && math.Abs(value) > 0 && !math.IsInf(value, 0) {
		s.Text = Bare(Rounded(value, 4)) + " ±" + Digits(Rounded(100*share, 1), 1) + "%"
	}
	return s
}

// Bare writes a rounded number with no zeros that could pass for digits: 2.33e4, not 23300.
func Bare(x float64) string {
	text := strconv.FormatFloat(x, 'f', -1, 64)
	if size := math.Abs(x); size >= 1e6 || size < 1e-3 || size >= 1000 && strings.HasSuffix(text, "0") {
		return shortExponents.Replace(strconv.FormatFloat(x, 'e', -1, 64))
	}
	return text
}
