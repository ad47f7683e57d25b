package spectrum

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
)

// List holds given eigenvalues in ascending order. It never changes once made.
type List struct{ values []float64 }

// NewList takes over values, which must be finite, and sorts them.
func NewList(values []float64) *List {
	slices.Sort(values)
	return &List{values}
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
	m, n := values[flat]+ridge, len(values)-flat
	if math.IsInf(l/m, 0) {
		return Spectrum{}, fmt.Errorf("the ratio of the eigenvalues %.6g and %.6g overflows", l, m)
	}
	return Spectrum{shape: listed, m: m, l: l, kappa: l / m, n: n, flat: flat, levels: n, list: list, ridge: ridge}, nil
}
