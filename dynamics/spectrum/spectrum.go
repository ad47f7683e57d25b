// Package spectrum describes the non-zero eigenvalues of a Hessian or a graph Laplacian without
// storing them, and sums functions over them.
package spectrum

import (
	"math"
	"sort"
)

// Limits on the size of a spectrum. The constructors do not enforce them.
const (
	MaxDistinct = 10_000_000    // dimension, when every eigenvalue is different
	MaxRepeated = 1_000_000_000 // dimension of Low and High
	MaxNodes    = 200_000_000   // nodes of a named graph
)

type shape uint8

const (
	ends shape = iota // every eigenvalue is m or L
	geometric
	uniform
	sines // 4 sin²(πi/(2·period)) for i = 1…levels
	torus
	listed
)

// Spectrum is a multiset of positive eigenvalues, from m to L. It is a small value that takes
// constant time to build, and equal arguments give values that are equal under ==.
type Spectrum struct {
	shape           shape
	m, l, kappa     float64
	n, flat, levels int

	atM       int     // ends: the multiplicity of m
	period    float64 // sines
	paired    bool    // sines: eigenvalues other than 4 come twice
	dim, side int     // torus
	list      *List   // listed
	first     int     // listed: the level of m
	ridge     float64 // listed
}

// Level is an eigenvalue with its multiplicity and its place between the ends of the spectrum:
// Lambda = V·m + W·L. Each weight has full relative accuracy, so a quantity that is affine in λ
// keeps its digits when interpolated with them. When m = L, V is 1 and W is 0.
type Level struct {
	Lambda float64
	V, W   float64
	Count  float64
}

// Geometric has n ≥ 2 eigenvalues from L/κ to L, evenly spaced on a logarithmic scale.
func Geometric(kappa, l float64, n int) Spectrum { return spaced(geometric, kappa, l, n) }

// Uniform has n ≥ 2 evenly spaced eigenvalues from L/κ to L.
func Uniform(kappa, l float64, n int) Spectrum { return spaced(uniform, kappa, l, n) }

// Low has n−1 eigenvalues at L/κ and one at L.
func Low(kappa, l float64, n int) Spectrum { return twoLevels(kappa, l, n, n-1) }

// High has one eigenvalue at L/κ and n−1 at L.
func High(kappa, l float64, n int) Spectrum { return twoLevels(kappa, l, n, 1) }

func spaced(shape shape, kappa, l float64, n int) Spectrum {
	if kappa == 1 {
		return twoLevels(1, l, n, n)
	}
	return Spectrum{shape: shape, m: l / kappa, l: l, kappa: kappa, n: n, levels: n}
}

func twoLevels(kappa, l float64, n, atM int) Spectrum {
	if kappa == 1 {
		return Spectrum{m: l, l: l, kappa: 1, n: n, levels: 1, atM: n}
	}
	return Spectrum{m: l / kappa, l: l, kappa: kappa, n: n, levels: 2, atM: atM}
}

// M is the smallest eigenvalue.
func (s Spectrum) M() float64 { return s.m }

// L is the largest eigenvalue.
func (s Spectrum) L() float64 { return s.l }

// Kappa is the condition number L/m.
func (s Spectrum) Kappa() float64 { return s.kappa }

// N is the number of non-zero eigenvalues, repeats included.
func (s Spectrum) N() int { return s.n }

// Flat is the number of zero eigenvalues that were left out: for a graph, its components.
func (s Spectrum) Flat() int { return s.flat }

// Len is the number of levels that At offers. It is 0 for a torus of two or more dimensions,
// whose eigenvalues come in no order: use All, Summary or Histogram there.
func (s Spectrum) Len() int { return s.levels }

// At is the i-th level in ascending order, 0 ≤ i < Len. Equal values of a List are separate levels.
func (s Spectrum) At(i int) Level {
	var level Level
	switch {
	case s.shape == listed && s.list.weights == nil:
		return s.Place(s.list.values[s.first+i] + s.ridge)
	case s.shape == listed:
		level = s.Place(s.list.values[s.first+i] + s.ridge)
	case i == 0:
		level = Level{Lambda: s.m, V: 1}
	case i == s.levels-1:
		level = Level{Lambda: s.l, W: 1}
	default:
		level = s.between(float64(i), float64(s.levels-1-i))
	}
	level.Count = s.multiplicity(i)
	return level
}

func (s *Spectrum) multiplicity(i int) float64 {
	switch {
	case s.shape == listed && s.list.weights != nil:
		return s.list.weights[s.first+i]
	case s.shape == ends && i == 0:
		return float64(s.atM)
	case s.shape == ends:
		return float64(s.n - s.atM)
	case s.paired && float64(i+1) != s.period:
		return 2
	}
	return 1
}

// between evaluates a spectrum's formula at a place, not always whole, that is up levels above m
// and down levels below L.
func (s *Spectrum) between(up, down float64) Level {
	var v, w float64
	switch last := float64(s.levels - 1); s.shape {
	case geometric:
		step := math.Log(s.kappa) / last
		w = math.Expm1(up*step) / (s.kappa - 1)
		v = -math.Expm1(-down*step) * s.kappa / (s.kappa - 1)
	case sines:
		span := sineRise(s.period, 1, last, s.period-last-1)
		w = sineRise(s.period, 1, up, s.period-last-1+down) / span
		v = sineRise(s.period, 1+up, down, s.period-last-1) / span
	default:
		v, w = down/last, up/last
	}
	return Level{Lambda: v*s.m + w*s.l, V: v, W: w}
}

// Place is the level of one eigenvalue λ, which need not belong to the spectrum.
func (s Spectrum) Place(lambda float64) Level { return Place(s.m, s.l, lambda) }

// Place is the level of one eigenvalue λ between the ends m and L.
func Place(m, l, lambda float64) Level {
	if m == l {
		return Level{Lambda: lambda, V: 1, Count: 1}
	}
	return Level{Lambda: lambda, V: (l - lambda) / (l - m), W: (lambda - m) / (l - m), Count: 1}
}

// Search is the index of the first level at or above λ, or Len if there is none.
func (s Spectrum) Search(lambda float64) int {
	return sort.Search(s.levels, func(i int) bool { return s.At(i).Lambda >= lambda })
}

// Sample is every level if there are at most k ≥ 2, and otherwise k of them, evenly spread by
// index with both ends included. Each keeps its own multiplicity.
func (s Spectrum) Sample(k int) []Level {
	levels := make([]Level, min(k, s.levels))
	stride := float64(s.levels-1) / float64(max(len(levels)-1, 1))
	for j := range levels {
		levels[j] = s.At(int(math.Round(float64(j) * stride)))
	}
	return levels
}
