package normal

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

func draw(seed, stream uint64, count int) []float64 {
	s, xs := New(seed, stream), make([]float64, count)
	s.Fill(xs)
	return xs
}

func TestTheLayersEndAtTheTopOfTheBell(t *testing.T) {
	if top := table().height[layers]; math.Abs(top-1) > 1e-10 {
		t.Errorf("the last layer ends at %v", top)
	}
}

func TestTheGeneratorIsXoshiro(t *testing.T) {
	state, s := Stream{1, 2, 3, 4}, [4]uint64{1, 2, 3, 4}
	for range 100 {
		sum, shifted := s[0]+s[3], s[1]<<17
		want := (sum<<23 | sum>>41) + s[0]
		s[2] ^= s[0]
		s[3] ^= s[1]
		s[1] ^= s[2]
		s[0] ^= s[3]
		s[2] ^= shifted
		s[3] = s[3]<<45 | s[3]>>19
		var got uint64
		state, got = state.next()
		if got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	}
}

func TestTheNumbersAreNormalIntoTheTails(t *testing.T) {
	const count = 4_000_000
	edges := []float64{-4.3, -tailStart, tailStart, 4.3, math.Inf(1)}
	for x := -3.75; x < 3.8; x += 0.125 {
		edges = append(edges, x)
	}
	slices.Sort(edges)
	seen, expected := make([]float64, len(edges)), make([]float64, len(edges))
	for _, x := range draw(1, 0, count) {
		seen[sort.SearchFloat64s(edges, x)]++
	}
	var below float64
	for i, edge := range edges {
		expected[i], below = count*(distuv.UnitNormal.CDF(edge)-below), distuv.UnitNormal.CDF(edge)
	}
	if p := (distuv.ChiSquared{K: float64(len(edges) - 1)}).Survival(stat.ChiSquare(seen, expected)); p < 1e-3 {
		t.Errorf("a histogram this far from normal has probability %g", p)
	}
}

func TestStreamsAndNeighboursAreUncorrelated(t *testing.T) {
	const count = 100_000
	first := draw(1, 0, count+1)
	for name, other := range map[string][]float64{"next stream": draw(1, 1, count), "next seed": draw(2, 0, count), "next number": first[1:]} {
		if r := stat.Correlation(first[:count], other, nil); math.Abs(r) > 4/math.Sqrt(count) {
			t.Errorf("%s: correlation %g", name, r)
		}
	}
}

func TestAStreamIsTheSameHoweverItIsCut(t *testing.T) {
	s := New(7, 3)
	for i, want := range draw(7, 3, 50_000) {
		if got := s.Float64(); got != want {
			t.Fatalf("number %d is %v alone and %v in bulk", i, got, want)
		}
	}
}

func BenchmarkFill(b *testing.B) {
	xs := make([]float64, 1000)
	b.Run("ours", func(b *testing.B) {
		for s := New(1, 0); b.Loop(); {
			s.Fill(xs)
		}
	})
	b.Run("math-rand", func(b *testing.B) {
		for r := rand.New(rand.NewPCG(1, 0)); b.Loop(); {
			for i := range xs {
				xs[i] = r.NormFloat64()
			}
		}
	})
}
