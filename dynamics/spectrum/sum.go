package spectrum

import (
	"context"
	"iter"
	"sync"

	"rhoscope/dynamics/parallel"
)

const (
	batchSize = 256 // levels handed over at a time
	maxLanes  = 32  // partial sums; fixed, so that rounding does not depend on the cores
)

// batch gathers levels and hands them to use, until that returns false.
type batch struct {
	levels  []Level
	use     func([]Level) bool
	stopped bool
}

func (b *batch) add(level Level) {
	if len(b.levels) == batchSize {
		b.flush()
	}
	b.levels = append(b.levels, level)
}

func (b *batch) flush() {
	b.stopped = b.stopped || len(b.levels) > 0 && !b.use(b.levels)
	b.levels = b.levels[:0]
}

// walk is a way through a spectrum in independent parts, each of them brief.
type walk struct {
	parts int
	visit func(part int, out *batch)
}

var spareLevels = sync.Pool{New: func() any { return new([batchSize]Level) }}

// lane hands every stride-th part, from first on, to use.
func (w walk) lane(first, stride int, use func([]Level) bool) {
	room := spareLevels.Get().(*[batchSize]Level)
	defer spareLevels.Put(room)
	out := batch{levels: room[:0], use: use}
	for part := first; part < w.parts && !out.stopped; part += stride {
		w.visit(part, &out)
	}
	out.flush()
}

func (s Spectrum) everyLevel() walk {
	if s.shape == torus {
		t := s.newTorusWalk()
		return walk{len(t.above), func(i int, out *batch) { t.visit(t.extend(tuple{count: 1}, i), out) }}
	}
	return walk{(s.levels + batchSize - 1) / batchSize, func(part int, out *batch) {
		for i := part * batchSize; i < min((part+1)*batchSize, s.levels); i++ {
			out.add(s.At(i))
		}
	}}
}

// reduce lets add gather size sums over the walk on every core.
func (w walk) reduce(ctx context.Context, size int, add func(levels []Level, sums []float64)) ([]float64, error) {
	lanes := make([][]float64, min(w.parts, maxLanes))
	err := parallel.For(ctx, len(lanes), func(_, i int) {
		lanes[i] = make([]float64, size)
		w.lane(i, len(lanes), func(levels []Level) bool {
			add(levels, lanes[i])
			return parallel.Checkpoint(ctx) == nil
		})
	})
	total := make([]float64, size)
	for _, sums := range lanes {
		for i, sum := range sums {
			total[i] += sum
		}
	}
	return total, err
}

func (w walk) sum(ctx context.Context, f func([]Level) float64) (float64, error) {
	total, err := w.reduce(ctx, 1, func(levels []Level, sums []float64) { sums[0] += f(levels) })
	return total[0], err
}

// All yields every level: in ascending order, except on a torus, where a value may also recur.
func (s Spectrum) All() iter.Seq[Level] {
	return func(yield func(Level) bool) {
		s.everyLevel().lane(0, 1, func(levels []Level) bool {
			for _, level := range levels {
				if !yield(level) {
					return false
				}
			}
			return true
		})
	}
}

// Sum adds up f over batches of levels that together hold the whole spectrum. f returns the sum of
// Count times its term over a batch; it runs on several cores at once and must not keep the slice.
// The result has the same bits on any number of cores, and memory does not grow with N.
func (s Spectrum) Sum(ctx context.Context, f func([]Level) float64) (float64, error) {
	return s.everyLevel().sum(ctx, f)
}

// Brief reports whether SumSmooth hands over no more than a few thousand levels.
func (s Spectrum) Brief() bool {
	if s.shape == torus {
		return s.n <= 5000
	}
	return s.shape != listed || s.levels <= 5000
}

// SumSmooth is Sum for a term that is a rational function of λ with no poles but real ones outside
// [m, L], as the noise of a stable method is. Where the eigenvalues follow a formula, f is given
// the nodes and weights of a quadrature rule in their place: the same sum to rounding, in time
// that grows as log N.
func (s Spectrum) SumSmooth(ctx context.Context, f func([]Level) float64) (float64, error) {
	return s.quadrature(func(Level) int { return 0 }).sum(ctx, f)
}
