package spectrum

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
)

// List holds given eigenvalues in ascending order, perhaps with weights. It never changes once made.
type List struct {
	values  []float64
	weights []float64 // nil if each is 1
	below   []float64 // the sum of the weights before each, and of all
	whole   bool      // the weights count eigenvalues
	doubts  *doubts   // nil unless it is an estimate
}

// NewList takes over values, which must be finite, and sorts them.
func NewList(values []float64) *List {
	slices.Sort(values)
	return &List{values: values, whole: true}
}

// NewWeighted takes over nodes, which must be finite, and lists those with a positive weight.
func NewWeighted(nodes []Node) *List {
	nodes = slices.DeleteFunc(nodes, func(n Node) bool { return n.Weight <= 0 })
	slices.SortFunc(nodes, func(a, b Node) int { return cmp.Compare(a.Lambda, b.Lambda) })
	list := &List{below: []float64{0}, whole: true}
	for i, node := range nodes {
		list.values, list.weights = append(list.values, node.Lambda), append(list.weights, node.Weight)
		list.below = append(list.below, list.below[i]+node.Weight)
		list.whole = list.whole && node.Weight == math.Trunc(node.Weight)
	}
	return list
}

// before is the number of eigenvalues under a level.
func (list *List) before(level int) float64 {
	if list.weights == nil {
		return float64(level)
	}
	return list.below[level]
}

// Values are the eigenvalues in ascending order. The caller must not change them.
func (list *List) Values() []float64 { return list.values }

// ErrAllFlat says that a list has no eigenvalue above zero.
var ErrAllFlat = errors.New("no eigenvalue is positive")

// NegativeError says that a list is not positive semidefinite.
type NegativeError struct {
	Smallest, Largest float64 // with the ridge added
}

func (e NegativeError) Error() string {
	return fmt.Sprintf("the eigenvalue %.6g is negative", e.Smallest)
}

// Spectrum adds ridge to every eigenvalue, then leaves out as flat those that are zero or smaller
// in size than the share flatBelow of the largest. It copies nothing and takes logarithmic time.
func (list *List) Spectrum(flatBelow, ridge float64) (Spectrum, error) {
	values := list.values
	if len(values) == 0 {
		return Spectrum{}, ErrAllFlat
	}
	smallest, l := values[0]+ridge, values[len(values)-1]+ridge
	floor := flatBelow * l
	if smallest < 0 && -smallest >= floor {
		return Spectrum{}, NegativeError{smallest, l}
	}
	flat := sort.Search(len(values), func(i int) bool { return values[i]+ridge > 0 && values[i]+ridge >= floor })
	if flat == len(values) {
		return Spectrum{}, ErrAllFlat
	}
	m := values[flat] + ridge
	if math.IsInf(l/m, 0) {
		return Spectrum{}, fmt.Errorf("the ratio of the eigenvalues %.6g and %.6g overflows", l, m)
	}
	if list.doubts != nil {
		if err := list.doubts.check(flat, m); err != nil {
			return Spectrum{}, err
		}
	}
	zeros := list.before(flat)
	return Spectrum{
		shape: listed, m: m, l: l, kappa: l / m, list: list, ridge: ridge, first: flat, levels: len(values) - flat,
		n: max(1, int(math.Round(list.before(len(values))-zeros))), flat: int(math.Round(zeros)),
	}, nil
}

// Whole reports whether the list stands for a whole number of eigenvalues. Otherwise it is a density, whose
// weights are any positive numbers, and N is only their sum rounded.
func (list *List) Whole() bool { return list.whole }

// Whole is false for a density.
func (s Spectrum) Whole() bool { return s.list == nil || s.list.whole }

// LargestFlat is the largest eigenvalue of a list that was left out. There must be one.
func (s Spectrum) LargestFlat() float64 { return s.list.values[s.first-1] + s.ridge }

// Nth is the i-th of N eigenvalues in ascending order, for a spectrum with a Len. For an estimate it is a quantile.
func (s Spectrum) Nth(i int) float64 {
	switch {
	case s.list != nil && s.list.weights != nil:
		i = sort.SearchFloat64s(s.list.below[s.first+1:], s.list.below[s.first]+float64(i)+0.5)
	case s.shape == ends && i < s.atM:
		i = 0
	case s.paired:
		i /= 2
	}
	return s.At(min(i, s.levels-1)).Lambda
}
