// Package numtest compares numbers in the tests of the mathematics.
package numtest

import (
	"math"
	"testing"
)

// Near fails the test unless got equals want or is within a relative tolerance of it.
func Near(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if got != want && !(math.Abs(got/want-1) <= tolerance) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// Trials is count, or a sixth of it with -short, which is for the race detector.
func Trials[N int | uint64](count N) N {
	if testing.Short() {
		return (count + 5) / 6
	}
	return count
}

// Long skips the test with -short. Another test must run the same goroutines.
func Long(t testing.TB) {
	if testing.Short() {
		t.Skip("too long for -short")
	}
}
