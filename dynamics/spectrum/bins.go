package spectrum

import (
	"context"
	"math"
	"slices"
	"sort"
)

// Edges cuts [m, L] into bins ≥ 1 equal parts, on a logarithmic scale or a linear one.
func (s Spectrum) Edges(bins int, logarithmic bool) []float64 {
	edges := make([]float64, bins+1)
	for i := range bins {
		share := float64(i) / float64(bins)
		edges[i] = s.m + share*(s.l-s.m)
		if logarithmic {
			edges[i] = s.m * math.Pow(s.kappa, share)
		}
	}
	edges[bins] = s.l
	return edges
}

// Histogram sums f, a smooth term as in SumSmooth, over the levels in each bin between ascending
// edges. A bin holds its lower edge, and the first and last also hold whatever lies beyond them.
// Counts is the f that counts eigenvalues.
func (s Spectrum) Histogram(ctx context.Context, edges []float64, f func([]Level) float64) ([]float64, error) {
	if s.Estimated() {
		s.list = s.list.doubts.smooth
		s.levels = len(s.list.values) - s.first
	}
	cuts := slices.Concat([]float64{math.Inf(-1)}, edges[1:len(edges)-1], []float64{math.Inf(1)})
	bin := func(level Level) int {
		return sort.Search(len(cuts)-2, func(i int) bool { return level.Lambda < cuts[i+1] })
	}
	return s.quadrature(bin).reduce(ctx, len(edges)-1, func(levels []Level, sums []float64) {
		for len(levels) > 0 {
			i, run := bin(levels[0]), 1
			for run < len(levels) && cuts[i] <= levels[run].Lambda && levels[run].Lambda < cuts[i+1] {
				run++
			}
			sums[i] += f(levels[:run])
			levels = levels[run:]
		}
	})
}

// Counts is the number of eigenvalues that levels stand for.
func Counts(levels []Level) (count float64) {
	for _, level := range levels {
		count += level.Count
	}
	return count
}

// summaryOctaves is how far W/V is resolved on either side of 1, in powers of two.
const summaryOctaves = 56

// ratioBin is the bin of a ratio W/V, when there are 2^detail each time that it doubles.
func ratioBin(ratio float64, detail int) int {
	const mantissaBits, least = 52, 1.0 / (1 << summaryOctaves)
	key := func(ratio float64) int { return int(math.Float64bits(ratio) >> (mantissaBits - detail)) }
	return min(max(key(math.Abs(ratio))-key(least), 0), ratioBins(detail)-1)
}

func ratioBins(detail int) int { return 2*summaryOctaves<<detail + 1 }

// Summary stands for the spectrum with few levels, in ascending order, each at the mean of the
// eigenvalues that it counts. Bins narrow towards both ends, where noise changes fastest: there are
// 2^detail of them each time W/V doubles, and m and L stay as they are. With detail 0 there are
// some dozens of levels and a sum of noise may be off by a tenth; each further step of
// detail doubles the levels and quarters that error.
func (s Spectrum) Summary(ctx context.Context, detail int) ([]Level, error) {
	bin := func(level Level) int { return ratioBin(level.W/level.V, detail) }
	sums, err := s.quadrature(bin).reduce(ctx, 3*ratioBins(detail), func(levels []Level, sums []float64) {
		for _, level := range levels {
			at := sums[3*bin(level):][:3]
			at[0] += level.Count
			at[1] += level.Count * level.V
			at[2] += level.Count * level.W
		}
	})
	var summary []Level
	for at := range slices.Chunk(sums, 3) {
		if at[0] > 0 {
			v, w := at[1]/at[0], at[2]/at[0]
			if s.shape != listed { // a rule's weights add up to a whole number, but for rounding
				at[0] = math.Round(at[0])
			}
			summary = append(summary, Level{v*s.m + w*s.l, v, w, at[0]})
		}
	}
	return summary, err
}
