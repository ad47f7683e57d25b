package spectrum

import (
	"math"
	"math/bits"
	"sync"

	"gonum.org/v1/gonum/mat"
)

// A run of levels that is no longer than its distance from the nearest pole is summed by a Gauss
// rule with an error that falls as (3+√8)^(−2·ruleSize).
const (
	ruleSize = 12
	// longestShare keeps runs clear of the complex poles that a geometric spectrum gives a term:
	// they lie π/log κ of all the levels away.
	longestShare = 16
)

// rule sums any polynomial of degree below 2·ruleSize over the whole numbers of a run exactly.
type rule struct {
	nodes, weights [ruleSize]float64 // nodes are measured from the run's middle
}

// rules holds the rule for each run length that is a power of two, made when first used.
var rules = func() (table [bits.UintSize]func() *rule) {
	for power := range table {
		table[power] = sync.OnceValue(func() *rule { return newRule(math.Ldexp(1, power)) })
	}
	return table
}()

// newRule applies the Golub–Welsch algorithm to the recurrence of the Gram polynomials. It
// returns nil unless the rule sums the squares of the run rightly.
func newRule(length float64) *rule {
	jacobi := mat.NewSymDense(ruleSize, nil)
	for i := 1; i < ruleSize; i++ {
		k := float64(i)
		jacobi.SetSym(i-1, i, k/2*math.Sqrt((length*length-k*k)/(4*k*k-1)))
	}
	var (
		eigen   mat.EigenSym
		vectors mat.Dense
		r       rule
	)
	if !eigen.Factorize(jacobi, true) {
		return nil
	}
	eigen.Values(r.nodes[:])
	eigen.VectorsTo(&vectors)
	squares := 0.0
	for i, first := range vectors.RawRowView(0) {
		r.weights[i] = length * first * first
		squares += r.weights[i] * r.nodes[i] * r.nodes[i]
	}
	if !(math.Abs(12*squares/(length*(length*length-1))-1) < 1e-13) {
		return nil
	}
	return &r
}

// quadrature is a walk on which smooth terms have the same sums as on every level, bin by bin.
// bin must not decrease with λ.
func (s Spectrum) quadrature(bin func(Level) int) walk {
	if s.shape == torus || s.shape == listed {
		return s.everyLevel()
	}
	return walk{1, func(_ int, out *batch) { s.cover(0, bits.Len(uint(s.levels)), bin, out) }}
}

// cover adds the 2^power levels from first on, halving the run until a rule applies.
func (s *Spectrum) cover(first, power int, bin func(Level) int, out *batch) {
	length := 1 << power
	after := s.levels - first - length
	switch {
	case length <= ruleSize || first >= s.levels:
		for i := first; i < min(first+length, s.levels); i++ {
			out.add(s.At(i))
		}
	case length <= min(first, after, s.levels/longestShare) && bin(s.At(first)) == bin(s.At(first+length-1)) && rules[power]() != nil:
		r, half := rules[power](), float64(length-1)/2
		for i, node := range r.nodes {
			level := s.between(float64(first)+half+node, float64(after)+half-node)
			level.Count = r.weights[i] * s.multiplicity(first)
			out.add(level)
		}
	default:
		s.cover(first, power-1, bin, out)
		s.cover(first+length/2, power-1, bin, out)
	}
}
