package spectrum

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Node is a node of a quadrature rule: a value, and how many eigenvalues it stands for.
type Node struct{ Lambda, Weight float64 }

// End is an eigenvalue at an end of an estimated spectrum.
type End struct {
	Lambda, Doubt float64 // Doubt bounds its error
	Counted       bool    // its multiplicity is known
}

// Estimate is what is known of eigenvalues that are too many to find.
type Estimate struct {
	// Each sample stands for them all, and the estimate is their mean. Each has nodes at Lowest and at
	// Highest, and no others below the last of Lowest or above Highest.
	Samples [][]Node
	// Smooth, unless it is nil, has such samples with each node's weight spread out. They suit histograms, and not sums.
	Smooth  [][]Node
	Lowest  []End // ascending
	Highest float64
	// Bounding says that there are two samples, between which the truth lies. Otherwise they are
	// independent and unbiased, and there are at least four.
	Bounding bool
}

// doubts is what an estimated List has besides its levels.
type doubts struct {
	lowest   []End // of its first levels
	replicas []*List
	smooth   *List
	bounding bool
}

const (
	maxReplicas = 32 // more samples are pooled
	ownLevels   = 64 // the lowest eigenvalues that are never merged
	// finestDetail is that of the bins in which nodes are merged, as in Summary. That moves a sum of noise by up to merging.
	finestDetail, merging = 7, 2e-5
)

// List merges the estimate, and some eigenvalues that are known exactly, into a few thousand levels.
func (e Estimate) List(exact []float64) *List {
	lowest, highest := slices.Clone(e.Lowest), e.Highest
	for _, lambda := range exact {
		highest = max(highest, lambda)
		if lambda <= e.Lowest[len(e.Lowest)-1].Lambda {
			lowest = append(lowest, End{Lambda: lambda, Counted: true})
		}
	}
	slices.SortStableFunc(lowest, func(a, b End) int { return cmp.Compare(a.Lambda, b.Lambda) })
	lowest = slices.CompactFunc(lowest, func(a, b End) bool { return a.Lambda == b.Lambda })
	lowest = slices.Clone(lowest[:min(len(lowest), ownLevels)])

	known := merger{lowest, highest, make([]Node, len(lowest)+ratioBins(finestDetail)+1)}
	for _, lambda := range exact {
		known.add(lambda, 1)
	}
	mean := func(samples [][]Node, first, stride int) *List {
		all, pooled := merger{lowest, highest, slices.Clone(known.bins)}, (len(samples)-first+stride-1)/stride
		for i := first; i < len(samples); i += stride {
			for _, node := range samples[i] {
				all.add(node.Lambda, node.Weight/float64(pooled))
			}
		}
		return all.list()
	}
	list, replicas := mean(e.Samples, 0, 1), make([]*List, min(len(e.Samples), maxReplicas))
	for i := range replicas {
		replicas[i] = mean(e.Samples, i, len(replicas))
	}
	list.doubts = &doubts{lowest, replicas, list, e.Bounding}
	if e.Smooth != nil {
		list.doubts.smooth = mean(e.Smooth, 0, 1)
	}
	return list
}

// merger keeps a running mean in each bin. The lowest eigenvalues and the highest have bins of their own.
type merger struct {
	lowest  []End
	highest float64
	bins    []Node
}

func (m merger) add(lambda, weight float64) {
	i, own := slices.BinarySearchFunc(m.lowest, lambda, func(e End, lambda float64) int { return cmp.Compare(e.Lambda, lambda) })
	if !own && lambda == m.highest {
		i = len(m.bins) - 1
	} else if !own {
		i = len(m.lowest) + ratioBin((lambda-m.lowest[0].Lambda)/(m.highest-lambda), finestDetail)
	}
	if bin := &m.bins[i]; weight > 0 {
		bin.Weight += weight
		bin.Lambda += (lambda - bin.Lambda) * (weight / bin.Weight)
	}
}

func (m merger) list() *List {
	list := NewWeighted(m.bins)
	list.whole = true // the eigenvalues that it stands for are
	return list
}

// Estimated reports whether sums over the list are estimates.
func (list *List) Estimated() bool { return list.doubts != nil }

// Replicas are independent estimates of the same eigenvalues, with the same ends. An exact list has none.
func (list *List) Replicas() []*List {
	if list.doubts == nil {
		return nil
	}
	return list.doubts.replicas
}

// Error is the standard error of a number that comes from the list, given what it is on each of the Replicas.
// It is widened for their small number, so that the true error over it has a variance of 1.
func (list *List) Error(of func(replica int) float64) float64 {
	n := float64(len(list.Replicas()))
	if n == 0 {
		return 0
	}
	first, sum, squares := of(0), 0.0, 0.0
	unit := cmp.Or(math.Abs(first), 1)
	for i := 1; i < int(n); i++ {
		apart := (of(i) - first) / unit
		sum, squares = sum+apart, squares+apart*apart
	}
	if list.doubts.bounding {
		return unit * (math.Abs(sum)/2 + merging)
	}
	return unit * math.Hypot(math.Sqrt(max(0, squares-sum*sum/n)/(n*(n-3))), merging)
}

// Estimated reports whether sums over the spectrum are estimates. Its ends and its N are not.
func (s Spectrum) Estimated() bool { return s.list != nil && s.list.Estimated() }

// UnsureError says that an estimate does not determine m to six digits, or how many eigenvalues lie under it.
type UnsureError string

func (e UnsureError) Error() string { return string(e) }

// sixDigits is the share of m that its error may be.
const sixDigits = 5e-7

// SureRidge is the least ridge with which an estimate's lowest eigenvalue is positive, and has six digits.
func (list *List) SureRidge() float64 {
	least := list.doubts.lowest[0]
	return max(0, max(least.Doubt/sixDigits, 1e-11*list.values[len(list.values)-1])-least.Lambda)
}

// check is for the spectrum that starts at a level, and has that least eigenvalue m.
func (d *doubts) check(first int, m float64) error {
	switch {
	case first >= len(d.lowest):
		return UnsureError("only its lowest eigenvalues are known one by one, and all of those would be left out")
	case slices.ContainsFunc(d.lowest[:first], func(e End) bool { return !e.Counted }):
		return UnsureError("it has too many zero eigenvalues to count them")
	case d.lowest[first].Doubt > sixDigits*m:
		return UnsureError(fmt.Sprintf("m is %.3g ± %.1g, which is not six digits", m, d.lowest[first].Doubt))
	}
	return nil
}
