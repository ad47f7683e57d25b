package sparse

import (
	"context"
	"errors"
	"math"
	"slices"

	"rhoscope/dynamics/parallel"
	"rhoscope/dynamics/spectrum"
)

// slice is a stretch of the axis that holds eigenvalues: those from the first to before the end, in ascending order.
type slice struct {
	low, high  float64
	first, end int
}

func (s slice) middle() float64 { return s.low + (s.high-s.low)/2 }
func (s slice) count() float64  { return float64(s.end - s.first) }

// slicer cuts a spectrum into slices by counting the eigenvalues under many shifts. Nothing is random: a sum
// lies between its values at the slices' two sides.
type slicer struct {
	*elimination
	slices  []slice // ascending
	lowest  int     // how many of the first are narrowed to one eigenvalue each
	floor   float64 // the least width that means anything near zero
	scratch [][]shifts
}

const (
	narrow     = 1e-9   // the relative width of a slice that is one eigenvalue
	usualCuts  = 2000   // about how many it takes to reach Target
	cutsToFind = 35     // and to find one eigenvalue
	exactWork  = 1.5e10 // up to which they are all found
)

var errMiscounted = errors.New("the counts of eigenvalues do not add up to the matrix's trace")

// sliced returns the eigenvalues, or else bounds on them. All lie between −1 and 1.
func (a *Matrix) sliced(ctx context.Context, e *elimination, unit float64, progress func(float64)) ([]float64, spectrum.Estimate, error) {
	s := slicer{elimination: e, slices: []slice{{-1.01, 1.003, 0, a.rows()}}, lowest: 8, floor: 1e-15, scratch: make([][]shifts, min(4, parallel.Workers()))}
	if e.keepsDigits() {
		s.floor = 1e-24
	}
	if a.laplacian {
		s.slices[0].low, s.slices[0].first, s.lowest = 0, a.zeros(), 1
	}
	expected := usualCuts
	exact := cutsToFind*float64(a.rows())*float64(e.work) <= exactWork
	if exact {
		s.lowest, expected = a.rows(), cutsToFind*a.rows()
	}
	for cuts := 0; ; {
		wide := s.tooWide()
		if len(wide) == 0 {
			break
		}
		made, err := s.cut(ctx, wide)
		if err != nil {
			return nil, spectrum.Estimate{}, err
		}
		cuts += made
		progress(-math.Expm1(-2 * float64(cuts) / float64(expected)))
	}
	trace, slack := 0.0, 1e-9*float64(a.rows())
	for i := range a.rows() {
		trace += a.values[a.starts[i]] / unit
	}
	var all []float64
	for _, piece := range s.slices {
		trace, slack = trace-piece.count()*piece.middle(), slack+piece.count()*(piece.high-piece.low)/2
		for i := piece.first; exact && i < piece.end; i++ {
			all = append(all, piece.middle())
		}
	}
	if !(math.Abs(trace) <= slack) {
		return nil, spectrum.Estimate{}, errMiscounted
	}
	return all, s.estimate(), nil
}

// ends has the first eigenvalue that is not zero as its least.
func (s *slicer) ends() ends {
	last := len(s.slices) - 1
	first := slices.IndexFunc(s.slices[:min(last, s.lowest)], func(piece slice) bool { return math.Abs(piece.middle()) > 1e-14 })
	return ends{lowest: []spectrum.End{{Lambda: s.slices[max(first, 0)].middle()}}, highest: spectrum.End{Lambda: s.slices[last].middle()}}
}

// tooWide lists the slices to cut: those at the ends until they are narrow, and those that leave most doubt in a sum of noise.
func (s *slicer) tooWide() (wide []int) {
	e := s.ends()
	_, pole := e.poles()
	chosen, noises := make([]bool, len(s.slices)), e.noises()
	for i, piece := range s.slices {
		width := narrow * math.Abs(piece.low)
		if piece.low > pole/2 {
			width = max(5e-16*piece.low, min(width, 1e3*narrow*(pole-piece.high)))
		}
		chosen[i] = (i < s.lowest || i == len(s.slices)-1) && piece.high-piece.low > max(width, s.floor)
	}
	for k := 0; k < len(noises) && s.lowest < len(s.slices); k++ {
		doubts, doubt, sum := make([]float64, len(s.slices)), 0.0, 0.0
		for i, piece := range s.slices {
			middle := noises[k](piece.middle())
			doubts[i] = piece.count() * max(math.Abs(noises[k](piece.low)-middle), math.Abs(noises[k](piece.high)-middle))
			doubt, sum = doubt+doubts[i], sum+piece.count()*middle
		}
		for i, piece := range s.slices {
			chosen[i] = chosen[i] || doubt > 0.8*Target*sum && doubts[i] >= doubt/float64(len(doubts)) && piece.high-piece.low > max(s.floor, 1e-15*math.Abs(piece.low))
		}
	}
	for i, is := range chosen {
		if is {
			wide = append(wide, i)
		}
	}
	return wide
}

// cut divides some slices, each in several places if they are few, and returns the number of cuts.
func (s *slicer) cut(ctx context.Context, wide []int) (int, error) {
	const batch = len(shifts{})
	each := max(1, 2*batch/len(wide))
	var at []float64
	for _, i := range wide {
		for k := range each { // a little off the round numbers, which are often eigenvalues of a part
			at = append(at, s.slices[i].low+(s.slices[i].high-s.slices[i].low)*(float64(k)+0.9937)/float64(each+1))
		}
	}
	batches := (len(at) + batch - 1) / batch
	counts := make([]int, batches*batch)
	err := parallel.For(ctx, min(batches, len(s.scratch)), func(_, worker int) {
		if s.scratch[worker] == nil {
			s.scratch[worker] = make([]shifts, len(s.weights)+len(s.sums))
		}
		for b := worker; b < batches && parallel.Checkpoint(ctx) == nil; b += len(s.scratch) {
			var some shifts
			copy(some[:], at[b*batch:])
			found := s.below(some, s.scratch[worker])
			copy(counts[b*batch:], found[:])
		}
	})
	cuts, pieces := len(at), make([]slice, 0, len(s.slices)+len(at))
	for i, rest := range s.slices {
		if len(wide) > 0 && wide[0] == i {
			for k, shift := range at[:each] {
				below := min(max(counts[k], rest.first), rest.end)
				pieces = append(pieces, slice{rest.low, shift, rest.first, below})
				rest.low, rest.first = shift, below
			}
			wide, at, counts = wide[1:], at[each:], counts[each:]
		}
		pieces = append(pieces, rest)
	}
	s.slices = slices.DeleteFunc(pieces, func(piece slice) bool { return piece.count() == 0 })
	return cuts, err
}

// estimate moves the eigenvalues of each slice towards the nearer end of the spectrum in one sample, and away in the other.
func (s *slicer) estimate() spectrum.Estimate {
	last := len(s.slices) - 1
	e := spectrum.Estimate{Samples: make([][]spectrum.Node, 2), Highest: s.slices[last].middle(), Bounding: true}
	for i, piece := range s.slices {
		outer, inner := piece.low, piece.high
		switch {
		case i < s.lowest || i == last:
			outer, inner = piece.middle(), piece.middle()
		case piece.middle() > (s.slices[0].low+e.Highest)/2:
			outer, inner = inner, outer
		}
		if i < s.lowest {
			e.Lowest = append(e.Lowest, spectrum.End{Lambda: outer, Doubt: max(piece.high-piece.low, s.floor) / 2, Counted: true})
		}
		e.Samples[0] = append(e.Samples[0], spectrum.Node{Lambda: outer, Weight: piece.count()})
		e.Samples[1] = append(e.Samples[1], spectrum.Node{Lambda: inner, Weight: piece.count()})
	}
	return e
}
