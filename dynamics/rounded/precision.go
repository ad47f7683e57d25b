// Package rounded tells what a symmetric matrix determines when its entries were rounded: whether it is
// symmetric, whether it is semidefinite, and which of its eigenvalues are zero.
//
// The digits are read from the values, so it makes no difference how a matrix was stored after rounding.
// An n×n matrix is a slice with one row after another.
package rounded

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
)

const (
	typedDigits = 3       // entries with no more than these are never taken as rounded without asking
	fullDigits  = 15      // entries with these were never rounded
	singleError = 0x1p-21 // a few roundings in single precision
	doubleError = 1e-12   // a long computation in double precision
	roundOff    = 3e-14   // of the largest eigenvalue: what computing the eigenvalues may add
)

// precision bounds how far rounding may have moved each entry.
type precision struct {
	digits    int     // significant digits kept, or 0 for all
	coarsest  float64 // the error of the largest long entry: a short one above it, such as 1, has no more
	absolute  float64 // from a fixed number of decimals
	relative  float64 // from the arithmetic
	computed  bool    // so many entries are long that nobody typed them
	varied    bool    // so many entries differ that they may have been computed, short as they are
	fractions bool    // the long ones are such as 1/3, so that errors repeat and add up
}

// of bounds the error of an entry, were it rounded. Zeros are the structure of a matrix: see entry.
func (p precision) of(x float64) float64 {
	bound := max(p.absolute, p.relative*math.Abs(x))
	if x != 0 && p.digits > 0 {
		return max(bound, min(p.coarsest, p.halfDigit(x)))
	}
	return bound
}

func (p precision) halfDigit(x float64) float64 {
	return math.Pow10(int(math.Floor(math.Log10(math.Abs(x))))-p.digits+1) / 2
}

// entry bounds the error at (i, j). A zero is exact, unless it is on the diagonal.
func (p precision) entry(n int, a []float64, i, j int) float64 {
	if a[i*n+j] == 0 && i != j {
		return 0
	}
	return p.of(a[i*n+j])
}

// scales is the diagonal of the S that gives each diagonal entry of SAS the error 1. It is a multiple of
// the identity for a fixed number of decimals, and undoes the units for a fixed number of digits.
func (p precision) scales(n int, a []float64) []float64 {
	scales := make([]float64, n)
	for i := range scales {
		scales[i] = 1 / math.Sqrt(p.entry(n, a, i, i))
	}
	return scales
}

func (p precision) String() string {
	switch {
	case p.digits > 0:
		return fmt.Sprintf("%d digits", p.digits)
	case p.relative == singleError:
		return "single precision"
	}
	return "double precision"
}

// precisionOf takes numbers as exact if they are whole, or if none has more than exactDigits.
func precisionOf(values []float64, exactDigits int) precision {
	var (
		digits, finest, finestOfLong = 0, math.MaxInt, math.MaxInt // the last two are powers of ten
		whole, single, abridged      = true, true, false
		fullSingles                  = 0 // those that use the last bits of a float32
		laterDigits                  = 0 // of all entries, after the first of each
	)
	sizes := sample(values)
	for _, x := range sizes {
		count, place := shortest(x)
		if count > digits {
			digits, abridged = count, false
		}
		abridged = abridged || count == digits && place > 0 // as 1.23457e+08 is
		finest, laterDigits = min(finest, place), laterDigits+count-1
		if count > 2 {
			finestOfLong = min(finestOfLong, place)
		}
		whole, single = whole && place >= 0, single && x == float64(float32(x))
		if math.Float32bits(float32(x))&0xf != 0 {
			fullSingles++
		}
	}
	switch {
	case single && fullSingles > 0 && (!whole || sizes[len(sizes)-1] > 1<<24):
		return precision{relative: singleError, computed: fullSingles >= 3}
	case digits <= exactDigits || digits >= fullDigits || whole && !abridged:
		return precision{relative: doubleError, computed: digits >= fullDigits}
	}
	p := precision{digits: digits, relative: doubleError, varied: laterDigits >= 12}
	p.coarsest = p.halfDigit(slices.Max(withDigits(sizes, digits-2)))
	if finest == finestOfLong || digits <= 2 { // a lone 1e-9 is no sign of nine decimals
		p.absolute = math.Pow10(finest) / 2
	}
	if digits <= 9 && !slices.ContainsFunc(sizes, func(x float64) bool { return !p.mayBeSingle(x) }) {
		p.relative = singleError
	}
	long := withDigits(sizes, typedDigits+1)
	p.fractions = len(long) > 0 && !slices.ContainsFunc(long, func(x float64) bool { return !p.isFraction(x) })
	p.computed = p.fractions || len(long) >= 10 || len(withDigits(long, typedDigits+2)) >= 3
	return p
}

// sample is the different sizes, in ascending order, of some of the values that are not zero: all of
// them if they are few. It holds the diagonal of a square matrix, where the largest and the finest lie.
func sample(values []float64) []float64 {
	const enough = 20_000
	nonzeros, n := 0, int(math.Sqrt(float64(len(values))))
	for _, x := range values {
		if x != 0 {
			nonzeros++
		}
	}
	var sizes []float64
	for k := 0; k < len(values); k += n + 1 {
		if values[k] != 0 {
			sizes = append(sizes, math.Abs(values[k]))
		}
	}
	skipped := 0
	for _, x := range values {
		if x != 0 && skipped == nonzeros/enough {
			sizes, skipped = append(sizes, math.Abs(x)), 0
		} else if x != 0 {
			skipped++
		}
	}
	slices.Sort(sizes)
	return slices.Compact(sizes)
}

// shortest describes the shortest decimal for x > 0: its digits, and the power of ten of the last one.
func shortest(x float64) (digits, place int) {
	mantissa, exponent, _ := bytes.Cut(strconv.AppendFloat(make([]byte, 0, 32), x, 'e', -1, 64), []byte("e"))
	first, _ := strconv.Atoi(string(exponent))
	digits = max(1, len(mantissa)-1)
	return digits, first - digits + 1
}

// withDigits returns the sizes that need at least so many digits.
func withDigits(sizes []float64, digits int) []float64 {
	return slices.DeleteFunc(slices.Clone(sizes), func(x float64) bool {
		count, _ := shortest(x)
		return count < digits
	})
}

// mayBeSingle reports whether x is a float32, written with these digits or with the fewest that identify it.
func (p precision) mayBeSingle(x float64) bool {
	single := float64(float32(x))
	return math.Abs(x-single) <= 1.001*p.of(x) || strconv.FormatFloat(single, 'e', -1, 32) == strconv.FormatFloat(x, 'e', -1, 64)
}

// isFraction reports whether x is a rounded fraction, with a denominator that chance would rarely fit.
func (p precision) isFraction(x float64) bool {
	for q := 3.0; q <= 1000 && q*q < math.Pow10(p.digits-1); q++ {
		if miss := math.Abs(x - math.Round(x*q)/q); miss > 0 && miss < p.of(x) && math.Abs(x-math.Round(x)) > 0.5/q {
			return true
		}
	}
	return false
}
