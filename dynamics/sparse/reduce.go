package sparse

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"rhoscope/dynamics/eigen"
	"rhoscope/dynamics/spectrum"
)

const (
	// QuickRows is the size of a dense matrix whose eigenvalues take only seconds.
	QuickRows = 7000
	// denseRows is the size up to which a part is still solved densely if nothing else gives m and L.
	denseRows = 10_000
)

// Solver returns a part's eigenvalues. progress is told the share of the work that is done.
type Solver func(ctx context.Context, p Part, progress func(done float64)) ([]float64, error)

// Densely is the Solver for any matrix.
func Densely(ctx context.Context, p Part, progress func(done float64)) ([]float64, error) {
	return eigen.Symmetric(ctx, p.Rows, p.Dense(), progress)
}

// Spectrum is a matrix's eigenvalues, or one stage of an estimate of them. Every stage has the same ends.
type Spectrum struct {
	List   *spectrum.List
	Method string // how they were estimated, or "" if they are exact

	mu    sync.Mutex
	rough *reduction // nil if this is the last stage, and once next is known
	next  *Spectrum
}

// Refined returns the next stage, or nil if there is none. It is computed once, and is the same whatever was
// cancelled on the way. progress is told the share of all the refining that is done.
func (s *Spectrum) Refined(ctx context.Context, progress func(done float64)) (*Spectrum, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r := s.rough; r != nil {
		if err := r.quadrature.refine(ctx, progress); err != nil {
			return nil, err
		}
		s.next, s.rough = r.stage(), nil
	}
	return s.next, nil
}

// reduction is the work on one matrix.
type reduction struct {
	exact      []float64
	unit       float64 // a power of two, in which the estimated parts' eigenvalues are at most 1
	quadrature quadrature
	laplacian  bool
}

// zeros is the number of eigenvalues that are known to be zero: one for each part of a graph.
func (a *Matrix) zeros() int {
	if a.laplacian {
		return len(a.ends)
	}
	return 0
}

// denseWork measures the time that a dense part takes, of which the stages after the first grow as its square.
func denseWork(rows int) float64 { return float64(rows) * float64(rows) * float64(rows+2000) }

// Reduce finds the eigenvalues, or else m and L and a first estimate of the rest. solve is used for the parts
// that are small enough; for a Laplacian it must give each part's zero as 0. progress may be nil.
func (a *Matrix) Reduce(ctx context.Context, solve Solver, progress func(done float64)) (*Spectrum, error) {
	if progress == nil {
		progress = func(float64) {}
	}
	if !(a.bound() <= 1e300) {
		return nil, errors.New("the entries of a row add up to more than 1e300; scale them down")
	}
	large, work := len(a.ends), 0.0
	for large > 0 && work+denseWork(a.part(large-1).Rows) <= denseWork(QuickRows) {
		large--
		work += denseWork(a.part(large).Rows)
	}
	r, first := &reduction{laplacian: a.laplacian}, 1.0
	if large > 0 {
		first = 0.5 * work / denseWork(QuickRows)
	}
	err := r.solve(ctx, a, large, solve, func(done float64) { progress(first * done) })
	if err != nil {
		return nil, err
	} else if large == 0 {
		return r.exactly(), nil
	}
	a = a.leading(large)
	rest := func(done float64) { progress(first + (1-first)*done) }
	found, err := r.estimate(ctx, a, rest)
	if err != nil && ctx.Err() == nil && a.rows() <= denseRows {
		err = r.solve(ctx, a, 0, solve, rest)
		found = r.exactly()
	}
	return found, err
}

// solve adds the eigenvalues of the parts from one on.
func (r *reduction) solve(ctx context.Context, a *Matrix, from int, solve Solver, progress func(float64)) error {
	total, done := 0.0, 0.0
	for k := from; k < len(a.ends); k++ {
		total += denseWork(a.part(k).Rows)
	}
	for k := from; k < len(a.ends); k++ {
		part := a.part(k)
		if part.Rows == 1 {
			r.exact = append(r.exact, a.values[a.starts[part.first]]+0)
			continue
		}
		work := denseWork(part.Rows)
		values, err := solve(ctx, part, func(share float64) {
			if work > total/1000 {
				progress((done + share*work) / total)
			}
		})
		if err != nil {
			return err
		}
		r.exact, done = append(r.exact, values...), done+work
	}
	progress(1)
	return nil
}

// estimate runs Lanczos's method until the ends settle. Now and then it looks whether counting, or going on through
// a lens, would be little more work than has been spent.
func (r *reduction) estimate(ctx context.Context, a *Matrix, progress func(float64)) (*Spectrum, error) {
	const firstLook, fewSteps, mostFill = 400, 4000, 30_000_000
	_, exponent := math.Frexp(a.bound())
	r.unit = math.Ldexp(1, max(exponent, -900))
	if e := a.eliminate(ctx, r.unit, 4*a.rows()); e != nil {
		return r.slice(ctx, a, e, progress)
	}
	q, limit := &r.quadrature, min(maxSteps, int(settleWork/float64(a.stepWork())))
	if a.rows() <= denseRows {
		limit = fewSteps
	}
	q.run = newRun(a, r.unit, 0)
	if positive := slices.DeleteFunc(slices.Clone(r.exact), func(lambda float64) bool { return lambda < sameValue*r.unit }); len(positive) > 0 {
		q.others = []float64{slices.Min(positive) / r.unit, slices.Max(positive) / r.unit}
	}
	dissection := sync.OnceValue(func() *dissection { return a.dissect(ctx) })
	for look, shown := firstLook, 0.0; ; {
		err := q.stepTo(ctx, min(q.nextCheck(), limit), func() {
			// The ends take about six times √κ steps, and κ only grows on the way.
			expected := 300.0
			if q.rules != nil {
				expected += 6 * math.Sqrt(q.ends.size()/math.Abs(q.ends.least()))
			}
			steps := float64(q.run.steps())
			shown = max(shown, steps/float64(limit)/2, steps/(steps+expected))
			progress(shown)
		})
		if err != nil {
			return nil, err
		}
		settled := q.settled()
		if settled && q.ends.sure() {
			return r.firstStage(ctx)
		}
		last := settled || q.depth == limit
		if !last && q.depth < look {
			continue
		}
		look *= 3
		affordable, rest := 4*q.work(q.depth), func(done float64) { progress(shown + (1-shown)*done) }
		if last {
			affordable = math.Inf(1)
		}
		if e := a.eliminate(ctx, r.unit, int(min(mostFill, affordable/usualCuts))); e != nil {
			return r.slice(ctx, a, e, rest)
		}
		if a.rows() <= denseRows && last {
			return nil, r.unsettled()
		}
		if a.rows() > denseRows && (last || q.depth > 2*firstLook) {
			if d := dissection(); d != nil && usualSteps*float64(d.solveWork()) <= affordable {
				plain := *q
				found, err := r.magnify(ctx, d, rest)
				if err == nil || !settled || ctx.Err() != nil {
					return found, err
				}
				*q = plain
			}
		}
		if settled { // a ridge can still make m sure
			return r.firstStage(ctx)
		} else if last {
			return nil, r.unsettled()
		}
	}
}

// usualSteps is about how many a run takes through a lens.
const usualSteps = 500

// magnify starts again, through a lens at the ends that the run has come near.
func (r *reduction) magnify(ctx context.Context, d *dissection, progress func(float64)) (*Spectrum, error) {
	q := &r.quadrature
	run := newRun(d.a, r.unit, 0)
	run.lens = d.newLens(ctx, q)
	if run.lens == nil {
		return nil, cmp.Or(ctx.Err(), r.unsettled())
	}
	*q = quadrature{run: run, others: q.others}
	for limit := min(maxSteps, int(2*settleWork/float64(run.stepWork()))); q.depth < limit; {
		err := q.stepTo(ctx, min(q.nextCheck(), limit), func() { progress(float64(run.steps()) / float64(run.steps()+usualSteps)) })
		if err != nil {
			return nil, err
		}
		if q.settled() {
			return r.firstStage(ctx)
		}
	}
	return nil, r.unsettled()
}

func (r *reduction) firstStage(ctx context.Context) (*Spectrum, error) {
	q := &r.quadrature
	q.aim(r.exact)
	if err := q.collect(ctx); err != nil {
		return nil, err
	}
	r.exact = append(r.exact, make([]float64, q.run.a.zeros())...)
	return r.stage(), nil
}

func (r *reduction) unsettled() error {
	q := &r.quadrature
	cause := "the eigenvalues at an end lie too close together"
	if kappa := q.ends.size() / math.Abs(q.ends.lowest[0].Lambda); kappa > 1e6 && len(q.ends.lowest) == 1 {
		cause = fmt.Sprintf("κ is %.1g or more", kappa)
	}
	if q.run.lens == nil {
		cause += ", and it is too large to factorise"
	}
	return fmt.Errorf("m and L were not found to six digits in %d steps of Lanczos's method, since %s: "+
		"give its eigenvalues, or a table headed eigenvalue,weight", q.depth, cause)
}

func (r *reduction) slice(ctx context.Context, a *Matrix, e *elimination, progress func(float64)) (*Spectrum, error) {
	r.quadrature = quadrature{}
	all, bounds, err := a.sliced(ctx, e, r.unit, progress)
	if err != nil {
		return nil, err
	}
	r.exact = append(r.exact, make([]float64, a.zeros())...)
	if all == nil {
		return &Spectrum{List: r.list(bounds), Method: "bounded by counting eigenvalues"}, nil
	}
	for _, lambda := range all {
		r.exact = append(r.exact, r.unit*lambda)
	}
	return r.exactly(), nil
}

// roundedZero is the share of the largest eigenvalue under which one is lost in its rounding.
const roundedZero = 3e-14

// zeroed is 0 for an eigenvalue that is lost in the rounding of the largest. A Laplacian's zeros are known without that.
func (r *reduction) zeroed(lambda, largest float64) float64 {
	if !r.laplacian && math.Abs(lambda) <= roundedZero*largest {
		return 0
	}
	return lambda
}

func (r *reduction) exactly() *Spectrum {
	if len(r.exact) > 0 {
		largest := slices.Max(r.exact)
		for i, lambda := range r.exact {
			r.exact[i] = r.zeroed(lambda, largest)
		}
	}
	return &Spectrum{List: spectrum.NewList(r.exact)}
}

func (r *reduction) stage() *Spectrum {
	q := &r.quadrature
	s := &Spectrum{List: r.list(q.estimate()), Method: "estimated by Lanczos quadrature"}
	if !q.finished() {
		s.rough = r
	}
	return s
}

// list puts an estimate in the matrix's own units, and adds the exact eigenvalues.
func (r *reduction) list(e spectrum.Estimate) *spectrum.List {
	e.Highest *= r.unit
	largest, exact := e.Highest, slices.Clone(r.exact)
	for _, lambda := range exact {
		largest = max(largest, lambda)
	}
	for i, lambda := range exact {
		exact[i] = r.zeroed(lambda, largest)
	}
	e.Lowest = slices.Clone(e.Lowest)
	for i, end := range e.Lowest {
		e.Lowest[i].Lambda, e.Lowest[i].Doubt = r.zeroed(r.unit*end.Lambda, largest), r.unit*end.Doubt
	}
	scaled := func(samples [][]spectrum.Node) (all [][]spectrum.Node) {
		for _, sample := range samples {
			sample = slices.Clone(sample)
			for k, node := range sample {
				sample[k].Lambda = r.zeroed(r.unit*node.Lambda, largest)
			}
			all = append(all, sample)
		}
		return all
	}
	e.Samples, e.Smooth = scaled(e.Samples), scaled(e.Smooth)
	return e.List(exact)
}
