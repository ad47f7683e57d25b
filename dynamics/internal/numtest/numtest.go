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
