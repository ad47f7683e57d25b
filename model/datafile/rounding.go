package datafile

import (
	"context"
	"fmt"
	"math"
	"slices"

	"rhoscope/dynamics/eigen"
)

// Numbers with fewer than roundedDigits are taken as typed, and so as exact. A matrix is surely rounded
// when enoughLong different entries need longDigits; one with 1 and 0.999999 alone was typed.
const (
	roundedDigits = 4
	longDigits    = 5
	enoughLong    = 3
	singleError   = 0x1p-21 // a few roundings in single precision
)

// rounding bounds how far saving may have moved each entry of a table.
type rounding struct {
	digits   int     // significant digits kept, or 0 for all
	absolute float64 // from a fixed number of decimals
	relative float64 // from single precision
	sure     bool    // the entries were computed and then rounded, not typed
}

func (t *table) rounding() rounding {
	w := t.written
	whole, single, full := true, true, []float64(nil)
	for _, x := range t.entries {
		whole, single = whole && x == math.Trunc(x), single && x == float64(float32(x))
		if !whole && !single {
			break
		}
		if len(full) < enoughLong && math.Float32bits(float32(x))&0xf != 0 && !slices.Contains(full, math.Abs(x)) {
			full = append(full, math.Abs(x))
		}
	}
	switch {
	case single && len(full) > 0 && (w.digits == 0 && !t.integers || w.digits > 9 && !whole):
		return rounding{relative: singleError, sure: len(full) == enoughLong}
	case w.needed < roundedDigits || whole && !w.abridged:
		return rounding{}
	}
	r := rounding{digits: w.digits, absolute: math.Pow10(w.finest) / 2, sure: len(w.long) == enoughLong}
	if w.digits <= 9 { // as many as single precision is written with
		r.relative = singleError
	}
	return r
}

// of bounds the error of an entry.
func (r rounding) of(x float64) float64 {
	bound := max(r.absolute, r.relative*math.Abs(x))
	if x != 0 && r.digits > 0 && r.digits < 8 {
		return max(bound, math.Pow10(int(math.Floor(math.Log10(math.Abs(x))))-r.digits+1)/2)
	}
	if r.digits >= 8 {
		return max(bound, 5*math.Abs(x)*math.Pow10(-r.digits))
	}
	return bound
}

func (r rounding) String() string {
	if r.digits == 0 {
		return "single precision"
	}
	return fmt.Sprintf("%d digits", r.digits)
}

// symmetrise replaces a square table by its symmetric part, if it differs from that only by rounding.
func (t *table) symmetrise(r rounding) error {
	n, a := t.rows, t.entries
	// The arithmetic that made the matrix errs in proportion to its largest entry.
	slack := max(1e-10, 8*r.relative) * max(slices.Max(a), -slices.Min(a))
	for i := range n {
		for j := range i {
			lower, upper := a[i*n+j], a[j*n+i]
			if lower == upper {
				continue
			}
			if math.Abs(lower-upper) > slack+r.of(lower)+r.of(upper) {
				return fault(t.lineOf(i), "the matrix is not symmetric: entry (%d, %d) is %v but (%d, %d) is %v; save the whole of (H + Hᵀ)/2",
					i+1, j+1, lower, j+1, i+1, upper)
			}
			a[i*n+j] = lower/2 + upper/2
			a[j*n+i] = a[i*n+j]
		}
	}
	return nil
}

// shifts estimates how far rounding moves the eigenvalues of SAS, for the diagonal matrix S of scales:
// at worst (the largest row sum of errors), and when the errors are independent.
func (r rounding) shifts(a, scales []float64) (worst, likely float64) {
	n := len(scales)
	for i, s := range scales {
		var sum, largest float64
		for j, x := range a[i*n : (i+1)*n] {
			e := r.of(x) * s * scales[j]
			sum, largest = sum+e, max(largest, e)
		}
		// The row's 2-norm is at most √(sum·largest).
		worst, likely = max(worst, sum), max(likely, min(sum, 2*math.Sqrt(sum)*math.Sqrt(largest)))
	}
	return worst, likely
}

// resolution is the size up to which the ascending eigenvalues of a are only rounding. It overwrites a.
//
// A small eigenvalue of a badly scaled matrix can be well determined, so positive ones are judged on the
// matrix scaled to a unit diagonal, which has as many zeros (Sylvester's law of inertia).
func (r rounding) resolution(ctx context.Context, a, eigenvalues []float64, progress func(float64)) (float64, error) {
	n := len(eigenvalues)
	scales := slices.Repeat([]float64{1}, n)
	worst, likely := r.shifts(a, scales)
	if eigenvalues[0] < -worst {
		return 0, nil // indefinite whatever the rounding
	}
	size := max(0, -eigenvalues[0])
	below := func(values []float64, bound float64) int {
		k, _ := slices.BinarySearch(values, bound)
		return k
	}
	zeros := below(eigenvalues, likely)
	if zeros > 0 && eigenvalues[zeros-1] > size && (r.sure || size > 0) {
		for i := range scales {
			scales[i] = 1 / math.Sqrt(max(math.Abs(a[i*n+i]), r.absolute, 1e-16*eigenvalues[n-1], 1e-300))
		}
		if slices.Max(scales) > 3*slices.Min(scales) {
			_, likely = r.shifts(a, scales)
			for k := range a {
				a[k] *= scales[k/n] * scales[k%n]
			}
			scaled, err := eigen.Symmetric(ctx, n, a, progress)
			if err != nil {
				return 0, err
			}
			zeros = min(zeros, below(scaled, likely))
		}
		if zeros > 0 {
			size = max(size, eigenvalues[zeros-1])
		}
	}
	return size * (1 + 1e-9), nil
}

// listResolution is resolution for ascending eigenvalues that were computed in single precision.
// Only a negative one shows that zeros were scattered, and roughly how far.
func (t *table) listResolution() (float64, rounding) {
	const spread = 100 // of the strays, beside the most negative
	stray, bound := -t.entries[0], singleError*t.entries[len(t.entries)-1]
	if stray <= 0 || stray > bound {
		return 0, rounding{}
	}
	r := t.rounding()
	if r != (rounding{relative: singleError, sure: r.sure}) {
		return 0, r
	}
	zeros, _ := slices.BinarySearch(t.entries, min(bound, spread*stray))
	return max(stray, t.entries[zeros-1]) * (1 + 1e-9), r
}
