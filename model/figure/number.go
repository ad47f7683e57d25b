package figure

import (
	"math"
	"strconv"
	"strings"
)

// Missing stands for a number that does not exist, and Waiting for one still being computed.
const (
	Missing = "–"
	Waiting = "…"
)

// Number writes x for reading, to three significant digits: 0.735, 93.4, 1204, 2.5e9.
func Number(x float64) string { return Digits(x, 3) }

// plainDigits is the length up to which a whole number is written in full.
const plainDigits = 5

// Digits writes x to that many significant digits, without trailing zeros.
func Digits(x float64, digits int) string {
	size := math.Abs(x)
	switch {
	case math.IsNaN(x):
		return Missing
	case math.IsInf(x, 1):
		return "∞"
	case math.IsInf(x, -1):
		return "-∞"
	case x == 0:
		return "0"
	}
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', digits-1, 64), "e")
	power, _ := strconv.Atoi(exponent)
	if power < -3 || power >= max(plainDigits, digits) {
		return trimZeros(mantissa) + "e" + strconv.Itoa(power)
	}
	if size < 1 && power == 0 {
		return trimZeros(mantissa)
	}
	return trimZeros(strconv.FormatFloat(x, 'f', max(0, digits-1-power), 64))
}

func trimZeros(text string) string {
	if !strings.Contains(text, ".") {
		return text
	}
	return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
}

// Tried writes a limit so that the number, typed back as it is shown, works. It rounds towards inside, to
// at least so many digits. It returns false if no number that near the limit works.
func Tried(limit, inside float64, digits int, works func(float64) bool) (string, bool) {
	power := 0
	if size := math.Abs(limit); size > 0 && !math.IsInf(size, 0) {
		power = int(math.Floor(math.Log10(size * (1 - 1e-12))))
	}
	for ; digits <= 17; digits++ {
		last := math.Pow10(power + 1 - digits)
		if power < plainDigits {
			last = min(last, 1)
		}
		nearest, _ := strconv.ParseFloat(Digits(limit, digits), 64)
		for _, shift := range []float64{0, math.Copysign(last, inside-limit)} {
			text := Digits(nearest+shift, digits)
			if typed, err := strconv.ParseFloat(text, 64); err == nil && works(typed) {
				return text, true
			}
		}
	}
	return Digits(limit, 17), false
}

// Down writes x to that many digits, rounded down: a limit that must not be passed.
func Down(x float64, digits int) string {
	text, _ := Tried(x, math.Inf(-1), digits, func(typed float64) bool { return typed <= x })
	return text
}

// Up writes x to that many digits, rounded up: a least value, or a proved bound.
func Up(x float64, digits int) string {
	text, _ := Tried(x, math.Inf(1), digits, func(typed float64) bool { return typed >= x })
	return text
}

// Exact writes x with the fewest digits that read back as the same number.
func Exact(x float64) string {
	if x == math.Trunc(x) && math.Abs(x) < 1e15 && math.Mod(x, 1e6) != 0 {
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	text := strconv.FormatFloat(x, 'g', -1, 64)
	return shortExponents.Replace(text)
}

var shortExponents = strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-")

// NearOne writes 1 − gap, and keeps the gap visible when it is tiny: 0.735, 0.9987, 1-2e-6.
func NearOne(gap float64) string { return nearOne(gap, Digits, Digits) }

// NearOneUp is NearOne for a positive gap, rounded up.
func NearOneUp(gap float64) string { return nearOne(gap, Up, Down) }

func nearOne(gap float64, whole, rest func(float64, int) string) string {
	size := math.Abs(gap)
	switch {
	case gap == 0 || size >= 0.01 || math.IsNaN(gap):
		return whole(1-gap, 3+min(1, max(0, int(1-gap))))
	case size >= 0.001:
		return whole(1-gap, 5)
	case gap < 0:
		return "1+" + rest(size, 2)
	}
	return "1-" + rest(size, 2)
}

// Times writes a ratio: 1.7×.
func Times(ratio float64) string {
	if math.Abs(ratio-1) < 0.1 {
		return Digits(ratio, 3) + "×"
	}
	return Digits(Rounded(ratio, 2), 2) + "×"
}

// Rounded is x to that many significant digits.
func Rounded(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
	return rounded
}

// Count writes a number of things: "1 step", "3 steps".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}

// Percent writes a share: 58%.
func Percent(share float64) string { return Digits(100*share, 2) + "%" }

// Shown is the text of the stat's value. A remark has none.
func (s Stat) Shown() string {
	if s.Text != "" || s.Label == "" {
		return s.Text
	}
	return Number(s.Value)
}

// Shown is the text of the bar's value.
func (b Bar) Shown() string {
	if b.Text != "" {
		return b.Text
	}
	return Number(b.Value)
}
