package datafile

import (
	"math"
	"slices"
)

// sorted puts finite numbers in ascending order, reusing their storage. On a long list a radix sort
// takes a fifth of the time of slices.Sort, which would take as long as reading the list.
func sorted(values []float64) []float64 {
	const bits, mask = 11, 1<<11 - 1
	if len(values) < 1<<12 || slices.IsSorted(values) {
		slices.Sort(values)
		return values
	}
	// The bits of a float order like the number once the sign is flipped, and all else if it was set.
	key := func(x float64) uint64 {
		b := math.Float64bits(x)
		return b ^ (uint64(int64(b)>>63) | 1<<63)
	}
	spare := make([]float64, len(values))
	for shift := 0; shift < 64; shift += bits {
		var starts [mask + 2]int
		for _, x := range values {
			starts[key(x)>>shift&mask+1]++
		}
		for digit := range mask {
			starts[digit+1] += starts[digit]
		}
		for _, x := range values {
			digit := key(x) >> shift & mask
			spare[starts[digit]] = x
			starts[digit]++
		}
		values, spare = spare, values
	}
	return values
}
