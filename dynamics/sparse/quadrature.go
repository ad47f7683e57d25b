package sparse

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"rhoscope/dynamics/spectrum"
)

// Target is the relative standard error of J at which refining ends.
const Target = 0.0025

// Effort is counted in steps and entries, never by the clock, so that a file always gives the same numbers.
const (
	maxSteps   = 20_000 // since a rule takes their square
	ruleWork   = 40     // entries that take as long as the rules do for each pair of steps
	maxProbes  = 256
	settleWork = 1.5e11 // entries visited, after which the search for m and L is given up
	refineWork = 1e11   // and after which an estimate stays as it is
	spareWork  = 4e9    // and after which it does so if J is accurate
)

// quadrature estimates a spectrum by runs of Lanczos's method.
type quadrature struct {
	run    *run
	others []float64    // as in ends
	rules  *[lanes]rule // at the run's last check
	ends   ends
	sums   []float64 // of the noises, by those rules
	depth  int       // its steps then

	noises   []func(float64) float64 // of the whole matrix
	known    []float64               // their sums over the parts that are exact
	taken    []taken
	zeros    int // by a factorisation, or 0
	smooth   [][]spectrum.Node
	samples  [][]spectrum.Node
	scatter  []float64 // what the first run leaves to chance in each noise
	deepened bool      // longer runs no longer pay, so further ones are added
}

// nextCheck spaces the checks more widely when they cost more than the steps between them.
func (q *quadrature) nextCheck() int {
	k := q.run.steps()
	return k + max(16, k/12, min(k/2, 2*ruleWork*k*k/q.run.stepWork()))
}

// work is that of the earlier runs and of so many steps of this one. The rules' share grows with the steps' square.
func (q *quadrature) work(steps int) float64 {
	of := func(steps int) float64 { return float64(steps) * float64(q.run.stepWork()+ruleWork*steps) }
	return float64(q.run.seed)*of(q.depth) + of(steps)
}

func (q *quadrature) stepTo(ctx context.Context, steps int, stepped func()) (err error) {
	err = q.run.advance(ctx, steps, stepped)
	if err == nil {
		q.depth = steps
		q.rules, err = q.run.rules(ctx)
	}
	return err
}

// settled looks at the latest rules, and reports whether the ends are known and the sums have stopped moving.
func (q *quadrature) settled() bool {
	const moved = 2e-5
	q.ends = q.run.findEnds(q.rules)
	q.ends.others = q.others
	before, still := q.sums, q.sums != nil
	q.sums = nil
	var nodes []spectrum.Node
	for _, r := range q.rules {
		for _, node := range r {
			nodes = append(nodes, spectrum.Node{Lambda: q.ends.snap(node.lambda), Weight: node.weight})
		}
	}
	rounding := max(1e-14*q.ends.scale(q.ends.least()), 3e-16*q.ends.size()) / math.Abs(q.ends.least())
	for i, noise := range q.ends.noises() {
		sum := 0.0
		for _, node := range nodes {
			sum += node.Weight * noise(node.Lambda)
		}
		q.sums, still = append(q.sums, sum), still && math.Abs(sum-before[i]) <= sum*(moved+rounding)
	}
	return still && q.ends.shortfall() <= 1
}

// aim chooses the sums that are to be accurate, given the other parts' eigenvalues.
func (q *quadrature) aim(exact []float64) {
	whole := ends{lowest: []spectrum.End{{Lambda: q.ends.least()}}, highest: q.ends.highest}
	var others []float64
	for _, lambda := range exact {
		lambda /= q.run.unit
		if lambda > sameValue*q.ends.size() {
			others = append(others, lambda)
			whole.lowest[0].Lambda, whole.highest.Lambda = min(whole.least(), lambda), max(whole.highest.Lambda, lambda)
		}
	}
	q.noises = whole.noises()
	q.known = make([]float64, len(q.noises))
	for i, noise := range q.noises {
		for _, lambda := range others {
			q.known[i] += noise(lambda)
		}
	}
}

// collect turns the latest rules into samples. Until the runs are deepened these replace the earlier ones. Later
// runs take out what the first did: an eigenvalue is found sooner where its weight is high, so their own choice would be biased.
func (q *quadrature) collect(ctx context.Context) (err error) {
	if !q.deepened {
		q.samples = nil
		if q.taken, err = q.run.deflate(ctx, q.rules, q.taken); err != nil {
			return err
		}
		if err = q.takeZeros(ctx); err != nil {
			return err
		}
	}
	a, exact := q.run.a, q.taken
	for _, r := range q.rules {
		q.samples = append(q.samples, r.sample(exact, q.ends, a.rows()-a.zeros()))
	}
	if q.deepened {
		return nil
	}
	q.smooth = nil
	for _, r := range q.rules {
		q.smooth = append(q.smooth, r.spread().sample(exact, q.ends, a.rows()-a.zeros()))
	}
	q.ends.lowest = slices.Clone(q.ends.lowest)
	for i, end := range q.ends.lowest {
		q.ends.lowest[i].Counted = end.Counted || slices.ContainsFunc(exact, func(t taken) bool { return q.ends.snap(t.lambda) == end.Lambda })
	}
	var scatter []float64
	pays, dearer := q.scatter == nil, q.work(q.depth)/q.work(int(float64(q.depth)/deeper))
	for i, noise := range q.noises {
		squares := 0.0
		for _, sample := range q.samples {
			for _, node := range sample[len(exact):] {
				squares += node.Weight * noise(node.Lambda) * noise(node.Lambda)
			}
		}
		scatter, pays = append(scatter, squares), pays || q.errorOf(i) > Target && dearer*squares < q.scatter[i]
	}
	q.scatter, q.deepened = scatter, !pays || deeper*float64(q.run.steps()) > maxSteps
	return nil
}

// deeper is how much longer each stage makes the first run, for as long as the variance falls by more than the work rises.
const deeper = 1.5

// errorOf is a relative standard error, raised for few samples, whose scatter may be small by luck.
func (q *quadrature) errorOf(shape int) float64 {
	noise, sums := q.noises[shape], slices.Repeat(q.known[shape:shape+1], len(q.samples))
	for i, sample := range q.samples {
		for _, node := range sample {
			sums[i] += node.Weight * noise(node.Lambda)
		}
	}
	mean, deviation := stat.MeanStdDev(sums, nil)
	n := float64(len(sums))
	return deviation / mean / math.Sqrt(n) * (1 + 6/n)
}

func (q *quadrature) worstError() (worst float64) {
	for shape := range q.noises {
		worst = max(worst, q.errorOf(shape))
	}
	return worst
}

func (q *quadrature) finished() bool {
	spared := max(q.errorOf(0), q.errorOf(1)) <= Target && q.work(q.depth) >= spareWork
	return q.worstError() <= Target || spared || len(q.samples) >= maxProbes || q.work(q.depth) >= refineWork
}

// refine takes the next stage. If it is cancelled, q stays as it was but for steps that need not be taken again.
func (q *quadrature) refine(ctx context.Context, stepped func(done float64)) error {
	next, steps := *q, q.depth
	if q.deepened {
		next.run = newRun(q.run.a, q.run.unit, q.run.seed+1)
		next.run.lens = q.run.lens
	} else {
		steps = int(deeper * float64(q.depth))
	}
	total := max(next.work(steps), min(refineWork, q.work(q.depth)*math.Pow(q.worstError()/Target, 2)))
	err := next.stepTo(ctx, steps, func() { stepped(next.work(next.run.steps()) / total) })
	if err == nil {
		err = next.collect(ctx)
	}
	if err == nil {
		*q = next
	}
	return err
}

func (q *quadrature) estimate() spectrum.Estimate {
	return spectrum.Estimate{Samples: q.withEnds(q.samples), Smooth: q.withEnds(q.smooth), Lowest: q.ends.lowest, Highest: q.ends.highest.Lambda}
}
